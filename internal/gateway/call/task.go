package call

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"

	"sluice/internal/client/mcp"
	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/gateway/agent"
)

const (
	// taskTimeout is how long a server's task is followed, from when it was cleared to run.
	taskTimeout               = 7 * 24 * time.Hour
	quickestPoll, slowestPoll = 250 * time.Millisecond, time.Minute
)

// pollPause is what the server asks for, and grows with the task's age.
func pollPause(task *mcp.Task, age time.Duration) time.Duration {
	asked := time.Duration(min(task.PollEvery, float64(slowestPoll.Milliseconds()))) * time.Millisecond
	return min(max(asked, quickestPoll, age/20), slowestPoll)
}

// followTask tells a server's task what its caller has said, and asks how it stands. Any of that may be repeated.
func (s *Service) followTask(ctx context.Context, row *db.Call) error {
	d, err := s.readDialogue(ctx, s.db.Queries, row)
	if err != nil {
		return err
	}
	lost := func(why i18n.Message) error {
		return s.recordOutcome(ctx, row, *row.AttemptID, outcome{status: OutcomeUnknown, cause: i18n.New("call.task_lost", "Cause", why)}, true)
	}
	route, _, err := s.confirmRoute(ctx, s.db.Queries, row)
	if change, ok := errors.AsType[*fault.Error](err); ok {
		return lost(change.Message)
	} else if err != nil {
		return err
	}
	age := time.Since(clearedAt(row))
	task, err := s.pollTask(ctx, route, d)
	if err == nil {
		if o, ended := taskOutcome(route, task); ended {
			return s.recordOutcome(ctx, row, *row.AttemptID, o, true)
		}
	}
	// Whether or not this gets through, nobody will come for the task's result.
	giveUp := func() { _, _ = s.connections.Query(ctx, route.Account, mcp.TaskQuery("cancel", d.Task, nil)) }
	switch failure, _ := errors.AsType[*mcp.Error](err); {
	case ctx.Err() != nil:
		return ctx.Err()
	case age > taskTimeout:
		giveUp()
		return lost(i18n.New("call.task_too_long"))
	case failure != nil && failure.RPC != nil && failure.RPC.Code == mcp.CodeInvalidParams:
		return lost(i18n.New("call.task_forgotten"))
	case err != nil:
		return s.db.PollCallLater(ctx, i18n.FromError(err), max(pollPause(&mcp.Task{}, age), time.Second), row.ID)
	}
	if why := d.reasonNotToAsk(task.Requests); !why.IsZero() {
		giveUp()
		return s.recordOutcome(ctx, row, *row.AttemptID, outcome{status: Failed, cause: why}, true)
	}
	return s.recordTaskStatus(ctx, row.ID, d, task, pollPause(task, age))
}

func clearedAt(row *db.Call) time.Time {
	if row.DecidedAt != nil {
		return *row.DecidedAt
	}
	return row.CreatedAt
}

func (s *Service) pollTask(ctx context.Context, route *agent.Route, d dialogue) (*mcp.Task, error) {
	// A server's refusal of either of these leaves the task as it is, which the last request shows.
	tell := func(verb string, responses map[string]json.RawMessage) error {
		_, err := s.connections.Query(ctx, route.Account, mcp.TaskQuery(verb, d.Task, responses))
		if failure, _ := errors.AsType[*mcp.Error](err); failure != nil && failure.Kind == mcp.RPC {
			return nil
		}
		return err
	}
	if d.Withdrawn {
		if err := tell("cancel", nil); err != nil {
			return nil, err
		}
	} else if len(d.Answers) > 0 {
		if err := tell("update", d.Answers); err != nil {
			return nil, err
		}
	}
	return s.connections.Task(ctx, route.Account, d.Task)
}

func taskOutcome(route *agent.Route, task *mcp.Task) (o outcome, ended bool) {
	switch task.Status {
	case "completed":
		result, err := task.Outcome()
		return outcomeOf(route, result, err), true
	case "failed":
		o = outcome{status: Failed, cause: i18n.New("call.task_failed"), failure: task.Error}
		return o.withServerMessage(), true
	case "cancelled":
		return outcome{status: Cancelled, cause: i18n.New("call.task_cancelled")}, true
	}
	return o, false
}

// recordTaskStatus stores what a task that goes on asks for, given the dialogue as it was when the server was told.
func (s *Service) recordTaskStatus(ctx context.Context, id uuid.UUID, told dialogue, task *mcp.Task, pause time.Duration) error {
	return s.updateDialogue(ctx, id, func(tx *store.Tx, _ *db.Call, d *dialogue) error {
		maps.DeleteFunc(d.Answers, func(key string, _ json.RawMessage) bool { return told.Answers[key] != nil })
		d.Open = task.Requests
		maps.DeleteFunc(d.Open, func(key string, _ json.RawMessage) bool { return slices.Contains(d.Answered, key) })
		if len(d.Answers) > 0 || d.Withdrawn != told.Withdrawn {
			pause = 0
		}
		return tx.PollCallLater(ctx, i18n.Message{}, pause, id)
	})
}

// withdrawTask has a running task's server asked to cancel it, and counts the calls that it changed.
func (s *Service) withdrawTask(ctx context.Context, tx *store.Tx, id uuid.UUID) (changed int64, err error) {
	err = s.editDialogue(ctx, tx, id, func(_ *store.Tx, row *db.Call, d *dialogue) error {
		if row.EndedAt != nil {
			return nil
		}
		d.Withdrawn, changed = true, 1
		return tx.ResumeCall(ctx, id)
	})
	return changed, err
}
