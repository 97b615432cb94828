package backup

import (
	"context"
	"fmt"
	"time"

	"sluice/internal/core/feature"
	"sluice/internal/core/flow"
	"sluice/internal/core/store/db"
)

// settle has each feature stop whatever would act by itself, since the deployment that was backed up may have done it
// already. The order of the steps is decided here, and by the order of the features: see [feature.Restore].
func settle(ctx context.Context, q *db.Queries, features []feature.Feature, madeAt time.Time) ([]feature.Outcome, error) {
	restoring := &feature.Restoring{Queries: q}
	for _, f := range features {
		if f.Restore.StopWork == nil {
			continue
		}
		if err := f.Restore.StopWork(ctx, restoring); err != nil {
			return nil, fmt.Errorf("stop the open work of %s: %w", f.Name, err)
		}
	}
	for _, f := range features {
		if f.Restore.Discard == nil {
			continue
		}
		if err := f.Restore.Discard(ctx, restoring); err != nil {
			return nil, fmt.Errorf("discard the short-lived rows of %s: %w", f.Name, err)
		}
	}
	if err := replaceOutbox(ctx, q, restoring.Messages); err != nil {
		return nil, fmt.Errorf("replace the outbox: %w", err)
	}
	detail := "from a backup of " + madeAt.Format(time.RFC3339) + ", which undoes every later change"
	return restoring.Outcomes, q.AuditEverywhere(ctx, "sluice restore", "restore", detail)
}

// replaceOutbox drops the backup's messages, so that only the workflows that the restore asks for are started.
func replaceOutbox(ctx context.Context, q *db.Queries, messages []flow.Message) error {
	if err := q.DropOutbox(ctx); err != nil {
		return err
	}
	for _, message := range messages {
		if err := q.AddToOutbox(ctx, message.Workflow, message.Subject, string(message.Signal)); err != nil {
			return err
		}
	}
	return nil
}
