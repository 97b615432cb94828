package research

import (
	"bytes"
	"context"
	"errors"
	"fmt"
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

// AtRevision names a pipeline, and the revision of it that the sender has read.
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
		Name:   "prepare_pipeline",
		Route:  "POST /research/pipelines",
		Status: http.StatusCreated,
		Needs:  needs(PipelinesWrite),
		Rate:   ToolRate,
		Summary: "Save a draft of recurring research: a policy, a schedule and limits of credits. " +
			"This runs and spends nothing.",
		Tool: &op.Tool{Set: toolSet},
	}
	Update = op.Operation[PipelineChange, Pipeline]{
		Name:    "update_pipeline",
		Route:   "PATCH /research/pipelines/{id}",
		Needs:   needs(PipelinesWrite),
		Rate:    ToolRate,
		Summary: "Edit or pause a pipeline. Either voids its approval, and cancels a scheduled run that is under way.",
		Tool:    &op.Tool{Set: toolSet, Idempotent: true, Destructive: true},
	}
	DeletePipeline = op.Operation[ByPipeline, op.Nothing]{
		Name:    "delete_pipeline",
		Route:   "DELETE /research/pipelines/{id}",
		Status:  http.StatusNoContent,
		Needs:   needs(PipelinesWrite),
		Summary: "Delete a pipeline, and cancel its open search. Its past searches stay, with their leads.",
	}
)

func (s *Service) prepare(ctx context.Context, r *op.Request, in NewPipeline) (Pipeline, error) {
	pipeline := &db.ResearchPipeline{
		ID:             store.NewID(),
		OrganizationID: r.Actor.OrganizationID,
		UserID:         r.Actor.UserID,
		Revision:       1,
		Status:         Draft,
		CreatedAt:      time.Now(),
	}
	if err := in.clean(); err != nil {
		return Pipeline{}, err
	}
	in.applyTo(pipeline)
	r.About(pipeline.ID, "%s", pipeline.Name)

	var shown Pipeline
	err := r.Commit(ctx, func(tx *store.Tx) error {
		if err := lockMember(ctx, tx, pipeline.UserID); err != nil {
			return err
		}
		count, err := tx.CountResearchPipelines(ctx, pipeline.OrganizationID, pipeline.UserID)
		if err != nil {
			return fmt.Errorf("count the pipelines: %w", err)
		}
		if count >= maxPipelines {
			return fault.New(fault.Conflict, "research.too_many_pipelines", "Limit", maxPipelines)
		}
		if err := s.checkRunnable(ctx, tx, pipeline); err != nil {
			return err
		}
		if err := savePipeline(ctx, tx, pipeline); err != nil {
			return err
		}
		shown, err = s.showPipeline(ctx, tx.Queries, r.Actor, pipeline.ID)
		return err
	})
	return shown, err
}

// clean normalizes a pipeline's definition in place, and reports every field that is at fault.
func (in *NewPipeline) clean() error {
	var problems fault.Fields
	in.Name = op.TrimPasted(in.Name)
	if in.Name == "" {
		problems.Add("name", "research.name_empty")
	}
	err := in.Policy.Clean("policy.")
	if refusal, refused := errors.AsType[*fault.Error](err); refused {
		problems = append(problems, refusal.Fields...)
	}
	in.Schedule.clean(&problems)
	if in.Limits.MaxCreditsPerMonth < in.Limits.MaxCreditsPerRun {
		problems.Add("limits.maxCreditsPerMonth", "research.month_below_run")
	}
	return problems.Err()
}

// applyTo copies a cleaned definition into a pipeline's row.
func (in *NewPipeline) applyTo(pipeline *db.ResearchPipeline) {
	pipeline.Name = in.Name
	pipeline.Policy = encode(in.Policy)
	pipeline.Cron = in.Schedule.CronExpression
	pipeline.Zone = in.Schedule.Timezone
	pipeline.Every = in.Schedule.Interval
	pipeline.MaxCreditsPerRun = in.Limits.MaxCreditsPerRun
	pipeline.MaxCreditsPerMonth = in.Limits.MaxCreditsPerMonth
}

// clean normalizes a schedule in place, or adds what is wrong with it to problems. It allows at most one run an hour,
// because each run asks the source again for all that the last run saw, and sources change slowly.
func (r *Recurrence) clean(problems *fault.Fields) {
	timetable, err := schedule.Parse(schedule.Input(*r), time.Now())
	if refusal, refused := errors.AsType[*fault.Error](err); refused {
		problem := refusal.Fields[0]
		if problem.Field == "interval" {
			problems.Add("schedule.interval", "research.interval_malformed")
			return
		}
		// The fields of research are in camel case, so cron_expression is cronExpression.
		problems.AddFrom("schedule."+strings.Replace(problem.Field, "_e", "E", 1), problem.Message)
		return
	}
	if !timetable.AtMostHourly() {
		if timetable.Cron == "" {
			problems.Add("schedule.interval", "research.interval_malformed")
		} else {
			problems.Add("schedule.cronExpression", "research.too_often")
		}
		return
	}
	*r = Recurrence(timetable.Input())
	if r.Interval != "" {
		// A pipeline uses its zone only to read a cron expression.
		r.Timezone = ""
	}
}

