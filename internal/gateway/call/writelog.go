package call

import (
	"context"
	"slices"

	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// writeLog commits the rows of direct writes, before each is sent and after. Those that come together share a statement.
type writeLog struct {
	begins *store.Batcher[*pendingWrite]
	ends   *store.Batcher[db.EndSentCallParams]
}

type pendingWrite struct {
	db.CreateCallParams
	stored bool
}

func newWriteLog(database *store.DB) writeLog {
	return writeLog{
		begins: store.NewBatcher(func(ctx context.Context, rows []*pendingWrite) error { return beginWrites(ctx, database, rows) }),
		ends:   store.NewBatcher(func(ctx context.Context, rows []db.EndSentCallParams) error { return endWrites(ctx, database, rows) }),
	}
}

// begin stores nothing for a request that has a call to join.
func (l writeLog) begin(row db.CreateCallParams) (stored bool, _ error) {
	b := &pendingWrite{CreateCallParams: row}
	err := l.begins.Write(b)
	return b.stored, err
}

func beginWrites(ctx context.Context, database *store.DB, rows []*pendingWrite) error {
	all := db.BeginWritesParams{Lease: database.Lease}
	for _, row := range rows {
		push(&all.ID, row.ID)
		push(&all.OrganizationID, row.OrganizationID)
		push(&all.AgentID, row.AgentID)
		push(&all.AgentName, row.AgentName)
		push(&all.ConnectionID, row.ConnectionID)
		push(&all.CallerKind, string(row.CallerKind))
		push(&all.CallerID, row.CallerID)
		push(&all.Caller, row.Caller.Encode())
		push(&all.UserID, row.UserID)
		push(&all.Personal, row.Personal)
		push(&all.Tool, row.Tool)
		push(&all.ServerTool, row.ServerTool)
		push(&all.ReadOnly, row.ReadOnly)
		push(&all.RequestHash, row.RequestHash)
		push(&all.ArgumentsHash, row.ArgumentsHash)
		push(&all.AttemptID, *row.AttemptID)
		push(&all.Generation, row.ConnectionGeneration)
		push(&all.Repeatable, row.Repeatable)
		push(&all.MayJoin, row.MayJoin)
	}
	stored, err := database.BeginWrites(ctx, all)
	for _, row := range rows {
		row.stored = len(stored) == len(rows) || slices.Contains(stored, row.ID)
	}
	return err
}

func endWrites(ctx context.Context, database *store.DB, rows []db.EndSentCallParams) error {
	var all db.EndWritesParams
	for _, row := range rows {
		push(&all.ID, row.ID)
		push(&all.AttemptID, row.AttemptID)
		push(&all.Status, string(row.Status))
		push(&all.Error, row.Error.Encode())
		push(&all.Ran, row.Ran)
	}
	return database.EndWrites(ctx, all)
}

func push[T any](column *[]T, value T) { *column = append(*column, value) }
