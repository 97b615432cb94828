package run

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/gateway/agent"
	"sluice/internal/org/notify"
	"sluice/internal/servers/connection"
)

// canAskPerson reports whether the run has a person to ask.
func (w *attempt) canAskPerson() bool { return w.actor.Can(op.AccountsUse) && w.run.AccountID == nil }

// askToConnect tells a person who is not looking at a chat, once for each use.
func (w *attempt) askToConnect(ctx context.Context, tx *store.Tx, u *use, account agent.MissingAccount) error {
	if u.Link != "" || w.run.StarterKind == op.Person {
		return nil
	}
	return w.Notices.Send(ctx, tx, notify.Notice{
		Kind: notify.AuthorizationNeeded, Organization: w.run.OrganizationID, Members: []uuid.UUID{w.actor.UserID}, Private: true, Path: Path(w.run.ID),
		Title: i18n.New("run.awaits_account_title", "Agent", w.spec.Name, "Service", account.CatalogKey),
		Body:  i18n.New("run.awaits_account_body", "Caller", w.run.Starter),
	})
}

// awaitAccount says how long to wait for a step's accounts, given its uses as they were before this attempt.
func (w *attempt) awaitAccount(st *step) (time.Duration, error) {
	left := time.Until(st.row.EndedAt.Add(w.AccountTimeout))
	switch {
	case left <= 0:
		return 0, fault.New(fault.Conflict, "run.account_not_connected")
	case !slices.ContainsFunc(st.uses, func(u *use) bool { return u.Awaits != "" }):
		// An account that was connected just before the wait was stored has woken nobody, so look once more.
		return min(left, time.Second), nil
	}
	return left, nil
}

// onAccountReady wakes the runs that wait for a person's account on a service, when one of theirs has passed a check.
func (s *Service) onAccountReady(ctx context.Context, tx *store.Tx, ready connection.AccountReady) error {
	account := ready.Account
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
	return true, wakeRun(ctx, tx, id)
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
		return Run{}, fault.New(fault.Forbidden, "run.not_your_accounts")
	}
	r.About(in.ID, "a run of %s", row.Conversation.AgentName)
	if err := r.Commit(ctx, func(tx *store.Tx) error {
		if waited, err := stopAwaiting(ctx, tx, in.ID, row.Run.Steps, in.Service); err != nil {
			return err
		} else if !waited {
			return fault.New(fault.Conflict, "run.awaits_no_account")
		}
		return tx.SkipService(ctx, in.Service, in.ID)
	}); err != nil {
		return Run{}, err
	}
	return s.get(ctx, r, RunWait{ID: in.ID})
}
