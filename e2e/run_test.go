package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
)

func TestARunWaitsForApprovalAndGoesOnByItself(t *testing.T) {
	t.Parallel()
	for _, provider := range providers {
		s := shared(t).organization(t).hosted(provider, "writes", playing(
			using("notes_read", `{"text":"a"}`), using("notes_write", `{"n":9007199254740993}`, "notes_write", `{"n":2}`)))
		r := s.bot.ask(s.agent, "Tidy the notes.")
		testkit.Eventually(t, "both calls to be held", func() bool { return len(s.owner.pending()) == 2 })
		testkit.Eventually(t, "the run to wait for both", func() bool { return len(s.bot.reaches(r, "awaiting_approval").WaitingFor) == 2 })
		for _, a := range s.owner.pending() {
			s.owner.post("/approvals/"+a.ID, object{"approved": string(a.Arguments) != `{"n":2}`, "note": "Not that one."}).want(200)
		}

		r = s.bot.reaches(r, "completed")
		contains(t, r.Output, `write {"n":9007199254740993}`, "rejected the call", "Not that one.")
		s.effects(`{"n":9007199254740993}`)
		equal(t, "the steps, requests, tokens and cost", []any{r.Steps, len(s.model.Requests()), r.InputTokens, r.Cost}, []any{3, 3, 300, 0.0009})
		equal(t, "the tools offered", s.model.last().Tools, []string{"notes_read", "notes_write"})
		equal(t, "the calls in the log", len(s.calls()), 3)
		s.owner.hears("approval_requested", "approval_requested")
		finished(t, "run/"+r.ID, "approved")
	}
}

func TestATurnsCallsRunSideBySide(t *testing.T) {
	t.Parallel()
	s := newHosted(t, "none", using("notes_read", `{}`, "notes_read", `{"a":1}`, "notes_write", `{}`))
	arrived, release := s.stall()
	r := s.bot.ask(s.agent, "Go.")
	for range 3 {
		receive(t, "a call, while the others are still at the server", arrived)
	}
	release()
	s.bot.answer(r)
}

func TestTheTextOfATurnCanBeFollowedAsItComes(t *testing.T) {
	t.Parallel()
	for _, provider := range providers {
		goOn := make(chan struct{})
		s := shared(t).organization(t).hosted(provider, "none", playing(turn{Text: "So far", Pause: goOn, More: ", so good."}))
		r, elsewhere := s.bot.ask(s.agent, "Go."), s.bot.on(sharedReplica(t))
		var seen transcript
		testkit.Eventually(t, "the first words", func() bool {
			seen = as[transcript](elsewhere.get("/runs/"+r.ID+"/transcript?wait=30s&after="+seen.Mark), 200)
			return seen.Partial == "So far"
		})
		close(goOn)
		equal(t, "the output", s.bot.answer(r), "So far, so good.")
	}
}

func TestAConversationRemembersAndTakesOneRunAtATime(t *testing.T) {
	t.Parallel()
	s := newHosted(t, "writes", using("notes_write", `{}`))
	first := s.bot.ask(s.agent, "First.")
	held := s.bot.holds(first)
	s.bot.post("/agents/"+s.agent.ID+"/run", merge(object{"prompt": "Too soon."}, following(first))).refused(409, "has not ended")
	s.bot.delete("/conversations/" + first.ConversationID).refused(409)

	s.bot.post("/runs/"+first.ID+"/cancel", nil).want(200)
	s.bot.post("/runs/"+first.ID+"/cancel", nil).refused(409)
	s.owner.post("/approvals/"+held.ID, object{"approved": true}).refused(409)
	s.model.follow(playing())
	s.bot.answer(s.bot.ask(s.agent, "Second.", following(first)))
	equal(t, "the prompts", s.model.last().Prompts, []string{"First.", "Second."})
	contains(t, s.model.last().Body, "this call did not run", "cancelled the run")
	s.effects()

	s.owner.post("/agents/"+s.owner.publishSpec(s.model.spec()).ID+"/run", merge(object{"prompt": "Go."}, following(first))).invalid("conversation_id")
	contains(t, s.owner.get("/me/export").Body, "First.")
	s.bot.delete("/conversations/" + first.ConversationID).want(204)
	s.bot.get("/runs/" + first.ID).refused(404)
}

