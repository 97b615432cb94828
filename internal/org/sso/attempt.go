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

// AttemptLifetime is how long a person has, from leaving for the provider until they are signed in.
const AttemptLifetime = 15 * time.Minute

// The steps of a sign-in.
var (
	Start = op.Operation[StartInput, Started]{
		Name: "start_single_sign_on", Route: "POST /auth/sso/start", Access: op.Anyone, OwnLog: true,
		Summary: "Begin to sign in through the single sign-on provider.",
	}
	Finish = op.Operation[Callback, Outcome]{
		Name: "single_sign_on", Route: "POST /auth/sso/finish", Access: op.Anyone,
		Summary: "Sign in with what the provider sent back.",
	}
	Link = op.Operation[LinkInput, Outcome]{
		Name: "single_sign_on_with_password", Route: "POST /auth/sso/link", Access: op.Anyone,
		Summary: "Finish a first single sign-on with the password of the account that has your address. That password then ends.",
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

// Attempt names a sign-in.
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

// LinkInput proves that the account is the person's too.
type LinkInput struct {
	Attempt
	Password string `json:"password" maxLength:"1024"`
}

// Outcome is a session, or the need for a password first.
type Outcome struct {
	Session       identity.SignedIn `json:"profile,omitzero"`
	NeedsPassword bool              `json:"needs_password" doc:"Whether it takes POST /auth/sso/link."`
	Next          string            `json:"next"`
}

var errExpired = fault.New(fault.NotFound, "sso.lapsed")

// derive makes the state, the nonce and the PKCE verifier from the browser's secret, so that none of them is stored.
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
	secret, hash := identity.NewSecret("")
	a := Attempt{secret}
	address := s.oauthConfig(provider).AuthCodeURL(a.derive("state"), oidc.Nonce(a.derive("nonce")), oauth2.S256ChallengeOption(a.derive("verifier")))
	return Started{AuthorizationURL: address, Secret: secret}, s.DB.CreateSSOAttempt(ctx, db.CreateSSOAttemptParams{
		SecretHash: hash, Next: in.Next, InvitationID: invitation, Lifetime: AttemptLifetime,
	})
}

func (s *Service) finish(ctx context.Context, r *op.Request, in Callback) (out Outcome, err error) {
	// Whoever the request's cookie belongs to is not who is signing in.
	r.Actor = op.Actor{Address: r.Actor.Address}
	if err := s.checkEnabled(); err != nil {
		return out, err
	}
	if !hmac.Equal([]byte(in.State), []byte(in.derive("state"))) {
		return out, errExpired
	}
	attempt, err := s.DB.ReturnToSSOAttempt(ctx, identity.Digest(in.Secret))
	if err != nil {
		return out, orExpired(err)
	}
	if in.Error != "" || in.Code == "" {
		return out, fault.New(fault.Forbidden, "sso.provider_refused", "Cause", fmt.Sprintf("%+.60q", in.Error))
	}
	person, err := s.exchangeCode(ctx, in.Attempt, in.Code)
	if err != nil {
		return out, err
	}
	person.Invitation, out.Next = attempt.InvitationID, attempt.Next
	out.Session, err = s.People.SignInWithSSO(ctx, r, s.Admission, person)
	if out.NeedsPassword = errors.Is(err, identity.ErrUnlinked); !out.NeedsPassword {
		return out, err
	}
	claims, err := rawjson.Marshal(person)
	if err != nil {
		return out, err
	}
	return out, s.DB.SetSSOClaims(ctx, claims, attempt.SecretHash)
}

func (s *Service) link(ctx context.Context, r *op.Request, in LinkInput) (out Outcome, err error) {
	r.Actor = op.Actor{Address: r.Actor.Address}
	if err := s.checkEnabled(); err != nil {
		return out, err
	}
	attempt, err := s.DB.SSOAttemptToLink(ctx, identity.Digest(in.Secret))
	if err != nil {
		return out, orExpired(err)
	}
	var person identity.VerifiedPerson
	if err := rawjson.Unmarshal(attempt.Claims, &person); err != nil {
		return out, err
	}
	// Linking ends the password, so the attempt cannot be used a second time.
	out.Session, err = s.People.LinkAndSignIn(ctx, r, s.Admission, person, in.Password)
	out.Next = attempt.Next
	return out, err
}

func orExpired(err error) error {
	if store.NoRows(err) {
		return errExpired
	}
	return err
}
