package knowledge

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/identity"
	"sluice/internal/org/notify"
)

// IntakeState returns what a document needs next.
func (s *Service) IntakeState(ctx context.Context, id uuid.UUID) (flow.DocumentState, error) {
	document, err := s.db.DocumentByID(ctx, id)
	if store.NoRows(err) {
		return flow.DocumentState{Stage: flow.DocumentHasEnded}, nil
	}
	if err != nil {
		return flow.DocumentState{}, fmt.Errorf("read the document: %w", err)
	}
	return flow.DocumentState{Stage: stageOf(&document)}, nil
}

func stageOf(document *db.Document) flow.DocumentStage {
	switch {
	case document.Status.Ended():
		return flow.DocumentHasEnded
	case document.Status == Embedding:
		return flow.DocumentNeedsVectors
	case suitsQuickReader(document):
		return flow.DocumentNeedsQuickReader
	}
	return flow.DocumentNeedsMainReader
}

// changeOpenDocument changes a document under its lock, unless the document has ended or been deleted.
func (s *Service) changeOpenDocument(ctx context.Context, id uuid.UUID, change func(*store.Tx, *db.Document) error) error {
	document, err := s.db.DocumentByID(ctx, id)
	if store.NoRows(err) || (err == nil && document.Status.Ended()) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("read the document: %w", err)
	}
	_, err = s.changeDocument(ctx, &document, func(tx *store.Tx, locked *db.Document, _ *uuid.UUID) error {
		return change(tx, locked)
	})
	if store.NoRows(err) {
		// The document has been deleted, or another attempt has gone further.
		return nil
	}
	return err
}

// withClaimedDocument runs a step under the document's lease, unless an earlier attempt is still at work. That attempt
// may be in another process, and Temporal may have taken it for dead.
func (s *Service) withClaimedDocument(
	ctx context.Context, id uuid.UUID, step func(*db.Document) (flow.DocumentState, error),
) (flow.DocumentState, error) {
	document, err := s.db.ClaimDocument(ctx, s.db.Lease, id)
	if store.NoRows(err) {
		state, err := s.IntakeState(ctx, id)
		state.AwaitsTurn = state.Stage != flow.DocumentHasEnded
		return state, err
	}
	if err != nil {
		return flow.DocumentState{}, fmt.Errorf("take the document's lease: %w", err)
	}
	release := s.db.HoldLease(id, s.db.SetDocumentLease)
	defer release()

	state, err := step(&document)
	if store.NoRows(err) {
		// The document has been deleted, or has ended.
		return s.IntakeState(ctx, id)
	}
	return state, err
}

// GiveUpIntake fails a document whose step keeps failing in Sluice itself. What it has so far is kept for a retry.
func (s *Service) GiveUpIntake(ctx context.Context, id uuid.UUID) error {
	return s.changeOpenDocument(ctx, id, func(tx *store.Tx, locked *db.Document) error {
		return s.failForNow(ctx, tx, locked, i18n.New("knowledge.given_up"))
	})
}

// failForNow fails a locked document for a cause that is not in its file, so that a person can try again.
func (s *Service) failForNow(ctx context.Context, tx *store.Tx, document *db.Document, cause i18n.Message) error {
	if document.Status == Embedding {
		document.Error = i18n.New("knowledge.not_embedded", "Name", document.Name, "Cause", cause)
	} else {
		document.Error = i18n.New("knowledge.file_unreadable", "Name", document.Name, "Cause", cause)
	}
	document.Status = Failed
	document.CanRetry = true
	return s.announceFailure(ctx, tx, document)
}

// announceFailure tells the administrators, and the creator of the document's base. One cause often fails many
// documents, so the title and the path name only the base, and notify leaves out the repeats.
func (s *Service) announceFailure(ctx context.Context, tx *store.Tx, document *db.Document) error {
	base, err := tx.Material(ctx, document.OrganizationID, Bases.Name, document.BaseID)
	if err != nil {
		return fmt.Errorf("read the document's base: %w", err)
	}
	isRestricted := base.SharedWith != nil
	return s.notices.Send(ctx, tx, notify.Notice{
		Kind:         notify.WorkFailed,
		Organization: document.OrganizationID,
		Roles:        identity.Administrators(),
		Members:      []uuid.UUID{base.CreatedBy},
		Private:      isRestricted,
		Title:        i18n.New("knowledge.failed_title", "Name", base.Name),
		Body:         document.Error,
		Path:         "/knowledge-bases/" + base.ID.String(),
	})
}

// documentEdit changes a locked document. modelID is the embedding model of the document's base, or nil if it has none.
type documentEdit func(tx *store.Tx, locked *db.Document, modelID *uuid.UUID) error

// changeDocument locks, edits and saves a document, and returns what it needs next. It changes nothing if the document
// has moved on since this attempt saw it. The document's base cannot change its embedding model during the edit.
func (s *Service) changeDocument(ctx context.Context, seen *db.Document, edit documentEdit) (flow.DocumentState, error) {
	var locked db.Document
	err := s.db.Transact(ctx, func(tx *store.Tx) error {
		modelID, err := tx.HoldEmbeddingModel(ctx, seen.BaseID)
		if err != nil {
			return fmt.Errorf("lock the base's embedding model: %w", err)
		}
		locked, err = tx.LockDocument(ctx, seen.ID)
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
	if err != nil {
		return flow.DocumentState{}, err
	}
	return flow.DocumentState{Stage: stageOf(&locked)}, nil
}

func saveDocumentState(ctx context.Context, tx *store.Tx, document *db.Document) error {
	err := tx.SetDocumentState(ctx, db.SetDocumentStateParams{
		ID:       document.ID,
		Status:   document.Status,
		Done:     document.Done,
		Total:    document.Total,
		Passages: document.Passages,
		Error:    document.Error,
		Warning:  document.Warning,
		CanRetry: document.CanRetry,
		Tries:    document.Tries,
	})
	if err != nil {
		return fmt.Errorf("store the document's state: %w", err)
	}
	return nil
}
