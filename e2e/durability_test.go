package e2e

import (
	"net/http"
	"sync/atomic"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/peers"
)

func TestAHeldCallSurvivesACrashAndRunsOnceWhenApprovedInTheBrowser(t *testing.T) {
	t.Parallel()
	sluice := newInstance(t, usualSettings, []string{"SLUICE_DATA_DIR=" + dataDir(t)}).runFor(t)
	s := sluice.administrator(t).scene("writes", mcpserver.Options{Token: "a-token-to-keep"})
	client := peers.TypeScriptClient(t, s.agent.MCPURL, s.bot.Key)

	equal(t, "the read", typeScriptCall(t, client, "notes_read", `{"text":"a"}`).Text(), `read {"text":"a"}`)
	held := decode[call](t, typeScriptCall(t, client, "notes_write", `{"text":"b"}`).Meta["sluice/call"])
	equal(t, "the write", held.Status, "awaiting_approval")

	sluice.kill()
	sluice.run(t)
	s.effects()
	b := sluice.browser(t)
	b.open(held.ApprovalURL, 200)
	b.signIn(adminEmail, password, 200)
	b.press("Approve", 200)
	b.awaits("The call succeeded")

	equal(t, "the result", typeScriptCall(t, client, "sluice_wait", callID(held)).Text(), `write {"text":"b"}`)
	s.effects(`{"text":"b"}`)
}

func TestCallsThatACrashCutsOffAreUnknownAndNeverSentAgain(t *testing.T) {
	t.Parallel()
	sluice := start(t)
	s := sluice.administrator(t).scene("writes", mcpserver.Options{})
	ungated := s.owner.publish(bind(s.connection, "none"))
	arrived, _ := s.stall()
	held := s.hold(`{"text":"held"}`)
	s.owner.approve(held)
	receive(t, "the approved call", arrived)
	go s.bot.try("POST", "/api/v1/agents/"+ungated.ID+"/calls", `{"tool":"notes_write","arguments":{"text":"direct"}}`) //nolint:errcheck // It dies with Sluice.
	receive(t, "the direct call", arrived)

	sluice.kill()
	sluice.run(t)

	log := s.calls()
	equal(t, "the number of calls in the log", len(log), 2)
	for _, c := range log {
		contains(t, s.bot.await(c, "outcome_unknown").Error, "may or may not have run")
	}
	contains(t, s.bot.mcp(s.agent, newEra).wait(held).text(), "will not send it again")
	s.effects(`{"text":"held"}`, `{"text":"direct"}`)
	finished(t, "call/"+held.ID, "crashed")
}

func TestALateResultReplacesAnUnknownOutcome(t *testing.T) {
	t.Parallel()
	sluice := shared(t)
	s := sluice.scene(t, "writes", mcpserver.Options{})
	arrived, release := s.stall()
	held := s.hold(`{}`)
	s.owner.approve(held)
	receive(t, "the call", arrived)

	testkit.Eventually(t, "the sender to be taken for dead", func() bool {
		sluice.query(t, "UPDATE calls SET due_at = now() WHERE id = $1", held.ID)
		return s.bot.read(held.ID).Status == "outcome_unknown"
	})
	release()

	testkit.Eventually(t, "the result", func() bool { return s.bot.read(held.ID).Status == "succeeded" })
	s.effects(`{}`)
}

func TestADroppedConnectionLeavesTheOutcomeUnknown(t *testing.T) {
	t.Parallel()
	for _, transport := range mcpserver.Transports {
		t.Run(string(transport), func(t *testing.T) {
			s := shared(t).scene(t, "writes", mcpserver.Options{Transport: transport, OnCall: mcpserver.RunThenDrop})
			held := s.hold(`{"n":1}`)
			s.owner.approve(held)
			s.bot.await(held, "outcome_unknown")

			direct := as[call](s.bot.submit(s.owner.publish(bind(s.connection, "none")), "notes_write", `{"n":2}`), 200)
			equal(t, "the direct call", direct.Status, "outcome_unknown")
			s.effects(`{"n":1}`, `{"n":2}`)
		})
	}
}

