package call

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/gateway/agent"
)

const flushInterval = 500 * time.Millisecond

// readLog gathers the rows of direct reads and writes them together. It cannot grow for long while Postgres is away,
// since no call is admitted then.
type readLog struct {
	db      *store.DB
	log     *slog.Logger
	stop    chan struct{}
	stopped sync.WaitGroup

	mu       sync.Mutex
	gathered []db.LogCallsParams

	flushing sync.Mutex
	// unwritten are whole batches. One whose write may have taken effect is never merged with another.
	unwritten [][]db.LogCallsParams
}

func newReadLog(database *store.DB, log *slog.Logger) *readLog {
	l := &readLog{db: database, log: log, stop: make(chan struct{})}
	l.stopped.Go(func() {
		for ticks := time.Tick(flushInterval); ; {
			select {
			case <-ticks:
				l.flush()
			case <-l.stop:
				return
			}
		}
	})
	return l
}

// add takes a read that has ended, and returns it with its agent and its caller filled in.
func (l *readLog) add(actor op.Actor, source *agent.Source, c Call) Call {
	c.AgentID, c.AgentName, c.Caller = source.AgentID, source.AgentName, actor.Label
	l.mu.Lock()
	defer l.mu.Unlock()
	l.gathered = append(l.gathered, db.LogCallsParams{
		ID: c.ID, OrganizationID: actor.OrganizationID, AgentID: c.AgentID, AgentName: c.AgentName,
		ConnectionID: source.Account.ID, CallerKind: actor.Kind, CallerID: actor.ID, Caller: c.Caller,
		UserID: actor.UserID, Personal: isPersonal(source), Tool: c.Tool, ServerTool: c.ServerTool, ReadOnly: true, Status: c.Status,
		Error: c.Error, CreatedAt: c.CreatedAt, EndedAt: c.EndedAt,
	})
	return c
}

func (l *readLog) flush() {
	l.flushing.Lock()
	defer l.flushing.Unlock()
	l.mu.Lock()
	if len(l.gathered) > 0 {
		l.unwritten, l.gathered = append(l.unwritten, l.gathered), nil
	}
	l.mu.Unlock()

	ctx, cancel := context.WithTimeout(context.Background(), storeTimeout)
	defer cancel()
	for ; len(l.unwritten) > 0; l.unwritten = l.unwritten[1:] {
		switch err := l.write(ctx, l.unwritten[0]); {
		case err == nil, store.Duplicate(err):
		case store.Unreachable(err):
			return
		default:
			l.log.Error("calls could not be logged", "calls", len(l.unwritten[0]), "error", err)
		}
	}
	l.unwritten = nil
}

// write first tells the sums of the reads that began so long ago that their mark may have passed.
func (l *readLog) write(ctx context.Context, batch []db.LogCallsParams) error {
	var late, organizations []uuid.UUID
	lateBefore := time.Now().Add(-sumDelay / 2)
	for i := range batch {
		if read := &batch[i]; read.CreatedAt.Before(lateBefore) {
			late, organizations = append(late, read.ID), append(organizations, read.OrganizationID)
		}
	}
	if late != nil {
		if err := l.db.SumCallsLater(ctx, late, organizations); err != nil {
			return err
		}
	}
	_, err := l.db.LogCalls(ctx, batch)
	return err
}

func (l *readLog) close() {
	close(l.stop)
	l.stopped.Wait()
	l.flush()
	for _, batch := range l.unwritten {
		l.log.Error("calls were not logged, because Postgres is away", "calls", len(batch))
	}
}
