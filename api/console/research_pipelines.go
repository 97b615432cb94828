package console

import (
	"cmp"
	"fmt"
	"net/url"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/op"
	"sluice/internal/research"
	"sluice/internal/research/source"
)

func showPipelines(v *visit) error {
	pager := v.pager(pipelinesURL)
	list, err := invoke(v, research.ListPipelines, research.PipelineFilter{Page: pager.page()})
	if err != nil {
		return err
	}
	return v.page(text.T(v.ctx, "research.pipelines"), pipelinesPage(v.researchTabs(pipelinesURL), list.Items, pager.links(list.Total)))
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

func showNewPipeline(v *visit) error {
	choice, err := v.sourceChoice()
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
	return v.page(text.T(v.ctx, "pipeline.new"), newPipelinePage(choice, v.form(newPipelineURL, pipelineValues(weekly))))
}

func preparePipeline(v *visit) error {
	p, err := invoke(v, research.Prepare, readPipeline(v.posted))
	if err != nil {
		return v.refused(err, showNewPipeline)
	}
	return v.done(research.PipelinePath(p.ID), "done.saved")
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

func (v *visit) pipelineID() research.ByPipeline {
	return research.ByPipeline{PipelineID: v.id().String()}
}

func showPipeline(v *visit) (err error) {
	view := pipelineView{path: research.PipelinePath(v.id()), excluded: v.http.QueryParam("show") == "excluded"}
	if view.Pipeline, err = invoke(v, research.GetPipeline, v.pipelineID()); err != nil {
		return err
	}
	jobs, err := invoke(v, research.ListJobs, research.JobFilter{PipelineID: &view.ID, Cursor: op.Cursor{Limit: 5}})
	if err != nil {
		return err
	}
	which := research.PipelineLeads{ByPipeline: v.pipelineID(), Cursor: v.cursor()}
	if view.excluded {
		which.Show = "excluded"
	}
	leads, err := invoke(v, research.ReadLeads, which)
	if err != nil {
		return err
	}
	view.jobs, view.leads, view.pages, view.form = jobs.Items, leads.Items, v.logLinks(leads.NextCursor), v.form(view.path, pipelineValues(view.Pipeline))
	return v.page(view.Name, pipelinePage(view))
}

// backToPipeline ends a change of the pipeline in the path.
func (v *visit) backToPipeline(err error) error {
	if err != nil {
		return v.refused(err, showPipeline)
	}
	return v.done(research.PipelinePath(v.id()), "done.saved")
}

func savePipeline(v *visit) error {
	in := readPipeline(v.posted)
	_, err := invoke(v, research.Update, research.PipelineChange{
		AtRevision: research.AtRevision{ByPipeline: v.pipelineID(), Revision: v.posted.Number("revision")},
		Name:       &in.Name, Policy: &in.Policy, Schedule: &in.Schedule, Limits: &in.Limits,
	})
	return v.backToPipeline(err)
}

func approvePipeline(v *visit) error {
	_, err := invoke(v, research.Approve, research.PipelineApproval{ByPipeline: v.pipelineID(), Revision: v.query().Number("revision")})
	return v.backToPipeline(err)
}

func pausePipeline(v *visit) error {
	_, err := invoke(v, research.Update, research.PipelineChange{AtRevision: research.AtRevision{ByPipeline: v.pipelineID()}, Pause: true})
	return v.backToPipeline(err)
}

func giveLeadFeedback(v *visit) error {
	f := v.posted
	_, err := invoke(v, research.RecordFeedback, research.LeadFeedback{ByPipeline: v.pipelineID(), LeadID: f.Get("leadId"), Feedback: f.Get("feedback"), Note: f.Get("note")})
	return v.backToPipeline(err)
}

func samplePipeline(v *visit) error {
	started, err := invoke(v, research.RunSample, research.PipelineSample{
		ByPipeline: v.pipelineID(), Spending: research.Spending{RequestID: v.posted.Get("requestId"), MaxCredits: wholeOrZero(v.posted, "maxCredits")},
	})
	if err != nil {
		return v.refused(err, showPipeline)
	}
	return v.redirect(research.JobPath(started.JobID))
}

func deletePipeline(v *visit) error {
	if _, err := invoke(v, research.DeletePipeline, v.pipelineID()); err != nil {
		return v.refused(err, showPipeline)
	}
	return v.done(pipelinesURL, "done.routine_deleted")
}
