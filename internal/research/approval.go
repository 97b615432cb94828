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

// Whatever its scopes, a client can only ask. A person approves.
var (
	Activate = op.Operation[AtRevision, AskedPipeline]{
		Name: "activate_pipeline", Route: "POST /research/pipelines/{id}/activate", Needs: needs(op.PipelinesApprove), Rate: op.Research,
		Summary: "Ask a pipeline's owner to approve its saved policy and limits. It runs only once they have, signed in at its approvalUrl.",
		Tool:    &op.Tool{Set: toolSet, Idempotent: true},
	}
	Approve = op.Operation[PipelineApproval, Pipeline]{
		Name: "approve_pipeline", Route: "POST /research/pipelines/{id}/approve", Needs: needs(op.PipelinesApprove), Access: op.InPerson,
		Summary: "Let a pipeline of yours run on its schedule and spend your credits, exactly as this revision says.",
	}
)

func (s *Service) activate(ctx context.Context, r *op.Request, in AtRevision) (AskedPipeline, error) {
	shown, err := s.change(ctx, r, in, func(tx *store.Tx, row *db.ResearchPipeline) error {
		if status := row.Status; status == Active || status == AwaitingApproval {
			return nil
		}
		if err := s.checkRunnable(ctx, tx, row); err != nil {
			return err
		}
		row.Status = AwaitingApproval
		if err := savePipeline(ctx, tx, row); err != nil {
			return err
		}
		title := i18n.New("research.approval_title", "Name", row.Name)
		body := i18n.New("research.approval_body", "Caller", r.Actor.Label)
		return s.tell(ctx, tx, notify.PipelineApproval, row, title, body)
	})
	return AskedPipeline{shown}, err
}

func (s *Service) approve(ctx context.Context, r *op.Request, in PipelineApproval) (Pipeline, error) {
	return s.change(ctx, r, AtRevision(in), func(tx *store.Tx, row *db.ResearchPipeline) error {
		r.About(row.ID, "%s, revision %d: at most %d credits a run and %d a month", row.Name, row.Revision, row.MaxCreditsPerRun, row.MaxCreditsPerMonth)
		if row.Status == Active {
			return nil
		}
		if err := s.checkRunnable(ctx, tx, row); err != nil {
			return err
		}
		row.Status, row.ApprovedAt, row.Error = Active, new(time.Now()), i18n.Message{}
		if err := savePipeline(ctx, tx, row); err != nil {
			return err
		}
		return tx.WakeAll(ctx, flow.SchedulePipeline, row.ID)
	})
}

// withdraw saves a locked pipeline without an approval, and stops all that rested on one.
func (s *Service) withdraw(ctx context.Context, tx *store.Tx, row *db.ResearchPipeline, status PipelineStatus) error {
	wasActive := row.Status == Active
	row.Status, row.ApprovedAt = status, nil
	if err := savePipeline(ctx, tx, row); err != nil || !wasActive {
		return err
	}
	open, err := tx.OpenResearchJobOfPipeline(ctx, row.ID)
	if err == nil && open.Kind == Scheduled {
		err = s.cancelAll(ctx, tx, i18n.New("research.pipeline_unapproved"), open.ID)
	}
	if err != nil && !store.NoRows(err) {
		return err
	}
	return tx.WakeAll(ctx, flow.SchedulePipeline, row.ID)
}

func (s *Service) tell(ctx context.Context, tx *store.Tx, kind notify.Kind, row *db.ResearchPipeline, title, body i18n.Message) error {
	return s.Notices.Send(ctx, tx, notify.Notice{
		Kind: kind, Organization: row.OrganizationID, Members: []uuid.UUID{row.UserID}, Private: true, Title: title, Body: body, Path: PipelinePath(row.ID),
	})
}
