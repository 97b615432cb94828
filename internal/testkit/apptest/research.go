package apptest

import (
	"crypto/rand"
	"net/http"
	"strings"
	"sync"
	"time"

	"sluice/internal/testkit"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mapserver"
)

// Lead is a record that a research job delivered.
type Lead struct {
	ID, Name, Website, Email, Feedback string
	Evidence                           struct {
		URL, Attribution string
		SeenAt           time.Time
	}
}

// ResearchJob is the reply about a research job, or the refusal of a research tool.
type ResearchJob struct {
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
		Result struct{ Leads []Lead }
	}
}

// Pipeline is a recurring search for leads.
type Pipeline struct {
	PipelineID, Status, Error, ApprovalURL string
	HTTPStatus, Revision, LeadCount        int
}

// ResearchScopes let a key search for leads.
var ResearchScopes = []string{"leads:read", "account:read", "leads:search", "leads:cancel"}

// Dentists are the criteria of the usual search.
var Dentists = Object{"category": "dentist", "country": "GB", "city": "London", "maxResults": 10}

// AddPlacesSource gives the administrator's organization a stand-in for Google Maps.
func (c *Client) AddPlacesSource(settings Object, records ...Object) *mapserver.Server {
	c.T.Helper()
	server := mapserver.Places(c.T, records...)
	c.Put("/research/sources/google_maps", Merge(Object{"base_url": server.URL, "api_key": mapserver.Key}, settings)).Want(200)
	return server
}

// Spending is the fields of a new request that may spend up to so many credits.
func Spending(credits int) Object { return Object{"requestId": rand.Text(), "maxCredits": credits} }

// StartSearch starts a search for leads.
func (c *Client) StartSearch(criteria Object, more ...Object) ResearchJob {
	c.T.Helper()
	return c.StartedJob(c.Post("/research/jobs", Merge(Merge(criteria, Spending(1000)), more...)))
}

// StartedJob decodes the reply that starts a job, which may have ended already.
func (c *Client) StartedJob(r Reply) ResearchJob {
	c.T.Helper()
	if r.Status == 200 {
		return As[ResearchJob](r, 200)
	}
	return As[ResearchJob](r, 202)
}

// AwaitJob waits for an SQL condition on a job's row, and returns the job. Polling the row spends no rate limit.
func (c *Client) AwaitJob(s ResearchJob, condition string) ResearchJob {
	c.T.Helper()
	testkit.Eventually(c.T, "the job to have "+condition, func() bool {
		time.Sleep(50 * time.Millisecond)
		return len(c.Instance.Query(c.T, "SELECT '' FROM research_jobs WHERE id = $1 AND "+condition, s.JobID)) > 0
	})
	return As[ResearchJob](c.Get("/research/jobs/"+s.JobID), 200)
}

// WantJobEnd waits for a job to end, and checks its status, stop reason, number of leads and charge.
func (c *Client) WantJobEnd(s ResearchJob, status, reason string, leads, charged int) ResearchJob {
	c.T.Helper()
	s = c.AwaitJob(s, "ended_at IS NOT NULL")
	assert.Equal(c.T, "the end of the job ("+s.Terminal.Detail+")",
		[]any{s.Terminal.Status, s.Terminal.StopReason, s.Terminal.DeliveredCount, len(s.Job.Result.Leads), s.Job.Credits.Charged, s.Job.Credits.Held},
		[]any{status, reason, leads, leads, &charged, 0})
	return s
}

// StallPage holds back the requests whose query has the words, until release is called.
func StallPage(server *mapserver.Server, words string) (arrived <-chan struct{}, release func()) {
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

// PipelineFields is the body that creates a daily pipeline.
func PipelineFields(more ...Object) Object {
	return Merge(Object{
		"name": "London dentists", "policy": Dentists, "schedule": Object{"interval": "24h"},
		"limits": Object{"maxCreditsPerRun": 23, "maxCreditsPerMonth": 50},
	}, more...)
}

// Path is the pipeline's REST path.
func (p Pipeline) Path() string { return "/research/pipelines/" + p.PipelineID }

// NewApprovedPipeline creates a pipeline, and approves it.
func (c *Client) NewApprovedPipeline(more ...Object) Pipeline {
	c.T.Helper()
	p := As[Pipeline](c.Post("/research/pipelines", PipelineFields(more...)), 201)
	return As[Pipeline](c.Post(p.Path()+"/approve", Object{"revision": p.Revision}), 200)
}
