package connection

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
	"sluice/internal/core/toolname"
	"sluice/internal/servers/token"
)

// Connection is an account at a remote MCP server as a reply shows it, without its secrets.
type Connection struct {
	ID                  uuid.UUID           `json:"id"`
	Account             Side                `json:"account" enum:"organization,personal"`
	Name                string              `json:"name" doc:"The prefix of its tools. A personal account's tools take theirs from its catalog key instead."`
	Label               string              `json:"label"`
	URL                 string              `json:"url" doc:"Whole for whoever entered it or holds connections:manage. For anyone else, *** stands for each part that may be a key."`
	CatalogKey          string              `json:"catalog_key"`
	IsMain              bool                `json:"is_main" doc:"Whether, of your own accounts on its service, this one has the plain prefix."`
	IsNarrowed          bool                `json:"is_narrowed" doc:"Whether it is shared with only some of the organization."`
	AuthType            AuthType            `json:"auth_type" enum:"none,bearer,headers,oauth"`
	HeaderNames         []string            `json:"header_names" doc:"The names of the custom headers. Their values are never shown."`
	SignIn              *SignIn             `json:"sign_in,omitzero"`
	OAuth               token.OAuthSettings `json:"oauth"`
	WantedScopes        []string            `json:"wanted_scopes" doc:"What the server has asked for, and the next sign-in will."`
	AllowedTools        Allowlist           `json:"allowed_tools"`
	IsEnabled           bool                `json:"is_enabled"`
	IncludeInstructions bool                `json:"include_instructions"`
	TimeoutSeconds      int32               `json:"timeout_seconds"`
	Transport           string              `json:"transport" doc:"streamable, streamable-legacy or sse. Empty until a check succeeds, unless the catalog declares it."`
	LastStatus          *Status             `json:"last_status" doc:"ok, error or needs_authorization. Null before the first check."`
	LastError           *i18n.Message       `json:"last_error"`
	LastCheckedAt       *time.Time          `json:"last_checked_at"`
	LastTools           []ServerTool        `json:"last_tools" doc:"Every tool at the last good check, allowed or not."`
	Warnings            []string            `json:"warnings" doc:"Why last_tools may lack something."`
	UsedBy              []Use               `json:"used_by" doc:"Of the agents that you may see."`
	CreatedBy           uuid.UUID           `json:"created_by"`
	CreatedAt           time.Time           `json:"created_at"`
	Controls
	ControlsRevision string `json:"controls_revision" doc:"Changes with any of the controls."`

	UnknownTools []toolname.UnknownTool `json:"unknown_tools,omitempty" required:"false" doc:"The names in allowed_tools and the controls that fit none of last_tools."`
	// ToolNames is nil until the server has been listed.
	ToolNames *toolname.Index `json:"-"`
}

// Use is an agent that binds a connection.
type Use struct {
	ID        uuid.UUID `json:"id"`
	Name      string    `json:"name"`
	Published bool      `json:"published" doc:"False if only the agent's draft binds it."`
}

// The operations that read connections.
var (
	List = op.Operation[op.Page, op.List[Connection]]{
		Name: "list_connections", Route: "GET /mcp-connections", Needs: manages, ReadOnly: true,
		Summary: "List connections.",
		Tool: &op.Tool{
			Name: "list_org_connections", Redact: redactForModel,
			Description: "List the organization's MCP connections, each with its id, its status, its tools and the agents " +
				"that bind it.",
		},
	}
	Get = op.Operation[op.ByID, Connection]{
		Name: "get_connection", Route: "GET /mcp-connections/{id}", Needs: manages, ReadOnly: true,
		Summary: "Read a connection.",
	}
)

func (s *Service) list(ctx context.Context, r *op.Request, side Side, page op.Page) (list op.List[Connection], err error) {
	if side == Personal {
		all, err := s.personal(ctx, r.Actor, nil)
		return op.PageOf(page, all), err
	}
	rows, err := s.db.ListSharedConnections(ctx, db.ListSharedConnectionsParams{
		OrganizationID: r.Actor.OrganizationID, Principals: r.Actor.Principals(), Skip: page.Offset, PageSize: page.Size(),
	})
	if err != nil {
		return list, err
	}
	if list.Items, err = s.show(ctx, r.Actor, rows...); err != nil {
		return list, err
	}
	list.Total, err = s.db.CountSharedConnections(ctx, r.Actor.OrganizationID, r.Actor.Principals())
	return list, err
}

