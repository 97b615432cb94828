package signin

import (
	"context"
	"crypto/rand"
	"reflect"
	"time"

	"github.com/google/uuid"

	"sluice/internal/client/oauth"
	"sluice/internal/core/fault"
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
	Name: "start_connection_sign_in", Route: "POST /mcp-connections/oauth/start", Needs: []op.Permission{op.MCPManage},
	Summary: "Begin an OAuth sign-in, for a new connection or for one that exists.",
}

var errNoWorker = fault.New(fault.Unavailable, "signin.not_ready")

func (s *Service) start(ctx context.Context, r *op.Request, side connection.Side, in NewSignIn) (StartedSignIn, error) {
	if err := in.clean(r.Actor, side); err != nil {
		return StartedSignIn{}, err
	}
	row, err := s.connectionFor(ctx, r.Actor, side, in)
	if err != nil {
		return StartedSignIn{}, err
	}
	c, err := s.open(ctx, r.Actor, row, in)
	if err != nil {
		return StartedSignIn{}, err
	}
	if c, err = s.awaitOrRefuse(ctx, c.ID, func(status Status) bool { return status != Preparing }); err != nil {
		return StartedSignIn{}, err
	}
	if in.ConnectionID == uuid.Nil && in.ClientID != "" && !c.Unattended {
		if err := s.connections.KeepClient(row, c.Client); err != nil {
			return StartedSignIn{}, err
		}
	}
	// Only now is there a connection, so a server that offers no sign-in leaves nothing behind.
	err = r.Commit(ctx, func(tx *store.Tx) error {
		r.About(row.ID, "%s", connection.Describe(row))
		if in.ConnectionID == uuid.Nil {
			if err := connection.Insert(ctx, r, tx, row); err != nil {
				return err
			}
		}
		if !c.Unattended {
			return nil
		}
		return s.resume(ctx, tx, c, Exchanging, fault.Field{})
	})
	if err == nil && c.Unattended {
		_, err = s.awaitOrRefuse(ctx, c.ID, Status.Ended)
	}
	return StartedSignIn{ID: c.ID, ConnectionID: row.ID, AuthorizationURL: c.AuthorizationURL, ExpiresAt: c.ExpiresAt}, err
}

func (in *NewSignIn) clean(actor op.Actor, side connection.Side) error {
	if in.GrantType != ClientCredentials && actor.Kind != op.Person {
		return fault.NewFrom(fault.Forbidden, i18n.Verbatim("Only a signed-in person can give consent. An API key can use the grant client_credentials."))
	}
	var problems fault.Fields
	if in.GrantType == ClientCredentials && side == connection.Personal {
		problems.Add("grant_type", "signin.unattended_not_personal")
	}
	if in.ClientID, in.ClientSecret = op.TrimPasted(in.ClientID), op.TrimPasted(in.ClientSecret); in.ClientID == "" && in.ClientSecret != "" {
		problems.Add("client_id", "signin.client_id_empty")
	}
	if in.ConnectionID != uuid.Nil {
		if !reflect.DeepEqual(in.Details, connection.Details{OAuth: in.OAuth}) {
			problems.AddFrom("connection_id", i18n.Verbatim("Give either the id of a connection or the details of a new one. Only oauth, the client and the grant go with an id."))
		}
		connection.ReadSettings(in.OAuth, &problems)
	}
	return problems.Err()
}

func (s *Service) connectionFor(ctx context.Context, actor op.Actor, side connection.Side, in NewSignIn) (*db.Connection, error) {
	if in.ConnectionID == uuid.Nil {
		return s.connections.PlanSignIn(ctx, actor, side, in.Details)
	}
	row, err := side.Find(ctx, s.db.Queries, actor, in.ConnectionID)
	if err != nil {
		return nil, err
	}
	return row, s.connections.AdmitSignIn(ctx, actor, row)
}

// open stores a sign-in for its workflow.
func (s *Service) open(ctx context.Context, actor op.Actor, row *db.Connection, in NewSignIn) (c *consent, err error) {
	serverURL, err := s.connections.URL(row)
	if err != nil {
		return nil, err
	}
	c = &consent{Consent: db.Consent{ID: store.NewID(), UserID: actor.UserID}, dossier: dossier{
		StarterKind: actor.Kind, StarterID: actor.ID, Address: actor.Address, ServerURL: serverURL, CatalogKey: row.CatalogKey,
		Challenge:  s.connections.LastChallenge(row),
		Unattended: in.GrantType == ClientCredentials, State: rand.Text() + rand.Text(),
		Client: oauth.Client{ID: in.ClientID, Secret: in.ClientSecret},
	}}
	if in.ClientID == "" && !c.Unattended {
		c.Client = s.connections.KeptClient(row)
	}
	if in.OAuth != nil {
		c.Settings = *in.OAuth
	} else if c.Settings, err = connection.SettingsOf(row); err != nil {
		return nil, err
	}
	sealed, err := s.seal(c)
	if err != nil {
		return nil, err
	}
	return c, s.db.Transact(ctx, func(tx *store.Tx) error {
		if err := tx.CreateConsent(ctx, db.CreateConsentParams{
			ID: c.ID, OrganizationID: actor.OrganizationID, UserID: c.UserID, Personal: connection.SideOf(row) == connection.Personal,
			ConnectionID: row.ID, StateHash: hashState(c.State), Secret: sealed, Lifetime: lifetime,
		}); err != nil {
			return err
		}
		return tx.Wake(ctx, workflowOf(c.ID))
	})
}

// awaitOrRefuse is await for a request that answers with the sign-in's failure.
func (s *Service) awaitOrRefuse(ctx context.Context, id uuid.UUID, reached func(Status) bool) (*consent, error) {
	switch c, err := s.await(ctx, id, reached); {
	case err != nil:
		return nil, err
	case !reached(c.status()):
		return nil, errNoWorker
	case c.status() != Failed && c.status() != Expired:
		return c, nil
	case c.ErrorField != "":
		return nil, fault.InvalidFrom(c.ErrorField, c.Error)
	default:
		return nil, fault.NewFrom(fault.Conflict, c.Error)
	}
}
