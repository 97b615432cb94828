package health

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store/db"
	"sluice/internal/servers/connection"
)

const (
	defaultHours  = 48
	longestWindow = 168 * time.Hour
)

// Health is how a connection's server has fared over some hours.
type Health struct {
	ConnectionID uuid.UUID          `json:"connection_id"`
	Name         string             `json:"name"`
	Label        string             `json:"label"`
	IsEnabled    bool               `json:"is_enabled"`
	LastStatus   *connection.Status `json:"last_status"`
	DownSince    *time.Time         `json:"down_since" doc:"Null unless there is an outage now."`
	DownCause    *Cause             `json:"down_cause" enum:"server,provider,credential" doc:"The cause of the present outage, or null."`
	SweptAt      *time.Time         `json:"swept_at" doc:"When the scheduled sweep last came to it."`
	Uptime       *float64           `json:"uptime" doc:"The share of these hours, since it was connected, without an outage. Null if nothing probed it in them."`
	LatencyMS    *int64             `json:"latency_ms" doc:"The mean time that a probe took to be answered."`
	Hours        []Hour             `json:"hours" doc:"Oldest first. The last is still running."`
}

// Hour is one hour of a server's history.
type Hour struct {
	Start       time.Time `json:"start"`
	Answered    int32     `json:"answered" doc:"Probes that were."`
	Failed      int32     `json:"failed"`
	LatencyMS   *int64    `json:"latency_ms"`
	DownSeconds int64     `json:"down_seconds"`
}

// Outage is a time in which agents could not use a connection's tools.
type Outage struct {
	ID        uuid.UUID    `json:"id"`
	Cause     Cause        `json:"cause" enum:"server,provider,credential" doc:"The server, the provider that renews its token, or the credential. If that changed, it is the latest."`
	Error     i18n.Message `json:"error"`
	StartedAt time.Time    `json:"started_at"`
	EndedAt   *time.Time   `json:"ended_at"`
}

// Window is the input of Get.
type Window struct {
	ID    uuid.UUID `json:"id" path:"id"`
	Hours int32     `json:"hours,omitzero" query:"hours" minimum:"1" maximum:"168" default:"48"`
}

// OutagesOf is the input of ListOutages.
type OutagesOf struct {
	ID uuid.UUID `json:"id" path:"id"`
	op.Cursor
}

// viewPermissions lets operators see the health of servers that they may not change.
var viewPermissions = []op.Permission{op.MCPManage, op.ConnectionsView}

// The operations on the health of an organization's connections.
var (
	List = op.Operation[op.Page, op.List[Health]]{
		Name:     "list_health",
		Route:    "GET /mcp-health",
		Needs:    viewPermissions,
		ReadOnly: true,
		Summary:  "List how each connection has fared over 48 hours, those that are down first.",
		Tool: &op.Tool{
			Name:   "list_server_health",
			Redact: rawjson.Member("items", rawjson.Each(rawjson.Without("hours"))),
			Description: "List each of the organization's connections with its uptime and latency over 48 hours, " +
				"those that are down first.",
		},
	}
	Get = op.Operation[Window, Health]{
		Name:     "get_connection_health",
		Route:    "GET /mcp-connections/{id}/health",
		Needs:    viewPermissions,
		ReadOnly: true,
		Summary:  "Read a connection's uptime and latency, hour by hour.",
	}
	ListOutages = op.Operation[OutagesOf, op.Log[Outage]]{
		Name:     "list_connection_outages",
		Route:    "GET /mcp-connections/{id}/outages",
		Needs:    viewPermissions,
		ReadOnly: true,
		Summary:  "List a connection's outages, newest first.",
		Tool: &op.Tool{
			Name:        "list_server_outages",
			Description: "List one connection's outages, newest first, each with its cause.",
		},
	}
)

func (s *Service) list(ctx context.Context, r *op.Request, page op.Page) (op.List[Health], error) {
	ids, err := s.db.ListByHealth(ctx, db.ListByHealthParams{
		OrganizationID: r.Actor.OrganizationID,
		Principals:     r.Actor.Principals(),
		PageSize:       page.Size(),
		Skip:           page.Offset,
	})
	if err != nil {
		return op.List[Health]{}, fmt.Errorf("list connections by health: %w", err)
	}
	summaries, err := s.summarizeAll(ctx, r.Actor, defaultHours, ids...)
	if err != nil {
		return op.List[Health]{}, err
	}
	total, err := s.db.CountSharedConnections(ctx, r.Actor.OrganizationID, r.Actor.Principals())
	if err != nil {
		return op.List[Health]{}, fmt.Errorf("count the organization's connections: %w", err)
	}
	return op.List[Health]{Items: summaries, Total: total}, nil
}

func (s *Service) get(ctx context.Context, r *op.Request, in Window) (Health, error) {
	summaries, err := s.summarizeAll(ctx, r.Actor, int(cmp.Or(in.Hours, defaultHours)), in.ID)
	if err != nil {
		return Health{}, err
	}
	if len(summaries) == 0 {
		return Health{}, fault.Missing("connection")
	}
	return summaries[0], nil
}

func (s *Service) listOutages(ctx context.Context, r *op.Request, in OutagesOf) (op.Log[Outage], error) {
	if _, err := connection.Shared.Find(ctx, s.db.Queries, r.Actor, in.ID); err != nil {
		return op.Log[Outage]{}, err
	}
	rows, err := s.db.ListOutages(ctx, in.ID, in.Before(), in.Fetch())
	if err != nil {
		return op.Log[Outage]{}, fmt.Errorf("list the outages: %w", err)
	}
	outages := op.Map(rows, func(row db.Outage) Outage {
		return Outage{ID: row.ID, Cause: row.Cause, Error: row.Error, StartedAt: row.StartedAt, EndedAt: row.EndedAt}
	})
	return op.NewLog(in.Cursor, outages, func(outage Outage) uuid.UUID { return outage.ID }), nil
}
