package token

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/event"
	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// schedule says when a new token should be renewed, and until when it is worth sending. Nil means never.
func schedule(secret *Secret, now time.Time) (renewAt, useUntil *time.Time) {
	if !secret.renewable() {
		return nil, nil
	}
	if expiry := secret.Token.ExpiresAt; !expiry.IsZero() {
		lifetime := expiry.Sub(now)
		margin := min(lifetime/10, 10*time.Second)
		renewAt = new(now.Add(lifetime - lifetime/5))
		useUntil = new(expiry.Add(-margin))
	}
	// A refresh token that expires first must be used in time, however long the access token lasts.
	if refreshExpiry := secret.Token.RefreshExpiresAt; !refreshExpiry.IsZero() {
		halfway := now.Add(max(refreshExpiry.Sub(now)/2, time.Minute))
		if renewAt == nil || halfway.Before(*renewAt) {
			renewAt = &halfway
		}
	}
	return renewAt, useUntil
}

// State says whether a connection's token is to be renewed, and when.
func (s *Service) State(ctx context.Context, connection uuid.UUID) (flow.GrantState, error) {
	_, state, err := s.readState(ctx, connection)
	return state, err
}

func (s *Service) readState(ctx context.Context, connection uuid.UUID) (db.GrantRow, flow.GrantState, error) {
	row, err := s.db.Grant(ctx, connection)
	if store.NoRows(err) {
		return row, flow.GrantState{Status: flow.GrantNotRenewed}, nil
	}
	if err != nil {
		return row, flow.GrantState{}, fmt.Errorf("read the grant: %w", err)
	}
	return row, stateOf(&row), nil
}

func stateOf(row *db.GrantRow) flow.GrantState {
	grant := &row.Grant
	if grant.Refused {
		return flow.GrantState{Status: flow.GrantRefused}
	}
	if !row.IsEnabled || grant.RenewAt == nil {
		return flow.GrantState{Status: flow.GrantNotRenewed}
	}
	state := flow.GrantState{Status: flow.GrantActive, DueIn: time.Until(*grant.RenewAt)}
	if grant.Failures > 0 {
		state.Status = flow.GrantFailing
	}
	if grant.RetryAt != nil {
		state.DueIn = max(state.DueIn, time.Until(*grant.RetryAt))
	}
	return state
}

// RotateIfDue renews a connection's token if that is due. A failure at the provider is not an error: it is stored with
// the grant, and shows in the state.
func (s *Service) RotateIfDue(ctx context.Context, connection uuid.UUID) (flow.GrantState, error) {
	row, state, err := s.readState(ctx, connection)
	if err != nil || !state.IsDue() {
		return state, err
	}
	release, ok := s.slots.TryTake(row.OrganizationID)
	if !ok {
		state.Busy = true
		return state, nil
	}
	defer release()

	_, err = s.sharedRefresh(ctx, grantVersion{connection: connection, grant: row.Grant.ID, version: row.Grant.Version})
	if failure, ok := errors.AsType[*Error](err); ok && failure.internal != nil {
		return flow.GrantState{}, failure.internal
	}
	return s.State(ctx, connection)
}

// RenewalGivenUp is published in the transaction that stops renewing a token ahead of its expiry, because of trouble in
// Sluice itself.
type RenewalGivenUp struct {
	Connection *db.Connection
	Reason     i18n.Message
}

// GiveUpRenewal stops renewing a connection's token ahead of its expiry. The grant stays, since its provider has
// refused nothing. The request that finds the token expired refreshes it, which starts the Refresh workflow again.
func (s *Service) GiveUpRenewal(ctx context.Context, connection uuid.UUID) error {
	reason := i18n.New("token.renewal_given_up")
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		locked, err := tx.LockConnection(ctx, connection)
		if store.NoRows(err) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("lock the connection: %w", err)
		}
		updated, err := tx.StopRenewingGrant(ctx, reason, connection)
		if err != nil {
			return fmt.Errorf("stop renewing the grant: %w", err)
		}
		if updated == 0 {
			return nil
		}
		return event.Publish(ctx, s.events, tx, RenewalGivenUp{Connection: &locked, Reason: reason})
	})
}
