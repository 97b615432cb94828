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
	// Shared belongs to the organization, and is the same for everyone who runs an agent that binds it.
	Shared Side = "organization"
	// Personal belongs to one member, and is never used for anyone else.
	Personal Side = "personal"
	// Platform stands for Sluice's own tools, which act as the agent's caller. It has no stored connection.
	Platform Side = "platform"
)

// SideOf is the side that a connection is on.
func SideOf(row *db.Connection) Side {
	if row.OwnerID != nil {
		return Personal
	}
	return Shared
}

// On returns the version of an operation for one side. Operations are declared for the organization's connections, and
// the version for the caller's own accounts is derived from that declaration.
func On[In, Out any](side Side, operation op.Operation[In, Out]) op.Operation[In, Out] {
	if side == Shared {
		return operation
	}
	operation.Tool = personalTools[operation.Name]
	operation.Name = strings.Replace(operation.Name, "connection", "my_connection", 1)
	operation.Route = strings.Replace(operation.Route, " /", " /me/", 1)
	operation.Summary = "Among your own accounts: " + strings.ToLower(operation.Summary[:1]) + operation.Summary[1:]
	operation.Needs = []op.Permission{op.AccountsUse}
	if !operation.ReadOnly {
		operation.Access = op.InPerson
	}
	return operation
}

// HandleBoth registers both versions of an operation. The handler is told which side it was called for.
func HandleBoth[In, Out any](
	p *op.Pipeline, operation op.Operation[In, Out], handler func(context.Context, *op.Request, Side, In) (Out, error),
) {
	for _, side := range []Side{Shared, Personal} {
		op.Handle(p, On(side, operation), func(ctx context.Context, r *op.Request, in In) (Out, error) {
			return handler(ctx, r, side, in)
		})
	}
}

// shows reports whether a connection is on this side, and the actor may see it.
func (side Side) shows(actor op.Actor, row *db.Connection) bool {
	inOrganization := row.OrganizationID == actor.OrganizationID
	if side == Personal {
		isOwner := row.OwnerID != nil && *row.OwnerID == actor.UserID
		return isOwner && (inOrganization || row.Portable)
	}
	return row.OwnerID == nil && inOrganization && actor.Sees(row.SharedWith, row.CreatedBy)
}

// Find reads a connection on this side. A connection that the actor may not see is reported as missing.
func (side Side) Find(ctx context.Context, q *db.Queries, actor op.Actor, id uuid.UUID) (*db.Connection, error) {
	row, err := q.Connection(ctx, id)
	if err != nil {
		return nil, store.OrMissing(err, "connection")
	}
	return side.requireVisible(actor, &row)
}

// Lock is like Find, but also locks the connection, for a transaction that will change it.
func (side Side) Lock(ctx context.Context, tx *store.Tx, actor op.Actor, id uuid.UUID) (*db.Connection, error) {
	row, err := tx.LockConnection(ctx, id)
	if err != nil {
		return nil, store.OrMissing(err, "connection")
	}
	return side.requireVisible(actor, &row)
}

func (side Side) requireVisible(actor op.Actor, row *db.Connection) (*db.Connection, error) {
	if !side.shows(actor, row) {
		return nil, fault.Missing("connection")
	}
	return row, nil
}
