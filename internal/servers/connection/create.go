package connection

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/google/uuid"

	"sluice/internal/client/mcp"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/identity"
	"sluice/internal/servers/catalog"
	"sluice/internal/servers/token"
)

const defaultTimeoutSeconds = 300

// Details describe a new connection, whatever its credential.
type Details struct {
	Name                string               `json:"name,omitzero" doc:"The prefix of its tools: up to 32 lowercase letters, digits and hyphens. By default, the catalog key."`
	URL                 string               `json:"url,omitzero" maxLength:"2048" doc:"By default, the catalog's. It is sealed, so it may hold a key."`
	Label               string               `json:"label,omitzero" maxLength:"100" doc:"What people call the account. Needed from the second on one service."`
	CatalogKey          string               `json:"catalog_key,omitzero" maxLength:"200" doc:"The service that this is an account of."`
	Headers             map[string]string    `json:"headers,omitzero" writeOnly:"true" maxProperties:"20" doc:"Sent with every request, and sealed like the token."`
	Variables           map[string]string    `json:"variables,omitzero" writeOnly:"true" maxProperties:"100" doc:"Values for the inputs of the catalog's entry."`
	OAuth               *token.OAuthSettings `json:"oauth,omitzero"`
	AllowedTools        Allowlist            `json:"allowed_tools,omitzero"`
	IsEnabled           *bool                `json:"is_enabled,omitzero" default:"true"`
	IncludeInstructions bool                 `json:"include_instructions,omitzero" doc:"Add the server's own instructions to each agent's."`
	TimeoutSeconds      int32                `json:"timeout_seconds,omitzero" minimum:"1" maximum:"3600" default:"300" doc:"How long one call may take."`
	Sharing             *identity.Audience   `json:"sharing,omitzero" doc:"Who may see and bind an organization's connection. By default, everyone."`
	ControlsChange
}

// NewConnection is the input of Create.
type NewConnection struct {
	Details
	AuthToken string `json:"auth_token,omitzero" writeOnly:"true" doc:"Sent as a bearer token."`
}

// Create connects a server.
var Create = op.Operation[NewConnection, Connection]{
	Name: "create_connection", Route: "POST /mcp-connections", Status: http.StatusCreated, Needs: manages,
	Summary: "Connect a server and check it. The connection is kept even if the check fails.",
}

func (s *Service) create(ctx context.Context, r *op.Request, side Side, in NewConnection) (Connection, error) {
	row, secret, err := s.plan(ctx, r.Actor, side, in)
	if err != nil {
		return Connection{}, err
	}
	if err := s.sealInto(row, secret, false); err != nil {
		return Connection{}, err
	}
	if err := r.Commit(ctx, func(tx *store.Tx) error { return Insert(ctx, r, tx, row) }); err != nil {
		return Connection{}, err
	}
	return s.checked(ctx, r, side, row.ID)
}

// PlanSignIn checks a connection that is yet to be signed in to, and returns it for [Insert]. If the actor has begun
// the same one before and never finished, it takes that one's place.
func (s *Service) PlanSignIn(ctx context.Context, actor op.Actor, side Side, in Details) (*db.Connection, error) {
	row, secret, err := s.plan(ctx, actor, side, NewConnection{Details: in})
	if err != nil {
		return nil, err
	}
	if err := s.AdmitSignIn(ctx, actor, row); err != nil {
		return nil, err
	}
	address, err := s.openURL(row)
	if err != nil {
		return nil, err
	}
	earlier, err := s.db.UnfinishedConnections(ctx, actor.OrganizationID, actor.UserID, row.MaskedURL)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(earlier, func(old db.Connection) bool {
		sameName := old.Name == row.Name || (row.Name == "" && old.Label == row.Label)
		return sameName && SideOf(&old) == side && old.CatalogKey == row.CatalogKey && s.isAt(&old, address)
	}); i >= 0 {
		row.ID, row.Name = earlier[i].ID, earlier[i].Name
		s.sealURL(row, address)
	}
	// Insert judges this again. Here it spares the provider a registration that could not be used.
	if err := fitIn(ctx, s.db.Queries, nil, new(*row)); err != nil {
		return nil, err
	}
	return row, s.sealInto(row, secret, true)
}

