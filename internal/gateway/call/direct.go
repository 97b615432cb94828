package call

import (
	"context"
	"encoding/json"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/google/uuid"

	"sluice/internal/client/mcp"
	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/gateway/agent"
)

// directQueueTime is how long a direct call is held back while earlier replies of its tool wait for room. A durable call
// is not held back, since its workflow tries again.
const directQueueTime = 10 * time.Second

// directCall is a call that needs neither a person nor a workflow. If its server asks for input or starts a task, or its
// outcome is unknown, it is adopted, and goes on as a durable call.
type directCall struct {
	*Service
	request *Request
	route   *agent.Route
	id      uuid.UUID
	began   time.Time

	// attempt is the mark, which a read gets only if it is adopted. row is nil until then.
	attempt *uuid.UUID
	row     *db.Call
	release func()
}

// sendDirect returns once the call has ended or has been adopted. Until then it is cancelled with ctx.
func (s *Service) sendDirect(ctx context.Context, r *Request, route *agent.Route) (Call, error) {
	d := &directCall{Service: s, request: r, route: route, id: store.NewID(), began: time.Now(), release: func() {}}
	if r.Input.Capabilities.None() {
		return d.run(ctx, nil)
	}
	// An old-era server keeps the request open while it waits for its answer, which comes with another of the caller's.
	type ending struct {
		call Call
		err  error
	}
	ended, asked := make(chan ending, 1), make(chan struct{})
	own, cancel := context.WithCancel(context.WithoutCancel(ctx))
	detach := context.AfterFunc(ctx, cancel)
	handOver := sync.OnceFunc(func() {
		detach()
		close(asked)
	})
	// The result may arrive after the request that brought the call has been answered.
	account := s.budgets.Replies.Join(ctx)
	go func() {
		defer account.Close()
		defer cancel()
		// Here, past the server's own guard, a panic would end the process.
		defer func() {
			if cause := recover(); cause != nil {
				ended <- ending{err: fmt.Errorf("panic: %v\n%s", cause, debug.Stack())}
			}
		}()
		c, err := d.run(own, func(ctx context.Context, question json.RawMessage) (json.RawMessage, error) {
			if d.adopt(ctx) != nil {
				return nil, errNotPassedOn
			}
			return s.relayQuestion(ctx, d.id, question, handOver)
		})
		ended <- ending{c, err}
	}()
	select {
	case e := <-ended:
		detach()
		return e.call, e.err
	case <-asked:
		// The caller reads the question as it waits for the call.
		c := d.call()
		c.Status, c.Durable = Running, true
		return c, nil
	}
}

var errNotPassedOn = fault.New(fault.Unavailable, "call.input_not_passed_on")

func (d *directCall) run(ctx context.Context, ask mcp.Asker) (Call, error) {
	d.sending.RLock()
	defer d.sending.RUnlock()
	r := d.request
	if !d.route.Tool.ReadOnly {
		// Its row is committed first, already marked, so that no effect goes unrecorded. The binding may have been loosened
		// while an earlier try of this request was held.
		if earlier, err := d.record(ctx, r.MayJoin); d.attempt == nil {
			return d.showCurrent(ctx, earlier, err)
		}
	}
	o := d.send(ctx, r.sender(), d.route, mcp.Request{
		Arguments: r.Arguments, OnProgress: r.OnProgress, Input: r.Input, Ask: ask, QueueFor: directQueueTime,
	})
	defer func() { d.release() }()
	if o.questions != nil {
		o = o.unless((&dialogue{Capabilities: r.Input.Capabilities}).reasonNotToAsk(o.questions.Requests))
	}
	if d.attempt == nil && o.finished() {
		return d.logRead(o.forRead()), nil
	}
	if ctx = context.WithoutCancel(ctx); o.finished() && o.status != OutcomeUnknown && d.row == nil {
		return d.logWrite(ctx, o), nil
	}
	return d.keep(ctx, o), nil
}

