package optest

import (
	"net/http"
	"strings"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/mapserver"
)

// Searchable gives a world a source, whose searches for something slow stay open.
func (w *World) Searchable() *mapserver.Server {
	if w.places == nil {
		w.places = w.Owner.AddPlacesSource(apptest.Object{"credits_per_record": 0, "minimum_credits": 0}, mapserver.Many(3)...)
		w.places.Intercept(func(response http.ResponseWriter, r *http.Request, query string) bool {
			return strings.Contains(query, "slow") && mapserver.GoogleError(429,
				"RESOURCE_EXHAUSTED", "", "Retry-After", "600")(response, r, query)
		})
		w.Made = append(w.Made, w.places.URL)
	}
	return w.places
}

// needingASource is the body of an operation that is refused without one.
func needingASource(fields func() apptest.Object) func(*World) apptest.Object {
	return func(w *World) apptest.Object {
		w.Searchable()
		return fields()
	}
}

// researched makes a job or a pipeline that is ready for the operation at a path.
func (w *World) researched(path string, of *apptest.Client) string {
	w.Searchable()
	switch {
	case strings.HasSuffix(path, "/cancel"):
		return of.StartSearch(apptest.Dentists, apptest.Object{"keyword": "slow"}).JobID
	case strings.HasPrefix(path, "/research/jobs"):
		return of.AwaitJob(of.StartSearch(apptest.Dentists), "ended_at IS NOT NULL").JobID
	}
	p := apptest.As[apptest.Pipeline](of.Post("/research/pipelines", apptest.PipelineFields()), 201)
	if strings.HasSuffix(path, "/sample") || strings.HasSuffix(path, "/feedback") {
		w.lead = of.AwaitJob(of.StartedJob(of.Post(p.Path()+"/sample", apptest.Spending(0))),
			"ended_at IS NOT NULL").Job.Result.Leads[0].ID
	}
	return p.PipelineID
}
