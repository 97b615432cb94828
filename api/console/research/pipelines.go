package research

import (
	"cmp"
	"fmt"
	"net/url"

	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/op"
	"sluice/internal/research"
	"sluice/internal/research/source"
)

func showPipelines(v *page.Request) error {
	pager := v.Pager(pipelinesURL)
	list, err := page.Invoke(v, research.ListPipelines, research.PipelineFilter{Page: pager.Page()})
	if err != nil {
		return err
	}
	return v.Show(text.T(v.Ctx, "research.pipelines"), pipelinesPage(researchTabs(v, pipelinesURL), list.Items, pager.Links(list.Total)))
}

func pipelineValues(p research.Pipeline) url.Values {
	values := criteriaValues("policy.", p.Policy)
	for name, value := range map[string]any{
		"name": p.Name, "revision": p.Revision, "by": "cron", "schedule.cronExpression": p.Schedule.CronExpression, "schedule.timezone": p.Schedule.Timezone,
		"schedule.interval": p.Schedule.Interval, "limits.maxCreditsPerRun": p.Limits.MaxCreditsPerRun, "limits.maxCreditsPerMonth": p.Limits.MaxCreditsPerMonth,
	} {
		values.Set(name, fmt.Sprint(value))
	}
	if p.Schedule.CronExpression == "" {
		values.Set("by", "interval")
	}
	return values
}

func wholeOrZero(f *ui.Form, name string) int64 { return *cmp.Or(f.Whole(name), new(int64(0))) }

func readPipeline(f *ui.Form) research.NewPipeline {
	in := research.NewPipeline{
		Name: f.Get("name"), Policy: readCriteria(f, "policy."), Schedule: research.Recurrence{Interval: f.Get("schedule.interval")},
		Limits: research.PipelineLimits{MaxCreditsPerRun: wholeOrZero(f, "limits.maxCreditsPerRun"), MaxCreditsPerMonth: wholeOrZero(f, "limits.maxCreditsPerMonth")},
	}
	if !f.Has("by", "interval") {
		in.Schedule = research.Recurrence{CronExpression: f.Get("schedule.cronExpression"), Timezone: f.Get("schedule.timezone")}
	}
	return in
}

func showNewPipeline(v *page.Request) error {
	choice, err := loadSourceChoice(v)
	if err != nil {
		return err
	}
	weekly := research.Pipeline{
		Policy: source.Criteria{MaxResults: source.DefaultResults}, Schedule: research.Recurrence{CronExpression: "0 9 * * 1", Timezone: "UTC", Interval: "24h"},
	}
	for _, s := range choice.available {
		if most := s.Tariff.Most(s.Source, source.DefaultResults); s.Source == choice.chosen {
			weekly.Limits = research.PipelineLimits{MaxCreditsPerRun: most, MaxCreditsPerMonth: 5 * most}
		}
	}
	return v.Show(text.T(v.Ctx, "pipeline.new"), newPipelinePage(choice, v.Form(newPipelineURL, pipelineValues(weekly))))
}

func preparePipeline(v *page.Request) error {
	p, err := page.Invoke(v, research.Prepare, readPipeline(v.Posted))
	if err != nil {
		return v.Refused(err, showNewPipeline)
	}
	return v.Done(research.PipelinePath(p.ID), "done.saved")
}

type pipelineView struct {
	research.Pipeline
	path string
	form *ui.Form
	jobs []research.SearchJob
	// leads are those with feedback if excluded is set.
	leads    []research.DeliveredLead
	excluded bool
	pages    []ui.Link
}

func pipelineID(v *page.Request) research.ByPipeline {
	return research.ByPipeline{PipelineID: v.ID().String()}
}

func showPipeline(v *page.Request) (err error) {
	view := pipelineView{path: research.PipelinePath(v.ID()), excluded: v.Echo.QueryParam("show") == "excluded"}
	if view.Pipeline, err = page.Invoke(v, research.GetPipeline, pipelineID(v)); err != nil {
		return err
	}
	jobs, err := page.Invoke(v, research.ListJobs, research.JobFilter{PipelineID: &view.ID, Cursor: op.Cursor{Limit: 5}})
	if err != nil {
		return err
	}
	which := research.PipelineLeads{ByPipeline: pipelineID(v), Cursor: v.Cursor()}
	if view.excluded {
		which.Show = "excluded"
	}
	leads, err := page.Invoke(v, research.ReadLeads, which)
	if err != nil {
		return err
	}
	view.jobs, view.leads, view.pages, view.form = jobs.Items, leads.Items, v.LogLinks(leads.NextCursor), v.Form(view.path, pipelineValues(view.Pipeline))
	return v.Show(view.Name, pipelinePage(view))
}

// backToPipeline ends a change of the pipeline in the path.
func backToPipeline(v *page.Request, err error) error {
	if err != nil {
		return v.Refused(err, showPipeline)
	}
	return v.Done(research.PipelinePath(v.ID()), "done.saved")
}

func savePipeline(v *page.Request) error {
	in := readPipeline(v.Posted)
	_, err := page.Invoke(v, research.Update, research.PipelineChange{
		AtRevision: research.AtRevision{ByPipeline: pipelineID(v), Revision: v.Posted.Number("revision")},
		Name:       &in.Name, Policy: &in.Policy, Schedule: &in.Schedule, Limits: &in.Limits,
	})
	return backToPipeline(v, err)
}

func approvePipeline(v *page.Request) error {
	_, err := page.Invoke(v, research.Approve, research.PipelineApproval{ByPipeline: pipelineID(v), Revision: v.Query().Number("revision")})
	return backToPipeline(v, err)
}

func pausePipeline(v *page.Request) error {
	_, err := page.Invoke(v, research.Update, research.PipelineChange{AtRevision: research.AtRevision{ByPipeline: pipelineID(v)}, Pause: true})
	return backToPipeline(v, err)
}

func giveLeadFeedback(v *page.Request) error {
	f := v.Posted
	_, err := page.Invoke(v, research.RecordFeedback, research.LeadFeedback{ByPipeline: pipelineID(v), LeadID: f.Get("leadId"), Feedback: f.Get("feedback"), Note: f.Get("note")})
	return backToPipeline(v, err)
}

func samplePipeline(v *page.Request) error {
	started, err := page.Invoke(v, research.RunSample, research.PipelineSample{
		ByPipeline: pipelineID(v), Spending: research.Spending{RequestID: v.Posted.Get("requestId"), MaxCredits: wholeOrZero(v.Posted, "maxCredits")},
	})
	if err != nil {
		return v.Refused(err, showPipeline)
	}
	return v.Redirect(research.JobPath(started.JobID))
}

func deletePipeline(v *page.Request) error {
	if _, err := page.Invoke(v, research.DeletePipeline, pipelineID(v)); err != nil {
		return v.Refused(err, showPipeline)
	}
	return v.Done(pipelinesURL, "done.routine_deleted")
}
