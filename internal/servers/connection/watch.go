package connection

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/google/uuid"

	"sluice/internal/client/mcp"
	"sluice/internal/core/event"
	"sluice/internal/core/store"
)

// AccountReady is published in the transaction that stores a good check of a personal account.
type AccountReady struct{ Account *Account }

// OutageSuspected is announced when a call to an organization's connection fails as it would during an outage.
type OutageSuspected struct{ ID uuid.UUID }

// Probed is published in the transaction that stores a conclusive check of an organization's connection.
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

// report passes the result of a check on, in the transaction that stores it.
func (s *Service) report(ctx context.Context, tx *store.Tx, a *Account, took time.Duration, failure error) error {
	finding := FindingOf(failure)
	if a.Side == Personal && finding == Working {
		return event.Publish(ctx, s.events, tx, AccountReady{Account: a})
	}
	if a.Side == Personal || finding == Inconclusive {
		return nil
	}
	probed := Probed{Account: a, CreatedBy: a.createdBy, Took: took, Finding: finding, Failure: failure}
	return event.Publish(ctx, s.events, tx, probed)
}

// noteCallFailure drops the remembered check of an account whose call failed in a way that puts that check in doubt.
// If the failure looks like an outage, it announces that, so that the connection is checked at once.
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
		event.Announce(s.events, OutageSuspected{ID: a.ID})
	}
}
