package run

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"sluice/internal/client/llm"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store"
	"sluice/internal/gateway/agent"
	"sluice/internal/gateway/call"
	"sluice/internal/org/notify"
	"sluice/internal/servers/connection"
)

// ConnectAccount is the tool by which a model asks its person for an account.
const ConnectAccount = "connect_account"

// mayAsk reports whether the run has a person to ask.
func (w *work) mayAsk() bool { return w.actor.Can(op.AccountsUse) && w.run.AccountID == nil }

// offerAccounts tells the model of each account that is missing, and what it can do about that.
func (w *work) offerAccounts(b *briefing) {
	var services []string
	taken := slices.ContainsFunc(b.listing.Routes, func(route *agent.Route) bool { return route.Name == ConnectAccount })
	for _, m := range b.listing.Missing {
		switch {
		case slices.Contains(w.run.Skipped, m.CatalogKey):
			b.tell("Tools of %s are missing, because the person chose not to connect it. Go on without them, and say so.", m.CatalogKey)
		case !w.mayAsk() || taken:
			b.tell("Tools of %s are missing. %s If the request needs them, say so, and that a person connects an account at %s first.", m.CatalogKey, m.Reason, m.URL)
		default:
			b.tell("Tools of %s are missing. %s If the request needs them, call %s.", m.CatalogKey, m.Reason, ConnectAccount)
			services = append(services, m.CatalogKey)
		}
	}
	if len(services) > 0 {
		names, _ := rawjson.Marshal(slices.Compact(slices.Sorted(slices.Values(services)))) // Any strings can be encoded.
		b.Tools = append(b.Tools, llm.Tool{
			Name: ConnectAccount, Description: "Ask the person to connect their own account on a service, and wait until they have, or decline. Then its tools appear.",
			Schema: json.RawMessage(`{"type":"object","properties":{"service":{"type":"string","enum":` + string(names) + `}},"required":["service"]}`),
		})
	}
}

func (w *work) asksForAccount(ctx context.Context, u *use) bool {
	return u.tool == ConnectAccount && w.mayAsk() && w.Agents.Known(ctx, w.actor, w.conversation.AgentID, u.tool) == nil
}

func (w *work) connectAccount(ctx context.Context, u *use) (progress, error) {
	var in struct {
		Service string `json:"service"`
	}
	_ = rawjson.Unmarshal(u.arguments, &in) // Arguments of another shape name no service.
	services := w.spec.Services()
	i := slices.IndexFunc(services, func(service string) bool {
		return strings.EqualFold(service, strings.TrimSpace(in.Service)) || (in.Service == "" && len(services) == 1)
	})
	if i < 0 {
		return progress{}, fault.New(fault.InvalidInput, "The service must be one of those that this agent reaches through the person's own account: %v.", services)
	}
	if slices.Contains(w.run.Skipped, services[i]) {
		return progress{outcome: Skipped, result: llm.Result{Text: "The person chose not to connect " + services[i] + ". Go on without it."}}, nil
	}
	listing, err := w.Agents.Listing(ctx, w.actor, w.conversation.AgentID)
	if err != nil {
		return progress{}, err
	}
	if at := slices.IndexFunc(listing.Missing, func(m agent.MissingAccount) bool { return m.CatalogKey == services[i] }); at >= 0 {
		return progress{account: listing.Missing[at]}, nil
	}
	return progress{outcome: call.Succeeded, result: llm.Result{Text: "The person's account on " + services[i] + " is connected."}}, nil
}

// askToConnect tells a person who is not looking at a chat, once for each use.
func (w *work) askToConnect(ctx context.Context, tx *store.Tx, u *use, account agent.MissingAccount) error {
	if u.Link != "" || w.run.StarterKind == op.Person {
		return nil
	}
	return w.Notices.Send(ctx, tx, notify.Notice{
		Kind: notify.AuthorizationNeeded, Organization: w.run.OrganizationID, Members: []uuid.UUID{w.actor.UserID}, Private: true, Path: Path(w.run.ID),
		Title: fmt.Sprintf("%s waits for your account on %s", w.spec.Name, account.CatalogKey),
		Body:  w.run.Starter + " started the run. Connect the account, or let the run go on without it.",
	})
}

// awaitAccount says how long to wait for a step's accounts, given its uses as they were before this attempt.
func (w *work) awaitAccount(st *step) (time.Duration, error) {
	left := time.Until(st.row.EndedAt.Add(w.AccountPatience))
	switch {
	case left <= 0:
		return 0, fault.New(fault.Conflict, "Nobody connected the account in time, so the run has ended.")
	case !slices.ContainsFunc(st.uses, func(u *use) bool { return u.Awaits != "" }):
		// An account that was connected just before the wait was stored has woken nobody, so look once more.
		return min(left, time.Second), nil
	}
	return left, nil
}

// AccountReady wakes the runs that wait for a person's account on a service, when one of theirs has passed a check.
func (s *Service) AccountReady(ctx context.Context, tx *store.Tx, account *connection.Account) error {
	waiting, err := tx.RunsAwaiting(ctx, account.ID)
	for _, r := range waiting {
		if _, err := stopAwaiting(ctx, tx, r.ID, r.Steps, account.Service); err != nil {
			return err
		}
	}
	return err
}

func stopAwaiting(ctx context.Context, tx *store.Tx, id uuid.UUID, steps int32, service string) (waited bool, err error) {
	if current, err := tx.ReviseRun(ctx, id, steps); current == 0 {
		return false, err
	}
	if uses, err := tx.StopAwaiting(ctx, id, service); uses == 0 {
		return false, err
	}
	return true, rouse(ctx, tx, id)
}

// AccountChoice is the input of SkipAccount.
type AccountChoice struct {
	ID      uuid.UUID `json:"id" path:"id"`
	Service string    `json:"service" minLength:"1" maxLength:"200" doc:"As in the run's waiting_for."`
}

// SkipAccount declines.
var SkipAccount = op.Operation[AccountChoice, Run]{
	Name: "skip_account", Route: "POST /runs/{id}/skip-account", Needs: []op.Permission{op.AgentsRun},
	Summary: "Let a run of yours go on without the account that it waits for.",
}

func (s *Service) skipAccount(ctx context.Context, r *op.Request, in AccountChoice) (Run, error) {
	row, err := s.find(ctx, r.Actor, in.ID)
	if err != nil {
		return Run{}, err
	}
	if !owns(r.Actor, &row.Conversation) {
		return Run{}, fault.New(fault.Forbidden, "Only whoever started a run can answer for their accounts.")
	}
	r.About(in.ID, "a run of %s", row.Conversation.AgentName)
	if err := r.Commit(ctx, func(tx *store.Tx) error {
		if waited, err := stopAwaiting(ctx, tx, in.ID, row.Run.Steps, in.Service); err != nil {
			return err
		} else if !waited {
			return fault.New(fault.Conflict, "The run does not wait for an account on this service.")
		}
		return tx.SkipService(ctx, in.Service, in.ID)
	}); err != nil {
		return Run{}, err
	}
	return s.get(ctx, r, RunWait{ID: in.ID})
}
