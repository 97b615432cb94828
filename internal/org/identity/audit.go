package identity

import (
	"context"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// AuditQuery is the input of ListAuditEvents.
type AuditQuery struct {
	AuditFilter
	op.Cursor
}

// ListAuditEvents reads the audit log.
var ListAuditEvents = op.Operation[AuditQuery, op.Log[AuditEvent]]{
	Name:     "list_audit_events",
	Summary:  "Read the organization's audit log, newest first.",
	Route:    "GET /audit-events",
	Needs:    []op.Permission{op.AuditView},
	ReadOnly: true,
}

// AuditEvent is a change that was made, or an attempt that was refused.
type AuditEvent struct {
	ID        uuid.UUID       `json:"id"`
	CreatedAt time.Time       `json:"created_at"`
	ActorKind op.ActorKind    `json:"actor_kind" doc:"person, key, oauth or command. Empty for someone who had not proved who they were."`
	ActorID   uuid.UUID       `json:"actor_id,omitzero"`
	Actor     string          `json:"actor"`
	Address   string          `json:"address"`
	Action    string          `json:"action" doc:"The operation's id."`
	Target    string          `json:"target" doc:"The id of what was acted on, if known."`
	Outcome   db.AuditOutcome `json:"outcome" enum:"done,refused"`
	Detail    string          `json:"detail"`
}

func viewAuditEvent(row db.AuditEvent) AuditEvent {
	return AuditEvent{
		ID:        row.ID,
		CreatedAt: row.CreatedAt,
		ActorKind: row.ActorKind,
		ActorID:   row.ActorID,
		Actor:     row.Actor,
		Address:   row.Address,
		Action:    row.Action,
		Target:    row.Target,
		Outcome:   row.Outcome,
		Detail:    row.Detail,
	}
}

func (s *Service) listAuditEvents(ctx context.Context, r *op.Request, in AuditQuery) (op.Log[AuditEvent], error) {
	search, err := in.search(r.Actor.OrganizationID)
	if err != nil {
		return op.Log[AuditEvent]{}, err
	}
	search.Before, search.PageSize = in.Before(), in.Fetch()
	rows, err := s.db.SearchAuditEvents(ctx, search)
	return op.NewLog(in.Cursor, op.Map(rows, viewAuditEvent), func(e AuditEvent) uuid.UUID { return e.ID }), err
}

// auditCommand records what the command line did to an account, outside the pipeline.
func auditCommand(ctx context.Context, tx *store.Tx, organization uuid.UUID, command, action string, user db.User) error {
	return tx.CreateAuditEvent(ctx, db.CreateAuditEventParams{
		ID:             store.NewID(),
		OrganizationID: organization,
		ActorKind:      "command",
		Actor:          command,
		Action:         action,
		Target:         user.ID.String(),
		Outcome:        "done",
		Detail:         user.Email,
	})
}