func (s *Service) plan(ctx context.Context, actor op.Actor, side Side, in NewConnection) (row *db.Connection, secret credential, err error) {
	var problems fault.Fields
	row = &db.Connection{
		ID: store.NewID(), OrganizationID: actor.OrganizationID, CreatedBy: actor.UserID, Label: strings.TrimSpace(in.Label),
		AllowedTools: in.AllowedTools.Clean(), IsEnabled: in.IsEnabled == nil || *in.IsEnabled,
		IncludeInstructions: in.IncludeInstructions, TimeoutSeconds: cmp.Or(in.TimeoutSeconds, defaultTimeoutSeconds),
	}
	service, err := s.readService(ctx, actor, in.CatalogKey, &problems)
	if err != nil {
		return nil, secret, err
	}
	row.CatalogKey = service.Key
	address := service.ResolveURL(op.TrimPasted(in.URL))
	if address != service.URL || !service.HidesURLFrom(actor) {
		row.URLEnteredBy = &actor.UserID
	}
	if service.Remote != nil && address == service.URL {
		address, in.Headers = follow(service.Remote, in.Details, row, &problems)
	} else if len(in.Variables) > 0 {
		problems.Add("variables", "connection.variables_unwanted")
	}
	if !catalog.Placeholder.MatchString(service.URL) || len(problems) == 0 {
		s.readURL(ctx, address, &problems)
	}
	if op.TrimPasted(in.Name) != "" || service.Key == "" {
		row.Name = readName(in.Name, &problems)
	}
	secret = credential{Token: readToken(in.AuthToken, &problems), Headers: readHeaders(in.Headers, &problems)}
	ReadSettings(in.OAuth, &problems)
	if side == Personal {
		if row.OwnerID = &actor.UserID; in.Sharing != nil {
			problems.Add("sharing", "connection.own_never_shared")
		}
	}
	if err := problems.Err(); err != nil {
		return nil, secret, err
	}
	s.sealURL(row, address)
	if err := in.control(ctx, s.db.Queries, actor, row); err != nil {
		return nil, secret, err
	}
	if in.Sharing != nil {
		if row.SharedWith, err = in.Sharing.Column(ctx, s.db.Queries, actor.OrganizationID); err != nil {
			return nil, secret, err
		}
	}
	if row.Portable, err = s.portable(ctx, s.db.Queries, row, nil); err != nil {
		return nil, secret, err
	}
	row.OauthSettings, err = encodeSettings(in.OAuth)
	return row, secret, err
}

// follow gives a connection the transport that a mirrored service declares, and returns its URL and its headers.
func follow(remote *catalog.Remote, in Details, row *db.Connection, problems *fault.Fields) (address string, headers map[string]string) {
	address, headers = remote.Fill(in.Variables, problems)
	for name := range in.Headers {
		delete(headers, http.CanonicalHeaderKey(op.TrimPasted(name)))
	}
	maps.Copy(headers, in.Headers)
	if remote.Type == "sse" {
		row.Transport = string(mcp.SSE)
	}
	return address, headers
}

// Insert stores a planned connection, and makes it the request's subject.
func Insert(ctx context.Context, r *op.Request, tx *store.Tx, row *db.Connection) error {
	if err := lockNames(ctx, tx, row); err != nil {
		return err
	}
	if err := fitIn(ctx, tx.Queries, nil, row); err != nil {
		return err
	}
	r.About(row.ID, "%s", Describe(row))
	// Taking the place of a connection that agents bind would reset what they may do through it.
	if uses, err := tx.AgentsUsing(ctx, []uuid.UUID{row.ID}, row.OrganizationID); err != nil {
		return err
	} else if len(uses) > 0 && SideOf(row) == Shared {
		return fault.New(fault.Conflict, "connection.already_bound", "Name", row.Name)
	}
	tx.ChangesAuthority()
	if err := tx.DeleteUnfinishedConnection(ctx, row.ID); err != nil {
		return err
	}
	err := tx.CreateConnection(ctx, db.CreateConnectionParams{
		ID: row.ID, OrganizationID: row.OrganizationID, OwnerID: row.OwnerID, Portable: row.Portable, CreatedBy: row.CreatedBy,
		SharedWith: row.SharedWith, Name: row.Name, Label: row.Label, CatalogKey: row.CatalogKey,
		SealedURL: row.SealedURL, MaskedURL: row.MaskedURL, URLEnteredBy: row.URLEnteredBy,
		AuthType: row.AuthType, HeaderNames: row.HeaderNames, Credential: row.Credential, OauthSettings: row.OauthSettings,
		AllowedTools: row.AllowedTools, IsEnabled: row.IsEnabled, IncludeInstructions: row.IncludeInstructions,
		TimeoutSeconds: row.TimeoutSeconds, Transport: row.Transport, Controls: row.Controls,
	})
	if store.Duplicate(err) {
		return fault.New(fault.Conflict, "connection.sign_in_just_finished")
	}
	return err
}

// readService returns the zero entry for an empty key.
func (s *Service) readService(ctx context.Context, actor op.Actor, typed string, problems *fault.Fields) (catalog.Entry, error) {
	key := catalog.CleanKey(typed)
	if key == "" {
		return catalog.Entry{}, nil
	}
	entry, err := s.catalog.Lookup(ctx, s.db.Queries, actor.OrganizationID, key)
	if fault.Is(err, fault.NotFound) {
		problems.Add("catalog_key", "connection.no_such_service")
		return entry, nil
	}
	return entry, err
}

// portable reports whether a connection may go with its owner to their other organizations. One that rests on this
// organization's own service or OAuth client may not.
func (s *Service) portable(ctx context.Context, q *db.Queries, row *db.Connection, storedClient *uuid.UUID) (bool, error) {
	if SideOf(row) == Shared || storedClient != nil || row.CatalogKey == "" {
		return SideOf(row) == Personal && storedClient == nil, nil
	}
	entry, err := s.catalog.Lookup(ctx, q, row.OrganizationID, row.CatalogKey)
	if fault.Is(err, fault.NotFound) {
		return false, nil
	}
	return entry.Source != catalog.SourceOrganization, err
}
