package token

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"

	"sluice/internal/client/oauth"
	"sluice/internal/core/event"
	"sluice/internal/core/i18n"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/core/vault"
)

const (
	pollEvery = 50 * time.Millisecond
	// turnTimeout bounds the wait for another process's refresh.
	turnTimeout   = time.Minute
	storeTimeout  = 10 * time.Second
	maxBackoff    = 5 * time.Minute
	maxRetryAfter = time.Hour
)

var (
	// errReplaced is passing, since the caller will find the connection's new credential when it reads that again.
	errReplaced   = &Error{Reason: i18n.New("token.replaced")}
	errUnreadable = &Error{Reason: i18n.New("token.unreadable"), Final: true}
	errDistrusted = &Error{Reason: i18n.New("token.fresh_token_refused"), RetryAfter: distrustFor}

	errStillRenewing = &Error{Reason: i18n.New("token.still_renewing")}
	errProviderSlow  = &Error{Reason: i18n.New("token.provider_slow", "Cause", errStillRenewing.Reason), AtProvider: true}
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
			return nil, &Error{Reason: i18n.New("token.database_failed"), RetryAfter: storeTimeout}
		}
		return fresh, err
	})
	select {
	case landed := <-flight:
		fresh, _ := landed.Val.(renewal)
		return fresh, landed.Err
	case <-ctx.Done():
		_, awaitingProvider := s.awaitingProvider.Load(t)
		if awaitingProvider && errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return renewal{}, errProviderSlow
		}
		return renewal{}, errStillRenewing
	}
}

// refresh takes the token that another process has got, or waits for one that is getting it, or else spends the refresh
// token itself. A lease decides whose turn it is. A row lock would be lost with its connection while the provider was
// still answering, and would tie Postgres up for as long as a provider hangs.
func (s *Service) refresh(ctx context.Context, t target) (renewal, error) {
	waiting, cancel := context.WithTimeout(ctx, turnTimeout)
	defer cancel()
	defer s.awaitingProvider.Delete(t)
	for {
		row, err := s.db.Grant(waiting, t.connection)
		if store.NoRows(err) || (err == nil && (!row.IsEnabled || t.grant != row.Grant.ID)) {
			return renewal{}, errReplaced
		} else if err != nil {
			return renewal{}, err
		}
		g := &row.Grant
		if g.Refused {
			return renewal{}, &Error{Reason: g.Error, Final: true}
		}
		var settings OAuthSettings
		secret, err := s.open(placeOf(&row), g.Secret)
		switch {
		case err != nil, rawjson.Unmarshal(row.OauthSettings, &settings) != nil:
			return renewal{}, s.fail(waiting, g, errUnreadable)
		case g.Version != t.version && !past(g.UseUntil):
			return renewal{access: accessOf(g, secret)}, nil
		case g.RetryAt == nil || past(g.RetryAt):
		case g.Failures == 0:
			return renewal{}, errDistrusted
		default:
			return renewal{}, &Error{Reason: g.Error, RetryAfter: time.Until(*g.RetryAt), AtProvider: true}
		}
		if fresh, err := s.spend(ctx, t, &row, secret, settings); err != nil || fresh != nil {
			return renewal{fresh, true}, err
		}
		// Another process has the lease, and is asking the provider.
		s.awaitingProvider.Store(t, true)
		time.Sleep(pollEvery)
	}
}

func placeOf(row *db.GrantRow) vault.Place {
	return place(Owner(row.OrganizationID, row.OwnerID), row.Grant.ConnectionID)
}

