package research

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/identity"
	"sluice/internal/org/notify"
)

// GiveUp ends a job that Sluice cannot take further, and tells someone. A job that had ended, and whose last page cannot
// be priced, is charged without that page.
func (s *Service) GiveUp(ctx context.Context, id uuid.UUID) error {
	row, err := s.DB.ResearchJob(ctx, id)
	if store.NoRows(err) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("read the search: %w", err)
	}
	return s.DB.Transact(ctx, func(tx *store.Tx) error {
		pipeline, j, err := lockPipelineAndJob(ctx, tx, &row)
		if err != nil {
			return err
		}
		if j.Charged != nil {
			return nil
		}
		if j.EndedAt != nil {
			if err := j.settle(ctx, tx); err != nil {
				return err
			}
			return s.notifyOfGivingUp(ctx, tx, j, i18n.New("research.last_page_unpriced"))
		}

		if err := s.endJob(ctx, tx, j, GivenUp, i18n.New("research.given_up")); err != nil {
			return err
		}
		if pipeline != nil {
			return s.reportRunEnd(ctx, tx, pipeline, j)
		}
		return s.notifyOfGivingUp(ctx, tx, j, j.Detail)
	})
}

// notifyOfGivingUp tells a job's owner. A service account has nobody to tell, so the administrators hear of its jobs.
func (s *Service) notifyOfGivingUp(ctx context.Context, tx *store.Tx, j *job, reason i18n.Message) error {
	notice := notify.Notice{
		Kind:         notify.WorkFailed,
		Organization: j.OrganizationID,
		Members:      []uuid.UUID{j.UserID},
		Private:      true,
		Path:         JobPath(j.ID),
		Title:        i18n.New("research.given_up_title"),
		Body:         reason,
	}
	owner, err := tx.UserByID(ctx, j.UserID)
	if err != nil && !store.NoRows(err) {
		return fmt.Errorf("read the search's owner: %w", err)
	}
	if owner.ServiceAccount {
		notice.Roles = identity.Administrators()
		// Only its owner can open a job's page.
		notice.Path = "/research"
	}
	return s.Notices.Send(ctx, tx, notice)
}

// scheduleFailure is the error of an active pipeline whose Temporal Schedule could not be set.
var scheduleFailure = i18n.New("research.schedule_failed")

// errorOf returns the error that a pipeline is shown with.
func errorOf(pipeline *db.ResearchPipeline) i18n.Message {
	if pipeline.ScheduleFailed && pipeline.Status == Active {
		return scheduleFailure
	}
	return pipeline.Error
}

// RecordFiringFailure implements [schedule.Owner].
func (s *Service) RecordFiringFailure(ctx context.Context, id uuid.UUID) error {
	return s.changeIfActive(ctx, id, func(tx *store.Tx, pipeline *db.ResearchPipeline) error {
		if err := s.recordRunFailure(ctx, tx, pipeline, i18n.New("research.firing_failed")); err != nil {
			return err
		}
		return savePipeline(ctx, tx, pipeline)
	})
}

// RecordScheduleFailure implements [schedule.Owner]. A pipeline that is not active needs no such note: if its Schedule
// is left over, the next firing has it removed.
func (s *Service) RecordScheduleFailure(ctx context.Context, id uuid.UUID) error {
	return s.changeIfActive(ctx, id, func(tx *store.Tx, pipeline *db.ResearchPipeline) error {
		if pipeline.ScheduleFailed {
			return nil
		}
		if err := tx.SetPipelineScheduleFailed(ctx, true, id); err != nil {
			return fmt.Errorf("note that the pipeline's schedule could not be set: %w", err)
		}
		title := i18n.New("research.failed_title", "Name", pipeline.Name)
		return s.notifyOwner(ctx, tx, notify.PipelineFailed, pipeline, title, scheduleFailure)
	})
}

// ClearScheduleFailure implements [schedule.Owner].
func (s *Service) ClearScheduleFailure(ctx context.Context, id uuid.UUID) error {
	if err := s.DB.SetPipelineScheduleFailed(ctx, false, id); err != nil {
		return fmt.Errorf("note that the pipeline's schedule has been set: %w", err)
	}
	return nil
}

// changeIfActive locks a pipeline and applies a change, unless the pipeline is gone or not active.
func (s *Service) changeIfActive(
	ctx context.Context, id uuid.UUID, change func(*store.Tx, *db.ResearchPipeline) error,
) error {
	return s.DB.Transact(ctx, func(tx *store.Tx) error {
		pipeline, err := tx.LockResearchPipeline(ctx, id)
		if store.NoRows(err) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("lock the pipeline: %w", err)
		}
		if pipeline.Status != Active {
			return nil
		}
		return change(tx, &pipeline)
	})
}