// keep stores an outcome in the adopted call. The call has been sent, so no failure may read as a reason to repeat it.
func (d *directCall) keep(ctx context.Context, o outcome) (c Call) {
	err := d.retryWhileDatabaseDown(ctx, func(ctx context.Context) error {
		err := d.adopt(ctx)
		if err == nil {
			err = d.recordOutcome(ctx, d.row, *d.attempt, o, o.status != OutcomeUnknown || o.cancelled)
		}
		c, err = d.showCurrent(ctx, db.Call{ID: d.id}, err)
		return err
	})
	if err == nil {
		return c
	}
	d.log.ErrorContext(ctx, "a call's outcome could not be stored", "call", d.id, "error", err)
	if !o.finished() {
		o = outcome{status: OutcomeUnknown, cause: i18n.New("call.progress_unstored")}
	}
	return d.call().endedAs(o)
}

func (d *directCall) call() Call {
	return Call{
		ID: d.id, Tool: d.request.Tool, ServerTool: d.route.Tool.Name, AgentID: d.request.AgentID, AgentName: d.route.AgentName, Caller: d.request.Actor.Label,
		CreatedAt: d.began, Personal: isPersonal(d.route.Source),
	}
}

// record stores the call as marked, and keeps the mark. If it has none afterwards, the request repeats the call that is returned.
func (d *directCall) record(ctx context.Context, mayJoin bool) (earlier db.Call, _ error) {
	params, err := d.newRow(d.request, d.route)
	if err != nil {
		return earlier, err
	}
	params.ID, params.AttemptID, params.DueIn, params.MayJoin = d.id, new(uuid.New()), d.db.Lease, mayJoin
	stored, err := d.writes.begin(params)
	if err == nil && !stored {
		earlier, stored, err = createOrJoin(ctx, d.db.Queries, params)
	}
	if err == nil && stored {
		d.attempt, d.release = params.AttemptID, d.renewMark(d.id, *params.AttemptID)
	}
	return earlier, err
}

func (d *directCall) adopt(ctx context.Context) error {
	if d.row != nil {
		return nil
	}
	if d.attempt == nil {
		if _, err := d.record(ctx, false); err != nil {
			return err
		}
	}
	definition, err := fingerprint(d.route.Tool)
	if err != nil {
		return err
	}
	var row db.Call
	err = d.db.Transact(ctx, func(tx *store.Tx) (err error) {
		// An earlier try may have been committed, and only its answer lost.
		if row, err = tx.LockCall(ctx, d.id); err != nil || row.Durable {
			return err
		}
		row, err = tx.AdoptCall(ctx, db.AdoptCallParams{
			ID: d.id, DefinitionHash: definition, WakeWorkflow: d.request.WakeWorkflow, RetryFor: d.request.RetryFor,
		})
		if err != nil {
			return err
		}
		return d.handOverToWorkflow(ctx, tx, &row, d.request, d.route)
	})
	if err == nil {
		d.row = &row
	}
	return err
}

// logRead records a call that changed nothing afterwards, in a batch.
func (d *directCall) logRead(o outcome) Call {
	return d.reads.add(d.request.Actor, d.route.Source, d.call().endedAs(o))
}

func (d *directCall) logWrite(ctx context.Context, o outcome) Call {
	ending, ends := o.endParams(d.id, *d.attempt), d.writes.ends
	if err := ends.Write(ending); err != nil && store.Unreachable(err) {
		// The caller learns the result now, and the log when Postgres is back. Failing that, it says that the outcome is unknown.
		d.lateEnds.Go(func() { _ = d.retryWhileDatabaseDown(ctx, func(context.Context) error { return ends.Write(ending) }) })
	} else if err != nil {
		d.log.ErrorContext(ctx, "a call's end could not be logged", "call", d.id, "error", err)
	}
	return d.call().endedAs(o)
}

func (c Call) endedAs(o outcome) Call {
	c.Status, c.Result, c.Failure, c.Error, c.EndedAt = o.status, o.result, o.failure, o.reason(), new(time.Now())
	return c
}
