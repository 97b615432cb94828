package signin

import (
	"context"
	"errors"

	"github.com/google/uuid"

	"sluice/internal/client/oauth"
	"sluice/internal/core/fault"
	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
)

var expiredProblem = fault.Field{Message: i18n.New("signin.expired")}

// Advance takes a sign-in one step. Any number of calls may run at once, and any of them may die halfway.
func (s *Service) Advance(ctx context.Context, id uuid.UUID) (flow.Step, error) {
	attempt, err := s.read(ctx, id)
	if fault.Is(err, fault.NotFound) {
		return flow.Step{Done: true}, nil
	}
	if err != nil {
		return flow.Step{}, err
	}
	if attempt.Status.Ended() {
		return flow.Step{Done: true}, nil
	}

	step, err := s.takeStep(ctx, attempt)
	problem, endsSignIn := problemIn(err)
	// A worker that is stopping has learnt nothing about the provider, so its error ends no sign-in.
	if endsSignIn && ctx.Err() == nil {
		return step, s.commitMove(ctx, attempt, Failed, problem)
	}
	return step, err
}

// takeStep does what the sign-in's status calls for. Once the exchange is due, the sign-in no longer expires.
func (s *Service) takeStep(ctx context.Context, attempt *signIn) (flow.Step, error) {
	switch {
	case attempt.Status == Exchanging:
		return s.exchange(ctx, attempt)
	case attempt.Status == Checking:
		return flow.Step{}, s.checkServer(ctx, attempt)
	case attempt.timeLeft <= 0:
		return flow.Step{}, s.commitMove(ctx, attempt, Expired, expiredProblem)
	case attempt.Status == Preparing:
		return flow.Step{}, s.prepare(ctx, attempt)
	}
	// The sign-in is waiting for the browser.
	return flow.Step{Wait: attempt.timeLeft}, nil
}

// problemIn turns an error that ends a sign-in into a message, on the field in which the person can correct it. A
// refusal by Sluice or a failure at the provider ends a sign-in. Any other error is Postgres's, and the step is retried.
func problemIn(err error) (problem fault.Field, endsSignIn bool) {
	if refusal, ok := errors.AsType[*fault.Error](err); ok {
		if len(refusal.Fields) > 0 {
			return refusal.Fields[0], true
		}
		return fault.Field{Message: refusal.Message}, true
	}
	failure, ok := errors.AsType[*oauth.Error](err)
	if !ok {
		return noProblem, false
	}
	clientRefused := failure.Step == oauth.StepClientCredentials && failure.Definite()
	if failure.Kind == oauth.NeedsClient || clientRefused {
		return fault.Field{Field: "client_id", Message: i18n.FromError(failure)}, true
	}
	return fault.Field{Field: "url", Message: i18n.FromError(failure)}, true
}

// checkServer ends a sign-in whose grant has been stored. The sign-in succeeds even if the server fails its check.
func (s *Service) checkServer(ctx context.Context, attempt *signIn) error {
	failure, err := s.connections.Check(ctx, attempt.ConnectionID)
	if err != nil {
		return err
	}
	if failure != nil {
		return s.commitMove(ctx, attempt, Succeeded, fault.Field{Message: i18n.FromError(failure)})
	}
	return s.commitMove(ctx, attempt, Succeeded, noProblem)
}
