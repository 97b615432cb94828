package call_test

import (
	"errors"
	"strconv"
	"strings"
	"testing"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"

	"sluice/internal/gateway/call/admission"
	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

// fullConnection is a scene whose server has as many calls hanging as its connection may have in flight.
type fullConnection struct {
	*apptest.Scene
	// replies gets the reply to each of the calls that hang.
	replies chan apptest.Reply
	release func()
	// unheld is an agent whose calls to the server need no approval.
	unheld apptest.Agent
}

// fillConnection needs a deployment with one process, since each process has its own cap.
func fillConnection(t *testing.T, sluice *apptest.Instance) fullConnection {
	return fillConnectionOf(t, sluice.NewScene(t, "writes", mcpserver.Options{}))
}

func fillConnectionOf(t *testing.T, s *apptest.Scene) fullConnection {
	unheld := s.Owner.Publish(apptest.Bind(s.Connection, "none"))
	arrived, release := s.Stall()
	replies := make(chan apptest.Reply, admission.MaxPerConnection+1)
	for i := range admission.MaxPerConnection {
		go func() {
			replies <- s.Bot.WithHeader("Idempotency-Key", strconv.Itoa(i)).Submit(unheld, "notes_write", `{}`)
		}()
		testkit.Receive(t, "a call at the server", arrived)
	}
	return fullConnection{Scene: s, replies: replies, release: release, unheld: unheld}
}

// queue approves a call, and waits until it is in line.
func (s fullConnection) queue(t *testing.T, arguments string) apptest.Call {
	t.Helper()
	held := s.Hold(arguments)
	s.Owner.Approve(held)
	awaitTimer(t, held, "room at the connection")
	return held
}

// queueKeyed sends a call that needs no approval, and returns it once it is stored. Its reply goes to s.replies.
func (s fullConnection) queueKeyed(t *testing.T, sluice *apptest.Instance, arguments string) apptest.Call {
	t.Helper()
	go func() {
		s.replies <- s.Bot.WithHeader("Idempotency-Key", "late").Submit(s.unheld, "notes_write", arguments)
	}()
	var ids []string
	testkit.Eventually(t, "the keyed call", func() bool {
		ids = sluice.Query(t, "SELECT id::text FROM calls WHERE idempotency_key = 'late'")
		return len(ids) > 0
	})
	return apptest.Call{ID: ids[0]}
}

func (s fullConnection) laterEffects() []string {
	return s.Server.Effects()[admission.MaxPerConnection:]
}

func TestACallPastItsConnectionsCapWaitsForRoom(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t)
	s := fillConnection(t, sluice)
	withdrawn := s.queue(t, `{"n":1}`)
	queued := s.queue(t, `{"n":2}`)
	keyed := s.queueKeyed(t, sluice, `{"n":2}`)
	apptest.AwaitWorkflow(t, sluice.TriggerSchedule(t, "Housekeeping"), "plain")

	other := s.Owner.Connect("other", mcpserver.New(t, mcpserver.Options{}).URL)
	elsewhere := s.Owner.Publish(apptest.Bind(other, "none"))
	s.Bot.AwaitSuccess(s.Bot.WithHeader("Idempotency-Key", "elsewhere").Submit(elsewhere, "other_write", `{}`))
	s.Bot.Post("/calls/"+withdrawn.ID+"/cancel", object{}).Want(200)
	assert.Equal(t, "the writes past the cap", len(s.laterEffects()), 0)
	_, err := apptest.TemporalClient(t).DescribeWorkflowExecution(t.Context(), "call/"+keyed.ID, "")
	if !errors.As(err, new(*serviceerror.NotFound)) {
		t.Fatalf("looking up a keyed call's workflow before its turn: got %v, want NotFound", err)
	}

	s.release()
	s.Bot.AwaitCall(queued, "succeeded")
	for range admission.MaxPerConnection + 1 {
		s.Bot.AwaitSuccess(testkit.Receive(t, "a reply", s.replies))
	}
	assert.Equal(t, "the writes that waited", s.laterEffects(), []string{`{"n":2}`, `{"n":2}`})
	apptest.AwaitWorkflow(t, "call/"+queued.ID, "queued")
}

func TestACallThatWaitsForRoomGoesOnAfterARestart(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t, "SLUICE_DRAIN_TIMEOUT=1s")
	s := fillConnection(t, sluice)
	queued := s.queue(t, `{"n":1}`)
	keyed := s.queueKeyed(t, sluice, `{"n":1}`)

	sluice.Stop(t)
	for range admission.MaxPerConnection + 1 {
		testkit.Receive(t, "a reply", s.replies)
	}
	s.release()
	assert.Equal(t, "the writes before the restart", len(s.laterEffects()), 0)
	sluice.Start(t)

	s.Bot.AwaitCall(keyed, "succeeded")
	s.Bot.AwaitCall(queued, "succeeded")
	assert.Equal(t, "the writes that waited", s.laterEffects(), []string{`{"n":1}`, `{"n":1}`})
}

func TestATasksCancellationPassesTheCallsThatHang(t *testing.T) {
	t.Parallel()
	s := apptest.Start(t).NewScene(t, "writes", apptest.NewEraServer)
	tasks := s.AnswerWithTasks()
	held := s.Hold(`{}`)
	s.Owner.Approve(held)
	task := testkit.Receive(t, "the task", tasks)
	full := fillConnectionOf(t, s)
	awaitTimer(t, held, "room at the connection")

	s.Bot.Post("/calls/"+held.ID+"/cancel", object{}).Want(200)
	testkit.Receive(t, "the task's cancellation", task.Cancelled())
	s.Bot.AwaitCall(held, "cancelled")

	full.release()
	for range admission.MaxPerConnection {
		s.Bot.AwaitSuccess(testkit.Receive(t, "a reply", full.replies))
	}
}

func TestLargeCallsThatHangLeaveRoomForAnotherOrganizationsArguments(t *testing.T) {
	t.Parallel()
	// This allows 2 MiB of arguments, which two of these calls would fill.
	sluice := apptest.Start(t, "SLUICE_IN_FLIGHT_MIB=6")
	large := `{"text":"` + strings.Repeat("x", 5<<18) + `"}`
	s := sluice.NewScene(t, "writes", mcpserver.Options{})
	arrived, release := s.Stall()
	s.Owner.Approve(s.Hold(large))
	testkit.Receive(t, "a call at the server", arrived)
	waiting := s.Hold(large)
	s.Owner.Approve(waiting)
	awaitTimer(t, waiting, "room for the arguments")
	assert.Equal(t, "the last refusal of the call that waits", s.Bot.ReadCall(waiting.ID).Error, "")

	other := sluice.NewScene(t, "writes", mcpserver.Options{})
	held := other.Hold(large)
	other.Owner.Approve(held)
	other.Bot.AwaitCall(held, "succeeded")

	release()
	s.Bot.AwaitCall(waiting, "succeeded")
}

// awaitTimer waits until a call's workflow has started a timer with the given summary.
func awaitTimer(t *testing.T, c apptest.Call, summary string) {
	t.Helper()
	temporal := apptest.TemporalClient(t)
	testkit.Eventually(t, "the workflow to wait for "+summary, func() bool {
		events := temporal.GetWorkflowHistory(t.Context(), "call/"+c.ID, "", false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT)
		for events.HasNext() {
			event, err := events.Next()
			if err != nil {
				return false
			}
			if string(event.GetUserMetadata().GetSummary().GetData()) == strconv.Quote(summary) {
				return true
			}
		}
		return false
	})
}
