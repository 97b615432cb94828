package sso

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/google/uuid"
	"golang.org/x/oauth2"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/identity"
)

// AttemptLifetime is how long a person has to complete a sign-in, counted from when they leave for the provider.
const AttemptLifetime = 15 * time.Minute

// The steps of a sign-in. Start sends the browser to the provider, and Finish takes the provider's answer. Link follows
// only if the person's address belongs to an account with a password.
var (
	Start = op.Operation[StartInput, Started]{
		Name:    "start_single_sign_on",
		Route:   "POST /auth/sso/start",
		Access:  op.Anyone,
		OwnLog:  true,
		Summary: "Begin to sign in through the single sign-on provider.",
	}
	Finish = op.Operation[Callback, Outcome]{
		Name:    "single_sign_on",
		Route:   "POST /auth/sso/finish",
		Access:  op.Anyone,
		Summary: "Sign in with what the provider sent back.",
	}
	Link = op.Operation[LinkInput, Outcome]{
		Name:   "single_sign_on_with_password",
		Route:  "POST /auth/sso/link",
		Access: op.Anyone,
		Summary: "Finish a first single sign-on with the password of the account that has your address. " +
			"That password then ends.",
	}
)

// StartInput says what a sign-in is for.
type StartInput struct {
	Next       string `json:"next,omitzero" maxLength:"2000" doc:"Handed back at the end."`
	Invitation string `json:"invitation,omitzero" maxLength:"200" doc:"The token of an invitation to accept."`
}

// Started is a sign-in that waits for the provider.
type Started struct {
	AuthorizationURL string `json:"authorization_url"`
	Secret           string `json:"secret" doc:"Kept by the browser that begins, so that no other can finish."`
}

// Attempt identifies a sign-in by the secret that its browser keeps.
type Attempt struct {
	Secret string `json:"secret" maxLength:"200"`
}

// Callback is what the provider sent back.
type Callback struct {
	Attempt
	State string `json:"state" maxLength:"200"`
	Code  string `json:"code,omitzero" maxLength:"8000"`
	Error string `json:"error,omitzero" maxLength:"200"`
}

// LinkInput holds the password that proves that the existing account belongs to the person who is signing in.
type LinkInput struct {
	Attempt
	Password string `json:"password" maxLength:"1024"`
}

// Outcome holds the new session, or says that the person must first give their account's password.
type Outcome struct {
	Session       identity.SignedIn `json:"profile,omitzero"`
	NeedsPassword bool              `json:"needs_password" doc:"Whether it takes POST /auth/sso/link."`
	Next          string            `json:"next"`
}

var errExpired = fault.New(fault.NotFound, "sso.lapsed")

// derive computes the state, the nonce or the PKCE verifier from the browser's secret, so that none of them is stored.
func (a Attempt) derive(purpose string) string {
	mac := hmac.New(sha256.New, []byte(a.Secret))
	mac.Write([]byte(purpose))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}

func (s *Service) start(ctx context.Context, _ *op.Request, in StartInput) (Started, error) {
	if err := s.checkEnabled(); err != nil {
		return Started{}, err
	}
	var invitation *uuid.UUID
	if in.Invitation != "" {
		id, err := s.People.InvitationID(ctx, in.Invitation)
		if err != nil {
			return Started{}, err
		}
		invitation = &id
	}
	provider, err := s.provider(ctx)
	if err != nil {
		return Started{}, err
	}

	secret, secretHash := identity.NewSecret("")
	attempt := Attempt{Secret: secret}
	authorizationURL := s.oauthConfig(provider).AuthCodeURL(
		attempt.derive("state"),
		oidc.Nonce(attempt.derive("nonce")),
		oauth2.S256ChallengeOption(attempt.derive("verifier")),
	)
	err = s.DB.CreateSSOAttempt(ctx, db.CreateSSOAttemptParams{
		SecretHash:   secretHash,
		Next:         in.Next,
		InvitationID: invitation,
		Lifetime:     AttemptLifetime,
	})
	if err != nil {
		return Started{}, fmt.Errorf("store the sign-in attempt: %w", err)
	}
	return Started{AuthorizationURL: authorizationURL, Secret: secret}, nil
}

func (s *Service) finish(ctx context.Context, r *op.Request, in Callback) (Outcome, error) {
	forgetCookieActor(r)
	if err := s.checkEnabled(); err != nil {
		return Outcome{}, err
	}
	if !hmac.Equal([]byte(in.State), []byte(in.derive("state"))) {
		return Outcome{}, errExpired
	}
	// This query succeeds only once for each attempt, so a callback cannot be replayed.
	attempt, err := s.DB.ReturnToSSOAttempt(ctx, identity.Digest(in.Secret))
	if err != nil {
		return Outcome{}, orExpired(err)
	}
	if in.Error != "" || in.Code == "" {
		return Outcome{}, fault.New(fault.Forbidden, "sso.provider_refused", "Cause", fmt.Sprintf("%+.60q", in.Error))
	}
	person, err := s.exchangeCode(ctx, in.Attempt, in.Code)
	if err != nil {
		return Outcome{}, err
	}
	person.Invitation = attempt.InvitationID

	session, err := s.People.SignInWithSSO(ctx, r, s.Admission, person)
	if errors.Is(err, identity.ErrUnlinked) {
		return s.askForPassword(ctx, attempt, person)
	}
	if err != nil {
		return Outcome{}, err
	}
	return Outcome{Session: session, Next: attempt.Next}, nil
}

// askForPassword stores what the provider said about the person, so that Link can finish the sign-in.
func (s *Service) askForPassword(
	ctx context.Context, attempt db.SSOAttempt, person identity.VerifiedPerson,
) (Outcome, error) {
	encoded, err := rawjson.Marshal(person)
	if err != nil {
		return Outcome{}, fmt.Errorf("encode the provider's claims: %w", err)
	}
	if err := s.DB.SetSSOClaims(ctx, encoded, attempt.SecretHash); err != nil {
		return Outcome{}, fmt.Errorf("store the provider's claims: %w", err)
	}
	return Outcome{NeedsPassword: true, Next: attempt.Next}, nil
}

func (s *Service) link(ctx context.Context, r *op.Request, in LinkInput) (Outcome, error) {
	forgetCookieActor(r)
	if err := s.checkEnabled(); err != nil {
		return Outcome{}, err
	}
	attempt, err := s.DB.SSOAttemptToLink(ctx, identity.Digest(in.Secret))
	if err != nil {
		return Outcome{}, orExpired(err)
	}
	var person identity.VerifiedPerson
	if err := rawjson.Unmarshal(attempt.Claims, &person); err != nil {
		return Outcome{}, fmt.Errorf("decode the provider's claims: %w", err)
	}
	// Linking removes the password, so the attempt cannot be used a second time.
	session, err := s.People.LinkAndSignIn(ctx, r, s.Admission, person, in.Password)
	if err != nil {
		return Outcome{}, err
	}
	return Outcome{Session: session, Next: attempt.Next}, nil
}

// forgetCookieActor makes a request anonymous. The person who is signing in need not be the person whose cookie the
// browser holds.
func forgetCookieActor(r *op.Request) {
	r.Actor = op.Actor{Address: r.Actor.Address}
}

// orExpired turns "no rows" into the refusal of an expired attempt, and passes any other error on.
func orExpired(err error) error {
	if store.NoRows(err) {
		return errExpired
	}
	return err
}
