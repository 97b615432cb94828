package e2e

import (
	"crypto/rand"
	"encoding/json"
	"net/http"
	"strings"
	"sync"
	"time"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mapserver"
)

type (
	lead struct {
		ID, Name, Website, Email, Feedback string
		Evidence                           struct {
			URL, Attribution string
			SeenAt           time.Time
		}
	}
	// search is the envelope about a job, or the refusal of a research tool.
	search struct {
		HTTPStatus             int
		Error, Message         string
		MaximumCreditsRequired int
		JobID, PollURL         string
		Limitations            []string
		ConstraintCoverage     struct{ Enforced, NotGuaranteed []string }
		Terminal               struct {
			Status, StopReason, Detail string
			IsTerminal                 bool
			DeliveredCount             int
		}
		Job struct {
			Progress struct{ Pages, Duplicates, Filtered, HeldOut int }
			Credits  struct {
				Held    int
				Charged *int
			}
			Result struct{ Leads []lead }
		}
	}
	pipeline struct {
		PipelineID, Status, Error, ApprovalURL string
		HTTPStatus, Revision, LeadCount        int
	}
)

var (
	researchScopes = []string{"leads:read", "account:read", "leads:search", "leads:cancel"}
	dentists       = object{"category": "dentist", "country": "GB", "city": "London", "maxResults": 10}
)

// places gives the administrator's organization a stand-in for Google Maps.
func (c *client) places(settings object, records ...object) *mapserver.Server {
	c.t.Helper()
	server := mapserver.Places(c.t, records...)
	c.put("/research/sources/google_maps", merge(object{"base_url": server.URL, "api_key": mapserver.Key}, settings)).want(200)
	return server
}

func (c *client) grant(credits int) *client {
	c.t.Helper()
	c.post("/credits/grants", object{"amount": credits}).want(201)
	return c
}

func (c *client) hasCredits(available, reserved int) {
	c.t.Helper()
	type sums struct{ Available, Reserved int }
	equal(c.t, "the balance", as[sums](c.get("/credits"), 200), sums{available, reserved})
}

func spending(credits int) object { return object{"requestId": rand.Text(), "maxCredits": credits} }

// seek starts a search for leads.
func (c *client) seek(criteria object, more ...object) search {
	c.t.Helper()
	return c.started(c.post("/research/jobs", merge(merge(criteria, spending(1000)), more...)))
}

// started takes the reply for a job that may have ended already.
func (c *client) started(r reply) search {
	c.t.Helper()
	if r.Status == 200 {
		return as[search](r, 200)
	}
	return as[search](r, 202)
}

// jobIs waits for a condition on a job's row, which spends nobody's allowance of requests.
func (c *client) jobIs(s search, condition string) search {
	c.t.Helper()
	testkit.Eventually(c.t, "the job to have "+condition, func() bool {
		time.Sleep(50 * time.Millisecond)
		return len(c.instance.query(c.t, "SELECT '' FROM research_jobs WHERE id = $1 AND "+condition, s.JobID)) > 0
	})
	return as[search](c.get("/research/jobs/"+s.JobID), 200)
}

// ends checks a job's status, stop reason, number of leads and charge, which are shown together or not at all.
func (c *client) ends(s search, status, reason string, leads, charged int) search {
	c.t.Helper()
	s = c.jobIs(s, "ended_at IS NOT NULL")
	equal(c.t, "the end of the job ("+s.Terminal.Detail+")",
		[]any{s.Terminal.Status, s.Terminal.StopReason, s.Terminal.DeliveredCount, len(s.Job.Result.Leads), s.Job.Credits.Charged, s.Job.Credits.Held},
		[]any{status, reason, leads, leads, &charged, 0})
	return s
}

// stallPage holds back the requests whose query has some words, until release.
func stallPage(server *mapserver.Server, words string) (arrived <-chan struct{}, release func()) {
	requests, released := make(chan struct{}, 100), make(chan struct{})
	server.Intercept(func(_ http.ResponseWriter, r *http.Request, query string) bool {
		if strings.Contains(query, words) {
			requests <- struct{}{}
			select {
			case <-released:
			case <-r.Context().Done():
			}
		}
		return false
	})
	return requests, sync.OnceFunc(func() { close(released) })
}

func (c *client) research(e era) *mcpClient {
	return &mcpClient{client: c, era: e, path: "/mcp/research"}
}

// use calls a research tool, and checks that its text, its structured content and its isError agree.
func use[T any](m *mcpClient, tool string, arguments object) T {
	m.t.Helper()
	result := m.call(tool, encode(arguments))
	content := decode[object](m.t, result.StructuredContent)
	equal(m.t, "the text", decode[object](m.t, result.text()), content)
	equal(m.t, "isError of "+result.text(), result.IsError, content["httpStatus"].(json.Number) >= "400")
	return decode[T](m.t, result.StructuredContent)
}

func (m *mcpClient) refuses(tool string, arguments object, status int, code string) search {
	m.t.Helper()
	s := use[search](m, tool, arguments)
	equal(m.t, "the refusal of "+tool+" ("+s.Message+")", []any{s.HTTPStatus, s.Error}, []any{status, code})
	return s
}

func newPipeline(more ...object) object {
	return merge(object{
		"name": "London dentists", "policy": dentists, "schedule": object{"interval": "24h"}, "limits": object{"maxCreditsPerRun": 23, "maxCreditsPerMonth": 50},
	}, more...)
}

func (p pipeline) path() string { return "/research/pipelines/" + p.PipelineID }

func (c *client) approvedPipeline(more ...object) pipeline {
	c.t.Helper()
	p := as[pipeline](c.post("/research/pipelines", newPipeline(more...)), 201)
	return as[pipeline](c.post(p.path()+"/approve", object{"revision": p.Revision}), 200)
}

// searchable gives a world a source, whose searches for something slow stay open.
func (w *world) searchable() *mapserver.Server {
	if w.places == nil {
		w.places = w.owner.places(object{"credits_per_record": 0, "minimum_credits": 0}, mapserver.Many(3)...)
		w.places.Intercept(func(response http.ResponseWriter, r *http.Request, query string) bool {
			return strings.Contains(query, "slow") && mapserver.GoogleError(429, "RESOURCE_EXHAUSTED", "", "Retry-After", "600")(response, r, query)
		})
		w.made = append(w.made, w.places.URL)
	}
	return w.places
}

// needingASource is the body of an operation that is refused without one.
func needingASource(fields func() object) func(*world) object {
	return func(w *world) object {
		w.searchable()
		return fields()
	}
}

// researched makes a job or a pipeline that is ready for the operation at a path.
func (w *world) researched(path string, of *client) string {
	w.searchable()
	switch {
	case strings.HasSuffix(path, "/cancel"):
		return of.seek(dentists, object{"keyword": "slow"}).JobID
	case strings.HasPrefix(path, "/research/jobs"):
		return of.jobIs(of.seek(dentists), "ended_at IS NOT NULL").JobID
	}
	p := as[pipeline](of.post("/research/pipelines", newPipeline()), 201)
	if strings.HasSuffix(path, "/sample") || strings.HasSuffix(path, "/feedback") {
		w.lead = of.jobIs(of.started(of.post(p.path()+"/sample", spending(0))), "ended_at IS NOT NULL").Job.Result.Leads[0].ID
	}
	return p.PipelineID
}
