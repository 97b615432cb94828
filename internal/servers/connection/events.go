package connection

import (
	"context"
	"errors"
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

// publishProbe publishes the result of a check, in the transaction that stores it.
func (s *Service) publishProbe(
	ctx context.Context, tx *store.Tx, account *Account, took time.Duration, failure error,
) error {
	finding := FindingOf(failure)
	if account.Side == Personal && finding == Working {
		return event.Publish(ctx, s.events, tx, AccountReady{Account: account})
	}
	if account.Side == Personal || finding == Inconclusive {
		return nil
	}
	probed := Probed{Account: account, CreatedBy: account.createdBy, Took: took, Finding: finding, Failure: failure}
	return event.Publish(ctx, s.events, tx, probed)
}

// handleCallFailure forgets an account's last check if a call's failure puts that check in doubt. If the failure looks
// like an outage, it also announces OutageSuspected, so that the connection is checked at once.
func (s *Service) handleCallFailure(account *Account, failure error) {
	finding := FindingOf(failure)
	fromServer, ok := errors.AsType[*mcp.Error](failure)
	serverInDoubt := ok && fromServer.CastsDoubt()
	// If the account was unusable before the call, nothing has changed, and a check for each call would be wasted.
	becameUnusable := finding == CredentialUnusable && account.unusable == nil
	lostToken := finding == ProviderFailing || becameUnusable
	if !serverInDoubt && !lostToken {
		return
	}
	s.probes.forget(account.ID)
	if account.Side == Shared && (lostToken || finding == ServerFailing) {
		event.Announce(s.events, OutageSuspected{ID: account.ID})
	}
}
