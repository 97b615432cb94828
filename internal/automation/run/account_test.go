package run_test

import (
	"testing"

	"sluice/internal/core/flow"
	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
)

func TestARunWaitsForItsPersonsAccountAndGoesOnWithItsTools(t *testing.T) {
	t.Parallel()
	s, model := apptest.NewWikiChat(t)
	bot := s.Owner.NewPersonalKey()
	r := bot.StartRun(s.Agent, "Go.")
	assert.Contains(t, bot.AwaitRun(r, "awaiting_account").WaitingFor[0].URL, "/mcp-servers?connect=wiki")
	s.Owner.AwaitNotifications("authorization_needed")
	s.Owner.NewMember("member").SignInAs("second", s.Provider, apptest.PersonalConnections, apptest.Wiki)
	bot.AwaitRun(r, "awaiting_account")

	s.Owner.On(apptest.SharedReplica(t)).SignInAs("first", s.Provider, apptest.PersonalConnections, apptest.Wiki)
	held := bot.AwaitHeldCall(r)
	assert.Equal(t, "the tools offered", model.LastRequest().Tools, []string{"wiki_read", "wiki_write"})
	s.Owner.Approve(held)
	assert.Contains(t, bot.AwaitAnswer(r), "Hello")
	assert.Equal(t, "the account", s.LastCaller(), "first")
	apptest.AwaitWorkflow(t, "run/"+r.ID, "connected")
}

func TestARunGoesOnWithoutAnAccountThatIsSkipped(t *testing.T) {
	t.Parallel()
	s, model := apptest.NewWikiChat(t)
	r := s.Owner.StartRun(s.Agent, "Go.")
	s.Owner.AwaitRun(r, "awaiting_account")
	s.Owner.NewMember("admin").Post("/runs/"+r.ID+"/skip-account", object{"service": "wiki"}).Refused(403)
	s.Owner.Post("/runs/"+r.ID+"/skip-account", object{"service": "other"}).Refused(409)
	s.Owner.Post("/runs/"+r.ID+"/skip-account", object{"service": "wiki"}).Want(200)
	assert.Contains(t, s.Owner.AwaitAnswer(r), "no tool named")
	assert.Contains(t, model.Requests()[1].Results[0].Text, "chose not to connect")
	assert.Equal(t, "the tools offered", len(model.LastRequest().Tools), 0)
}

func TestARunDoesNotWaitForAnAccountForEver(t *testing.T) {
	t.Parallel()
	s, _ := apptest.NewWikiChat(t)
	r := s.Owner.StartRun(s.Agent, "Go.")
	s.Owner.AwaitRun(r, "awaiting_account")
	apptest.Shared(t).Query(t, "UPDATE run_turns SET ended_at = now() - interval '73 hours' WHERE run_id = $1", r.ID)
	assert.NoError(t, apptest.TemporalClient(t).SignalWorkflow(t.Context(), "run/"+r.ID, "", string(flow.AccountAnswered), nil))
	testkit.Eventually(t, "the run to end", func() bool { return s.Owner.Transcript(r).Status == "failed" })
	assert.Contains(t, s.Owner.Transcript(r).Error, "Nobody connected")
}
