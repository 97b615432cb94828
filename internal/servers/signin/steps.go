package signin

import (
	"context"
	"errors"
	"fmt"

	"github.com/google/uuid"

	"sluice/internal/client/oauth"
	"sluice/internal/core/fault"
	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/org/notify"
)

// slotsPerOrganization is how many steps of one organization's sign-ins a process takes at once.
const slotsPerOrganization = 16

var expiredProblem = fault.Field{Message: i18n.New("signin.expired")}

// Discover finds the provider that a sign-in's server names.
func (s *Service) Discover(ctx context.Context, id uuid.UUID) (flow.SignInState, error) {
	return s.takeStep(ctx, id, Preparing, s.discover)
}

// RegisterClient chooses a sign-in's scopes and client, and makes the link for the person.
func (s *Service) RegisterClient(ctx context.Context, id uuid.UUID) (flow.SignInState, error) {
	return s.takeStep(ctx, id, Preparing, s.registerClient)
}

// ExpireIfLate ends a sign-in whose browser has not come back in time.
func (s *Service) ExpireIfLate(ctx context.Context, id uuid.UUID) (flow.SignInState, error) {
	attempt, err := s.readOrExpire(ctx, id)
	return stateOf(attempt), err
}

// Exchange makes one try at trading a sign-in's code for a token. If the sign-in is still exchanging afterwards, it
// needs another try.
func (s *Service) Exchange(ctx context.Context, id uuid.UUID) (flow.SignInState, error) {
	return s.takeStep(ctx, id, Exchanging, s.exchange)
}

// CheckServer ends a sign-in whose grant has been stored. The sign-in succeeds even if the server fails its check.
func (s *Service) CheckServer(ctx context.Context, id uuid.UUID) (flow.SignInState, error) {
	return s.takeStep(ctx, id, Checking, s.checkServer)
}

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

// GiveUp ends a sign-in that Sluice cannot finish, and tells its starter. It does not open the sign-in's details, which
// may be what is broken.
func (s *Service) GiveUp(ctx context.Context, id uuid.UUID) error {
	reason := i18n.New("signin.given_up")
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		ended, err := tx.GiveUpConsent(ctx, reason, id)
		if store.NoRows(err) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("end the sign-in: %w", err)
		}
		if err := tx.Announce(ctx, id.String()); err != nil {
			return err
		}
		return s.notices.Send(ctx, tx, notify.Notice{
			Kind:         notify.WorkFailed,
			Organization: ended.OrganizationID,
			Members:      []uuid.UUID{ended.UserID},
			Private:      ended.Personal,
			Title:        i18n.New("signin.given_up_title"),
			Body:         reason,
			Path:         "/mcp-servers",
		})
	})
}

// takeStep runs a step if the sign-in has the status that the step is for, and returns where the sign-in then stands.
// A refusal by Sluice or a failure at the provider ends the sign-in, and is not an error.
func (s *Service) takeStep(
	ctx context.Context, id uuid.UUID, status Status, step func(context.Context, *signIn) error,
) (flow.SignInState, error) {
	attempt, err := s.readOrExpire(ctx, id)
	if err != nil || attempt == nil || attempt.Status != status {
		return stateOf(attempt), err
	}
	release, ok := s.slots.TryTake(attempt.OrganizationID)
	if !ok {
		state := stateOf(attempt)
		state.Busy = true
		return state, nil
	}
	defer release()

	err = step(ctx, attempt)
	problem, endsSignIn := problemIn(err)
	// A worker that is stopping has learnt nothing about the provider, so its error ends no sign-in.
	if endsSignIn && ctx.Err() == nil {
		err = s.commitMove(ctx, attempt, Failed, problem)
	}
	if err != nil {
		return flow.SignInState{}, err
	}
	attempt, err = s.readOrExpire(ctx, id)
	return stateOf(attempt), err
}

// readOrExpire reads a sign-in, after ending it if its time is up. Once the exchange is due, a sign-in no longer
// expires. It returns nil if the sign-in has been deleted.
func (s *Service) readOrExpire(ctx context.Context, id uuid.UUID) (*signIn, error) {
	attempt, err := s.read(ctx, id)
	if fault.Is(err, fault.NotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	canExpire := attempt.Status == Preparing || attempt.Status == Waiting
	if !canExpire || attempt.timeLeft > 0 {
		return attempt, nil
	}
	if err := s.commitMove(ctx, attempt, Expired, expiredProblem); err != nil {
		return nil, err
	}
	// A callback may have come first.
	return s.read(ctx, id)
}

// stateOf is what the workflow may know of a sign-in, which is nil if it has been deleted.
func stateOf(attempt *signIn) flow.SignInState {
	if attempt == nil || attempt.Status.Ended() {
		return flow.SignInState{Status: flow.SignInEnded}
	}
	return flow.SignInState{Status: flow.SignInStatus(attempt.Status), ExpiresIn: attempt.timeLeft}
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
