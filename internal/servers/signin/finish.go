package signin

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"sluice/internal/client/oauth"
	"sluice/internal/core/fault"
	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/servers/connection"
)

// Callback is the input of Finish: the parameters with which the provider sent the browser back.
type Callback struct {
	State  string `json:"state" maxLength:"200" writeOnly:"true"`
	Code   string `json:"code,omitzero" maxLength:"16384" writeOnly:"true"`
	Issuer string `json:"iss,omitzero" maxLength:"2048"`
	Error  string `json:"error,omitzero" maxLength:"2048"`
}

// SignInOutcome is where a sign-in stands.
type SignInOutcome struct { //nolint:revive // The OpenAPI document names its schema after this type.
	ID           uuid.UUID       `json:"id"`
	Status       Status          `json:"status" enum:"preparing,waiting,exchanging,checking,succeeded,failed,expired"`
	Error        i18n.Message    `json:"error,omitzero" doc:"Why it failed, or if it succeeded, why the server's first check did not."`
	Account      connection.Side `json:"account" enum:"organization,personal"`
	ConnectionID uuid.UUID       `json:"connection_id"`
}

// The operations on a sign-in that has begun. Only the person who started the sign-in may use them.
var (
	Finish = op.Operation[Callback, SignInOutcome]{
		Name:    "finish_sign_in",
		Route:   "POST /sign-ins/finish",
		Access:  op.InPerson,
		OwnLog:  true,
		Summary: "Finish a sign-in that you started, as /oauth/callback does. Repeating this changes nothing.",
	}
	Get = op.Operation[op.ByID, SignInOutcome]{
		Name:     "get_sign_in",
		Route:    "GET /sign-ins/{id}",
		ReadOnly: true,
		Summary:  "Read what became of a sign-in that you started in the past day.",
	}
)

func (attempt *signIn) outcome() SignInOutcome {
	return SignInOutcome{
		ID:           attempt.ID,
		Status:       attempt.Status,
		Error:        attempt.Error,
		Account:      attempt.side(),
		ConnectionID: attempt.ConnectionID,
	}
}

// isVisibleTo reports whether the actor may read the sign-in. A person reads all of their own sign-ins. Their keys read
// only the sign-ins to shared connections of the key's organization.
func (attempt *signIn) isVisibleTo(actor op.Actor) bool {
	if attempt.UserID != actor.UserID {
		return false
	}
	if actor.Kind == op.Person {
		return true
	}
	return !attempt.Personal && attempt.OrganizationID == actor.OrganizationID
}

func (s *Service) get(ctx context.Context, r *op.Request, in op.ByID) (SignInOutcome, error) {
	attempt, err := s.read(ctx, in.ID)
	if err != nil {
		return SignInOutcome{}, err
	}
	if !attempt.isVisibleTo(r.Actor) {
		return SignInOutcome{}, fault.Missing("sign-in")
	}
	return attempt.outcome(), nil
}

func (s *Service) finish(ctx context.Context, r *op.Request, in Callback) (SignInOutcome, error) {
	id, err := s.db.ConsentByState(ctx, hashState(in.State))
	if store.NoRows(err) {
		return SignInOutcome{}, fault.New(fault.NotFound, "signin.unknown")
	}
	if err != nil {
		return SignInOutcome{}, fmt.Errorf("find the sign-in: %w", err)
	}
	attempt, err := s.read(ctx, id)
	if err != nil {
		return SignInOutcome{}, err
	}
	// Without this check, someone who was sent the link would hand their own account to the starter.
	if attempt.UserID != r.Actor.UserID {
		return SignInOutcome{}, fault.New(fault.Forbidden, "signin.not_yours")
	}
	if attempt.Status == Waiting && !attempt.Unattended {
		if err := s.recordCallback(ctx, attempt, in); err != nil {
			return SignInOutcome{}, err
		}
	}
	attempt, err = s.await(ctx, id, Status.Ended)
	if err != nil {
		return SignInOutcome{}, err
	}
	return attempt.outcome(), nil
}

// recordCallback stores the provider's answer, and signals the workflow. If two callbacks race, the first stands.
func (s *Service) recordCallback(ctx context.Context, attempt *signIn, in Callback) error {
	next, problem := statusAfterCallback(attempt, in)
	attempt.Code = in.Code
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		return s.moveAndSignal(ctx, tx, attempt, next, problem, flow.Callback)
	})
}

func statusAfterCallback(attempt *signIn, in Callback) (Status, fault.Field) {
	if attempt.timeLeft <= 0 {
		return Expired, expiredProblem
	}
	if err := oauth.CheckCallback(attempt.Provider, in.Issuer, in.Error, in.Code); err != nil {
		return Failed, fault.Field{Message: i18n.FromError(err)}
	}
	return Exchanging, noProblem
}
