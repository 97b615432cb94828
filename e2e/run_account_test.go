package e2e

import (
	"testing"

	"sluice/internal/testkit"
)

// wikiChat has an agent whose model asks for the person's wiki, and then writes to it.
func wikiChat(t *testing.T) (*oauthScene, *brain) {
	t.Helper()
	s := wikiScene(t, "writes")
	model := s.owner.brain("anthropic", playing(using("connect_account", `{"service":"wiki"}`), using("wiki_write", `{"text":"Hello"}`)))
	s.owner.republish(s.agent, model.spec(bindOwn("wiki", "writes"))).want(200)
	return s, model
}

func TestARunWaitsForItsPersonsAccountAndGoesOnWithItsTools(t *testing.T) {
	t.Parallel()
	s, model := wikiChat(t)
	bot := s.owner.asPerson()
	r := bot.ask(s.agent, "Go.")
	contains(t, bot.reaches(r, "awaiting_account").WaitingFor[0].URL, "/mcp-servers?connect=wiki")
	s.owner.hears("authorization_needed")
	s.owner.member("member").signInAs("second", s.provider, mine, wiki)
	bot.reaches(r, "awaiting_account")

	s.owner.on(sharedReplica(t)).signInAs("first", s.provider, mine, wiki)
	held := bot.holds(r)
	equal(t, "the tools offered", model.last().Tools, []string{"wiki_read", "wiki_write"})
	s.owner.approve(held)
	contains(t, bot.answer(r), "Hello")
	equal(t, "the account", s.lastCaller(), "first")
	finished(t, "run/"+r.ID, "connected")
}

func TestARunGoesOnWithoutAnAccountThatIsSkipped(t *testing.T) {
	t.Parallel()
	s, model := wikiChat(t)
	r := s.owner.ask(s.agent, "Go.")
	s.owner.reaches(r, "awaiting_account")
	s.owner.member("admin").post("/runs/"+r.ID+"/skip-account", object{"service": "wiki"}).refused(403)
	s.owner.post("/runs/"+r.ID+"/skip-account", object{"service": "other"}).refused(409)
	s.owner.post("/runs/"+r.ID+"/skip-account", object{"service": "wiki"}).want(200)
	contains(t, s.owner.answer(r), "no tool named")
	contains(t, model.Requests()[1].Results[0].Text, "chose not to connect")
	equal(t, "the tools offered", len(model.last().Tools), 0)
}

func TestARunDoesNotWaitForAnAccountForEver(t *testing.T) {
	t.Parallel()
	s, _ := wikiChat(t)
	r := s.owner.ask(s.agent, "Go.")
	s.owner.reaches(r, "awaiting_account")
	shared(t).query(t, "UPDATE run_turns SET ended_at = now() - interval '73 hours' WHERE run_id = $1", r.ID)
	must(t, temporalClient(t).SignalWorkflow(t.Context(), "run/"+r.ID, "", "wake", nil))
	testkit.Eventually(t, "the run to end", func() bool { return s.owner.transcript(r).Status == "failed" })
	contains(t, s.owner.transcript(r).Error, "Nobody connected")
}
