package research

import (
	"context"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/notify"
)

// PipelineApproval is the input of Approve.
type PipelineApproval struct {
	ByPipeline
	Revision int32 `json:"revision" minimum:"1" doc:"The one whose policy, schedule and limits you read."`
}

// AskedPipeline is the output of Activate.
type AskedPipeline struct{ Pipeline }

// Pending implements [op.Deferred].
func (p AskedPipeline) Pending() bool { return p.Status == AwaitingApproval }

// The operations that let a pipeline run. A client can only ask for approval, whatever its scopes. A person gives it.
var (
	Activate = op.Operation[AtRevision, AskedPipeline]{
		Name:  "activate_pipeline",
		Route: "POST /research/pipelines/{id}/activate",
		Needs: needs(PipelinesApprove),
		Rate:  ToolRate,
		Summary: "Ask a pipeline's owner to approve its saved policy and limits. " +
			"It runs only once they have, signed in at its approvalUrl.",
		Tool: &op.Tool{Set: toolSet, Idempotent: true},
	}
	Approve = op.Operation[PipelineApproval, Pipeline]{
		Name:    "approve_pipeline",
		Route:   "POST /research/pipelines/{id}/approve",
		Needs:   needs(PipelinesApprove),
		Access:  op.InPerson,
		Summary: "Let a pipeline of yours run on its schedule and spend your credits, exactly as this revision says.",
	}
)

func (s *Service) activate(ctx context.Context, r *op.Request, in AtRevision) (AskedPipeline, error) {
	changed, err := s.changePipeline(ctx, r, in, func(tx *store.Tx, pipeline *db.ResearchPipeline) error {
		if pipeline.Status == Active || pipeline.Status == AwaitingApproval {
			return nil
		}
		if err := s.checkRunnable(ctx, tx, pipeline); err != nil {
			return err
		}
		pipeline.Status = AwaitingApproval
		if err := savePipeline(ctx, tx, pipeline); err != nil {
			return err
		}
		title := i18n.New("research.approval_title", "Name", pipeline.Name)
		body := i18n.New("research.approval_body", "Caller", r.Actor.Label)
		return s.notifyOwner(ctx, tx, notify.PipelineApproval, pipeline, title, body)
	})
	if err != nil {
		return AskedPipeline{}, err
	}
	return AskedPipeline{changed}, nil
}

func (s *Service) approve(ctx context.Context, r *op.Request, in PipelineApproval) (Pipeline, error) {
	return s.changePipeline(ctx, r, AtRevision(in), func(tx *store.Tx, pipeline *db.ResearchPipeline) error {
		r.About(pipeline.ID, "%s, revision %d: at most %d credits a run and %d a month",
			pipeline.Name, pipeline.Revision, pipeline.MaxCreditsPerRun, pipeline.MaxCreditsPerMonth)
		if pipeline.Status == Active {
			return nil
		}
		if err := s.checkRunnable(ctx, tx, pipeline); err != nil {
			return err
		}
		pipeline.Status = Active
		pipeline.ApprovedAt = new(time.Now())
		pipeline.Error = i18n.Message{}
		if err := savePipeline(ctx, tx, pipeline); err != nil {
			return err
		}
		return tx.Signal(ctx, flow.SchedulePipeline, flow.Changed, pipeline.ID)
	})
}

// withdrawApproval saves a locked pipeline with a new status and no approval. If the pipeline was active, it also stops
// what the approval allowed: the schedule, and a scheduled run that is under way.
func (s *Service) withdrawApproval(
	ctx context.Context, tx *store.Tx, pipeline *db.ResearchPipeline, status PipelineStatus,
) error {
	wasActive := pipeline.Status == Active
	pipeline.Status = status
	pipeline.ApprovedAt = nil
	if err := savePipeline(ctx, tx, pipeline); err != nil {
		return err
	}
	if !wasActive {
		return nil
	}
	openJob, err := openJobOf(ctx, tx, pipeline.ID)
	if err != nil {
		return err
	}
	if openJob != nil && openJob.Kind == Scheduled {
		if err := s.cancelOpenJob(ctx, tx, i18n.New("research.pipeline_unapproved"), openJob.ID); err != nil {
			return err
		}
	}
	return tx.Signal(ctx, flow.SchedulePipeline, flow.Changed, pipeline.ID)
}

// notifyOwner sends a notice about a pipeline to its owner, and to nobody else.
func (s *Service) notifyOwner(
	ctx context.Context, tx *store.Tx, kind notify.Kind, pipeline *db.ResearchPipeline, title, body i18n.Message,
) error {
	return s.Notices.Send(ctx, tx, notify.Notice{
		Kind:         kind,
		Organization: pipeline.OrganizationID,
		Members:      []uuid.UUID{pipeline.UserID},
		Private:      true,
		Title:        title,
		Body:         body,
		Path:         PipelinePath(pipeline.ID),
	})
}
