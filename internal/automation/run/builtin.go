package run

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/google/uuid"

	"sluice/internal/client/llm"
	"sluice/internal/gateway/builtin"
	"sluice/internal/gateway/call"
)

// scope is what built-in tools know of the run.
func (w *attempt) scope() *builtin.Scope {
	return &builtin.Scope{
		Actor:   w.actor,
		AgentID: w.conversation.AgentID,
		Run: &builtin.Run{
			Spec:             &w.spec,
			ProjectID:        w.conversation.ProjectID,
			CanAskPerson:     w.canAskPerson(),
			DeclinedServices: w.run.Skipped,
			RestrictTo:       w.restrictTo,
		},
	}
}

func (w *attempt) restrictTo(ctx context.Context, materials []uuid.UUID) error {
	isNew := func(id uuid.UUID) bool { return !slices.Contains(w.conversation.Sources, id) }
	if !slices.ContainsFunc(materials, isNew) {
		return nil
	}
	return w.DB.AddConversationSources(ctx, materials, w.conversation.ID)
}

// addBuiltins gives the model an offer of built-in tools.
func (b *modelRequest) addBuiltins(offer builtin.Offer) {
	for _, paragraph := range offer.Instructions {
		b.addInstruction("%s", paragraph)
	}
	for _, tool := range offer.Tools {
		b.Tools = append(b.Tools, llm.Tool{Name: tool.Name, Description: tool.Description, Schema: json.RawMessage(tool.InputSchema)})
	}
}

// startUse answers a built-in tool, and starts a call for any other.
func (w *attempt) startUse(ctx context.Context, u *use, doubts []toolRequest) (progress, error) {
	scope := w.scope()
	tool := w.Builtins.FindInRun(ctx, scope, u.tool)
	if tool == nil {
		started, err := w.startCall(ctx, u, doubts)
		return progress{call: started}, err
	}
	answer, err := tool.Call(ctx, scope, u.arguments)
	if err != nil {
		return progress{}, err
	}
	result := llm.Result{Text: truncateResult(answer.Text), IsError: answer.IsError}
	switch {
	case answer.AwaitAccount.CatalogKey != "":
		return progress{account: answer.AwaitAccount}, nil
	case answer.Declined:
		return progress{outcome: Skipped, result: result}, nil
	case answer.IsError:
		return progress{outcome: call.Failed, result: result}, nil
	}
	return progress{outcome: call.Succeeded, result: result}, nil
}
