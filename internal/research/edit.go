package research

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"sluice/internal/automation/schedule"
	"sluice/internal/core/fault"
	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/research/source"
)

const maxPipelines = 100

// NewPipeline is the input of Prepare.
type NewPipeline struct {
	Name     string          `json:"name" maxLength:"100"`
	Policy   source.Criteria `json:"policy" doc:"The search that each run makes. Its maxResults counts new leads."`
	Schedule Recurrence      `json:"schedule"`
	Limits   PipelineLimits  `json:"limits"`
}

// AtRevision names a pipeline as the sender has read it.
type AtRevision struct {
	ByPipeline
	Revision int32 `json:"revision,omitzero" minimum:"1" doc:"The one that you read. If given, a later one is a conflict."`
}

// PipelineChange is the input of Update.
type PipelineChange struct {
	AtRevision
	Name     *string          `json:"name,omitzero" maxLength:"100"`
	Policy   *source.Criteria `json:"policy,omitzero" doc:"It replaces the whole policy."`
	Schedule *Recurrence      `json:"schedule,omitzero"`
	Limits   *PipelineLimits  `json:"limits,omitzero"`
	Pause    bool             `json:"pause,omitzero" doc:"Stops it until it is approved again."`
}

// The operations that write a pipeline.
var (
	Prepare = op.Operation[NewPipeline, Pipeline]{
		Name: "prepare_pipeline", Route: "POST /research/pipelines", Status: http.StatusCreated, Needs: needs(op.PipelinesWrite), Rate: op.Research,
		Summary: "Save a draft of recurring research: a policy, a schedule and limits of credits. This runs and spends nothing.",
		Tool:    &op.Tool{Set: toolSet},
	}
	Update = op.Operation[PipelineChange, Pipeline]{
		Name: "update_pipeline", Route: "PATCH /research/pipelines/{id}", Needs: needs(op.PipelinesWrite), Rate: op.Research,
		Summary: "Edit or pause a pipeline. Either voids its approval, and cancels a scheduled run that is under way.",
		Tool:    &op.Tool{Set: toolSet, Idempotent: true, Destructive: true},
	}
	DeletePipeline = op.Operation[ByPipeline, op.Nothing]{
		Name: "delete_pipeline", Route: "DELETE /research/pipelines/{id}", Status: http.StatusNoContent, Needs: needs(op.PipelinesWrite),
		Summary: "Delete a pipeline, and cancel its open search. Its past searches stay, with their leads.",
	}
)

func (s *Service) prepare(ctx context.Context, r *op.Request, in NewPipeline) (shown Pipeline, err error) {
	row := &db.ResearchPipeline{
		ID: store.NewID(), OrganizationID: r.Actor.OrganizationID, UserID: r.Actor.UserID, Revision: 1, Status: Draft, CreatedAt: time.Now(),
	}
	if err := in.applyTo(row); err != nil {
		return shown, err
	}
	r.About(row.ID, "%s", row.Name)
	err = r.Commit(ctx, func(tx *store.Tx) error {
		if err := tx.Lock(ctx, "research of "+row.UserID.String()); err != nil {
			return err
		}
		if count, err := tx.CountResearchPipelines(ctx, row.OrganizationID, row.UserID); err != nil {
			return err
		} else if count >= maxPipelines {
			return fault.New(fault.Conflict, "research.too_many_pipelines", "Limit", maxPipelines)
		}
		if err := s.checkRunnable(ctx, tx, row); err != nil {
			return err
		}
		if err := savePipeline(ctx, tx, row); err != nil {
			return err
		}
		shown, err = s.showPipeline(ctx, tx.Queries, r.Actor, row.ID)
		return err
	})
	return shown, err
}

func (in *NewPipeline) applyTo(row *db.ResearchPipeline) error {
	var problems fault.Fields
	if in.Name = op.TrimPasted(in.Name); in.Name == "" {
		problems.Add("name", "research.name_empty")
	}
	if refusal, refused := errors.AsType[*fault.Error](in.Policy.Clean("policy.")); refused {
		problems = append(problems, refusal.Fields...)
	}
	if in.Schedule.clean(&problems); in.Limits.MaxCreditsPerMonth < in.Limits.MaxCreditsPerRun {
		problems.Add("limits.maxCreditsPerMonth", "research.month_below_run")
	}
	row.Name, row.Policy, row.Cron, row.Zone, row.Every = in.Name, encode(in.Policy), in.Schedule.CronExpression, in.Schedule.Timezone, in.Schedule.Interval
	row.MaxCreditsPerRun, row.MaxCreditsPerMonth = in.Limits.MaxCreditsPerRun, in.Limits.MaxCreditsPerMonth
	return problems.Err()
}

