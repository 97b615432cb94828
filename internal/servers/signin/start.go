package signin

import (
	"context"
	"crypto/rand"
	"fmt"
	"reflect"
	"time"

	"github.com/google/uuid"

	"sluice/internal/client/oauth"
	"sluice/internal/core/fault"
	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/servers/connection"
)

// The grants that a sign-in can use.
const (
	AuthorizationCode = "authorization_code"
	ClientCredentials = "client_credentials"
)

// NewSignIn is the input of Start: the details of a new connection, or the id of one that exists.
type NewSignIn struct {
	connection.Details
	ConnectionID uuid.UUID `json:"connection_id,omitzero" doc:"Sign this connection in. Its credential works until the new one lands."`
	ClientID     string    `json:"client_id,omitzero" maxLength:"2048" doc:"A client that was made by hand at the provider."`
	ClientSecret string    `json:"client_secret,omitzero" maxLength:"4096" writeOnly:"true"`
	GrantType    string    `json:"grant_type,omitzero" enum:"authorization_code,client_credentials" default:"authorization_code" doc:"With client_credentials no person signs in, and the reply comes when the connection is ready."`
}

// StartedSignIn is the output of Start.
type StartedSignIn struct {
	ID               uuid.UUID `json:"id"`
	ConnectionID     uuid.UUID `json:"connection_id"`
	AuthorizationURL string    `json:"authorization_url" doc:"Where to send the browser of the person who asked. Empty with client_credentials."`
	ExpiresAt        time.Time `json:"expires_at"`
}

// Start begins a sign-in.
var Start = op.Operation[NewSignIn, StartedSignIn]{
	Name:    "start_connection_sign_in",
	Route:   "POST /mcp-connections/oauth/start",
	Needs:   []op.Permission{op.MCPManage},
	Summary: "Begin an OAuth sign-in, for a new connection or for one that exists.",
}

func (s *Service) start(ctx context.Context, r *op.Request, side connection.Side, in NewSignIn) (StartedSignIn, error) {
	if err := in.clean(r.Actor, side); err != nil {
		return StartedSignIn{}, err
	}
	row, err := s.connectionFor(ctx, r.Actor, side, in)
	if err != nil {
		return StartedSignIn{}, err
	}
	id, err := s.create(ctx, r.Actor, row, in)
	if err != nil {
		return StartedSignIn{}, err
	}
	isPrepared := func(status Status) bool { return status != Preparing }
	attempt, err := s.awaitOrRefuse(ctx, id, isPrepared)
	if err != nil {
		return StartedSignIn{}, err
	}
	if err := s.commitStart(ctx, r, row, attempt, in); err != nil {
		return StartedSignIn{}, err
	}
	if attempt.Unattended {
		if _, err := s.awaitOrRefuse(ctx, id, Status.Ended); err != nil {
			return StartedSignIn{}, err
		}
	}
	return StartedSignIn{
		ID:               id,
		ConnectionID:     row.ID,
		AuthorizationURL: attempt.AuthorizationURL,
		ExpiresAt:        attempt.ExpiresAt,
	}, nil
}

// commitStart audits a sign-in that has been prepared. A new connection is stored only here, so that a server that
// offers no sign-in leaves nothing behind. An unattended sign-in waits for no browser, and goes on to the exchange.
func (s *Service) commitStart(
	ctx context.Context, r *op.Request, row *db.Connection, attempt *signIn, in NewSignIn,
) error {
	isNew := in.ConnectionID == uuid.Nil
	if isNew && in.ClientID != "" && !attempt.Unattended {
		if err := s.connections.KeepClient(row, attempt.Client); err != nil {
			return err
		}
	}
	return r.Commit(ctx, func(tx *store.Tx) error {
		r.About(row.ID, "%s", connection.Describe(row))
		if isNew {
			if err := connection.Insert(ctx, r, tx, row); err != nil {
				return err
			}
		}
		if !attempt.Unattended {
			return nil
		}
		return s.moveAndSignal(ctx, tx, attempt, Exchanging, noProblem, flow.Changed)
	})
}

