package durability

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mapserver"
	"sluice/internal/testkit/program"
)

func TestFiftyRetriesAndACrashMakeOneJobAndOneCharge(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t, program.RaceBuild, "SLUICE_KEEP_RESEARCH_DAYS=10")
	owner := sluice.Administrator(t).GrantCredits(1000)
	server := owner.AddPlacesSource(nil, mapserver.Many(45)...)
	arrived, release := apptest.StallPage(server, "pageToken")
	m := owner.NewKey(apptest.ResearchScopes...).ResearchMCP(apptest.OldEra)
	c, body := m.Message("tools/call", apptest.ToolCall("search_leads",
		apptest.Encode(apptest.Merge(apptest.Dentists, apptest.Spending(50), object{"maxResults": 50}))))
	retry := func(answered func()) (jobs []string) {
		for _, r := range testkit.Together(50, func(int) apptest.Reply {
			r, err := c.Try("POST", m.Path, body)
			answered()
			if err != nil {
				return apptest.Reply{}
			}
			return r
		}) {
			if r.Status != 0 {
				jobs = append(jobs, apptest.Decode[apptest.ResearchJob](t, apptest.ResultOf[apptest.ToolResult](r).StructuredContent).JobID)
			}
		}
		return jobs
	}
	jobs := retry(func() {})
	testkit.Receive(t, "the second page", arrived)
	var answers atomic.Int32
	jobs = append(jobs, retry(func() {
		if answers.Add(1) == 5 {
			sluice.Kill()
		}
	})...)
	release()
	sluice.Start(t)
	jobs = append(jobs, retry(func() {})...)
	if len(jobs) < 105 || len(slices.Compact(slices.Clone(jobs))) != 1 {
		t.Fatalf("the %d answers name the jobs %q", len(jobs), slices.Compact(jobs))
	}
	s := owner.WantJobEnd(apptest.ResearchJob{JobID: jobs[0]}, "PARTIAL", "source_exhausted", 45, 45)
	assert.Equal(t, "the ledger", sluice.Query(t, "SELECT kind || ' ' || amount FROM credit_entries ORDER BY 1"),
		[]string{"grant 1000", "release 5", "reserve 50", "settle 45"})
	assert.Equal(t, "the jobs", len(sluice.Query(t, "SELECT '' FROM research_jobs")), 1)
	assert.Equal(t, "the requests for the first page",
		len(slices.DeleteFunc(server.Queries(), func(query string) bool { return strings.Contains(query, "pageToken") })), 1)
	apptest.AwaitWorkflow(t, "research/"+s.JobID, "crashed")
	assert.NotContains(t, sluice.Histories(t), "dentist", "Dental", mapserver.Key)

	t.Run("and housekeeping finds a lost job and forgets old leads", func(t *testing.T) {
		owner := owner.In(t)
		p := apptest.As[apptest.Pipeline](owner.Post("/research/pipelines", apptest.PipelineFields()), 201)
		server.Set(mapserver.Many(5)...)
		sample := owner.WantJobEnd(owner.StartedJob(owner.Post(p.Path()+"/sample", apptest.Spending(23))),
			"COMPLETE", "target_reached", 5, 23)
		owner.Put("/research/sources/google_maps", object{"credits_per_candidate": 1}).Want(200)
		unfit := owner.WantJobEnd(owner.StartSearch(apptest.Dentists, object{"maxRating": 1}), "EMPTY", "source_exhausted", 0, 23)
		owner.Put("/research/sources/google_maps", object{"credits_per_candidate": 0}).Want(200)
		assert.Equal(t, "what it paid for",
			len(sluice.Query(t, "SELECT '' FROM research_leads WHERE job_id = $1 AND record IS NULL", unfit.JobID)), 5)
		server.Intercept(mapserver.GoogleError(503, "UNAVAILABLE", "", "Retry-After", "600"))
		lost := owner.AwaitJob(owner.StartSearch(apptest.Dentists), "failures = 1")
		assert.NoError(t, apptest.TemporalClient(t).TerminateWorkflow(t.Context(), "research/"+lost.JobID, "", "lost"))
		sluice.Query(t, "UPDATE research_jobs SET failures = 4 WHERE id = $1", lost.JobID)
		server.Intercept(mapserver.GoogleError(503, "UNAVAILABLE", ""))
		const long = "id = overlay(id::text PLACING '0100' FROM 1)::uuid"
		sluice.Query(t, "UPDATE research_leads SET "+long)
		age := func(old apptest.ResearchJob) {
			sluice.Query(t, "UPDATE research_leads SET job_id = overlay(job_id::text PLACING '0100' FROM 1)::uuid WHERE job_id = $1", old.JobID)
			sluice.Query(t, "UPDATE research_jobs SET ended_at = now() - interval '40 days', "+long+" WHERE id = $1", old.JobID)
		}
		age(s)
		age(unfit)

		testkit.Eventually(t, "the lost job to go on", func() bool {
			sluice.TriggerSchedule(t, "Housekeeping")
			return len(sluice.Query(t, "SELECT '' FROM research_jobs WHERE id = $1 AND ended_at IS NOT NULL", lost.JobID)) > 0
		})
		owner.WantJobEnd(lost, "FAILED", "provider_error", 0, 0)
		testkit.Eventually(t, "the old jobs to go", func() bool { return len(sluice.Query(t, "SELECT '' FROM research_jobs")) == 2 })
		assert.Equal(t, "the leads and their records",
			sluice.Query(t, "SELECT count(*) || ' ' || count(record) FROM research_leads"), []string{"5 0"})
		assert.Contains(t, owner.Get("/research/jobs/"+sample.JobID).Want(200).Body, "Leads have been deleted")
		age(sample)
		sluice.TriggerSchedule(t, "Housekeeping")
		testkit.Eventually(t, "the old sample to go", func() bool { return len(sluice.Query(t, "SELECT '' FROM research_jobs")) == 1 })
		server.Intercept(nil)
		owner.WantJobEnd(owner.StartedJob(owner.Post(p.Path()+"/sample", apptest.Spending(23))), "EMPTY", "source_exhausted", 0, 0)
	})

	// This crash falls among the retries that create the job.
	server.Set(mapserver.Many(44)...)
	fresh := apptest.Spending(47)
	c, body = m.Message("tools/call",
		apptest.ToolCall("search_leads", apptest.Encode(apptest.Merge(apptest.Dentists, fresh, object{"maxResults": 47}))))
	jobs = retry(sync.OnceFunc(sluice.Kill))
	sluice.Start(t)
	jobs = append(jobs, retry(func() {})...)
	assert.Equal(t, "the jobs that the answers name", slices.Compact(slices.Clone(jobs)),
		sluice.Query(t, "SELECT id::text FROM research_jobs WHERE request_id = $1", fresh["requestId"]))
	assert.Equal(t, "whether there was an answer before the crash, and all after it", len(jobs) > 50, true)
	owner.WantJobEnd(apptest.ResearchJob{JobID: jobs[0]}, "PARTIAL", "source_exhausted", 44, 44)
	owner.WantCredits(1000-45-23-23-44, 0)
}
