package durability

import (
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/browser"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/peers"
)

func TestAHeldCallSurvivesACrashAndRunsOnceWhenApprovedInTheBrowser(t *testing.T) {
	t.Parallel()
	sluice := apptest.NewInstance(t, apptest.UsualSettings, []string{"SLUICE_DATA_DIR=" + testkit.DataDir(t)}).StartForTest(t)
	s := sluice.Administrator(t).NewScene("writes", mcpserver.Options{Token: "a-token-to-keep"})
	client := peers.TypeScriptClient(t, s.Agent.MCPURL, s.Bot.Key)

	assert.Equal(t, "the read", peers.MustCall(t, client, "notes_read", `{"text":"a"}`).Text(), `read {"text":"a"}`)
	held := apptest.Decode[apptest.Call](t, peers.MustCall(t, client, "notes_write", `{"text":"b"}`).Meta["sluice/call"])
	assert.Equal(t, "the write", held.Status, "awaiting_approval")

	sluice.Kill()
	sluice.Start(t)
	s.WantEffects()
	b := browser.New(t, sluice)
	b.Open(held.ApprovalURL, 200)
	b.SignIn(apptest.AdminEmail, apptest.Password, 200)
	b.Press("Approve", 200)
	b.AwaitText("The call succeeded")

	assert.Equal(t, "the result", peers.MustCall(t, client, "sluice_wait", apptest.CallID(held)).Text(), `write {"text":"b"}`)
	s.WantEffects(`{"text":"b"}`)
}

func TestCallsThatACrashCutsOffAreUnknownAndNeverSentAgain(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t)
	s := sluice.Administrator(t).NewScene("writes", mcpserver.Options{})
	ungated := s.Owner.Publish(apptest.Bind(s.Connection, "none"))
	arrived, _ := s.Stall()
	held := s.Hold(`{"text":"held"}`)
	s.Owner.Approve(held)
	testkit.Receive(t, "the approved call", arrived)
	go s.Bot.Try("POST", "/api/v1/agents/"+ungated.ID+"/calls", `{"tool":"notes_write","arguments":{"text":"direct"}}`) //nolint:errcheck // It dies with Sluice.
	testkit.Receive(t, "the direct call", arrived)

	sluice.Kill()
	sluice.Start(t)

	log := s.Calls()
	assert.Equal(t, "the number of calls in the log", len(log), 2)
	for _, c := range log {
		assert.Contains(t, s.Bot.AwaitCall(c, "outcome_unknown").Error, "may or may not have run")
	}
	assert.Contains(t, s.Bot.MCP(s.Agent, apptest.NewEra).Wait(held).Text(), "will not send it again")
	s.WantEffects(`{"text":"held"}`, `{"text":"direct"}`)
	apptest.AwaitWorkflow(t, "call/"+held.ID, "crashed")
}
