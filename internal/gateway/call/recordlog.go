package call

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
	"sluice/internal/core/inflight"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/gateway/credit"
)

// commitGroup says which calls may share a statement. A priced call waits for the lock of its organization's balance,
// and that must hold up neither another organization nor a call without a price.
type commitGroup struct {
	organization uuid.UUID
	priced       bool
}

func commitGroupOf(row *db.Call) commitGroup {
	return commitGroup{organization: row.OrganizationID, priced: row.Price > 0}
}

// groupCommit writes together the rows of one group that arrive at the same time.
type groupCommit[Row any] struct {
	write func(context.Context, []Row) error

	mu       sync.Mutex
	batchers map[commitGroup]*store.Batcher[Row]
}

// commit returns once the row has been written. size is the number of bytes in the row's payload.
func (g *groupCommit[Row]) commit(group commitGroup, row Row, size int) error {
	if size > inflight.Free {
		// A large row would delay every row behind it.
		return g.commitAlone(row)
	}
	err := g.batcherOf(group).Write(row)
	if err != nil && !store.Unreachable(err) {
		// Postgres has refused the whole batch, perhaps because of another row.
		return g.commitAlone(row)
	}
	return err
}

func (g *groupCommit[Row]) batcherOf(group commitGroup) *store.Batcher[Row] {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.batchers == nil {
		g.batchers = map[commitGroup]*store.Batcher[Row]{}
	}
	if g.batchers[group] == nil {
		g.batchers[group] = store.NewBatcher(g.write)
	}
	return g.batchers[group]
}

func (g *groupCommit[Row]) commitAlone(row Row) error {
	ctx, cancel := context.WithTimeout(context.Background(), storeTimeout)
	defer cancel()
	return g.write(ctx, []Row{row})
}

// recordLog holds the two commits of the recorded path.
type recordLog struct {
	begins groupCommit[*recordedCall]
	ends   groupCommit[*recordedEnd]
}

func newRecordLog(database *store.DB) *recordLog {
	l := &recordLog{}
	l.begins.write = func(ctx context.Context, calls []*recordedCall) error { return recordCalls(ctx, database, calls) }
	l.ends.write = func(ctx context.Context, ends []*recordedEnd) error { return recordEnds(ctx, database, ends) }
	return l
}

// recordCalls stores and marks a batch of calls, and reserves their prices, in one commit. It sets each call's stored
// and refusal.
func recordCalls(ctx context.Context, database *store.DB, calls []*recordedCall) error {
	// Two processes that insert the same keys in different orders would deadlock.
	slices.SortFunc(calls, func(a, b *recordedCall) int {
		byCaller := bytes.Compare(a.row.CallerID[:], b.row.CallerID[:])
		return cmp.Or(byCaller, cmp.Compare(a.request.IdempotencyKey, b.request.IdempotencyKey))
	})
	needsTransaction := slices.ContainsFunc(calls, func(c *recordedCall) bool {
		return c.row.Price > 0 || !c.route.Panels().IsDefault()
	})
	if !needsTransaction {
		return insertCalls(ctx, database, database.Queries, calls)
	}
	return database.Transact(ctx, func(tx *store.Tx) error {
		if err := insertCalls(ctx, database, tx.Queries, calls); err != nil {
			return err
		}
		for _, c := range calls {
			if !c.stored {
				continue
			}
			// The approvers of a call that is not held are those who settle it, should its outcome be unknown.
			if err := assignApprovers(ctx, tx, &c.row, c.route); err != nil {
				return err
			}
		}
		// This comes last, since it takes a lock that every priced call of the organization waits for.
		return reservePrices(ctx, tx, calls)
	})
}

// insertCalls inserts the rows and payloads of a batch, which the query takes as one array for each column.
func insertCalls(ctx context.Context, database *store.DB, q *db.Queries, calls []*recordedCall) error {
	all := db.RecordCallsParams{OrganizationID: calls[0].row.OrganizationID, Lease: database.Lease}
	for _, c := range calls {
		push(&all.ID, c.row.ID)
		push(&all.AttemptID, c.attempt)
		push(&all.AgentID, c.row.AgentID)
		push(&all.AgentName, c.row.AgentName)
		push(&all.ConnectionID, c.row.ConnectionID)
		push(&all.Generation, c.row.ConnectionGeneration)
		push(&all.CallerKind, string(c.row.CallerKind))
		push(&all.CallerID, c.row.CallerID)
		push(&all.Caller, c.row.Caller.Encode())
		push(&all.UserID, c.row.UserID)
		push(&all.Personal, c.row.Personal)
		push(&all.Tool, c.row.Tool)
		push(&all.ServerTool, c.row.ServerTool)
		push(&all.ReadOnly, c.row.ReadOnly)
		push(&all.RequestHash, c.row.RequestHash)
		push(&all.ArgumentsHash, c.row.ArgumentsHash)
		push(&all.DefinitionHash, c.row.DefinitionHash)
		push(&all.IdempotencyKey, c.request.IdempotencyKey)
		push(&all.MayJoin, c.request.MayJoin)
		push(&all.Price, c.row.Price)
		push(&all.Repeatable, c.row.Repeatable)
		push(&all.WakeWorkflow, c.row.WakeWorkflow)
		push(&all.RetryFor, c.row.RetryFor)
		push(&all.AccountName, c.payload.AccountName)
		push(&all.AccountLabel, c.payload.AccountLabel)
		push(&all.Host, c.payload.Host)
		push(&all.Reason, c.payload.Reason.Encode())
		push(&all.Definition, c.payload.Definition)
		push(&all.Arguments, c.payload.Arguments)
		push(&all.Dialogue, c.payload.Dialogue)
	}
	inserted, err := q.RecordCalls(ctx, all)
	if err != nil {
		return fmt.Errorf("store the calls: %w", err)
	}
	for _, c := range calls {
		position := slices.IndexFunc(inserted, func(row db.RecordCallsRow) bool { return row.ID == c.row.ID })
		c.stored = position >= 0
		c.refusal = nil
		if c.stored {
			c.row.CreatedAt = inserted[position].CreatedAt
		}
	}
	return nil
}