func TestAnApprovedCallThatProvablyDidNotRunIsTriedAgain(t *testing.T) {
	t.Parallel()
	var tries atomic.Int32
	s := shared(t).scene(t, "writes", mcpserver.Options{OnCall: func(c *mcpserver.Call) {
		if tries.Add(1) == 1 {
			c.Status(http.StatusTooManyRequests, "Retry-After", "1")
		}
	}})
	held := s.hold(`{}`)
	s.server.Stop()
	s.owner.approve(held)
	testkit.Eventually(t, "a failed try", func() bool { return s.bot.read(held.ID).Error != "" })
	contains(t, s.bot.mcp(s.agent, oldEra).wait(held).text(), "keeps trying", "did not run")

	s.server.Restart()
	s.bot.await(held, "succeeded")
	equal(t, "the tries that reached the tool", tries.Load(), 2)
	s.effects(`{}`)
	finished(t, "call/"+held.ID, "retried")
}

func TestWhileTemporalIsDownCallsPassAndDecisionsKeep(t *testing.T) {
	t.Parallel()
	temporal := newGate(t, testkit.Engine(t).TemporalAddress)
	s := start(t, "SLUICE_TEMPORAL_ADDRESS="+temporal.address).administrator(t).scene("writes", mcpserver.Options{})

	equal(t, "a read", as[call](s.bot.submit(s.agent, "notes_read", `{}`), 200).Status, "succeeded")
	held := s.hold(`{}`)
	s.owner.approve(held)
	equal(t, "the approved call", as[call](s.bot.get("/calls/"+held.ID+"?wait=1s"), 200).Status, "running")
	s.effects()

	temporal.open.Store(true)
	s.bot.await(held, "succeeded")
	s.effects(`{}`)
}

func TestASignalDecidesNothingAndALostWorkflowLosesNothing(t *testing.T) {
	t.Parallel()
	s, temporal := shared(t).scene(t, "writes", mcpserver.Options{}), temporalClient(t)
	held := s.hold(`{}`)
	testkit.Eventually(t, "the call's workflow", func() bool {
		return temporal.SignalWorkflow(t.Context(), "call/"+held.ID, "", "wake", object{"approved": true}) == nil
	})
	equal(t, "the call after a forged signal", as[call](s.bot.get("/calls/"+held.ID+"?wait=1s"), 200).Status, "awaiting_approval")

	if err := temporal.TerminateWorkflow(t.Context(), "call/"+held.ID, "", "by mistake"); err != nil {
		t.Fatal(err)
	}
	s.owner.approve(held)
	s.bot.await(held, "succeeded")
	s.effects(`{}`)
}

func TestHousekeepingRestartsTheWorkflowOfAnOverdueCall(t *testing.T) {
	t.Parallel()
	sluice := start(t)
	s := sluice.administrator(t).scene("writes", mcpserver.Options{})
	held, temporal := s.hold(`{}`), temporalClient(t)
	testkit.Eventually(t, "the workflow to be lost", func() bool { return temporal.TerminateWorkflow(t.Context(), "call/"+held.ID, "", "by mistake") == nil })
	sluice.query(t, "UPDATE calls SET status = 'running', due_at = now() - interval '3 minutes'")

	finished(t, sluice.runNow(t, "Housekeeping"), "plain")

	s.bot.await(held, "succeeded")
	s.effects(`{}`)
}

func TestAnAPIProcessAndAWorkerProcessShareTheJob(t *testing.T) {
	t.Parallel()
	api := start(t, "SLUICE_ROLES=api")
	s := api.administrator(t).scene("writes", mcpserver.Options{})
	held := s.hold(`{}`)
	s.owner.approve(held)
	equal(t, "the call, with no worker", as[call](s.bot.get("/calls/"+held.ID+"?wait=1s"), 200).Status, "running")

	worker := api.replica(t, "SLUICE_ROLES=worker")
	s.bot.await(held, "succeeded")
	s.owner.on(worker).get("/me").want(404)
}
