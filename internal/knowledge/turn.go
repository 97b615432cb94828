package knowledge

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
	"sluice/internal/core/share"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// passOnTimeout bounds the signal to the next document.
const passOnTimeout = 5 * time.Second

// line is where documents wait for something that only a few may use at once in this process, such as a reader.
//
// A document that gets no turn has the line's name put in its row, and waits in its workflow. A document whose turn
// ends signals the next. The organizations go round, and each organization's documents go in the order of their upload.
type line struct {
	// name is stored in documents.line.
	name  string
	turns *share.Limit
	// perOrganization gives each organization its own turns. Otherwise all organizations share them.
	perOrganization bool
}

func sharedLine(name string, turns int) *line {
	return &line{name: name, turns: share.New(turns)}
}

func organizationLine(name string, turnsEach int) *line {
	return &line{name: name, turns: share.New(turnsEach), perOrganization: true}
}

func (l *line) tryTake(document *db.Document) (release func(), ok bool) {
	if l.perOrganization {
		return l.turns.TryTake(document.OrganizationID)
	}
	return l.turns.TryTake(uuid.Nil)
}

// inTurn runs a document's step if the document gets a turn, and otherwise puts the document in line. It never waits.
func (s *Service) inTurn(
	ctx context.Context, l *line, document *db.Document, step func() (flow.DocumentState, error),
) (flow.DocumentState, error) {
	release, ok := l.tryTake(document)
	if !ok {
		if err := s.setLine(ctx, document, l.name); err != nil {
			return flow.DocumentState{}, err
		}
		// A turn that ended just now may not have seen the document in line.
		release, ok = l.tryTake(document)
	}
	if !ok {
		return flow.DocumentState{Stage: stageOf(document), AwaitsTurn: true, IsInLine: true}, nil
	}
	defer func() {
		release()
		s.passTurnOn(ctx, l, document.OrganizationID)
	}()
	if document.Line == l.name {
		if err := s.setLine(ctx, document, ""); err != nil {
			return flow.DocumentState{}, err
		}
	}
	return step()
}

func awaitsTurn(document *db.Document) flow.DocumentState {
	return flow.DocumentState{Stage: stageOf(document), AwaitsTurn: true}
}

func (s *Service) setLine(ctx context.Context, document *db.Document, name string) error {
	if err := s.db.SetDocumentLine(ctx, name, document.ID); err != nil {
		return fmt.Errorf("store what the document waits for: %w", err)
	}
	document.Line = name
	return nil
}

// passTurnOn takes the next document out of a line and signals it, after a turn of an organization has ended.
func (s *Service) passTurnOn(ctx context.Context, l *line, organization uuid.UUID) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), passOnTimeout)
	defer cancel()
	// If this fails, the next document goes on when its timer fires.
	_ = s.db.Transact(ctx, func(tx *store.Tx) error {
		next, err := tx.TakeNextInLine(ctx, l.name, l.perOrganization, organization)
		if err != nil {
			return err
		}
		return tx.Signal(ctx, flow.Intake, flow.TurnCame, next...)
	})
}
