package connection

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"regexp"
	"strings"

	"sluice/internal/egress"
	"sluice/internal/fault"
	"sluice/internal/op"
	"sluice/internal/store"
)

const defaultTimeoutSeconds = 300

// NewConnection is the input of Create.
type NewConnection struct {
	Name                string            `json:"name" doc:"The prefix of its tools: up to 32 lowercase letters, digits and hyphens."`
	URL                 string            `json:"url" maxLength:"2048"`
	Label               string            `json:"label,omitzero" maxLength:"100" doc:"What people call the account."`
	CatalogKey          string            `json:"catalog_key,omitzero" maxLength:"200" doc:"The service that this is an account of."`
	AuthToken           string            `json:"auth_token,omitzero" writeOnly:"true" doc:"Sent as a bearer token."`
	Headers             map[string]string `json:"headers,omitzero" writeOnly:"true" maxProperties:"20" doc:"Sent with every request, and sealed like the token."`
	AllowedTools        Allowlist         `json:"allowed_tools,omitzero"`
	IsEnabled           *bool             `json:"is_enabled,omitzero" default:"true"`
	IncludeInstructions bool              `json:"include_instructions,omitzero" doc:"Add the server's own instructions to each agent's."`
	TimeoutSeconds      int32             `json:"timeout_seconds,omitzero" minimum:"1" maximum:"3600" default:"300" doc:"How long one call may take."`
}

// Create connects a server.
var Create = op.Operation[NewConnection, Connection]{
	Name: "create_connection", Route: "POST /mcp-connections", Status: http.StatusCreated, Needs: manages,
	Summary: "Connect a server and check it. The connection is kept even if the check fails.",
}

func (s *Service) create(ctx context.Context, r *op.Request, in NewConnection) (Connection, error) {
	var problems fault.Fields
	row := store.Connection{ID: store.NewID(), OrganizationID: r.Actor.OrganizationID}
	row.Name = readName(in.Name, &problems)
	row.URL = s.readURL(ctx, in.URL, &problems)
	secret := credential{Token: readToken(in.AuthToken, &problems), Headers: readHeaders(in.Headers, &problems)}
	if err := problems.Err(); err != nil {
		return Connection{}, err
	}
	if err := s.sealInto(&row, secret); err != nil {
		return Connection{}, err
	}
	r.About(row.ID, "%s at %s", row.Name, hostOf(row.URL))
	err := r.Commit(ctx, func(tx *store.Tx) error {
		return orNameTaken(row.Name, tx.CreateConnection(ctx, store.CreateConnectionParams{
			ID: row.ID, OrganizationID: row.OrganizationID, Name: row.Name, URL: row.URL,
			Label: strings.TrimSpace(in.Label), CatalogKey: strings.TrimSpace(in.CatalogKey),
			AuthType: row.AuthType, HeaderNames: row.HeaderNames, Credential: row.Credential,
			AllowedTools: in.AllowedTools.Tidy(), IsEnabled: in.IsEnabled == nil || *in.IsEnabled,
			IncludeInstructions: in.IncludeInstructions, TimeoutSeconds: cmp.Or(in.TimeoutSeconds, defaultTimeoutSeconds),
		}))
	})
	if err != nil {
		return Connection{}, err
	}
	checked, _, err := s.check(ctx, r, row.ID)
	return checked, err
}

var validName = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,31}$`)

func readName(typed string, problems *fault.Fields) string {
	name := trimPasted(typed)
	switch {
	case !validName.MatchString(name):
		problems.Add("name", "The name starts every tool's name, so it is up to 32 lowercase letters, digits and hyphens, like team-notes. The label takes any text.")
	case strings.HasPrefix(name+"-", "sluice-"):
		problems.Add("name", "Tool names that start with sluice_ are reserved. Choose another name.")
	}
	return name
}

func (s *Service) readURL(ctx context.Context, pasted string, problems *fault.Fields) string {
	address := trimPasted(pasted)
	if _, err := s.guard.Check(ctx, egress.MCP, address); err != nil {
		problems.Add("url", "%s", egress.Explain(err))
	}
	return address
}

func orNameTaken(name string, err error) error {
	if !store.Duplicate(err) {
		return err
	}
	taken, _ := errors.AsType[*fault.Error](fault.Invalid("name", "Another connection is named %s.", name))
	taken.Code = fault.Conflict
	return taken
}
