package connection

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

	"sluice/internal/store"
	"sluice/internal/upstream"
)

// Watcher hears how the servers of organizations' connections behave. Personal ones are never reported.
type Watcher interface {
	// Probed is called in the transaction that stores a check.
	Probed(ctx context.Context, tx *store.Tx, p Probed) error
	// Doubted is called when a call fails as it would at a server that is down. It must not block.
	Doubted(id uuid.UUID)
}

// Probed is a probe that says whether a server is up.
type Probed struct {
	Account *Account
	Took    time.Duration
	// Failure is nil if the server answered, even with a demand for a credential.
	Failure error
}

// Report sets the watcher, before the service takes requests.
func (s *Service) Report(to Watcher) { s.watcher = to }

// OnAccountReady sets what is called in the transaction that stores a good check of a personal account.
func (s *Service) OnAccountReady(hook func(context.Context, *store.Tx, *Account) error) {
	s.accountReady = hook
}

// Silent reports whether a failure is that of a server that is down, or that speaks no MCP any more. One that refuses a
// credential or asks for patience is up, and a credential that could not be used says nothing.
func Silent(failure error) bool {
	cause, fromServer := errors.AsType[*upstream.Error](failure)
	if !fromServer {
		return false
	}
	switch cause.Kind {
	case upstream.Unauthorized, upstream.Forbidden, upstream.RateLimited, upstream.Cancelled, upstream.Invalid:
		return false
	}
	return true
}

func (s *Service) report(ctx context.Context, tx *store.Tx, a *Account, took time.Duration, failure error) error {
	_, fromServer := errors.AsType[*upstream.Error](failure)
	switch {
	case a.Side == Personal && failure == nil:
		return s.accountReady(ctx, tx, a)
	case a.Side == Personal:
	case Silent(failure):
		return s.watcher.Probed(ctx, tx, Probed{a, took, failure})
	case failure == nil, fromServer && StatusOf(failure) == StatusNeedsAuthorization:
		return s.watcher.Probed(ctx, tx, Probed{a, took, nil})
	}
	return nil
}