// clean allows a run an hour at most. Each asks the source for all that the last one did, and sources change slowly.
func (r *Recurrence) clean(problems *fault.Fields) {
	timetable, err := schedule.Parse(schedule.Input(*r), time.Now())
	refusal, refused := errors.AsType[*fault.Error](err)
	tooOften := !refused && !timetable.AtMostHourly()
	switch {
	case refused && refusal.Fields[0].Field == "interval", tooOften && timetable.Cron == "":
		problems.Add("schedule.interval", "research.interval_malformed")
	case refused:
		problems.AddFrom("schedule."+strings.Replace(refusal.Fields[0].Field, "_e", "E", 1), refusal.Fields[0].Message)
	case tooOften:
		problems.Add("schedule.cronExpression", "research.too_often")
	default:
		*r = Recurrence(timetable.Input())
		if r.Interval != "" {
			// A pipeline uses its zone only to read a cron expression.
			r.Timezone = ""
		}
	}
}

// checkRunnable refuses a pipeline whose every run would be refused as things stand.
func (s *Service) checkRunnable(ctx context.Context, tx *store.Tx, row *db.ResearchPipeline) error {
	policy := decode[source.Criteria](row.Policy)
	leadSource, err := s.available(ctx, tx.Queries, row.OrganizationID, policy.Source)
	if err != nil {
		return err
	}
	err = quoteOf(&leadSource, &policy).within(row.MaxCreditsPerRun)
	if refusal, refused := errors.AsType[*fault.Error](err); refused {
		refusal.Fields.AddFrom("limits.maxCreditsPerRun", refusal.Message)
	}
	return err
}

// change runs an operation on the actor's own pipeline, and shows it as that leaves it.
func (s *Service) change(ctx context.Context, r *op.Request, in AtRevision, do func(*store.Tx, *db.ResearchPipeline) error) (shown Pipeline, err error) {
	err = r.Commit(ctx, func(tx *store.Tx) error {
		row, err := lockPipeline(ctx, tx, r.Actor, in.ByPipeline)
		if err != nil {
			return err
		}
		if r.About(row.ID, "%s", row.Name); in.Revision != 0 && in.Revision != row.Revision {
			return fault.New(fault.Conflict, "research.pipeline_changed")
		}
		if err := do(tx, row); err != nil {
			return err
		}
		shown, err = s.showPipeline(ctx, tx.Queries, r.Actor, row.ID)
		return err
	})
	return shown, err
}

func (s *Service) update(ctx context.Context, r *op.Request, in PipelineChange) (Pipeline, error) {
	return s.change(ctx, r, in.AtRevision, func(tx *store.Tx, row *db.ResearchPipeline) error {
		was := NewPipeline{row.Name, decode[source.Criteria](row.Policy), recurrenceOf(row), PipelineLimits{row.MaxCreditsPerRun, row.MaxCreditsPerMonth}}
		before := encode(was)
		now := NewPipeline{*cmp.Or(in.Name, &was.Name), *cmp.Or(in.Policy, &was.Policy), *cmp.Or(in.Schedule, &was.Schedule), *cmp.Or(in.Limits, &was.Limits)}
		if err := now.applyTo(row); err != nil {
			return err
		}
		edited := !bytes.Equal(before, encode(now))
		if edited {
			if err := s.checkRunnable(ctx, tx, row); err != nil {
				return err
			}
			row.Revision++
		}
		row.Error = i18n.Message{}
		switch {
		case in.Pause:
			return s.withdraw(ctx, tx, row, Paused)
		case edited:
			return s.withdraw(ctx, tx, row, Draft)
		}
		return nil
	})
}

func (s *Service) deletePipeline(ctx context.Context, r *op.Request, in ByPipeline) (op.Nothing, error) {
	return op.Nothing{}, r.Commit(ctx, func(tx *store.Tx) error {
		row, err := lockPipeline(ctx, tx, r.Actor, in)
		if err != nil {
			return err
		}
		r.About(row.ID, "%s", row.Name)
		open, err := tx.OpenResearchJobOfPipeline(ctx, row.ID)
		if err == nil {
			err = s.cancelAll(ctx, tx, i18n.New("research.pipeline_deleted"), open.ID)
		}
		if err != nil && !store.NoRows(err) {
			return err
		}
		if err := tx.DeleteResearchPipeline(ctx, row.ID); err != nil {
			return err
		}
		return tx.WakeAll(ctx, flow.SchedulePipeline, row.ID)
	})
}

// savePipeline stores one that is locked or new.
func savePipeline(ctx context.Context, tx *store.Tx, row *db.ResearchPipeline) error {
	if row.NextRunAt = nil; row.Status == Active {
		row.NextRunAt = new(timetableOf(row).Next(time.Now()))
	}
	return tx.SaveResearchPipeline(ctx, db.SaveResearchPipelineParams(*row))
}
