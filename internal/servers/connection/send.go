package connection

import (
	"context"
	"errors"
	"time"

	"sluice/internal/client/mcp"
	"sluice/internal/core/i18n"
	"sluice/internal/servers/token"
)

// Unusable is the error for a request that could not be sent through a connection. Its reason is safe to show.
type Unusable struct {
	Reason i18n.Message
	// Passing means that the trouble is temporary: a try after RetryAfter may succeed with nobody's help.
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

// queryTimeout bounds a request that runs no tool.
const queryTimeout = 30 * time.Second

// Call runs a tool through an account, within the connection's time limit. Its error is an [*Unusable], or wraps an
// [*mcp.Error].
func (s *Service) Call(ctx context.Context, account *Account, request mcp.Request) (mcp.Result, error) {
	began := time.Now()
	ctx, cancel := mcp.WithTimeout(ctx, account.timeout)
	defer cancel()
	result, err := sendThrough(ctx, s, account, func(ctx context.Context, target mcp.Target) (mcp.Result, error) {
		return s.servers.Call(ctx, target, request)
	})
	if err == nil {
		return result, nil
	}
	s.handleCallFailure(account, err)
	hitTimeLimit := errors.Is(err, context.DeadlineExceeded) && time.Since(began) >= account.timeout
	if hitTimeLimit {
		err = i18n.Wrap(err, i18n.New("connection.time_limit", "Seconds", int64(account.timeout/time.Second)))
	}
	return result, err
}

// Query sends a request that runs no tool. Its errors are like those of Call.
func (s *Service) Query(ctx context.Context, account *Account, query mcp.Query) (mcp.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	return sendThrough(ctx, s, account, func(ctx context.Context, target mcp.Target) (mcp.Result, error) {
		return s.servers.Query(ctx, target, query)
	})
}

// Task asks the server for the state of one of its tasks. Its errors are like those of Call.
func (s *Service) Task(ctx context.Context, account *Account, id string) (*mcp.Task, error) {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	return sendThrough(ctx, s, account, func(ctx context.Context, target mcp.Target) (*mcp.Task, error) {
		result, err := s.servers.Query(ctx, target, mcp.TaskQuery("get", id, nil))
		if err != nil {
			return nil, err
		}
		return result.AsTask()
	})
}

// sendFunc makes one request to a server.
type sendFunc[T any] func(context.Context, mcp.Target) (T, error)

// sendThrough makes a request with an account's credential. Every tool call passes through it, so it must stay cheap.
func sendThrough[T any](ctx context.Context, s *Service, account *Account, send sendFunc[T]) (T, error) {
	if account.unusable != nil {
		var none T
		return none, account.unusable
	}
	if account.grant != nil {
		return sendWithGrant(ctx, s, account, send)
	}
	answer, err := sendAndRedact(ctx, account.target, account.credential, send)
	return answer, s.handleRefusal(ctx, account, err)
}

// sendWithGrant makes a request with the access token of an account's sign-in. If the server refuses the token, the
// request has provably not run, so it is sent again with the next token.
func sendWithGrant[T any](ctx context.Context, s *Service, account *Account, send sendFunc[T]) (T, error) {
	var answer T
	var sendErr error
	tokenErr := account.grant.Use(ctx, func(accessToken string) (refused bool) {
		secret := credential{Token: accessToken, Headers: account.credential.Headers}
		target := account.target
		target.Header = secret.header()
		answer, sendErr = sendAndRedact(ctx, target, secret, send)
		return isTokenRefused(sendErr)
	})
	if failure, ok := errors.AsType[*token.Error](tokenErr); ok {
		return answer, s.unusableWithoutToken(account, failure)
	}
	return answer, s.handleRefusal(ctx, account, sendErr)
}

// sendAndRedact sends once, and removes the request's secrets from any error that the server answers with.
func sendAndRedact[T any](ctx context.Context, target mcp.Target, secret credential, send sendFunc[T]) (T, error) {
	answer, err := send(ctx, target)
	secrets := sentSecrets{url: target.URL, credential: secret}
	secrets.redactAnswer(&answer)
	if failure, ok := errors.AsType[*mcp.Error](err); ok && failure.RPC != nil {
		failure.RPC = secrets.redactError(failure.RPC)
	}
	return answer, err
}

// isTokenRefused reports whether the server answered 401 without running the request.
func isTokenRefused(err error) bool {
	failure, ok := errors.AsType[*mcp.Error](err)
	return ok && failure.Kind == mcp.Unauthorized && failure.Delivery == mcp.NotRun
}

// unusableWithoutToken is the error for an account whose grant gave no token to send.
func (s *Service) unusableWithoutToken(account *Account, failure *token.Error) *Unusable {
	if failure.Final {
		return &Unusable{Reason: i18n.Join(failure.Reason, s.signInAdvice(account))}
	}
	return &Unusable{
		Reason:     failure.Reason,
		Passing:    true,
		RetryAfter: failure.RetryAfter,
		atProvider: failure.AtProvider,
	}
}