// checkRunnable refuses a pipeline that could not start a run at present, because its source is unavailable or its
// limit for a run does not cover the quote.
func (s *Service) checkRunnable(ctx context.Context, tx *store.Tx, pipeline *db.ResearchPipeline) error {
	policy := decode[source.Criteria](pipeline.Policy)
	settings, err := s.availableSource(ctx, tx.Queries, pipeline.OrganizationID, policy.Source)
	if err != nil {
		return err
	}
	err = quoteOf(&settings, &policy).checkCap(pipeline.MaxCreditsPerRun)
	if refusal, refused := errors.AsType[*fault.Error](err); refused {
		refusal.Fields.AddFrom("limits.maxCreditsPerRun", refusal.Message)
	}
	return err
}

// changePipeline locks a pipeline of the actor's, checks its revision, runs change on it and shows the result.
func (s *Service) changePipeline(
	ctx context.Context, r *op.Request, in AtRevision, change func(*store.Tx, *db.ResearchPipeline) error,
) (Pipeline, error) {
	var shown Pipeline
	err := r.Commit(ctx, func(tx *store.Tx) error {
		pipeline, err := lockPipeline(ctx, tx, r.Actor, in.ByPipeline)
		if err != nil {
			return err
		}
		r.About(pipeline.ID, "%s", pipeline.Name)
		if in.Revision != 0 && in.Revision != pipeline.Revision {
			return fault.New(fault.Conflict, "research.pipeline_changed")
		}
		if err := change(tx, pipeline); err != nil {
			return err
		}
		shown, err = s.showPipeline(ctx, tx.Queries, r.Actor, pipeline.ID)
		return err
	})
	return shown, err
}

func (s *Service) update(ctx context.Context, r *op.Request, in PipelineChange) (Pipeline, error) {
	return s.changePipeline(ctx, r, in.AtRevision, func(tx *store.Tx, pipeline *db.ResearchPipeline) error {
		definition := NewPipeline{
			Name:     pipeline.Name,
			Policy:   decode[source.Criteria](pipeline.Policy),
			Schedule: recurrenceOf(pipeline),
			Limits:   limitsOf(pipeline),
		}
		before := encode(definition)
		setIfGiven(&definition.Name, in.Name)
		setIfGiven(&definition.Policy, in.Policy)
		setIfGiven(&definition.Schedule, in.Schedule)
		setIfGiven(&definition.Limits, in.Limits)
		if err := definition.clean(); err != nil {
			return err
		}
		definition.applyTo(pipeline)

		edited := !bytes.Equal(before, encode(definition))
		if edited {
			if err := s.checkRunnable(ctx, tx, pipeline); err != nil {
				return err
			}
			pipeline.Revision++
		}
		pipeline.Error = i18n.Message{}
		switch {
		case in.Pause:
			return s.withdrawApproval(ctx, tx, pipeline, Paused)
		case edited:
			return s.withdrawApproval(ctx, tx, pipeline, Draft)
		}
		return nil
	})
}

func (s *Service) deletePipeline(ctx context.Context, r *op.Request, in ByPipeline) (op.Nothing, error) {
	return op.Nothing{}, r.Commit(ctx, func(tx *store.Tx) error {
		pipeline, err := lockPipeline(ctx, tx, r.Actor, in)
		if err != nil {
			return err
		}
		r.About(pipeline.ID, "%s", pipeline.Name)
		openJob, err := openJobOf(ctx, tx, pipeline.ID)
		if err != nil {
			return err
		}
		if openJob != nil {
			if err := s.cancelOpenJob(ctx, tx, i18n.New("research.pipeline_deleted"), openJob.ID); err != nil {
				return err
			}
		}
		if err := tx.DeleteResearchPipeline(ctx, pipeline.ID); err != nil {
			return fmt.Errorf("delete the pipeline: %w", err)
		}
		return tx.Signal(ctx, flow.SchedulePipeline, flow.Changed, pipeline.ID)
	})
}

// savePipeline stores a pipeline that is locked or new, with the time of its next run.
func savePipeline(ctx context.Context, tx *store.Tx, pipeline *db.ResearchPipeline) error {
	pipeline.NextRunAt = nil
	if pipeline.Status == Active {
		pipeline.NextRunAt = new(timetableOf(pipeline).Next(time.Now()))
	}
	if err := tx.SaveResearchPipeline(ctx, db.SaveResearchPipelineParams(*pipeline)); err != nil {
		return fmt.Errorf("store the pipeline: %w", err)
	}
	return nil
}