func TestCancellingARunEndsItsRequestAndKeepsItsWords(t *testing.T) {
	t.Parallel()
	s := newHosted(t, "none", turn{Text: "Let me see", Pause: make(chan struct{})})
	r := s.bot.ask(s.agent, "Go.")
	testkit.Eventually(t, "the first words", func() bool { return s.bot.transcript(r).Partial != "" })
	s.owner.member("builder").post("/runs/"+r.ID+"/cancel", nil).refused(403)
	s.owner.member("operator").post("/runs/"+r.ID+"/cancel", nil).want(200)
	finished(t, "run/"+r.ID, "cancelled")
	ended := s.bot.transcript(r)
	equal(t, "the run, and whether its request was charged", []any{ended.Status, ended.Partial, ended.Cost > 0}, []any{"cancelled", "Let me see", true})
}

func TestAKeyStartsOneRun(t *testing.T) {
	t.Parallel()
	s := newHosted(t, "none", using("notes_write", `{}`))
	keyed := s.bot.with("Idempotency-Key", "order-7")
	ids := together(8, func(int) string {
		return decode[run](t, keyed.post("/agents/"+s.agent.ID+"/run", object{"prompt": "Go."}).Body).ID
	})
	equal(t, "the runs", len(slices.Compact(ids)), 1)
	s.bot.answer(run{ID: ids[0]})
	equal(t, "a later repeat", keyed.ask(s.agent, "Go.").Status, "completed")
	keyed.post("/agents/"+s.agent.ID+"/run", object{"prompt": "Stop."}).refused(409, "another request")
	s.effects(`{}`)
}

func TestARunThatCannotStartSaysWhy(t *testing.T) {
	t.Parallel()
	s := newHosted(t, "none")
	start := func(a agent, prompt string) reply {
		return s.owner.post("/agents/"+a.ID+"/run", object{"prompt": prompt})
	}
	start(s.agent, " \n").invalid("prompt")
	start(s.owner.publish(), "Go.").refused(409, "no model")
	start(s.owner.draft(s.model.spec()), "Go.").refused(409, "Publish it first")
	s.owner.delete("/models/" + s.model.ID).want(204)
	contains(t, s.owner.reaches(s.owner.ask(s.agent, "Go."), "failed").Error, "model has been deleted")
	s.owner.post("/agents/"+s.agent.ID+"/publish", nil).invalid("spec.model_id")
}

func TestAnExpiryEndsTheRunAndSoDoesTheStepLimit(t *testing.T) {
	t.Parallel()
	s := start(t, "SLUICE_APPROVAL_TTL=2s").administrator(t).hosted("openai", "writes", playing(using("notes_write", `{}`)))
	r := s.bot.ask(s.agent, "Go.")
	finished(t, "run/"+r.ID, "expired")
	contains(t, s.bot.reaches(r, "failed").Error, "Nobody decided on notes_write")
	equal(t, "the requests", len(s.model.Requests()), 1)

	s.model.follow(func(asked) turn { return using("notes_write", `{}`) })
	s.owner.republish(s.agent, merge(s.model.spec(bind(s.connection, "none")), object{"max_steps": 3})).want(200)
	contains(t, s.bot.reaches(s.bot.ask(s.agent, "Go."), "failed").Error, "limit of 3 steps")
	s.effects(`{}`, `{}`)
}

func TestACallOfUnknownOutcomeIsHeldIfTheModelRepeatsIt(t *testing.T) {
	t.Parallel()
	s := newHosted(t, "none", using("notes_write", `{"a":1,"b":2}`), using("notes_write", `{"a":2}`), using("sluice_call", `{"tool":"notes_write","arguments":{"b":2, "a":1}}`))
	s.server.OnCall(mcpserver.RunThenDrop)
	r := s.bot.ask(s.agent, "Go.")
	held := s.bot.holds(r)
	contains(t, s.model.last().Results[0].Text, "outcome is unknown")
	contains(t, s.owner.get("/approvals/"+held.ID).Body, "identical call in this run")
	s.effects(`{"a":1,"b":2}`, `{"a":2}`)
	s.server.OnCall(nil)
	s.owner.approve(held)
	contains(t, s.bot.answer(r), "write {")
}

