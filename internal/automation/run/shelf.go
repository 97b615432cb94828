package run

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"sluice/internal/client/llm"
	"sluice/internal/gateway/call"
	"sluice/internal/knowledge"
)

// shelf is what the run's agent knows now. Before the model hears of anything that only some people may see, the
// conversation is closed to the others.
func (w *work) shelf(ctx context.Context) (*knowledge.Shelf, error) {
	shelf, err := w.Knowledge.Shelf(ctx, w.actor, w.spec.Materials, w.conversation.ProjectID)
	if err == nil && slices.ContainsFunc(shelf.Narrowed, func(id uuid.UUID) bool { return !slices.Contains(w.conversation.Sources, id) }) {
		err = w.DB.AddConversationSources(ctx, shelf.Narrowed, w.conversation.ID)
	}
	return shelf, err
}

func (w *work) offerShelf(ctx context.Context, b *briefing) error {
	shelf, err := w.shelf(ctx)
	if err != nil {
		return err
	}
	b.tell("%s", shelf.Instructions())
	b.Tools = append(b.Tools, shelf.Tools()...)
	return nil
}

func (w *work) useShelf(ctx context.Context, u *use) (progress, error) {
	shelf, err := w.shelf(ctx)
	if err != nil {
		return progress{}, err
	}
	text, err := shelf.Use(ctx, u.tool, u.arguments)
	return progress{outcome: call.Succeeded, result: llm.Result{Text: fitted(text)}}, err
}
