package e2e

import (
	"strings"
	"testing"

	temporal "go.temporal.io/sdk/client"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mapserver"
)

// fires has a pipeline's Schedule fire, and returns the pipeline's latest job.
func (c *client) fires(p pipeline) search {
	c.t.Helper()
	finished(c.t, c.instance.runNow(c.t, "pipeline/"+p.PipelineID), "fired")
	return search{JobID: as[list[link]](c.get("/research/jobs?pipelineId="+p.PipelineID), 200).Items[0].ID}
}

func (c *client) hasNoSchedule(p pipeline) {
	c.t.Helper()
	schedule := temporalClient(c.t).ScheduleClient().GetHandle(c.t.Context(), c.instance.setting("SLUICE_TEMPORAL_TASK_QUEUE")+"/pipeline/"+p.PipelineID)
	testkit.Eventually(c.t, "the pipeline to have no schedule", func() bool {
		_, err := schedule.Describe(c.t.Context())
		return err != nil && strings.Contains(err.Error(), "not found")
	})
}

func TestAPipelineRunsOnlyAsApprovedAndDeliversEachLeadOnce(t *testing.T) {
	t.Parallel()
	testkit.WithinOneMonth(t)
	owner := shared(t).organization(t).grant(1000)
	server, person := owner.places(object{"minimum_credits": 0}, mapserver.Many(12)...), owner.member("member")
	app := shared(t).application(t, shared(t).URL+"/mcp/research")
	request := app.ask(parameters{"scope": "pipelines:read pipelines:write pipelines:approve"})
	m := app.bearing(as[tokenPair](app.exchange(person.answerClient(request, object{"approved": true}).Query().Get("code")), 200)).research(newEra)

	limits := func(run, month int) object {
		return object{"limits": object{"maxCreditsPerRun": run, "maxCreditsPerMonth": month}}
	}
	equal(t, "the quote", m.refuses("prepare_pipeline", newPipeline(limits(9, 50)), 402, "credit_limit_too_low").MaximumCreditsRequired, 10)
	for field, change := range map[string]object{
		"limits.maxCreditsPerMonth": limits(10, 9), "schedule.interval": {"schedule": object{"interval": "30m"}}, "name": {"name": " "},
		"schedule.cronExpression": {"schedule": object{"cronExpression": "*/5 * * * *"}}, "policy.city": {"policy": object{"category": "dentist", "country": "GB"}},
	} {
		person.post("/research/pipelines", newPipeline(change)).invalid(field)
	}
	p := use[pipeline](m, "prepare_pipeline", newPipeline(limits(10, 18)))
	id := object{"pipelineId": p.PipelineID}
	m.refuses("read_pipeline_sample", id, 404, "not_found")
	owner.get(p.path()).refused(404)

	sampling := merge(id, spending(5))
	sample := person.ends(use[search](m, "run_pipeline_sample", sampling), "COMPLETE", "target_reached", 5, 5)
	equal(t, "the job of a retry", use[search](m, "run_pipeline_sample", sampling).JobID, sample.JobID)
	unwanted := sample.Job.Result.Leads[0]
	equal(t, "the feedback", use[lead](m, "record_pipeline_feedback", merge(id, object{"leadId": unwanted.ID, "feedback": "already_known"})).Feedback, "already_known")
	equal(t, "the sample's other leads", use[search](m, "read_pipeline_sample", id).Job.Result.Leads, sample.Job.Result.Leads[1:])
	equal(t, "the status after a sample", use[list[pipeline]](m, "get_pipelines", id).Items[0].Status, "draft")

	asked := use[pipeline](m, "activate_pipeline", id)
	equal(t, "the answer", []any{asked.HTTPStatus, asked.Status, asked.ApprovalURL}, []any{202, "awaiting_approval", shared(t).URL + p.path()})
	use[pipeline](m, "activate_pipeline", id)
	person.hears("pipeline_approval")
	person.hasNoSchedule(p)
	owner.post(p.path()+"/approve", object{"revision": 1}).refused(404)
	equal(t, "the status after an edit", use[pipeline](m, "update_pipeline", merge(id, object{"name": "Dentists"})).Status, "draft")
	person.post(p.path()+"/approve", object{"revision": 1}).refused(409, "has changed")
	person.post(p.path()+"/approve", object{"revision": 2}).want(200)
	finished(t, "schedule-pipeline/"+p.PipelineID, "approved")
	equal(t, "the status after an edit of nothing", use[pipeline](m, "update_pipeline", merge(id, object{"name": "Dentists", "policy": dentists})).Status, "active")

	person.ends(person.fires(p), "PARTIAL", "source_exhausted", 7, 7)
	person.ends(person.fires(p), "EMPTY", "source_exhausted", 0, 0)
	server.Set(mapserver.Many(14)...)
	last := person.ends(person.fires(p), "PARTIAL", "source_exhausted", 2, 2)
	for range 2 {
		equal(t, "the latest job once the month's limit is near", person.fires(p).JobID, last.JobID)
	}
	contains(t, as[pipeline](person.get(p.path()), 200).Error, "limit for this month leaves 9")
	person.hears("pipeline_approval", "pipeline_leads", "pipeline_leads", "pipeline_failed")
	owner.hasCredits(1000-14, 0)

	page := use[list[lead]](m, "read_pipeline_leads", merge(id, object{"limit": 10}))
	rest := use[list[lead]](m, "read_pipeline_leads", merge(id, object{"cursor": page.NextCursor}))
	equal(t, "the leads on each page", []int{len(page.Items), len(rest.Items)}, []int{10, 3})
	file := person.get(p.path() + "/export").want(200).Body
	equal(t, "the lines of the export", strings.Count(file, "\r\n"), 14)
	lacks(t, encode(page)+encode(rest)+file, unwanted.ID)
	equal(t, "the excluded lead", use[list[lead]](m, "read_pipeline_leads", merge(id, object{"show": "excluded"})).Items[0].ID, unwanted.ID)

	// The same places on the other map are no news either.
	overpass := mapserver.Overpass(t, merge(mapserver.Node(1, object{"name": unwanted.Name}), object{"lat": 51.5101, "lon": -0.1201}), mapserver.Node(2))
	owner.put("/research/sources/openstreetmap", object{"base_url": overpass.URL}).want(200)
	edited := use[pipeline](m, "update_pipeline", merge(id, object{"policy": merge(dentists, object{"source": "openstreetmap"})}))
	equal(t, "the status after an edit of the policy", edited.Status, "draft")
	person.hasNoSchedule(p)
	person.ends(use[search](m, "run_pipeline_sample", merge(id, spending(0))), "PARTIAL", "source_exhausted", 1, 0)
}