func (s *Service) get(ctx context.Context, r *op.Request, side Side, in op.ByID) (Connection, error) {
	row, err := side.Find(ctx, s.db.Queries, r.Actor, in.ID)
	if err != nil {
		return Connection{}, err
	}
	var shown []Connection
	if side == Personal {
		shown, err = s.personal(ctx, r.Actor, []string{row.CatalogKey})
	} else {
		shown, err = s.show(ctx, r.Actor, *row)
	}
	if i := slices.IndexFunc(shown, func(c Connection) bool { return c.ID == in.ID }); i >= 0 {
		return shown[i], nil
	}
	return Connection{}, cmp.Or[error](err, fault.Missing("connection"))
}

// Visible shows those of an organization's connections that the actor sees, by id.
func (s *Service) Visible(ctx context.Context, actor op.Actor, ids []uuid.UUID) (map[uuid.UUID]Connection, error) {
	rows, err := s.db.SharedConnectionsByID(ctx, actor.OrganizationID, ids)
	if err != nil {
		return nil, err
	}
	shown, err := s.show(ctx, actor, slices.DeleteFunc(rows, func(row db.Connection) bool { return !Shared.shows(actor, &row) })...)
	byID := map[uuid.UUID]Connection{}
	for _, c := range shown {
		byID[c.ID] = c
	}
	return byID, err
}

// personal shows the actor's own accounts on some services, or with nil on all.
func (s *Service) personal(ctx context.Context, actor op.Actor, services []string) ([]Connection, error) {
	rows, err := s.db.PersonalConnections(ctx, actor.UserID, actor.OrganizationID, services)
	if err != nil {
		return nil, err
	}
	shown, err := s.show(ctx, actor, rows...)
	for i := range shown {
		shown[i].IsMain = shown[i].CatalogKey != "" && (i == 0 || shown[i-1].CatalogKey != shown[i].CatalogKey)
	}
	return shown, err
}

func (s *Service) show(ctx context.Context, actor op.Actor, rows ...db.Connection) ([]Connection, error) {
	uses, err := s.db.AgentsUsing(ctx, op.Map(rows, func(row db.Connection) uuid.UUID { return row.ID }), actor.OrganizationID)
	if err != nil {
		return nil, err
	}
	usedBy := map[uuid.UUID][]Use{}
	for _, use := range uses {
		if actor.Sees(use.SharedWith, use.CreatedBy) && actor.Reaches(use.AgentID) {
			usedBy[use.ConnectionID] = append(usedBy[use.ConnectionID], Use{ID: use.AgentID, Name: use.Name, Published: use.Published})
		}
	}
	grants, err := s.grantsOf(ctx, s.db.Queries, rows)
	if err != nil {
		return nil, err
	}
	shown := make([]Connection, len(rows))
	for i, row := range rows {
		if shown[i], err = view(&row, grants[row.ID]); err != nil {
			return nil, err
		}
		shown[i].UsedBy = usedBy[row.ID]
		s.showURL(&shown[i], actor, &row)
	}
	return shown, nil
}

func view(row *db.Connection, held *token.Grant) (Connection, error) {
	settings, err := SettingsOf(row)
	if err != nil {
		return Connection{}, err
	}
	c := Connection{
		ID: row.ID, Account: SideOf(row), Name: row.Name, Label: row.Label, CatalogKey: row.CatalogKey,
		IsNarrowed: row.SharedWith != nil, AuthType: row.AuthType, HeaderNames: row.HeaderNames,
		SignIn: viewSignIn(held), OAuth: settings, WantedScopes: row.WantedScopes, AllowedTools: row.AllowedTools,
		IsEnabled: row.IsEnabled, IncludeInstructions: row.IncludeInstructions, TimeoutSeconds: row.TimeoutSeconds,
		Transport: row.Transport, LastStatus: (*Status)(row.LastStatus), LastError: row.LastError,
		LastCheckedAt: row.LastCheckedAt, CreatedBy: row.CreatedBy, CreatedAt: row.CreatedAt,
	}
	// What a refresh or a call has met since the last check counts as well.
	switch why := whySignInIsMissing(row, held); {
	case !why.IsZero():
		c.LastStatus, c.LastError = new(StatusNeedsAuthorization), &why
	case row.Challenged && c.LastError == nil:
		c.LastStatus, c.LastError = new(StatusNeedsAuthorization), new(i18n.New("connection.call_refused"))
	}
	offer, unreadable := decodeOffer(row.Offer)
	vetting, err := vettingOf(row)
	c.Controls, c.ControlsRevision = vetting.Controls, vetting.revision()
	c.describeTools(row, offer, vetting)
	return c, cmp.Or(unreadable, err)
}
