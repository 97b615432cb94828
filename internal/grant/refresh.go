package grant

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"

	"sluice/internal/oauthclient"
	"sluice/internal/rawjson"
	"sluice/internal/store"
)

const (
	// refreshTimeout covers the wait for the row's lock, whose holder may be waiting for the provider too.
	refreshTimeout = time.Minute
	maxBackoff     = 5 * time.Minute
	maxRetryAfter  = time.Hour
	// storePatience is how long a token that exists nowhere else is offered to a Postgres that is away.
	storePatience = 10 * time.Minute
)

var (
	// errReplaced is passing, since the caller will find the connection's new credential when it reads that again.
	errReplaced   = &Error{Reason: "The connection's sign-in has just been replaced or switched off."}
	errDistrusted = &Error{Reason: "The server refused a token that was fresh from its provider.", RetryAfter: distrustFor}
)

// renewal is a token as a refresh found it.
type renewal struct {
	*access
	// minted says that the provider issued it just now.
	minted bool
}

// target is one version of a connection's grant.
type target struct {
	connection, grant uuid.UUID
	version           int32
}

// refreshOnce has all in this process who hold the same version share one refresh, which goes on if they leave.
func (s *Service) refreshOnce(ctx context.Context, t target) (renewal, error) {
	flight := s.flights.DoChan(fmt.Sprint(t), func() (any, error) {
		fresh, err := s.refresh(context.WithoutCancel(ctx), t)
		if _, expected := errors.AsType[*Error](err); err != nil && !expected {
			s.log.Error("a grant could not be refreshed", "connection", t.connection, "error", err)
			return nil, &Error{Reason: "The sign-in could not be renewed, because Sluice could not use its database."}
		}
		return fresh, err
	})
	select {
	case landed := <-flight:
		fresh, _ := landed.Val.(renewal)
		return fresh, landed.Err
	case <-ctx.Done():
		return renewal{}, &Error{Reason: "The sign-in was still being renewed when the time was up."}
	}
}

// refresh is the one place where a refresh token is spent. The row's lock makes processes take turns, and whoever
// comes second finds the version changed and takes the winner's token.
func (s *Service) refresh(ctx context.Context, t target) (fresh renewal, err error) {
	s.slots <- struct{}{}
	defer func() { <-s.slots }()
	s.refreshing.RLock()
	defer s.refreshing.RUnlock()

	var rotation *store.RotateGrantParams
	var failure *Error
	bounded, cancel := context.WithTimeout(ctx, refreshTimeout)
	defer cancel()
	err = s.db.Transact(bounded, func(tx *store.Tx) error {
		row, err := tx.LockGrant(bounded, t.connection)
		if store.NoRows(err) || (err == nil && (!row.IsEnabled || t.grant != row.Grant.ID)) {
			return errReplaced
		} else if err != nil {
			return err
		}
		g, at := &row.Grant, place(Owner(row.OrganizationID, row.OwnerID), t.connection)
		secret, err := s.open(at, g.Secret)
		switch {
		case err != nil:
			return err
		case g.Refused:
			return &Error{Reason: g.Error, Final: true}
		case g.Version != t.version && !past(g.UseUntil):
			fresh.access = accessOf(g, secret)
			return nil
		case g.RetryAt == nil || past(g.RetryAt):
		case g.Failures == 0:
			return errDistrusted
		default:
			return &Error{Reason: g.Error, RetryAfter: time.Until(*g.RetryAt)}
		}

		var settings OAuthSettings
		if err := rawjson.Unmarshal(row.OauthSettings, &settings); err != nil {
			return err
		}
		// Not bounded by the transaction: a reply that is cut short may hold the only copy of the next token.
		if err := s.ask(ctx, secret, settings); err != nil {
			failure = judge(err, g.Failures)
			return recordFailure(bounded, tx, t.connection, failure)
		}
		rotation = &store.RotateGrantParams{ConnectionID: t.connection, ID: g.ID, Version: g.Version, Scopes: append([]string{}, secret.Token.Scopes...)}
		rotation.RenewAt, rotation.UseUntil = schedule(secret, time.Now())
		fresh = renewal{&access{secret.Token.Access, g.Version + 1, rotation.RenewAt, rotation.UseUntil}, true}
		if rotation.Secret, err = s.seal(at, secret); err != nil {
			return err
		}
		_, err = tx.RotateGrant(bounded, *rotation)
		return err
	})
	switch {
	case err != nil && rotation != nil:
		return fresh, s.storeAgain(ctx, rotation)
	case err == nil && failure != nil:
		return fresh, failure
	}
	return fresh, err
}

// ask replaces the secret's token with a new one from the provider.
func (s *Service) ask(ctx context.Context, secret *Secret, settings OAuthSettings) (err error) {
	if secret.Unattended {
		secret.Token, err = s.protocol.ClientCredentials(ctx, secret.Provider, secret.Client, settings.Protocol(), secret.Token.Scopes)
	} else {
		secret.Token, err = s.protocol.Refresh(ctx, secret.Provider, secret.Client, settings.Protocol(), secret.Token)
	}
	return err
}

// judge ends a grant only on a definite refusal. Anything else is tried again, ever less often.
func judge(err error, earlierFailures int32) *Error {
	failure := &Error{Reason: err.Error(), RetryAfter: min(time.Second<<min(earlierFailures, 10), maxBackoff)}
	if cause, ok := errors.AsType[*oauthclient.Error](err); ok {
		failure.Final = cause.Definite()
		failure.RetryAfter = max(failure.RetryAfter, min(cause.RetryAfter, maxRetryAfter))
	}
	return failure
}

func recordFailure(ctx context.Context, tx *store.Tx, connection uuid.UUID, failure *Error) error {
	if failure.Final {
		tx.ChangesAuthority()
	}
	return tx.FailGrant(ctx, store.FailGrantParams{
		ConnectionID: connection, Error: failure.Reason, Refused: failure.Final, RetryAt: new(time.Now().Add(failure.RetryAfter)),
	})
}

// storeAgain repeats a commit that failed, never the grant: the provider has rotated, and the old token is spent. The
// lock was lost with the transaction, so this also undoes a refusal that the old token met in the meantime.
func (s *Service) storeAgain(ctx context.Context, rotation *store.RotateGrantParams) error {
	ctx, cancel := context.WithTimeout(ctx, storePatience)
	defer cancel()
	for {
		err := s.db.Transact(ctx, func(tx *store.Tx) error {
			tx.ChangesAuthority()
			_, err := tx.RotateGrant(ctx, *rotation)
			return err
		})
		if err == nil || ctx.Err() != nil {
			return err
		}
		time.Sleep(200 * time.Millisecond)
	}
}
