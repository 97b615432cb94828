package signin

import (
	"context"

	"github.com/google/uuid"

	"sluice/internal/client/oauth"
	"sluice/internal/core/fault"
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
type SignInOutcome struct {
	ID           uuid.UUID       `json:"id"`
	Status       Status          `json:"status" enum:"preparing,waiting,exchanging,checking,succeeded,failed,expired"`
	Error        i18n.Message    `json:"error,omitzero" doc:"Why it failed, or if it succeeded, why the server's first check did not."`
	Account      connection.Side `json:"account" enum:"organization,personal"`
	ConnectionID uuid.UUID       `json:"connection_id"`
}

// The operations on a sign-in that has begun. Both are its starter's alone.
var (
	Finish = op.Operation[Callback, SignInOutcome]{
		Name: "finish_sign_in", Route: "POST /sign-ins/finish", Access: op.InPerson, OwnLog: true,
		Summary: "Finish a sign-in that you started, as /oauth/callback does. Repeating this changes nothing.",
	}
	Get = op.Operation[op.ByID, SignInOutcome]{
		Name: "get_sign_in", Route: "GET /sign-ins/{id}", ReadOnly: true,
		Summary: "Read what became of a sign-in that you started in the past day.",
	}
)

func (c *consent) outcome() SignInOutcome {
	return SignInOutcome{ID: c.ID, Status: c.status(), Error: c.Error, Account: c.side(), ConnectionID: c.ConnectionID}
}

func (s *Service) get(ctx context.Context, r *op.Request, in op.ByID) (SignInOutcome, error) {
	c, err := s.read(ctx, in.ID)
	if err != nil {
		return SignInOutcome{}, err
	}
	if c.UserID != r.Actor.UserID || (r.Actor.Kind != op.Person && (c.Personal || c.OrganizationID != r.Actor.OrganizationID)) {
		return SignInOutcome{}, fault.Missing("sign-in")
	}
	return c.outcome(), nil
}

func (s *Service) finish(ctx context.Context, r *op.Request, in Callback) (SignInOutcome, error) {
	id, err := s.db.ConsentByState(ctx, hashState(in.State))
	if store.NoRows(err) {
		return SignInOutcome{}, fault.New(fault.NotFound, "signin.unknown")
	} else if err != nil {
		return SignInOutcome{}, err
	}
	c, err := s.read(ctx, id)
	if err != nil {
		return SignInOutcome{}, err
	}
	// Otherwise whoever is sent the link would put their own account at the starter's disposal.
	if c.UserID != r.Actor.UserID {
		return SignInOutcome{}, fault.New(fault.Forbidden, "signin.not_yours")
	}
	if c.status() == Waiting && !c.Unattended {
		if err := s.accept(ctx, c, in); err != nil {
			return SignInOutcome{}, err
		}
	}
	if c, err = s.await(ctx, id, Status.Ended); err != nil {
		return SignInOutcome{}, err
	}
	return c.outcome(), nil
}

// accept takes the provider's answer. Of two that race, the first stands.
func (s *Service) accept(ctx context.Context, c *consent, in Callback) error {
	next, why := Exchanging, fault.Field{}
	if c.left <= 0 {
		next, why = Expired, whyExpired
	} else if err := oauth.CheckCallback(c.Provider, in.Issuer, in.Error, in.Code); err != nil {
		next, why.Message = Failed, i18n.FromError(err)
	}
	c.Code = in.Code
	return s.db.Transact(ctx, func(tx *store.Tx) error { return s.resume(ctx, tx, c, next, why) })
}
