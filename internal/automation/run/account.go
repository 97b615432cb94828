package run

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/gateway/agent"
	"sluice/internal/org/notify"
	"sluice/internal/servers/connection"
)

// canAskPerson reports whether the run has a person whom it can ask to connect an account. A watch never asks.
func (a *attempt) canAskPerson() bool { return a.actor.Can(op.AccountsUse) && a.run.AccountID == nil }

// askToConnect notifies the run's person that an account is needed, once for each use. A person who started the run in
// a chat sees the request there, and gets no notice.
func (a *attempt) askToConnect(ctx context.Context, tx *store.Tx, use *storedUse, account agent.MissingAccount) error {
	alreadyAsked := use.Link != ""
	if alreadyAsked || a.run.StarterKind == op.Person {
		return nil
	}
	return a.Notices.Send(ctx, tx, notify.Notice{
		Kind:         notify.AuthorizationNeeded,
		Organization: a.run.OrganizationID,
		Members:      []uuid.UUID{a.actor.UserID},
		Private:      true,
		Path:         Path(a.run.ID),
		Title:        i18n.New("run.awaits_account_title", "Agent", a.spec.Name, "Service", account.CatalogKey),
		Body:         i18n.New("run.awaits_account_body", "Caller", a.run.Starter),
	})
}

// awaitAccount says how long to wait for the accounts that a step needs. The step holds its uses as they were before
// this attempt.
func (a *attempt) awaitAccount(step *storedStep) (flow.RunState, error) {
	remaining := time.Until(step.row.EndedAt.Add(a.AccountTimeout))
	if remaining <= 0 {
		return flow.RunState{}, fault.New(fault.Conflict, "run.account_not_connected")
	}
	wasWaiting := slices.ContainsFunc(step.uses, func(use *storedUse) bool { return use.Awaits != "" })
	if !wasWaiting {
		// An account that was connected just before the wait was stored has woken nobody, so check once more soon.
		remaining = min(remaining, time.Second)
	}
	return flow.RunState{Phase: flow.RunAwaitsAccount, Wait: remaining}, nil
}

// onAccountReady wakes the runs that wait for a person's account on a service, once such an account has passed a check.
func (s *Service) onAccountReady(ctx context.Context, tx *store.Tx, ready connection.AccountReady) error {
	waiting, err := tx.RunsAwaiting(ctx, ready.Account.ID)
	if err != nil {
		return fmt.Errorf("list the runs that wait for the account: %w", err)
	}
	for _, run := range waiting {
		if _, err := stopAwaiting(ctx, tx, run.ID, run.Steps, ready.Account.Service); err != nil {
			return err
		}
	}
	return nil
}

// stopAwaiting ends a run's wait for an account on a service, and wakes the run. It reports false if the run has moved
// past the given number of steps, or was not waiting for that service.
func stopAwaiting(ctx context.Context, tx *store.Tx, id uuid.UUID, steps int32, service string) (bool, error) {
	revised, err := tx.ReviseRun(ctx, id, steps)
	if err != nil {
		return false, fmt.Errorf("lock the run: %w", err)
	}
	if revised == 0 {
		return false, nil
	}
	waitingUses, err := tx.StopAwaiting(ctx, id, service)
	if err != nil {
		return false, fmt.Errorf("end the run's wait for an account: %w", err)
	}
	if waitingUses == 0 {
		return false, nil
	}
	return true, signalRun(ctx, tx, id, flow.AccountAnswered)
}

// AccountChoice is the input of SkipAccount.
type AccountChoice struct {
	ID      uuid.UUID `json:"id" path:"id"`
	Service string    `json:"service" minLength:"1" maxLength:"200" doc:"As in the run's waiting_for."`
}

// SkipAccount declines to connect the account that a run waits for.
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
		return Run{}, fault.New(fault.Forbidden, "run.not_your_accounts")
	}
	r.About(in.ID, "a run of %s", row.Conversation.AgentName)
	err = r.Commit(ctx, func(tx *store.Tx) error {
		wasWaiting, err := stopAwaiting(ctx, tx, in.ID, row.Run.Steps, in.Service)
		if err != nil {
			return err
		}
		if !wasWaiting {
			return fault.New(fault.Conflict, "run.awaits_no_account")
		}
		return tx.SkipService(ctx, in.Service, in.ID)
	})
	if err != nil {
		return Run{}, err
	}
	return s.get(ctx, r, RunWait{ID: in.ID})
}
