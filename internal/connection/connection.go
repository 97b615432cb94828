package connection

import (
	"context"
	"net/http"
	"time"

	"github.com/google/uuid"

	"sluice/internal/op"
	"sluice/internal/store"
)

// Connection is a remote MCP server as a reply shows it, without its secrets.
type Connection struct {
	ID                  uuid.UUID    `json:"id"`
	Name                string       `json:"name" doc:"The prefix of its tools."`
	Label               string       `json:"label"`
	URL                 string       `json:"url"`
	CatalogKey          string       `json:"catalog_key"`
	AuthType            AuthType     `json:"auth_type" enum:"none,bearer,headers"`
	HeaderNames         []string     `json:"header_names" doc:"The names of the custom headers. Their values are never shown."`
	AllowedTools        Allowlist    `json:"allowed_tools"`
	IsEnabled           bool         `json:"is_enabled"`
	IncludeInstructions bool         `json:"include_instructions"`
	TimeoutSeconds      int32        `json:"timeout_seconds"`
	Transport           string       `json:"transport" doc:"streamable, streamable-legacy or sse. Empty until a check succeeds."`
	LastStatus          *Status      `json:"last_status" doc:"ok, error or needs_authorization. Null before the first check."`
	LastError           *string      `json:"last_error"`
	LastCheckedAt       *time.Time   `json:"last_checked_at"`
	LastTools           []ServerTool `json:"last_tools" doc:"Every tool at the last good check, allowed or not."`
	Warnings            []string     `json:"warnings" doc:"Why last_tools may lack something."`
	UsedBy              []Use        `json:"used_by"`
	CreatedAt           time.Time    `json:"created_at"`
}

// Use is an agent that binds a connection.
type Use struct {
	ID        uuid.UUID `json:"id"`
	Name      string    `json:"name"`
	Published bool      `json:"published" doc:"False if only the agent's draft binds it."`
}

// The operations that read or remove a connection.
var (
	List = op.Operation[op.Page, op.List[Connection]]{
		Name: "list_connections", Route: "GET /mcp-connections", Needs: manages, ReadOnly: true,
		Summary: "List the organization's connections by name.",
	}
	Get = op.Operation[op.ByID, Connection]{
		Name: "get_connection", Route: "GET /mcp-connections/{id}", Needs: manages, ReadOnly: true,
		Summary: "Read a connection.",
	}
	Delete = op.Operation[op.ByID, op.Nothing]{
		Name: "delete_connection", Route: "DELETE /mcp-connections/{id}", Status: http.StatusNoContent, Needs: manages,
		Summary: "Delete a connection and its credential. Agents that bind it lose its tools.",
	}
)

func (s *Service) list(ctx context.Context, r *op.Request, page op.Page) (list op.List[Connection], err error) {
	rows, err := s.db.ListConnections(ctx, r.Actor.OrganizationID, page.Offset, page.Size())
	if err != nil {
		return list, err
	}
	if list.Items, err = s.show(ctx, rows...); err != nil {
		return list, err
	}
	list.Total, err = s.db.CountConnections(ctx, r.Actor.OrganizationID)
	return list, err
}

func (s *Service) get(ctx context.Context, r *op.Request, in op.ByID) (Connection, error) {
	row, err := s.db.Connection(ctx, r.Actor.OrganizationID, in.ID)
	if err != nil {
		return Connection{}, store.OrMissing(err, "connection")
	}
	shown, err := s.show(ctx, row)
	if err != nil {
		return Connection{}, err
	}
	return shown[0], nil
}

func (s *Service) show(ctx context.Context, rows ...store.Connection) ([]Connection, error) {
	uses, err := s.db.AgentsUsing(ctx, op.Map(rows, func(row store.Connection) uuid.UUID { return row.ID }))
	if err != nil {
		return nil, err
	}
	usedBy := map[uuid.UUID][]Use{}
	for _, use := range uses {
		usedBy[use.ConnectionID] = append(usedBy[use.ConnectionID], Use{ID: use.AgentID, Name: use.Name, Published: use.Published})
	}
	shown := make([]Connection, len(rows))
	for i, row := range rows {
		shown[i] = Connection{
			ID: row.ID, Name: row.Name, Label: row.Label, URL: row.URL, CatalogKey: row.CatalogKey,
			AuthType: AuthType(row.AuthType), HeaderNames: row.HeaderNames, AllowedTools: row.AllowedTools,
			IsEnabled: row.IsEnabled, IncludeInstructions: row.IncludeInstructions, TimeoutSeconds: row.TimeoutSeconds,
			Transport: row.Transport, LastStatus: (*Status)(row.LastStatus), LastError: row.LastError,
			LastCheckedAt: row.LastCheckedAt, UsedBy: usedBy[row.ID], CreatedAt: row.CreatedAt,
		}
		offer, err := decodeOffer(row.Offer)
		if err != nil {
			return nil, err
		}
		if offer != nil {
			shown[i].LastTools, shown[i].Warnings = describeTools(offer.Tools), offer.Problems
		}
	}
	return shown, nil
}

func (s *Service) delete(ctx context.Context, r *op.Request, in op.ByID) (op.Nothing, error) {
	var gone store.DeleteConnectionRow
	err := r.Commit(ctx, func(tx *store.Tx) (err error) {
		if gone, err = tx.DeleteConnection(ctx, r.Actor.OrganizationID, in.ID); err != nil {
			return store.OrMissing(err, "connection")
		}
		r.About(in.ID, "%s", gone.Name)
		tx.ChangesAuthority()
		return nil
	})
	if err == nil {
		s.hangUp(in.ID, gone.Generation)
	}
	return op.Nothing{}, err
}

// hangUp drops this process's session with a server and its memory of the last check.
func (s *Service) hangUp(id uuid.UUID, generation int32) {
	s.servers.Forget(sessionKey(id, generation))
	s.probes.forget(id)
}
