package connection

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/google/uuid"

	"sluice/internal/client/mcp"
	"sluice/internal/core/store"
)

// Watcher hears how organizations' connections behave. Personal accounts are never reported.
type Watcher interface {
	// Probed is called in the transaction that stores a check.
	Probed(ctx context.Context, tx *store.Tx, p Probed) error
	// Doubted is called when a call fails as it would during an outage. It must not block.
	Doubted(id uuid.UUID)
}

// Probed is the result of a check that says something about a connection.
type Probed struct {
	Account   *Account
	CreatedBy uuid.UUID
	Took      time.Duration
	Finding   Finding
	// Failure is nil if the server listed its tools.
	Failure error
}

// Finding is what a check or a call has shown about a connection.
type Finding int

const (
	// Inconclusive means that the trouble was Sluice's own, or that the connection was changed meanwhile.
	Inconclusive Finding = iota
	// Working means that the server answered.
	Working
	// AccessRefused means that the server is up, and answered 401 or 403.
	AccessRefused
	// RateLimited means that the server is up, and answered 429.
	RateLimited
	// ServerFailing means that the server could not be reached, or gave no usable answer.
	ServerFailing
	// ProviderFailing means that the token could not be renewed, though the provider has not refused it for good.
	ProviderFailing
	// CredentialUnusable means that nothing can be sent until a person signs in or enters the credential again.
	CredentialUnusable
)

// FindingOf classifies the failure of a check or a call, which is nil if there was none.
func FindingOf(failure error) Finding {
	if failure == nil {
		return Working
	}
	if unusable, ok := errors.AsType[*Unusable](failure); ok {
		return unusable.finding()
	}
	fromServer, ok := errors.AsType[*mcp.Error](failure)
	if !ok {
		return Inconclusive
	}
	switch fromServer.Kind {
	case mcp.Cancelled:
		return Inconclusive
	case mcp.Unauthorized, mcp.Forbidden:
		return AccessRefused
	case mcp.RateLimited:
		if fromServer.Status != http.StatusTooManyRequests {
			// It was Sluice that held the request back.
			return Inconclusive
		}
		return RateLimited
	}
	return ServerFailing
}

func (u *Unusable) finding() Finding {
	switch {
	case u == errDisabled:
		return Inconclusive
	case !u.Passing:
		return CredentialUnusable
	case u.atProvider:
		return ProviderFailing
	}
	return Inconclusive
}

// Report sets the watcher, before the service takes requests.
func (s *Service) Report(to Watcher) { s.watcher = to }

// OnAccountReady sets what is called in the transaction that stores a good check of a personal account.
func (s *Service) OnAccountReady(hook func(context.Context, *store.Tx, *Account) error) {
	s.accountReady = hook
}

// report passes the result of a check on, in the transaction that stores it.
func (s *Service) report(ctx context.Context, tx *store.Tx, a *Account, took time.Duration, failure error) error {
	finding := FindingOf(failure)
	if a.Side == Personal && finding == Working {
		return s.accountReady(ctx, tx, a)
	}
	if a.Side == Personal || finding == Inconclusive {
		return nil
	}
	return s.watcher.Probed(ctx, tx, Probed{Account: a, CreatedBy: a.createdBy, Took: took, Finding: finding, Failure: failure})
}

// noteCallFailure drops the remembered check of an account whose call failed in a way that puts that check in doubt.
// If the failure looks like an outage, the watcher checks the connection at once.
func (s *Service) noteCallFailure(a *Account, failure error) {
	finding := FindingOf(failure)
	fromServer, ok := errors.AsType[*mcp.Error](failure)
	serverInDoubt := ok && fromServer.CastsDoubt()
	// An account that was unusable before the call is no news, and checking it again for each call would be wasted.
	lostToken := finding == ProviderFailing || (finding == CredentialUnusable && a.unusable == nil)
	if !serverInDoubt && !lostToken {
		return
	}
	s.probes.forget(a.ID)
	if a.Side == Shared && (lostToken || finding == ServerFailing) {
		s.watcher.Doubted(a.ID)
	}
}