// reservePrices reserves credits for the priced calls that were just inserted, and deletes those that get none.
func reservePrices(ctx context.Context, tx *store.Tx, calls []*recordedCall) error {
	var priced []*recordedCall
	var holds []credit.Hold
	for _, c := range calls {
		if c.stored && c.row.Price > 0 {
			priced = append(priced, c)
			holds = append(holds, holdFor(&c.row, c.request.Actor))
		}
	}
	if len(priced) == 0 {
		return nil
	}
	refusals, err := credit.ReserveEach(ctx, tx, holds)
	if err != nil {
		return err
	}
	var refused []uuid.UUID
	for i, c := range priced {
		if refusals[i] != nil {
			c.stored = false
			c.refusal = refusals[i]
			refused = append(refused, c.row.ID)
		}
	}
	if len(refused) == 0 {
		return nil
	}
	if err := tx.DeleteRefusedCalls(ctx, refused); err != nil {
		return fmt.Errorf("delete the calls that have no credits: %w", err)
	}
	return nil
}

// recordedEnd is the end of a recorded call, as it waits in a batch.
type recordedEnd struct {
	db.EndSentCallParams
	// row gets its EndedAt from the batch, unless the attempt has lost the mark.
	row *db.Call
	// result and dialogue are sealed. result is nil if the server gave none.
	result   []byte
	dialogue []byte
	// announce is set if whoever waits for the call can learn of its end only through Postgres.
	announce bool
}

// recordEnds stores the ends and results of a batch of calls in one commit. Postgres closes their holds of credits.
func recordEnds(ctx context.Context, database *store.DB, ends []*recordedEnd) error {
	needsTransaction := slices.ContainsFunc(ends, func(end *recordedEnd) bool {
		return end.announce || end.row.WakeWorkflow != ""
	})
	if !needsTransaction {
		return updateEnds(ctx, database.Queries, ends)
	}
	return database.Transact(ctx, func(tx *store.Tx) error {
		for _, end := range ends {
			if err := tellOfEnd(ctx, tx, end); err != nil {
				return err
			}
		}
		// This comes last, since the end of a priced call locks the organization's balance.
		return updateEnds(ctx, tx.Queries, ends)
	})
}

// tellOfEnd has the requests and the workflow that wait for a call read it again, once the transaction commits.
func tellOfEnd(ctx context.Context, tx *store.Tx, end *recordedEnd) error {
	if end.announce {
		if err := tx.Announce(ctx, end.ID.String()); err != nil {
			return fmt.Errorf("announce the call's end: %w", err)
		}
	}
	if end.row.WakeWorkflow == "" {
		return nil
	}
	return tx.Signal(ctx, end.row.WakeWorkflow, flow.CallEnded, end.row.CallerID)
}

func updateEnds(ctx context.Context, q *db.Queries, ends []*recordedEnd) error {
	var all db.EndRecordedCallsParams
	for _, end := range ends {
		push(&all.ID, end.ID)
		push(&all.AttemptID, end.AttemptID)
		push(&all.Status, string(end.Status))
		push(&all.Error, end.Error.Encode())
		push(&all.Ran, end.Ran)
		push(&all.Result, end.result)
		push(&all.Dialogue, end.dialogue)
	}
	ended, err := q.EndRecordedCalls(ctx, all)
	if err != nil {
		return fmt.Errorf("store the ends of the calls: %w", err)
	}
	for _, end := range ends {
		end.row.EndedAt = nil
		position := slices.IndexFunc(ended, func(row db.EndRecordedCallsRow) bool { return row.ID == end.ID })
		if position >= 0 {
			end.row.EndedAt = ended[position].EndedAt
		}
	}
	return nil
}
