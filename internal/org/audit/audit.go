// Package audit reads and exports an organization's audit log. Read audit.go first.
//
// Events are written elsewhere: the operation pipeline in core/op stores an event in the transaction of every change,
// and an event for each refusal. RecordCommand covers the command line, which does not pass through the pipeline.
package audit

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// commandLine is the actor kind of an event that one of Sluice's own commands caused.
const commandLine op.ActorKind = "command"

// Service holds the operations on the audit log.
type Service struct {
	db *store.DB
}

// New returns the service.
func New(database *store.DB) *Service { return &Service{db: database} }

// Register adds the operations to the pipeline.
func (s *Service) Register(p *op.Pipeline) {
	op.Handle(p, ListEvents, s.listEvents)
	op.Handle(p, ExportEvents, s.exportEvents)
}

// Query is the input of ListEvents.
type Query struct {
	Filter
	op.Cursor
}

// ListEvents reads the audit log.
var ListEvents = op.Operation[Query, op.Log[AuditEvent]]{
	Name:     "list_audit_events",
	Summary:  "Read the organization's audit log, newest first.",
	Route:    "GET /audit-events",
	Needs:    []op.Permission{op.AuditView},
	ReadOnly: true,
}

// AuditEvent is a change that was made, or an attempt that was refused.
type AuditEvent struct { //nolint:revive // The OpenAPI document names its schema after this type.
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

// ViewEvent converts a stored event to the form that the API shows.
func ViewEvent(row db.AuditEvent) AuditEvent {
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

func (s *Service) listEvents(ctx context.Context, r *op.Request, in Query) (op.Log[AuditEvent], error) {
	search, err := in.searchParams(r.Actor.OrganizationID)
	if err != nil {
		return op.Log[AuditEvent]{}, err
	}
	search.Before = in.Before()
	search.PageSize = in.Fetch()
	rows, err := s.db.SearchAuditEvents(ctx, search)
	if err != nil {
		return op.Log[AuditEvent]{}, fmt.Errorf("search the audit log: %w", err)
	}
	return op.NewLog(in.Cursor, op.Map(rows, ViewEvent), func(event AuditEvent) uuid.UUID { return event.ID }), nil
}

// RecordCommand records what the command line did to an account, outside the pipeline.
func RecordCommand(
	ctx context.Context, tx *store.Tx, organization uuid.UUID, command, action string, user db.User,
) error {
	return tx.CreateAuditEvent(ctx, db.CreateAuditEventParams{
		ID:             store.NewID(),
		OrganizationID: organization,
		ActorKind:      commandLine,
		Actor:          command,
		Action:         action,
		Target:         user.ID.String(),
		Outcome:        db.AuditDone,
		Detail:         user.Email,
	})
}
