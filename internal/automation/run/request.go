package run

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"sluice/internal/client/llm"
	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
	"sluice/internal/gateway/agent"
	"sluice/internal/gateway/builtin"
	"sluice/internal/gateway/call"
)

// maxListedTools leaves room for the gateway's built-in tools.
const maxListedTools = llm.MaxTools - builtin.MaxGatewayToolsInRun

// modelRequest is all that a model is told for one turn.
type modelRequest struct {
	llm.Request
	listing *agent.Listing
	// earlierRuns counts the conversation's earlier runs that it tells of.
	earlierRuns int32
}

func (b *modelRequest) addInstruction(format string, args ...any) {
	b.System = strings.TrimSpace(b.System + "\n\n" + fmt.Sprintf(format, args...))
}

func (w *attempt) buildRequest(ctx context.Context, steps []*step, now time.Time) (b *modelRequest, err error) {
	b = &modelRequest{}
	if b.listing, err = w.Agents.Listing(ctx, w.actor, w.conversation.AgentID); err != nil {
		return nil, err
	}
	b.addInstruction("%s", b.listing.Instructions)
	scope := w.scope()
	features, err := w.Builtins.OfferFeatures(ctx, scope)
	if err != nil {
		return nil, err
	}
	b.addBuiltins(features)
	unlisted, err := b.addAgentTools(steps)
	if err != nil {
		return nil, err
	}
	b.addBuiltins(w.Builtins.OfferGateway(scope, b.listing, unlisted))
	w.addLocalTime(b, steps, now)
	if err := w.describePerson(ctx, b); err != nil {
		return nil, err
	}
	return b, w.addHistory(ctx, b, steps)
}

// addAgentTools lists the agent's tools. It returns those that it leaves to a search: the tools that the agent defers, and
// those that no provider would have room for.
func (b *modelRequest) addAgentTools(steps []*step) (unlisted []*agent.Route, _ error) {
	var dropped []string
	for _, st := range steps {
		dropped = append(dropped, st.Dropped...)
	}
	if len(dropped) > 0 {
		b.addInstruction("These tools are missing, because your provider cannot take their definitions: %s.", strings.Join(dropped, ", "))
	}
	for _, route := range b.listing.Routes {
		if route.Deferred || len(b.Tools) == maxListedTools {
			unlisted = append(unlisted, route)
		} else if !slices.Contains(dropped, route.Name) {
			definition, err := route.Definition()
			if err != nil {
				return nil, err
			}
			b.Tools = append(b.Tools, llm.Tool{Name: route.Name, Description: route.Tool.Description, Schema: definition["inputSchema"]})
		}
	}
	return unlisted, nil
}

// describePerson tells of the person, if the run speaks for one.
func (w *attempt) describePerson(ctx context.Context, b *modelRequest) error {
	if w.run.RoutineID != nil {
		b.addInstruction("Nobody is watching this run, so you cannot ask questions.")
	}
	if !w.actor.Can(op.AccountsUse) {
		return nil
	}
	person, err := w.DB.UserByID(ctx, w.actor.UserID)
	about := "You work for " + person.Email + "."
	for _, fact := range [][2]string{{"Their job", person.Job}, {"They work on", person.WorksOn}, {"Their preferred language", person.Language}} {
		if fact[1] != "" {
			about += fmt.Sprintf(" %s: %q.", fact[0], fact[1])
		}
	}
	b.addInstruction("%s", about)
	return err
}

// addHistory adds the conversation so far.
func (w *attempt) addHistory(ctx context.Context, b *modelRequest, steps []*step) error {
	earlier, err := w.DB.RememberedRuns(ctx, w.conversation.ID, w.run.Remembers)
	if err != nil {
		return err
	}
	for _, r := range slices.Backward(earlier) {
		b.earlierRuns++
		itsSteps, err := w.readSteps(ctx, &r, 1)
		if err == nil {
			err = w.addRunMessages(ctx, b, &r, itsSteps)
		}
		if err != nil {
			return err
		}
		// Or the model would take up a prompt that the person has given up on.
		if r.Status != Completed {
			b.Messages = append(b.Messages, llm.Message{Turn: llm.Turn{Text: "(My work on this stopped here. " + r.Error.String() + ")"}})
		}
	}
	return w.addRunMessages(ctx, b, w.run, steps)
}

func (w *attempt) addRunMessages(ctx context.Context, b *modelRequest, r *db.Run, steps []*step) error {
	said, err := w.readTexts(ctx, r)
	b.Messages = append(b.Messages, llm.Message{Prompt: said.prompt})
	for _, st := range steps {
		b.Messages = append(b.Messages, llm.Message{Turn: st.Turn, Results: op.Map(st.uses, (*use).resultForModel)})
	}
	return err
}

// resultForModel is a use's result, or for one that its run did not wait for, what is known of it.
func (u *use) resultForModel() llm.Result {
	if u.EndedAt != nil {
		return u.result
	}
	switch status := u.status(true); status {
	case call.Cancelled, call.Rejected, call.Expired:
		return errorResult("The run ended first, and this call did not run.")
	case call.Succeeded:
		return llm.Result{Text: "This call succeeded after the run had ended. Its result is not at hand."}
	}
	return errorResult("The run ended before this call had a result. It may or may not have run.")
}
