package research_test

import (
	"strings"
	"testing"

	temporal "go.temporal.io/sdk/client"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mapserver"
)

// fireSchedule has a pipeline's Schedule fire, and returns the pipeline's latest job.
func fireSchedule(c *apptest.Client, p apptest.Pipeline) apptest.ResearchJob {
	c.T.Helper()
	apptest.AwaitWorkflow(c.T, c.Instance.TriggerSchedule(c.T, "pipeline/"+p.PipelineID), "fired")
	jobs := apptest.As[apptest.List[apptest.Created]](c.Get("/research/jobs?pipelineId="+p.PipelineID), 200)
	return apptest.ResearchJob{JobID: jobs.Items[0].ID}
}

func awaitNoSchedule(c *apptest.Client, p apptest.Pipeline) {
	c.T.Helper()
	schedule := apptest.TemporalClient(c.T).ScheduleClient().GetHandle(c.T.Context(),
		c.Instance.Setting("SLUICE_TEMPORAL_TASK_QUEUE")+"/pipeline/"+p.PipelineID)
	testkit.Eventually(c.T, "the pipeline to have no schedule", func() bool {
		_, err := schedule.Describe(c.T.Context())
		return err != nil && strings.Contains(err.Error(), "not found")
	})
}

func TestAPipelineRunsOnlyAsApprovedAndDeliversEachLeadOnce(t *testing.T) {
	t.Parallel()
	testkit.WithinOneMonth(t)
	owner := apptest.Shared(t).NewOrganization(t).GrantCredits(1000)
	server, person := owner.AddPlacesSource(object{"minimum_credits": 0}, mapserver.Many(12)...), owner.NewMember("member")
	app := apptest.Shared(t).RegisterClient(t, apptest.Shared(t).URL+"/mcp/research")
	request := app.AskConsent(apptest.Parameters{"scope": "pipelines:read pipelines:write pipelines:approve"})
	m := app.WithToken(apptest.As[apptest.TokenPair](app.Exchange(person.AnswerConsent(request,
		object{"approved": true}).Query().Get("code")), 200)).ResearchMCP(apptest.NewEra)

	limits := func(run, month int) object {
		return object{"limits": object{"maxCreditsPerRun": run, "maxCreditsPerMonth": month}}
	}
	assert.Equal(t, "the quote", assertRefused(m, "prepare_pipeline", apptest.PipelineFields(limits(9, 50)), 402,
		"credit_limit_too_low").MaximumCreditsRequired, 10)
	for field, change := range map[string]object{
		"limits.maxCreditsPerMonth": limits(10, 9), "schedule.interval": {"schedule": object{"interval": "30m"}}, "name": {"name": " "},
		"schedule.cronExpression": {"schedule": object{"cronExpression": "*/5 * * * *"}},
		"policy.city":             {"policy": object{"category": "dentist", "country": "GB"}},
	} {
		person.Post("/research/pipelines", apptest.PipelineFields(change)).Invalid(field)
	}
	p := callTool[apptest.Pipeline](m, "prepare_pipeline", apptest.PipelineFields(limits(10, 18)))
	id := object{"pipelineId": p.PipelineID}
	assertRefused(m, "read_pipeline_sample", id, 404, "not_found")
	owner.Get(p.Path()).Refused(404)

	sampling := apptest.Merge(id, apptest.Spending(5))
	sample := person.WantJobEnd(callTool[apptest.ResearchJob](m, "run_pipeline_sample", sampling), "COMPLETE", "target_reached", 5, 5)
	assert.Equal(t, "the job of a retry", callTool[apptest.ResearchJob](m, "run_pipeline_sample", sampling).JobID, sample.JobID)
	unwanted := sample.Job.Result.Leads[0]
	assert.Equal(t, "the feedback", callTool[apptest.Lead](m, "record_pipeline_feedback",
		apptest.Merge(id, object{"leadId": unwanted.ID, "feedback": "already_known"})).Feedback, "already_known")
	assert.Equal(t, "the sample's other leads",
		callTool[apptest.ResearchJob](m, "read_pipeline_sample", id).Job.Result.Leads, sample.Job.Result.Leads[1:])
	assert.Equal(t, "the status after a sample",
		callTool[apptest.List[apptest.Pipeline]](m, "get_pipelines", id).Items[0].Status, "draft")

	asked := callTool[apptest.Pipeline](m, "activate_pipeline", id)
	assert.Equal(t, "the answer", []any{asked.HTTPStatus, asked.Status, asked.ApprovalURL},
		[]any{202, "awaiting_approval", apptest.Shared(t).URL + p.Path()})
	callTool[apptest.Pipeline](m, "activate_pipeline", id)
	person.AwaitNotifications("pipeline_approval")
	awaitNoSchedule(person, p)
	owner.Post(p.Path()+"/approve", object{"revision": 1}).Refused(404)
	assert.Equal(t, "the status after an edit",
		callTool[apptest.Pipeline](m, "update_pipeline", apptest.Merge(id, object{"name": "Dentists"})).Status, "draft")
	person.Post(p.Path()+"/approve", object{"revision": 1}).Refused(409, "has changed")
	person.Post(p.Path()+"/approve", object{"revision": 2}).Want(200)
	apptest.AwaitWorkflow(t, "schedule-pipeline/"+p.PipelineID, "approved")
	assert.Equal(t, "the status after an edit of nothing", callTool[apptest.Pipeline](m, "update_pipeline",
		apptest.Merge(id, object{"name": "Dentists", "policy": apptest.Dentists})).Status, "active")

	person.WantJobEnd(fireSchedule(person, p), "PARTIAL", "source_exhausted", 7, 7)
	person.WantJobEnd(fireSchedule(person, p), "EMPTY", "source_exhausted", 0, 0)
	server.Set(mapserver.Many(14)...)
	last := person.WantJobEnd(fireSchedule(person, p), "PARTIAL", "source_exhausted", 2, 2)
	for range 2 {
		assert.Equal(t, "the latest job once the month's limit is near", fireSchedule(person, p).JobID, last.JobID)
	}
	assert.Contains(t, apptest.As[apptest.Pipeline](person.Get(p.Path()), 200).Error, "limit for this month leaves 9")
	person.AwaitNotifications("pipeline_approval", "pipeline_leads", "pipeline_leads", "pipeline_failed")
	owner.WantCredits(1000-14, 0)

	page := callTool[apptest.List[apptest.Lead]](m, "read_pipeline_leads", apptest.Merge(id, object{"limit": 10}))
	rest := callTool[apptest.List[apptest.Lead]](m, "read_pipeline_leads", apptest.Merge(id, object{"cursor": page.NextCursor}))
	assert.Equal(t, "the leads on each page", []int{len(page.Items), len(rest.Items)}, []int{10, 3})
	file := person.Get(p.Path() + "/export").Want(200).Body
	assert.Equal(t, "the lines of the export", strings.Count(file, "\r\n"), 14)
	assert.NotContains(t, apptest.Encode(page)+apptest.Encode(rest)+file, unwanted.ID)
	assert.Equal(t, "the excluded lead", callTool[apptest.List[apptest.Lead]](m, "read_pipeline_leads",
		apptest.Merge(id, object{"show": "excluded"})).Items[0].ID, unwanted.ID)

	// The same places on the other map are no news either.
	overpass := mapserver.Overpass(t, apptest.Merge(mapserver.Node(1, object{"name": unwanted.Name}),
		object{"lat": 51.5101, "lon": -0.1201}), mapserver.Node(2))
	owner.Put("/research/sources/openstreetmap", object{"base_url": overpass.URL}).Want(200)
	edited := callTool[apptest.Pipeline](m, "update_pipeline",
		apptest.Merge(id, object{"policy": apptest.Merge(apptest.Dentists, object{"source": "openstreetmap"})}))
	assert.Equal(t, "the status after an edit of the policy", edited.Status, "draft")
	awaitNoSchedule(person, p)
	person.WantJobEnd(callTool[apptest.ResearchJob](m, "run_pipeline_sample", apptest.Merge(id, apptest.Spending(0))),
		"PARTIAL", "source_exhausted", 1, 0)
}

