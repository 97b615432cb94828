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

var whyExpired = fault.Field{Message: i18n.New("signin.expired")}

// Advance takes a sign-in one step. Any number of attempts may run at once, and any may die.
func (s *Service) Advance(ctx context.Context, id uuid.UUID) (step flow.Step, err error) {
	c, err := s.read(ctx, id)
	switch {
	case fault.Is(err, fault.NotFound), err == nil && c.status().Ended():
		return flow.Step{Done: true}, nil
	case err != nil:
		return step, err
	case c.status() == Exchanging:
		step, err = s.exchange(ctx, c)
	case c.status() == Checking:
		err = s.check(ctx, c)
	case c.left <= 0:
		err = s.step(ctx, c, Expired, whyExpired)
	case c.status() == Preparing:
		err = s.prepare(ctx, c)
	default:
		step.Wait = c.left
	}
	// A worker that is stopping has learnt nothing about the provider.
	if why, ends := reasonIn(err); ends && ctx.Err() == nil {
		err = s.step(ctx, c, Failed, why)
	}
	return step, err
}

// reasonIn words an error that ends a sign-in, on the field that can mend it. Any other error is Postgres's.
func reasonIn(err error) (why fault.Field, ends bool) {
	if refusal, ok := errors.AsType[*fault.Error](err); ok {
		if len(refusal.Fields) > 0 {
			return refusal.Fields[0], true
		}
		return fault.Field{Message: refusal.Message}, true
	}
	failure, ok := errors.AsType[*oauth.Error](err)
	switch {
	case !ok:
		return why, false
	case failure.Kind == oauth.NeedsClient, failure.Step == oauth.StepClientCredentials && failure.Definite():
		return fault.Field{Field: "client_id", Message: i18n.FromError(failure)}, true
	}
	return fault.Field{Field: "url", Message: i18n.FromError(failure)}, true
}

// check ends a sign-in that has landed. A server that then fails its check costs the connection nothing.
func (s *Service) check(ctx context.Context, c *consent) error {
	failure, err := s.connections.Check(ctx, c.ConnectionID)
	if err != nil {
		return err
	}
	var why fault.Field
	if failure != nil {
		why.Message = i18n.FromError(failure)
	}
	return s.step(ctx, c, Succeeded, why)
}