func TestAPipelineStopsWithItsApproval(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t).grant(1000)
	server, person := owner.places(nil, mapserver.Many(12)...), owner.member("member")
	p := person.approvedPipeline(object{"schedule": object{"cronExpression": "0 9 29 2 *", "timezone": "Europe/Warsaw"}})
	arrived, release := stallPage(server, "dentist")
	open := person.fires(p)
	receive(t, "the query", arrived)
	equal(t, "the latest job after a firing during a run", person.fires(p).JobID, open.JobID)
	person.post(p.path()+"/sample", spending(23)).refused(409, "under way")
	equal(t, "the status", as[pipeline](person.patch(p.path(), object{"pause": true}), 200).Status, "paused")
	release()
	person.ends(open, "CANCELLED", "cancelled", 0, 0)
	person.hasNoSchedule(p)

	person.post(p.path()+"/approve", object{"revision": 1}).want(200)
	owner.put("/research/sources/google_maps", object{"minimum_credits": 24}).want(200)
	equal(t, "the latest job at a higher tariff", person.fires(p).JobID, open.JobID)
	contains(t, as[pipeline](person.get(p.path()), 200).Error, "its limit is 23")

	owner.patch("/members/"+person.ID, object{"role": "viewer"}).want(200)
	schedule := temporalClient(t).ScheduleClient().GetHandle(t.Context(), shared(t).setting("SLUICE_TEMPORAL_TASK_QUEUE")+"/pipeline/"+p.PipelineID)
	awaitNextSecond()
	must(t, schedule.Trigger(t.Context(), temporal.ScheduleTriggerOptions{}))
	person.hasNoSchedule(p)
	owner.patch("/members/"+person.ID, object{"role": "member"}).want(200)
	equal(t, "the status after a demotion", as[pipeline](person.get(p.path()), 200).Status, "paused")
	owner.hasCredits(1000, 0)

	person.delete(p.path()).want(204)
	person.get("/research/jobs/" + open.JobID).want(200)
}