// spend is the one place where a refresh token is used. It returns nil if the turn is another process's.
func (s *Service) spend(ctx context.Context, t target, row *db.GrantRow, secret *Secret, settings OAuthSettings) (*access, error) {
	s.refreshing.RLock()
	defer s.refreshing.RUnlock()
	g := &row.Grant
	release, err := s.claim(ctx, g)
	if release == nil {
		return nil, err
	}
	defer release()
	s.awaitingProvider.Store(t, true)
	err = s.ask(ctx, secret, settings)
	s.awaitingProvider.Delete(t)
	if err != nil {
		return nil, s.fail(ctx, g, judge(err, g.Failures))
	}
	rotation := db.RotateGrantParams{ConnectionID: g.ConnectionID, ID: g.ID, Version: g.Version, Scopes: append([]string{}, secret.Token.Scopes...)}
	rotation.RenewAt, rotation.UseUntil = schedule(secret, time.Now())
	if rotation.Secret, err = s.seal(placeOf(row), secret); err != nil {
		return nil, err
	}
	// It is the write that is repeated, never the grant: the old token is spent, and the new one exists nowhere else.
	for again := false; ; again = true {
		switch err := s.rotate(ctx, row, secret, rotation, again); {
		case err == nil:
			return &access{secret.Token.Access, g.Version + 1, rotation.RenewAt, rotation.UseUntil}, nil
		case errors.Is(err, errReplaced), !store.Unreachable(err), s.life.Err() != nil:
			return nil, err
		}
		time.Sleep(4 * pollEvery)
	}
}

// claim takes the lease, and renews it until release is called. That is nil if it could not be had.
func (s *Service) claim(ctx context.Context, g *db.Grant) (release func(), err error) {
	claim := db.ClaimGrantParams{ConnectionID: g.ConnectionID, ID: g.ID, Version: g.Version, Failures: g.Failures, Lease: s.db.Lease}
	bounded, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	if claimed, err := s.db.ClaimGrant(bounded, claim); claimed == 0 {
		return nil, err
	}
	return store.KeepAlive(s.db.RenewInterval(), func(ctx context.Context) {
		// The next renewal, or the rotation, makes up for one that fails.
		_ = s.db.RenewGrantClaim(ctx, db.RenewGrantClaimParams(claim))
	}), nil
}

func (s *Service) rotate(ctx context.Context, row *db.GrantRow, secret *Secret, rotation db.RotateGrantParams, again bool) error {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	var rotated int64
	err := s.db.Transact(ctx, func(tx *store.Tx) (err error) {
		if again {
			// The lease may have run out meanwhile, and this undoes a refusal that the old token then met.
			tx.ChangesAuthority()
		}
		if rotated, err = tx.RotateGrant(ctx, rotation); err != nil || rotated > 0 {
			return err
		}
		return s.QueueRevocation(ctx, tx, row.OrganizationID, rotation.ConnectionID, secret)
	})
	if err == nil && rotated == 0 {
		return errReplaced
	}
	return err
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
	failure := &Error{Reason: i18n.FromError(err), RetryAfter: min(time.Second<<min(earlierFailures, 10), maxBackoff), AtProvider: true}
	if cause, ok := errors.AsType[*oauth.Error](err); ok {
		failure.Final = cause.Definite()
		failure.RetryAfter = max(failure.RetryAfter, min(cause.RetryAfter, maxRetryAfter))
	}
	return failure
}

// fail records a failure of one version of a grant, and returns it.
func (s *Service) fail(ctx context.Context, g *db.Grant, failure *Error) error {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	return cmp.Or[error](s.db.Transact(ctx, func(tx *store.Tx) error {
		// The connection comes before its grant, as it does for whoever deletes or replaces that.
		if _, err := tx.LockConnection(ctx, g.ConnectionID); err != nil && !store.NoRows(err) {
			return err
		}
		recorded, err := tx.FailGrant(ctx, db.FailGrantParams{
			ConnectionID: g.ConnectionID, ID: g.ID, Version: g.Version,
			Error: failure.Reason, Refused: failure.Final, RetryAt: new(time.Now().Add(failure.RetryAfter)),
		})
		if recorded == 0 || !failure.Final {
			return err
		}
		tx.ChangesAuthority()
		return event.Publish(ctx, s.events, tx, GrantRefused{ConnectionID: g.ConnectionID, Reason: failure.Reason})
	}), failure)
}
