package connection

import (
	"context"
	"errors"
	"time"

	"sluice/internal/client/mcp"
	"sluice/internal/client/oauth"
	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/servers/token"
)

// Unusable is why nothing could be sent through a connection, as a sentence that is safe to show.
type Unusable struct {
	Reason i18n.Message
	// Passing means that a try after RetryAfter may succeed, with nobody's help.
	Passing    bool
	RetryAfter time.Duration

	// atProvider means that the sign-in's provider gave no new token.
	atProvider bool
}

func (u *Unusable) Error() string { return u.Reason.String() }

// UserMessage is the error's text, for a reader of any language.
func (u *Unusable) UserMessage() i18n.Message { return u.Reason }

var (
	errDisabled             = &Unusable{Reason: i18n.New("connection.switched_off")}
	errUnreadableCredential = &Unusable{Reason: i18n.New("connection.credential_unreadable")}
	errUnreadableURL        = &Unusable{Reason: i18n.New("connection.url_unreadable")}
)

// Call runs a tool through an account, within the connection's time limit. Its error is an [*Unusable], or wraps an
// [*upstream.Error].
func (s *Service) Call(ctx context.Context, a *Account, r mcp.Request) (mcp.Result, error) {
	began := time.Now()
	ctx, cancel := mcp.WithTimeout(ctx, a.timeout)
	defer cancel()
	result, err := speak(ctx, s, a, func(ctx context.Context, t mcp.Target) (mcp.Result, error) {
		return s.servers.Call(ctx, t, r)
	})
	if err != nil {
		s.noteCallFailure(a, err)
	}
	if errors.Is(err, context.DeadlineExceeded) && time.Since(began) >= a.timeout {
		err = i18n.Wrap(err, i18n.New("connection.time_limit", "Seconds", int64(a.timeout/time.Second)))
	}
	return result, err
}

// queryTimeout bounds a request that runs no tool.
const queryTimeout = 30 * time.Second

// Query is Call for any other request.
func (s *Service) Query(ctx context.Context, a *Account, q mcp.Query) (mcp.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	return speak(ctx, s, a, func(ctx context.Context, t mcp.Target) (mcp.Result, error) {
		return s.servers.Query(ctx, t, q)
	})
}

// Task is Query for how one of the server's tasks stands.
func (s *Service) Task(ctx context.Context, a *Account, id string) (*mcp.Task, error) {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	return speak(ctx, s, a, func(ctx context.Context, t mcp.Target) (*mcp.Task, error) {
		result, err := s.servers.Query(ctx, t, mcp.TaskQuery("get", id, nil))
		if err != nil {
			return nil, err
		}
		return result.AsTask()
	})
}

// speak makes one request through an account. With a sign-in, a request that is refused for its token has provably not
// run, and is sent again with the next.
func speak[T any](ctx context.Context, s *Service, a *Account, send func(context.Context, mcp.Target) (T, error)) (answer T, err error) {
	if a.unusable != nil {
		return answer, a.unusable
	}
	try := func(secret credential, target mcp.Target) (refused bool) {
		answer, err = send(ctx, target)
		secrets := sentSecrets{url: target.URL, credential: secret}
		secrets.redactAnswer(&answer)
		failure, fromServer := errors.AsType[*mcp.Error](err)
		if fromServer && failure.RPC != nil {
			failure.RPC = secrets.redactError(failure.RPC)
		}
		return fromServer && failure.Kind == mcp.Unauthorized && failure.Delivery == mcp.NotRun
	}
	if a.grant == nil {
		try(a.credential, a.target)
		return answer, s.heed(ctx, a, err)
	}
	noToken := a.grant.Use(ctx, func(accessToken string) bool {
		secret, target := credential{Token: accessToken, Headers: a.credential.Headers}, a.target
		target.Header = secret.header()
		return try(secret, target)
	})
	switch failure, failed := errors.AsType[*token.Error](noToken); {
	case !failed:
		return answer, s.heed(ctx, a, err)
	case failure.Final:
		return answer, &Unusable{Reason: i18n.Join(failure.Reason, s.whereToSignIn(a))}
	default:
		return answer, &Unusable{Reason: failure.Reason, Passing: true, RetryAfter: failure.RetryAfter, atProvider: failure.AtProvider}
	}
}

// heed adds the link to a refusal that signing in may lift, and keeps what the server asked for until someone does.
func (s *Service) heed(ctx context.Context, a *Account, err error) error {
	failure, fromServer := errors.AsType[*mcp.Error](err)
	if !fromServer || (failure.Kind != mcp.Unauthorized && failure.Kind != mcp.Forbidden) {
		return err
	}
	challenge := oauth.ParseChallenge(failure.Challenge)
	switch {
	case a.authType == AuthOAuth && challenge.Error == "insufficient_scope":
		err = i18n.Wrap(err, i18n.Join(i18n.New("connection.wants_wider_access"), s.whereToSignIn(a)))
	case a.authType == AuthOAuth && failure.Kind == mcp.Unauthorized:
		return i18n.Wrap(err, s.whereToSignIn(a))
	case a.authType == AuthNone && failure.Kind == mcp.Unauthorized:
		err = i18n.Wrap(err, s.whereToSignIn(a))
	default:
		return err
	}
	if failed := s.db.Transact(ctx, func(tx *store.Tx) error {
		if news, err := tx.RecordChallenge(ctx, db.RecordChallengeParams{
			ID: a.ID, Generation: a.Generation, Scopes: append([]string{}, challenge.Scopes...),
			SealedResourceMetadata: s.vault.Seal(metadataPlace(a.owner, a.ID), []byte(challenge.ResourceMetadata)),
		}); news == 0 {
			return err
		}
		return s.AskForAuthorization(ctx, tx, a.ID, i18n.New("connection.request_refused"))
	}); failed != nil && ctx.Err() == nil {
		s.log.WarnContext(ctx, "a server's challenge could not be stored", "connection", a.ID, "error", failed)
	}
	return err
}
