package knowledge

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// overdueAfter is how long an unfinished document may go without a step before its workflow is taken to be lost.
const overdueAfter = 3 * time.Minute

// Advance takes a document one step further: it reads the file, or embeds a batch of its passages. The channel stopping
// is closed when the worker begins to shut down.
func (s *Service) Advance(ctx context.Context, id uuid.UUID, stopping <-chan struct{}) (flow.Step, error) {
	document, err := s.db.SeeDocument(ctx, id)
	if store.NoRows(err) {
		return flow.Step{Done: true}, nil
	}
	if err != nil {
		return flow.Step{}, fmt.Errorf("read the document: %w", err)
	}
	if document.Status.Ended() {
		return flow.Step{Done: true}, nil
	}

	var wait time.Duration
	if document.Status == Embedding {
		wait, err = s.embed(ctx, &document)
	} else {
		wait, err = s.read(ctx, &document, stopping)
	}
	if store.NoRows(err) {
		// The document has been deleted, or another attempt has gone further. The next step finds out which.
		return flow.Step{}, nil
	}
	return flow.Step{Wait: wait}, err
}

// wakeLostWorkflows wakes the workflow of each overdue document, which starts the workflow again if it was lost.
func (s *Service) wakeLostWorkflows(ctx context.Context) error {
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		overdue, err := tx.UnseenDocuments(ctx, overdueAfter)
		if err != nil {
			return fmt.Errorf("list the overdue documents: %w", err)
		}
		return tx.WakeAll(ctx, flow.Intake, overdue...)
	})
}

// documentEdit changes a locked document. modelID is the embedding model of the document's base, or nil if it has none.
type documentEdit func(tx *store.Tx, locked *db.Document, modelID *uuid.UUID) error

// changeDocument locks, edits and saves a document. It does nothing if the document has moved on since this attempt saw
// it. The document's base cannot change its embedding model during the edit.
func (s *Service) changeDocument(ctx context.Context, seen *db.Document, edit documentEdit) error {
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		modelID, err := tx.HoldEmbeddingModel(ctx, seen.BaseID)
		if err != nil {
			return fmt.Errorf("lock the base's embedding model: %w", err)
		}
		locked, err := tx.LockDocument(ctx, seen.ID)
		if err != nil {
			return fmt.Errorf("lock the document: %w", err)
		}
		hasMovedOn := locked.Status != seen.Status || (locked.Status == Embedding && locked.Done != seen.Done)
		if hasMovedOn {
			return nil
		}
		if err := edit(tx, &locked, modelID); err != nil {
			return err
		}
		return saveDocumentState(ctx, tx, &locked)
	})
}

func saveDocumentState(ctx context.Context, tx *store.Tx, document *db.Document) error {
	err := tx.SetDocumentState(ctx, db.SetDocumentStateParams{
		ID:           document.ID,
		Status:       document.Status,
		Done:         document.Done,
		Total:        document.Total,
		Passages:     document.Passages,
		Error:        document.Error,
		Warning:      document.Warning,
		CanRetry:     document.CanRetry,
		Tries:        document.Tries,
		FailingSince: document.FailingSince,
	})
	if err != nil {
		return fmt.Errorf("store the document's state: %w", err)
	}
	return nil
}
