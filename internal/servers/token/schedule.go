package token

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
	"sluice/internal/core/store"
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

// refreshWorkflow addresses the Refresh workflow of one version of a connection's grant.
func refreshWorkflow(connection uuid.UUID, version int32) flow.Message {
	return flow.Message{Workflow: flow.Refresh, Subject: fmt.Sprintf("%s/%d", connection, version)}
}

// RefreshAhead is one try of the Refresh workflow, which renews a token before it expires. subject is a connection and
// a version of its token. The workflow is done when that version is no longer the version that is due.
func (s *Service) RefreshAhead(ctx context.Context, subject string) (flow.Step, error) {
	done := flow.Step{Done: true}
	idText, versionText, _ := strings.Cut(subject, "/")
	connection, _ := uuid.Parse(idText) // A subject of another form names no grant.
	rows, err := s.db.GrantsOf(ctx, []uuid.UUID{connection})
	if err != nil {
		return done, fmt.Errorf("read the grant: %w", err)
	}
	if len(rows) == 0 {
		return done, nil
	}
	grant := rows[0].Grant
	isDue := strconv.Itoa(int(grant.Version)) == versionText && hasPassed(grant.RenewAt)
	if !isDue {
		return done, nil
	}

	_, err = s.sharedRefresh(ctx, grantVersion{connection: connection, grant: grant.ID, version: grant.Version})
	failure, failed := errors.AsType[*Error](err)
	shouldRetry := failed && !failure.Final && failure != errReplaced
	if shouldRetry {
		return flow.Step{Wait: max(failure.RetryAfter, time.Second)}, nil
	}
	return done, nil
}

// WakeDue wakes the Refresh workflow of every grant that is due, so that grants which no call uses are renewed too.
func (s *Service) WakeDue(ctx context.Context) error {
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		due, err := tx.DueGrants(ctx)
		if err != nil {
			return fmt.Errorf("list the grants that are due: %w", err)
		}
		for _, grant := range due {
			if err := tx.Wake(ctx, refreshWorkflow(grant.ConnectionID, grant.Version)); err != nil {
				return err
			}
		}
		return nil
	})
}