func TestARunKeepsItsVersionAndLosesItsAuthority(t *testing.T) {
	t.Parallel()
	s := newHosted(t, "writes", using("notes_write", `{}`), using("notes_read", `{}`))
	r := s.bot.ask(s.agent, "Go.")
	held := s.bot.holds(r)
	s.owner.republish(s.agent, merge(s.model.spec(), object{"instructions": "Something new."})).want(200)
	s.owner.approve(held)
	contains(t, s.bot.answer(r), "read {}")
	lacks(t, s.model.last().System, "Something new.")
	s.effects(`{}`)

	s.owner.republish(s.agent, s.model.spec(bind(s.connection, "writes"))).want(200)
	r = s.bot.ask(s.agent, "Go.")
	s.bot.holds(r)
	s.owner.delete("/api-keys/" + s.bot.ID).want(204)
	equal(t, "the approvals that are left", len(s.owner.pending()), 0)
	contains(t, s.owner.reaches(r, "cancelled").Error, "revoked")
}

func TestADraftIsTestedUnderTheRulesOfPublishing(t *testing.T) {
	t.Parallel()
	s := newHosted(t, "writes", using("notes_write", `{}`))
	builder, draft := s.owner.key("agents:edit", "agents:run"), s.owner.draft(s.model.spec(bind(s.connection, "none")))
	test := func(c *client) reply { return c.post("/agents/"+draft.ID+"/test", object{"prompt": "Go."}) }
	test(s.owner.key("agents:edit")).refused(403, "agents:run")
	test(builder).refused(403, "without approval")
	s.owner.answer(as[run](test(s.owner), 202))

	s.owner.put("/agents/"+draft.ID+"/draft", object{"spec": s.model.spec(bind(s.connection, "writes"))}).want(200)
	r := as[run](test(builder), 202)
	held := builder.holds(r)
	s.owner.patch("/agents/"+draft.ID+"/draft", object{"spec": object{"instructions": "Changed."}}).want(200)
	s.owner.approve(held)
	contains(t, builder.answer(r), "draft has changed")
	s.effects(`{}`)
}

func TestTheModelIsToldWhatItNeeds(t *testing.T) {
	t.Parallel()
	s := newHosted(t, "none", using("notes_read", `{"text":"`+strings.Repeat("é", 30_000)+`"}`, "notes_read", `{"text":`, "no_such", `{}`))
	down := mcpserver.New(t, mcpserver.Options{})
	archive := s.owner.connect("archive", down.URL)
	down.Stop()
	s.owner.check(archive)
	s.owner.republish(s.agent, merge(s.model.spec(bind(s.connection, "none"), bind(archive, "none"), bindOwn("notion", "writes")), object{"instructions": "Be brief."})).want(200)
	s.owner.patch("/me/profile", object{"job": "Gardener"}).want(200)

	s.owner.answer(s.owner.ask(s.agent, "Go."))
	told := s.model.last()
	contains(t, told.System, "Be brief.", "The server archive is unavailable", "Tools of notion are missing", "call connect_account", "Gardener", s.owner.Email)
	contains(t, told.Results[0].Text, "This result was cut: you have the first 50000")
	contains(t, told.Results[1].Text, "JSON")
	contains(t, told.Results[2].Text, "no tool named")

	s.bot.answer(s.bot.ask(s.agent, "Go."))
	contains(t, s.model.last().System, "speaks for no person", "/mcp-servers?connect=notion")
	lacks(t, s.model.last().Body, "Gardener", "connect_account")
}

func TestToolsThatDoNotFitAreFoundBySearchUnderTheSamePolicy(t *testing.T) {
	t.Parallel()
	s := newHosted(t, "all", using("sluice_search_tools", `{"query":"tool199"}`), using("sluice_call", `{"tool":"many_tool199","arguments":{"a":1}}`))
	var tools []string
	for i := range 200 {
		tools = append(tools, readTool(fmt.Sprint("tool", i)))
	}
	many := s.owner.connect("many", mcpserver.New(t, mcpserver.Options{Tools: tools}).URL)
	for search, offered := range map[bool]int{false: 127, true: 2} {
		s.owner.republish(s.agent, merge(s.model.spec(bind(many, "all")), object{"tool_search": search})).want(200)
		r := s.bot.ask(s.agent, "Go.")
		held := s.bot.holds(r)
		contains(t, s.model.last().Results[0].Text, `"name":"many_tool199"`)
		equal(t, "the tools offered", len(s.model.last().Tools), offered)
		s.owner.approve(held)
		contains(t, s.bot.answer(r), `tool199 {"a":1}`)
	}
}