func TestAFiringOfAPipelineThatIsNotApprovedStartsNothing(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t).grant(100)
	owner.places(nil, mapserver.Many(3)...)
	// As a Schedule would that has outlived its approval.
	fire := func(p pipeline) (jobs []link) {
		run, err := temporalClient(t).ExecuteWorkflow(t.Context(), temporal.StartWorkflowOptions{TaskQueue: shared(t).setting("SLUICE_TEMPORAL_TASK_QUEUE")}, "Pipeline", p.PipelineID)
		must(t, err)
		finished(t, run.GetID(), "fired")
		return as[list[link]](owner.get("/research/jobs?pipelineId="+p.PipelineID), 200).Items
	}
	draft := func() pipeline { return as[pipeline](owner.post("/research/pipelines", newPipeline()), 201) }
	for name, p := range map[string]pipeline{
		"a draft":         draft(),
		"an awaiting one": as[pipeline](owner.post(draft().path()+"/activate", object{}), 202),
		"an edited one":   as[pipeline](owner.patch(owner.approvedPipeline().path(), object{"name": "Edited"}), 200),
	} {
		equal(t, "the jobs of "+name, len(fire(p)), 0)
		owner.hasCredits(100, 0)
	}
	owner.ends(search{JobID: fire(owner.approvedPipeline())[0].ID}, "PARTIAL", "source_exhausted", 3, 23)
}

func TestAPipelinesJobsNeedItsScopesAndExportNoExcludedLead(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t).grant(100)
	server, bot := owner.places(nil, mapserver.Many(7)...), owner.key(researchScopes...)
	own, p := owner.ends(owner.seek(dentists), "PARTIAL", "source_exhausted", 7, 23), owner.approvedPipeline()
	sample := owner.ends(owner.started(owner.post(p.path()+"/sample", spending(23))), "COMPLETE", "target_reached", 5, 23)
	arrived, release := stallPage(server, "dentist")
	run := owner.fires(p)
	receive(t, "the query", arrived)

	listed := as[list[link]](bot.get("/research/jobs"), 200).Items
	equal(t, "the key's jobs", []any{len(listed), listed[0].ID}, []any{1, own.JobID})
	equal(t, "those of the pipeline", len(as[list[link]](bot.get("/research/jobs?pipelineId="+p.PipelineID), 200).Items), 0)
	for _, s := range []search{sample, run} {
		bot.get("/research/jobs/" + s.JobID).refused(404)
		bot.get("/research/jobs/" + s.JobID + "/export").refused(404)
		bot.post("/research/jobs/"+s.JobID+"/cancel", nil).refused(404)
	}
	owner.post("/research/jobs/"+run.JobID+"/cancel", nil).want(200)
	release()

	unwanted := sample.Job.Result.Leads[0]
	owner.post(p.path()+"/feedback", object{"leadId": unwanted.ID, "feedback": "do_not_contact"}).want(200)
	file := owner.get("/research/jobs/" + sample.JobID + "/export").want(200).Body
	equal(t, "the lines of the export", strings.Count(file, "\r\n"), 5)
	lacks(t, file, unwanted.ID)
}
