package health

import (
	"cmp"
	"context"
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

// Operators may watch the servers that they may not change.
var watches = []op.Permission{op.MCPManage, op.ConnectionsView}

// The operations on the health of an organization's connections.
var (
	List = op.Operation[op.Page, op.List[Health]]{
		Name: "list_health", Route: "GET /mcp-health", Needs: watches, ReadOnly: true,
		Summary: "List how each connection has fared over 48 hours, those that are down first.",
		Tool: &op.Tool{
			Name: "list_server_health", Redact: rawjson.Member("items", rawjson.Each(rawjson.Without("hours"))),
			Description: "List each of the organization's connections with its uptime and latency over 48 hours, those that " +
				"are down first.",
		},
	}
	Get = op.Operation[Window, Health]{
		Name: "get_connection_health", Route: "GET /mcp-connections/{id}/health", Needs: watches, ReadOnly: true,
		Summary: "Read a connection's uptime and latency, hour by hour.",
	}
	ListOutages = op.Operation[OutagesOf, op.Log[Outage]]{
		Name: "list_connection_outages", Route: "GET /mcp-connections/{id}/outages", Needs: watches, ReadOnly: true,
		Summary: "List a connection's outages, newest first.",
		Tool: &op.Tool{
			Name:        "list_server_outages",
			Description: "List one connection's outages, newest first, each with its cause.",
		},
	}
)

func (s *Service) list(ctx context.Context, r *op.Request, page op.Page) (list op.List[Health], err error) {
	ids, err := s.db.ListByHealth(ctx, db.ListByHealthParams{
		OrganizationID: r.Actor.OrganizationID, Principals: r.Actor.Principals(), PageSize: page.Size(), Skip: page.Offset,
	})
	if err != nil {
		return list, err
	}
	if list.Items, err = s.histories(ctx, r.Actor, defaultHours, ids...); err != nil {
		return list, err
	}
	list.Total, err = s.db.CountSharedConnections(ctx, r.Actor.OrganizationID, r.Actor.Principals())
	return list, err
}

func (s *Service) get(ctx context.Context, r *op.Request, in Window) (Health, error) {
	found, err := s.histories(ctx, r.Actor, int(cmp.Or(in.Hours, defaultHours)), in.ID)
	if len(found) == 0 {
		return Health{}, cmp.Or[error](err, fault.Missing("connection"))
	}
	return found[0], nil
}

func (s *Service) listOutages(ctx context.Context, r *op.Request, in OutagesOf) (op.Log[Outage], error) {
	if _, err := connection.Shared.Find(ctx, s.db.Queries, r.Actor, in.ID); err != nil {
		return op.Log[Outage]{}, err
	}
	rows, err := s.db.ListOutages(ctx, in.ID, in.Before(), in.Fetch())
	return op.NewLog(in.Cursor, op.Map(rows, func(row db.Outage) Outage {
		return Outage{ID: row.ID, Cause: row.Cause, Error: row.Error, StartedAt: row.StartedAt, EndedAt: row.EndedAt}
	}), func(o Outage) uuid.UUID { return o.ID }), err
}

// histories keeps the order of the ids, and leaves out those that the actor does not see.
func (s *Service) histories(ctx context.Context, actor op.Actor, hours int, ids ...uuid.UUID) (all []Health, err error) {
	now := time.Now()
	since := now.Truncate(time.Hour).Add(-time.Duration(hours-1) * time.Hour)
	connections, err := s.connections.Visible(ctx, actor, ids)
	if err != nil {
		return nil, err
	}
	states, errStates := s.db.HealthOf(ctx, ids)
	sums, errSums := s.db.HealthHours(ctx, ids, since)
	outages, errOutages := s.db.OutagesSince(ctx, ids, since)
	if err := cmp.Or(errStates, errSums, errOutages); err != nil {
		return nil, err
	}
	records := map[uuid.UUID]*record{}
	for _, id := range ids {
		records[id] = &record{}
	}
	for _, state := range states {
		records[state.ConnectionID].sweptAt = state.SweptAt
	}
	for _, sum := range sums {
		records[sum.ConnectionID].sums = append(records[sum.ConnectionID].sums, sum)
	}
	for _, outage := range outages {
		records[outage.ConnectionID].outages = append(records[outage.ConnectionID].outages, outage)
	}
	for _, id := range ids {
		if c, ok := connections[id]; ok {
			all = append(all, records[id].summarize(c, since, now))
		}
	}
	return all, nil
}
