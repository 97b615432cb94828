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

// scope returns what built-in tools know about the run.
func (a *attempt) scope() *builtin.Scope {
	return &builtin.Scope{
		Actor:   a.actor,
		AgentID: a.conversation.AgentID,
		Run: &builtin.Run{
			Spec:             &a.spec,
			ProjectID:        a.conversation.ProjectID,
			CanAskPerson:     a.canAskPerson(),
			DeclinedServices: a.run.Skipped,
			RestrictTo:       a.restrictTo,
		},
	}
}

// restrictTo records that the conversation draws on some materials. Other people can then read the conversation only if
// they may see those materials.
func (a *attempt) restrictTo(ctx context.Context, materials []uuid.UUID) error {
	isNew := func(id uuid.UUID) bool { return !slices.Contains(a.conversation.Sources, id) }
	if !slices.ContainsFunc(materials, isNew) {
		return nil
	}
	return a.DB.AddConversationSources(ctx, materials, a.conversation.ID)
}

// addBuiltins gives the model some built-in tools, with their instructions.
func (r *modelRequest) addBuiltins(offer builtin.Offer) {
	for _, paragraph := range offer.Instructions {
		r.addInstruction("%s", paragraph)
	}
	for _, tool := range offer.Tools {
		schema := json.RawMessage(tool.InputSchema)
		r.Tools = append(r.Tools, llm.Tool{Name: tool.Name, Description: tool.Description, Schema: schema})
	}
}

// startUse runs a built-in tool at once. For any other tool, it starts a call.
func (a *attempt) startUse(ctx context.Context, use *storedUse, inDoubt []toolRequest) (progress, error) {
	scope := a.scope()
	tool := a.Builtins.FindInRun(ctx, scope, use.tool)
	if tool == nil {
		started, err := a.startCall(ctx, use, inDoubt)
		return progress{call: started}, err
	}
	answer, err := tool.Call(ctx, scope, use.arguments)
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