// clean trims and validates the input, in place. The details of a new connection are left to package connection.
func (in *NewSignIn) clean(actor op.Actor, side connection.Side) error {
	if in.GrantType != ClientCredentials && actor.Kind != op.Person {
		return fault.NewFrom(fault.Forbidden, i18n.Verbatim(
			"Only a signed-in person can give consent. An API key can use the grant client_credentials."))
	}
	var problems fault.Fields
	if in.GrantType == ClientCredentials && side == connection.Personal {
		problems.Add("grant_type", "signin.unattended_not_personal")
	}
	in.ClientID = op.TrimPasted(in.ClientID)
	in.ClientSecret = op.TrimPasted(in.ClientSecret)
	if in.ClientID == "" && in.ClientSecret != "" {
		problems.Add("client_id", "signin.client_id_empty")
	}
	if in.ConnectionID != uuid.Nil {
		hasOtherDetails := !reflect.DeepEqual(in.Details, connection.Details{OAuth: in.OAuth})
		if hasOtherDetails {
			problems.AddFrom("connection_id", i18n.Verbatim(
				"Give either the id of a connection or the details of a new one. "+
					"Only oauth, the client and the grant go with an id."))
		}
		connection.ReadSettings(in.OAuth, &problems)
	}
	return problems.Err()
}

// connectionFor returns the connection to sign in: a stored connection, or a new connection that is not stored yet.
func (s *Service) connectionFor(
	ctx context.Context, actor op.Actor, side connection.Side, in NewSignIn,
) (*db.Connection, error) {
	if in.ConnectionID == uuid.Nil {
		return s.connections.PlanSignIn(ctx, actor, side, in.Details)
	}
	row, err := side.Find(ctx, s.db.Queries, actor, in.ConnectionID)
	if err != nil {
		return nil, err
	}
	if err := s.connections.AdmitSignIn(ctx, actor, row); err != nil {
		return nil, err
	}
	return row, nil
}

// create stores a sign-in, starts its workflow, and returns its id.
func (s *Service) create(ctx context.Context, actor op.Actor, row *db.Connection, in NewSignIn) (uuid.UUID, error) {
	details, err := s.initialDetails(actor, row, in)
	if err != nil {
		return uuid.Nil, err
	}
	attempt := &signIn{Consent: db.Consent{ID: store.NewID(), UserID: actor.UserID}, sealedDetails: details}
	sealed, err := s.sealDetails(attempt)
	if err != nil {
		return uuid.Nil, err
	}
	err = s.db.Transact(ctx, func(tx *store.Tx) error {
		err := tx.CreateConsent(ctx, db.CreateConsentParams{
			ID:             attempt.ID,
			OrganizationID: actor.OrganizationID,
			UserID:         attempt.UserID,
			Personal:       connection.SideOf(row) == connection.Personal,
			ConnectionID:   row.ID,
			StateHash:      hashState(attempt.State),
			Secret:         sealed,
			Lifetime:       lifetime,
		})
		if err != nil {
			return fmt.Errorf("store the sign-in: %w", err)
		}
		return tx.Start(ctx, flow.Consent, attempt.ID)
	})
	if err != nil {
		return uuid.Nil, err
	}
	return attempt.ID, nil
}

// initialDetails gathers what was asked for. Where the input gives no client or settings, the connection's are used.
func (s *Service) initialDetails(actor op.Actor, row *db.Connection, in NewSignIn) (sealedDetails, error) {
	serverURL, err := s.connections.URL(row)
	if err != nil {
		return sealedDetails{}, err
	}
	details := sealedDetails{
		StarterKind: actor.Kind,
		StarterID:   actor.ID,
		Address:     actor.Address,
		ServerURL:   serverURL,
		CatalogKey:  row.CatalogKey,
		Challenge:   s.connections.LastChallenge(row),
		Unattended:  in.GrantType == ClientCredentials,
		State:       rand.Text() + rand.Text(),
		Client:      oauth.Client{ID: in.ClientID, Secret: in.ClientSecret},
	}
	if in.ClientID == "" && !details.Unattended {
		details.Client = s.connections.KeptClient(row)
	}
	if in.OAuth != nil {
		details.Settings = *in.OAuth
		return details, nil
	}
	details.Settings, err = connection.SettingsOf(row)
	if err != nil {
		return sealedDetails{}, err
	}
	return details, nil
}
