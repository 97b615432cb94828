package call_test

import (
	"net/http"
	"sync/atomic"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

func TestALateResultReplacesAnUnknownOutcome(t *testing.T) {
	t.Parallel()
	sluice := apptest.Shared(t)
	s := sluice.NewScene(t, "writes", mcpserver.Options{})
	arrived, release := s.Stall()
	held := s.Hold(`{}`)
	s.Owner.Approve(held)
	testkit.Receive(t, "the call", arrived)

	testkit.Eventually(t, "the sender to be taken for dead", func() bool {
		sluice.Query(t, "UPDATE calls SET due_at = now() WHERE id = $1", held.ID)
		return s.Bot.ReadCall(held.ID).Status == "outcome_unknown"
	})
	release()

	testkit.Eventually(t, "the result", func() bool { return s.Bot.ReadCall(held.ID).Status == "succeeded" })
	s.WantEffects(`{}`)
}

func TestADroppedConnectionLeavesTheOutcomeUnknown(t *testing.T) {
	t.Parallel()
	for _, transport := range mcpserver.Transports {
		t.Run(string(transport), func(t *testing.T) {
			s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{Transport: transport, OnCall: mcpserver.RunThenDrop})
			held := s.Hold(`{"n":1}`)
			s.Owner.Approve(held)
			s.Bot.AwaitCall(held, "outcome_unknown")

			withoutApproval := s.Owner.Publish(apptest.Bind(s.Connection, "none"))
			direct := apptest.As[apptest.Call](s.Bot.Submit(withoutApproval, "notes_write", `{"n":2}`), 200)
			assert.Equal(t, "the direct call", direct.Status, "outcome_unknown")
			s.WantEffects(`{"n":1}`, `{"n":2}`)
		})
	}
}

func TestAnApprovedCallThatProvablyDidNotRunIsTriedAgain(t *testing.T) {
	t.Parallel()
	var tries atomic.Int32
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{OnCall: func(c *mcpserver.Call) {
		if tries.Add(1) == 1 {
			c.Status(http.StatusTooManyRequests, "Retry-After", "1")
		}
	}})
	held := s.Hold(`{}`)
	s.Server.Stop()
	s.Owner.Approve(held)
	testkit.Eventually(t, "a failed try", func() bool { return s.Bot.ReadCall(held.ID).Error != "" })
	assert.Contains(t, s.Bot.MCP(s.Agent, apptest.OldEra).Wait(held).Text(), "keeps trying", "did not run")

	s.Server.Restart()
	s.Bot.AwaitCall(held, "succeeded")
	assert.Equal(t, "the tries that reached the tool", tries.Load(), 2)
	s.WantEffects(`{}`)
	apptest.AwaitWorkflow(t, "call/"+held.ID, "retried")
}

func TestWhileTemporalIsDownCallsPassAndDecisionsKeep(t *testing.T) {
	t.Parallel()
	temporal := apptest.NewGate(t, testkit.Engine(t).TemporalAddress)
	sluice := apptest.Start(t, "SLUICE_TEMPORAL_ADDRESS="+temporal.Address)
	s := sluice.Administrator(t).NewScene("writes", mcpserver.Options{})

	assert.Equal(t, "a read", apptest.As[apptest.Call](s.Bot.Submit(s.Agent, "notes_read", `{}`), 200).Status, "succeeded")
	held := s.Hold(`{}`)
	s.Owner.Approve(held)
	assert.Equal(t, "the approved call",
		apptest.As[apptest.Call](s.Bot.Get("/calls/"+held.ID+"?wait=1s"), 200).Status, "running")
	s.WantEffects()

	temporal.Open.Store(true)
	s.Bot.AwaitCall(held, "succeeded")
	s.WantEffects(`{}`)
}

func TestASignalDecidesNothingAndALostWorkflowLosesNothing(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	temporal := apptest.TemporalClient(t)
	held := s.Hold(`{}`)
	testkit.Eventually(t, "the call's workflow", func() bool {
		return temporal.SignalWorkflow(t.Context(), "call/"+held.ID, "", "decided", object{"approved": true}) == nil
	})
	assert.Equal(t, "the call after a forged signal",
		apptest.As[apptest.Call](s.Bot.Get("/calls/"+held.ID+"?wait=1s"), 200).Status, "awaiting_approval")

	if err := temporal.TerminateWorkflow(t.Context(), "call/"+held.ID, "", "by mistake"); err != nil {
		t.Fatal(err)
	}
	s.Owner.Approve(held)
	s.Bot.AwaitCall(held, "succeeded")
	s.WantEffects(`{}`)
}

func TestHousekeepingRestartsTheWorkflowOfAnOverdueCall(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t)
	s := sluice.Administrator(t).NewScene("writes", mcpserver.Options{})
	held := s.Hold(`{}`)
	temporal := apptest.TemporalClient(t)
	testkit.Eventually(t, "the workflow to be lost",
		func() bool { return temporal.TerminateWorkflow(t.Context(), "call/"+held.ID, "", "by mistake") == nil })
	sluice.Query(t, "UPDATE calls SET status = 'running', due_at = now() - interval '3 minutes'")

	// Temporal may list the workflow as running for a moment after its end.
	testkit.Eventually(t, "Housekeeping to start the workflow", func() bool {
		apptest.AwaitNextSecond()
		apptest.AwaitWorkflow(t, sluice.TriggerSchedule(t, "Housekeeping"), "plain")
		return !apptest.As[apptest.Call](s.Bot.Get("/calls/"+held.ID+"?wait=1s"), 200).IsOpen()
	})

	s.Bot.AwaitCall(held, "succeeded")
	s.WantEffects(`{}`)
}

func TestAnAPIProcessAndAWorkerProcessShareTheJob(t *testing.T) {
	t.Parallel()
	api := apptest.Start(t, "SLUICE_ROLES=api")
	s := api.Administrator(t).NewScene("writes", mcpserver.Options{})
	held := s.Hold(`{}`)
	s.Owner.Approve(held)
	assert.Equal(t, "the call, with no worker",
		apptest.As[apptest.Call](s.Bot.Get("/calls/"+held.ID+"?wait=1s"), 200).Status, "running")

	worker := api.StartReplica(t, "SLUICE_ROLES=worker")
	s.Bot.AwaitCall(held, "succeeded")
	s.Owner.On(worker).Get("/me").Want(404)
}