func TestAPipelineStopsWithItsApproval(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t).GrantCredits(1000)
	server, person := owner.AddPlacesSource(nil, mapserver.Many(12)...), owner.NewMember("member")
	p := person.NewApprovedPipeline(object{"schedule": object{"cronExpression": "0 9 29 2 *", "timezone": "Europe/Warsaw"}})
	arrived, release := apptest.StallPage(server, "dentist")
	open := fireSchedule(person, p)
	testkit.Receive(t, "the query", arrived)
	assert.Equal(t, "the latest job after a firing during a run", fireSchedule(person, p).JobID, open.JobID)
	person.Post(p.Path()+"/sample", apptest.Spending(23)).Refused(409, "under way")
	assert.Equal(t, "the status", apptest.As[apptest.Pipeline](person.Patch(p.Path(), object{"pause": true}), 200).Status, "paused")
	release()
	person.WantJobEnd(open, "CANCELLED", "cancelled", 0, 0)
	awaitNoSchedule(person, p)

	person.Post(p.Path()+"/approve", object{"revision": 1}).Want(200)
	owner.Put("/research/sources/google_maps", object{"minimum_credits": 24}).Want(200)
	assert.Equal(t, "the latest job at a higher tariff", fireSchedule(person, p).JobID, open.JobID)
	assert.Contains(t, apptest.As[apptest.Pipeline](person.Get(p.Path()), 200).Error, "its limit is 23")

	owner.Patch("/members/"+person.ID, object{"role": "viewer"}).Want(200)
	schedule := apptest.TemporalClient(t).ScheduleClient().GetHandle(t.Context(),
		apptest.Shared(t).Setting("SLUICE_TEMPORAL_TASK_QUEUE")+"/pipeline/"+p.PipelineID)
	apptest.AwaitNextSecond()
	assert.NoError(t, schedule.Trigger(t.Context(), temporal.ScheduleTriggerOptions{}))
	awaitNoSchedule(person, p)
	owner.Patch("/members/"+person.ID, object{"role": "member"}).Want(200)
	assert.Equal(t, "the status after a demotion", apptest.As[apptest.Pipeline](person.Get(p.Path()), 200).Status, "paused")
	owner.WantCredits(1000, 0)

	person.Delete(p.Path()).Want(204)
	person.Get("/research/jobs/" + open.JobID).Want(200)
}

