package research

import (
	"context"
	"errors"

	"github.com/google/uuid"

	"sluice/internal/automation/schedule"
	"sluice/internal/core/fault"
	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/identity"
	"sluice/internal/org/notify"
)

func timetableOf(row *db.ResearchPipeline) schedule.Timetable {
	timetable, _ := schedule.Parse(schedule.Input(recurrenceOf(row)), *row.ApprovedAt) // It was checked when it was stored.
	return timetable
}

// Timetable implements [schedule.Owner]. Only an approved pipeline has one.
func (s *Service) Timetable(ctx context.Context, id uuid.UUID) (*schedule.Timetable, error) {
	row, err := s.DB.ResearchPipeline(ctx, id)
	switch {
	case store.NoRows(err):
		return nil, nil
	case err != nil || row.Status != Active:
		return nil, err
	}
	return new(timetableOf(&row)), nil
}

// Fire starts an approved pipeline's job, once for each firing of its schedule, unless its last has not ended.
func (s *Service) Fire(ctx context.Context, id uuid.UUID, firing string) error {
	return s.DB.Transact(ctx, func(tx *store.Tx) error {
		row, err := tx.LockResearchPipeline(ctx, id)
		if store.NoRows(err) || (err == nil && row.Status != Active) {
			// The schedule has outlived its approval.
			return tx.WakeAll(ctx, flow.SchedulePipeline, id)
		} else if err != nil {
			return err
		}
		owner, err := identity.Authority(ctx, tx.Queries, op.Person, row.UserID, row.OrganizationID)
		if err != nil && !fault.Is(err, fault.Unauthenticated) {
			return err
		} else if !owner.Can(op.PipelinesApprove) {
			row.Error = i18n.New("research.owner_lost_access")
			if err := s.tell(ctx, tx, notify.PipelineFailed, &row, i18n.New("research.stopped_title", "Name", row.Name), row.Error); err != nil {
				return err
			}
			return s.withdraw(ctx, tx, &row, Paused)
		}
		err = s.fire(ctx, tx, owner, id, firing)
		if refusal, refused := errors.AsType[*fault.Error](err); refused {
			err = s.tellOfFailure(ctx, tx, &row, refusal.Message)
		}
		if err != nil {
			return err
		}
		return savePipeline(ctx, tx, &row)
	})
}

func (s *Service) fire(ctx context.Context, tx *store.Tx, owner op.Actor, id uuid.UUID, firing string) error {
	// With the slash, no request's own id can be this.
	request := "firing/" + uuid.NewSHA1(id, []byte(firing)).String()
	if _, err := tx.ResearchJobByRequest(ctx, owner.OrganizationID, owner.UserID, request); !store.NoRows(err) {
		return err
	}
	if _, err := tx.OpenResearchJobOfPipeline(ctx, id); !store.NoRows(err) {
		return err
	}
	p, err := s.showPipeline(ctx, tx.Queries, owner, id)
	if err != nil {
		return err
	}
	left := max(p.Limits.MaxCreditsPerMonth-p.CreditsUsedThisMonth, 0)
	if p.QuotedCreditsPerRun > left {
		return fault.New(fault.BudgetExceeded, "research.month_limit_reached", "Cost", p.QuotedCreditsPerRun, "Left", left)
	}
	_, err = s.start(ctx, tx, owner, order{
		Spending: Spending{request, min(p.Limits.MaxCreditsPerRun, left)}, kind: Scheduled, criteria: p.Policy, pipeline: &id, hash: []byte{},
	})
	return err
}

// lockPipelineOf is nil for a job that no schedule started, or whose pipeline is gone.
func lockPipelineOf(ctx context.Context, tx *store.Tx, j *db.ResearchJob) (*db.ResearchPipeline, error) {
	if j.Kind != Scheduled || j.PipelineID == nil {
		return nil, nil
	}
	row, err := tx.LockResearchPipeline(ctx, *j.PipelineID)
	if store.NoRows(err) {
		return nil, nil
	}
	return &row, err
}

// runEnded tells a pipeline's owner of new leads and of a failure. The leads are sealed, so it does not quote them.
func (s *Service) runEnded(ctx context.Context, tx *store.Tx, row *db.ResearchPipeline, j *job) (err error) {
	if isFailure(j.StopReason) {
		err = s.tellOfFailure(ctx, tx, row, j.Detail)
	} else {
		row.Error = i18n.Message{}
	}
	if err == nil && j.Delivered > 0 {
		title := i18n.New("research.leads_title", "Name", row.Name)
		body := i18n.New("research.leads_body", "Number", j.Delivered)
		err = s.tell(ctx, tx, notify.PipelineLeads, row, title, body)
	}
	if err != nil {
		return err
	}
	return savePipeline(ctx, tx, row)
}

// tellOfFailure does so once, until a run works again.
func (s *Service) tellOfFailure(ctx context.Context, tx *store.Tx, row *db.ResearchPipeline, why i18n.Message) error {
	told := !row.Error.IsZero()
	if row.Error = why; told {
		return nil
	}
	return s.tell(ctx, tx, notify.PipelineFailed, row, i18n.New("research.failed_title", "Name", row.Name), why)
}
