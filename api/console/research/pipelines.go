package research

import (
	"fmt"
	"net/url"

	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/op"
	"sluice/internal/research"
	"sluice/internal/research/source"
)

func showPipelines(r *page.Request) error {
	pager := r.Pager(pipelinesURL)
	list, err := page.Invoke(r, research.ListPipelines, research.PipelineFilter{Page: pager.Page()})
	if err != nil {
		return err
	}
	body := pipelinesPage(researchTabs(r, pipelinesURL), list.Items, pager.Links(list.Total))
	return r.Show(text.T(r.Ctx, "research.pipelines"), body)
}

func pipelineValues(p research.Pipeline) url.Values {
	values := criteriaValues("policy.", p.Policy)
	for name, value := range map[string]any{
		"name":                      p.Name,
		"revision":                  p.Revision,
		"by":                        "cron",
		"schedule.cronExpression":   p.Schedule.CronExpression,
		"schedule.timezone":         p.Schedule.Timezone,
		"schedule.interval":         p.Schedule.Interval,
		"limits.maxCreditsPerRun":   p.Limits.MaxCreditsPerRun,
		"limits.maxCreditsPerMonth": p.Limits.MaxCreditsPerMonth,
	} {
		values.Set(name, fmt.Sprint(value))
	}
	if p.Schedule.CronExpression == "" {
		values.Set("by", "interval")
	}
	return values
}

func readPipeline(f *ui.Form) research.NewPipeline {
	in := research.NewPipeline{
		Name:     f.Get("name"),
		Policy:   readCriteria(f, "policy."),
		Schedule: research.Recurrence{Interval: f.Get("schedule.interval")},
		Limits: research.PipelineLimits{
			MaxCreditsPerRun:   f.WholeOrZero("limits.maxCreditsPerRun"),
			MaxCreditsPerMonth: f.WholeOrZero("limits.maxCreditsPerMonth"),
		},
	}
	if !f.Has("by", "interval") {
		in.Schedule = research.Recurrence{
			CronExpression: f.Get("schedule.cronExpression"),
			Timezone:       f.Get("schedule.timezone"),
		}
	}
	return in
}

func showNewPipeline(r *page.Request) error {
	choice, err := loadSourceChoice(r)
	if err != nil {
		return err
	}
	weekly := research.Pipeline{
		Policy:   source.Criteria{MaxResults: source.DefaultResults},
		Schedule: research.Recurrence{CronExpression: "0 9 * * 1", Timezone: "UTC", Interval: "24h"},
	}
	for _, s := range choice.available {
		if most := s.Tariff.MaxCost(s.Source, source.DefaultResults); s.Source == choice.chosen {
			weekly.Limits = research.PipelineLimits{MaxCreditsPerRun: most, MaxCreditsPerMonth: 5 * most}
		}
	}
	body := newPipelinePage(choice, r.Form(newPipelineURL, pipelineValues(weekly)))
	return r.Show(text.T(r.Ctx, "pipeline.new"), body)
}

func preparePipeline(r *page.Request) error {
	p, err := page.Invoke(r, research.Prepare, readPipeline(r.Posted))
	if err != nil {
		return r.Refused(err, showNewPipeline)
	}
	return r.Done(research.PipelinePath(p.ID), "done.saved")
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

func pipelineID(r *page.Request) research.ByPipeline {
	return research.ByPipeline{PipelineID: r.ID().String()}
}

func showPipeline(r *page.Request) (err error) {
	view := pipelineView{path: research.PipelinePath(r.ID()), excluded: r.Echo.QueryParam("show") == "excluded"}
	if view.Pipeline, err = page.Invoke(r, research.GetPipeline, pipelineID(r)); err != nil {
		return err
	}
	jobs, err := page.Invoke(r, research.ListJobs, research.JobFilter{
		PipelineID: &view.ID,
		Cursor:     op.Cursor{Limit: 5},
	})
	if err != nil {
		return err
	}
	which := research.PipelineLeads{ByPipeline: pipelineID(r), Cursor: r.Cursor()}
	if view.excluded {
		which.Show = "excluded"
	}
	leads, err := page.Invoke(r, research.ReadLeads, which)
	if err != nil {
		return err
	}
	view.jobs = jobs.Items
	view.leads = leads.Items
	view.pages = r.LogLinks(leads.NextCursor)
	view.form = r.Form(view.path, pipelineValues(view.Pipeline))
	return r.Show(view.Name, pipelinePage(view))
}

// backToPipeline ends a change of the pipeline in the path.
func backToPipeline(r *page.Request, err error) error {
	if err != nil {
		return r.Refused(err, showPipeline)
	}
	return r.Done(research.PipelinePath(r.ID()), "done.saved")
}

func savePipeline(r *page.Request) error {
	in := readPipeline(r.Posted)
	_, err := page.Invoke(r, research.Update, research.PipelineChange{
		AtRevision: research.AtRevision{ByPipeline: pipelineID(r), Revision: r.Posted.Number("revision")},
		Name:       &in.Name,
		Policy:     &in.Policy,
		Schedule:   &in.Schedule,
		Limits:     &in.Limits,
	})
	return backToPipeline(r, err)
}

func approvePipeline(r *page.Request) error {
	_, err := page.Invoke(r, research.Approve, research.PipelineApproval{
		ByPipeline: pipelineID(r),
		Revision:   r.Query().Number("revision"),
	})
	return backToPipeline(r, err)
}

func pausePipeline(r *page.Request) error {
	_, err := page.Invoke(r, research.Update, research.PipelineChange{
		AtRevision: research.AtRevision{ByPipeline: pipelineID(r)},
		Pause:      true,
	})
	return backToPipeline(r, err)
}

func giveLeadFeedback(r *page.Request) error {
	f := r.Posted
	_, err := page.Invoke(r, research.RecordFeedback, research.LeadFeedback{
		ByPipeline: pipelineID(r),
		LeadID:     f.Get("leadId"),
		Feedback:   f.Get("feedback"),
		Note:       f.Get("note"),
	})
	return backToPipeline(r, err)
}

func samplePipeline(r *page.Request) error {
	started, err := page.Invoke(r, research.RunSample, research.PipelineSample{
		ByPipeline: pipelineID(r),
		Spending: research.Spending{
			RequestID:  r.Posted.Get("requestId"),
			MaxCredits: r.Posted.WholeOrZero("maxCredits"),
		},
	})
	if err != nil {
		return r.Refused(err, showPipeline)
	}
	return r.Redirect(research.JobPath(started.JobID))
}

func deletePipeline(r *page.Request) error {
	if _, err := page.Invoke(r, research.DeletePipeline, pipelineID(r)); err != nil {
		return r.Refused(err, showPipeline)
	}
	return r.Done(pipelinesURL, "done.routine_deleted")
}