func TestAFiringOfAPipelineThatIsNotApprovedStartsNothing(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t).GrantCredits(100)
	owner.AddPlacesSource(nil, mapserver.Many(3)...)
	// As a Schedule would that has outlived its approval.
	fire := func(p apptest.Pipeline) (jobs []apptest.Created) {
		run, err := apptest.TemporalClient(t).ExecuteWorkflow(t.Context(),
			temporal.StartWorkflowOptions{TaskQueue: apptest.Shared(t).ControlQueue()}, "Pipeline", p.PipelineID)
		assert.NoError(t, err)
		apptest.AwaitWorkflow(t, run.GetID(), "fired")
		return apptest.As[apptest.List[apptest.Created]](owner.Get("/research/jobs?pipelineId="+p.PipelineID), 200).Items
	}
	draft := func() apptest.Pipeline {
		return apptest.As[apptest.Pipeline](owner.Post("/research/pipelines", apptest.PipelineFields()), 201)
	}
	for name, p := range map[string]apptest.Pipeline{
		"a draft":         draft(),
		"an awaiting one": apptest.As[apptest.Pipeline](owner.Post(draft().Path()+"/activate", object{}), 202),
		"an edited one":   apptest.As[apptest.Pipeline](owner.Patch(owner.NewApprovedPipeline().Path(), object{"name": "Edited"}), 200),
	} {
		assert.Equal(t, "the jobs of "+name, len(fire(p)), 0)
		owner.WantCredits(100, 0)
	}
	owner.WantJobEnd(apptest.ResearchJob{JobID: fire(owner.NewApprovedPipeline())[0].ID}, "PARTIAL", "source_exhausted", 3, 23)
}

func TestAPipelinesJobsNeedItsScopesAndExportNoExcludedLead(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t).GrantCredits(100)
	server, bot := owner.AddPlacesSource(nil, mapserver.Many(7)...), owner.NewKey(apptest.ResearchScopes...)
	own, p := owner.WantJobEnd(owner.StartSearch(apptest.Dentists),
		"PARTIAL", "source_exhausted", 7, 23), owner.NewApprovedPipeline()
	sample := owner.WantJobEnd(owner.StartedJob(owner.Post(p.Path()+"/sample", apptest.Spending(23))),
		"COMPLETE", "target_reached", 5, 23)
	arrived, release := apptest.StallPage(server, "dentist")
	run := fireSchedule(owner, p)
	testkit.Receive(t, "the query", arrived)

	listed := apptest.As[apptest.List[apptest.Created]](bot.Get("/research/jobs"), 200).Items
	assert.Equal(t, "the key's jobs", []any{len(listed), listed[0].ID}, []any{1, own.JobID})
	assert.Equal(t, "those of the pipeline",
		len(apptest.As[apptest.List[apptest.Created]](bot.Get("/research/jobs?pipelineId="+p.PipelineID), 200).Items), 0)
	for _, s := range []apptest.ResearchJob{sample, run} {
		bot.Get("/research/jobs/" + s.JobID).Refused(404)
		bot.Get("/research/jobs/" + s.JobID + "/export").Refused(404)
		bot.Post("/research/jobs/"+s.JobID+"/cancel", nil).Refused(404)
	}
	owner.Post("/research/jobs/"+run.JobID+"/cancel", nil).Want(200)
	release()

	unwanted := sample.Job.Result.Leads[0]
	owner.Post(p.Path()+"/feedback", object{"leadId": unwanted.ID, "feedback": "do_not_contact"}).Want(200)
	file := owner.Get("/research/jobs/" + sample.JobID + "/export").Want(200).Body
	assert.Equal(t, "the lines of the export", strings.Count(file, "\r\n"), 5)
	assert.NotContains(t, file, unwanted.ID)
}
