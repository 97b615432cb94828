package call

import (
	"context"
	"fmt"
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

// readLog gathers the rows of direct reads, and writes them in batches. It cannot grow for long while Postgres is away,
// since no call is admitted then.
type readLog struct {
	db      *store.DB
	log     *slog.Logger
	stop    chan struct{}
	stopped sync.WaitGroup

	// mu guards gathered.
	mu       sync.Mutex
	gathered []db.LogCallsParams

	// flushing guards unwritten.
	flushing sync.Mutex
	// unwritten holds whole batches. A batch whose write may have taken effect is never merged with another, since its
	// duplicate rows would make Postgres refuse both.
	unwritten [][]db.LogCallsParams
}

func newReadLog(database *store.DB, log *slog.Logger) *readLog {
	l := &readLog{db: database, log: log, stop: make(chan struct{})}
	l.stopped.Go(l.flushUntilStopped)
	return l
}

func (l *readLog) flushUntilStopped() {
	ticks := time.Tick(flushInterval)
	for {
		select {
		case <-ticks:
			l.flush()
		case <-l.stop:
			return
		}
	}
}

// add queues a read that has ended, and returns it with its agent and its caller filled in.
func (l *readLog) add(actor op.Actor, source *agent.Source, c Call) Call {
	c.AgentID = source.AgentID
	c.AgentName = source.AgentName
	c.Caller = actor.Label
	l.mu.Lock()
	defer l.mu.Unlock()
	l.gathered = append(l.gathered, db.LogCallsParams{
		ID:             c.ID,
		OrganizationID: actor.OrganizationID,
		AgentID:        c.AgentID,
		AgentName:      c.AgentName,
		ConnectionID:   source.Account.ID,
		CallerKind:     actor.Kind,
		CallerID:       actor.ID,
		Caller:         c.Caller,
		UserID:         actor.UserID,
		Personal:       isPersonal(source),
		Tool:           c.Tool,
		ServerTool:     c.ServerTool,
		ReadOnly:       true,
		Status:         c.Status,
		Error:          c.Error,
		CreatedAt:      c.CreatedAt,
		EndedAt:        c.EndedAt,
	})
	return c
}

// flush writes everything that is queued. While Postgres is away, it keeps the batches for the next flush.
func (l *readLog) flush() {
	l.flushing.Lock()
	defer l.flushing.Unlock()
	l.mu.Lock()
	if len(l.gathered) > 0 {
		l.unwritten = append(l.unwritten, l.gathered)
		l.gathered = nil
	}
	l.mu.Unlock()

	ctx, cancel := context.WithTimeout(context.Background(), storeTimeout)
	defer cancel()
	for len(l.unwritten) > 0 {
		batch := l.unwritten[0]
		err := l.write(ctx, batch)
		switch {
		case err == nil:
		case store.Duplicate(err):
			// An earlier write of this batch took effect, and only its answer was lost.
		case store.Unreachable(err):
			return
		default:
			l.log.Error("calls could not be logged", "calls", len(batch), "error", err)
		}
		l.unwritten = l.unwritten[1:]
	}
	l.unwritten = nil
}

// write stores a batch. The hourly sums may already have moved past the ids of reads that began long ago, so write
// first queues those reads to be summed later.
func (l *readLog) write(ctx context.Context, batch []db.LogCallsParams) error {
	var lateIDs, organizations []uuid.UUID
	lateBefore := time.Now().Add(-sumDelay / 2)
	for i := range batch {
		read := &batch[i]
		if read.CreatedAt.Before(lateBefore) {
			lateIDs = append(lateIDs, read.ID)
			organizations = append(organizations, read.OrganizationID)
		}
	}
	if lateIDs != nil {
		if err := l.db.SumCallsLater(ctx, lateIDs, organizations); err != nil {
			return fmt.Errorf("queue slow reads for the sums: %w", err)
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