func TestARunDoesNotWaitAnHourForAServerThatRefusesItsWrite(t *testing.T) {
	t.Parallel()
	s := newHosted(t, "none", using("notes_write", `{}`))
	s.server.OnCall(func(c *mcpserver.Call) { c.Status(429, "Retry-After", "3000") })
	contains(t, s.bot.answer(s.bot.ask(s.agent, "Go.")), "did not run")
}

func TestWhoReadsARun(t *testing.T) {
	t.Parallel()
	s := newHosted(t, "none")
	member, operator := s.owner.member("member"), s.owner.member("operator")
	member.post(mine, object{"name": "mine", "catalog_key": "notion", "url": s.server.URL}).want(201)
	s.owner.republish(s.agent, s.model.spec(bindOwn("notion", "none"))).want(200)
	r := member.ask(s.agent, "Go.")
	member.answer(r)
	reads := func(reader *client, may bool) {
		t.Helper()
		for _, path := range []string{"/runs/" + r.ID, "/runs/" + r.ID + "/transcript", "/conversations/" + r.ConversationID} {
			equal(t, "whether "+path+" is read", reader.get(path).Status == 200, may)
		}
		equal(t, "whether it is listed", strings.Contains(reader.get("/runs").Body, r.ID), may)
	}
	reads(operator, true)
	reads(member.key("agents:run"), false)
	reads(s.owner.member("member"), false)
	operator.post("/agents/"+s.agent.ID+"/run", merge(object{"prompt": "Go."}, following(r))).refused(404)
	s.owner.put("/agents/"+s.agent.ID+"/sharing", object{"everyone": false, "member_ids": []string{member.ID}}).want(200)
	reads(operator, false)
	reads(s.owner, true)

	s.model.follow(playing(using("notion_read", `{}`)))
	member.answer(member.ask(s.agent, "Read mine.", following(r)))
	reads(s.owner, false)
	reads(member, true)
}

func TestAgentsRunAgentsOnlySoDeep(t *testing.T) {
	t.Parallel()
	s := newHosted(t, "none")
	s.owner.republish(s.agent, s.model.spec(platformBinding)).want(200)
	s.model.follow(playing(using("platform_run_agent", encode(object{"id": s.agent.ID, "prompt": "Again."}))))
	r := s.owner.ask(s.agent, "Go.")
	for range 3 {
		s.owner.approve(s.owner.holds(r))
		r = decode[run](t, strings.TrimPrefix(s.owner.answer(r), "Done. "))
	}
	s.owner.approve(s.owner.holds(r))
	contains(t, s.owner.answer(r), "limit of 3 levels")

	assistant := s.owner.key("agents:run", "accounts:use").mcp(s.owner.publish(platformBinding), newEra)
	lacks(t, assistant.call("platform_list_runs", `{}`).text(), r.ID)
	contains(t, assistant.call("platform_read_conversation", encode(object{"id": r.ConversationID})).text(), `"status":404`)
}

func TestWhatAnAgentAsksOfAnotherIsPrivate(t *testing.T) {
	t.Parallel()
	s := newHosted(t, "none")
	assistant := s.owner.publish(platformBinding)
	held := as[call](s.owner.submit(assistant, "platform_run_agent", encode(object{"id": s.agent.ID, "prompt": "From my mail."})), 202)
	s.owner.approve(held)
	r := decode[struct{ StructuredContent run }](t, s.owner.await(held, "succeeded").Result).StructuredContent
	s.owner.member("admin").get("/runs/" + r.ID).refused(404)
	testkit.Eventually(t, "the assistant to read the answer", func() bool {
		return strings.Contains(s.owner.submit(assistant, "platform_get_run", encode(object{"id": r.ID, "wait": "30s"})).Body, "Done.")
	})
}
