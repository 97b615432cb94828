package connection

import (
	"context"
	"strings"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// Side says whose an account is.
type Side string

// The sides.
const (
	// Shared is the organization's, the same for everyone who runs an agent that binds it.
	Shared Side = "organization"
	// Personal is one member's, and speaks for nobody else.
	Personal Side = "personal"
	// Platform is no connection, but Sluice's own tools, used as whoever an agent is called for.
	Platform Side = "platform"
)

// SideOf is the side that a connection is on.
func SideOf(row *db.Connection) Side {
	if row.OwnerID != nil {
		return Personal
	}
	return Shared
}

// On returns an operation on the organization's connections as it is, or its twin on the caller's own.
func On[In, Out any](side Side, o op.Operation[In, Out]) op.Operation[In, Out] {
	if side == Shared {
		return o
	}
	o.Tool = personalTools[o.Name]
	o.Name = strings.Replace(o.Name, "connection", "my_connection", 1)
	o.Route = strings.Replace(o.Route, " /", " /me/", 1)
	o.Summary = "Among your own accounts: " + strings.ToLower(o.Summary[:1]) + o.Summary[1:]
	o.Needs = []op.Permission{op.AccountsUse}
	if !o.ReadOnly {
		o.Access = op.InPerson
	}
	return o
}

// HandleBoth registers an operation and its twin.
func HandleBoth[In, Out any](p *op.Pipeline, o op.Operation[In, Out], handler func(context.Context, *op.Request, Side, In) (Out, error)) {
	for _, side := range []Side{Shared, Personal} {
		op.Handle(p, On(side, o), func(ctx context.Context, r *op.Request, in In) (Out, error) { return handler(ctx, r, side, in) })
	}
}

// shows reports whether a connection is one of the actor's on this side.
func (side Side) shows(actor op.Actor, row *db.Connection) bool {
	here := row.OrganizationID == actor.OrganizationID
	if side == Personal {
		return row.OwnerID != nil && *row.OwnerID == actor.UserID && (here || row.Portable)
	}
	return row.OwnerID == nil && here && actor.Sees(row.SharedWith, row.CreatedBy)
}

// Find reads one of the actor's connections on this side. To anyone else there is no such thing.
func (side Side) Find(ctx context.Context, q *db.Queries, actor op.Actor, id uuid.UUID) (*db.Connection, error) {
	row, err := q.Connection(ctx, id)
	return side.admit(actor, &row, err)
}

// Lock is Find for a transaction that will change the connection.
func (side Side) Lock(ctx context.Context, tx *store.Tx, actor op.Actor, id uuid.UUID) (*db.Connection, error) {
	row, err := tx.LockConnection(ctx, id)
	return side.admit(actor, &row, err)
}

func (side Side) admit(actor op.Actor, row *db.Connection, err error) (*db.Connection, error) {
	if store.NoRows(err) || (err == nil && !side.shows(actor, row)) {
		return nil, fault.Missing("connection")
	}
	return row, err
}
