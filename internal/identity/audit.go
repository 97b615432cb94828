package identity

import (
	"context"
	"time"

	"github.com/google/uuid"

	"sluice/internal/op"
	"sluice/internal/store"
)

// ListAuditEvents reads the audit log.
var ListAuditEvents = op.Operation[op.Cursor, op.Log[AuditEvent]]{
	Name:     "list_audit_events",
	Summary:  "Read the organization's audit log, newest first.",
	Route:    "GET /audit-events",
	Needs:    []op.Permission{op.AuditView},
	ReadOnly: true,
}

// AuditEvent is a change that was made, or an attempt that was refused.
type AuditEvent struct {
	ID        uuid.UUID `json:"id"`
	CreatedAt time.Time `json:"created_at"`
	ActorKind string    `json:"actor_kind" doc:"person, key, oauth or command. Empty for someone who had not proved who they were."`
	ActorID   uuid.UUID `json:"actor_id,omitzero"`
	Actor     string    `json:"actor"`
	Address   string    `json:"address"`
	Action    string    `json:"action" doc:"The operation's id."`
	Target    string    `json:"target" doc:"The id of what was acted on, if known."`
	Outcome   string    `json:"outcome" enum:"done,refused"`
	Detail    string    `json:"detail"`
}

func viewAuditEvent(row store.AuditEvent) AuditEvent {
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

func (s *Service) listAuditEvents(ctx context.Context, r *op.Request, cursor op.Cursor) (op.Log[AuditEvent], error) {
	rows, err := s.db.ListAuditEvents(ctx, r.Actor.OrganizationID, cursor.Before(), cursor.Fetch())
	return op.NewLog(cursor, op.Map(rows, viewAuditEvent), func(e AuditEvent) uuid.UUID { return e.ID }), err
}

// auditCommand records what the command line did to an account, outside the pipeline.
func auditCommand(ctx context.Context, tx *store.Tx, organization uuid.UUID, command, action string, user store.User) error {
	return tx.CreateAuditEvent(ctx, store.CreateAuditEventParams{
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
