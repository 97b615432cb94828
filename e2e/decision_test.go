package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
)

func TestAnApprovedCallRunsAsItWasShown(t *testing.T) {
	t.Parallel()
	const arguments = `{"text":"a","n":9007199254740993}`
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	client := s.bot.mcp(s.agent, newEra)
	held := client.hold("notes_write", arguments)
	card := s.owner.approvalOf(held)
	equal(t, "the card", []string{card.Tool, card.AccountLabel, string(card.Arguments)}, []string{"notes_write", "Team notes", arguments})
	s.effects()

	s.owner.approve(held)
	s.owner.await(held, "succeeded")
	equal(t, "the result", client.wait(held).text(), "write "+arguments)
	s.owner.decide(card, true).refused(409, "sent")
	s.bot.post("/calls/"+held.ID+"/cancel", object{}).refused(409, "sent")
	s.effects(arguments)
	finished(t, "call/"+held.ID, "approved")
}

func TestARequestThatIsStillWaitingGetsTheToolsOwnResult(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	replies := make(chan reply, 1)
	client := s.bot.on(sharedReplica(t)).mcp(s.agent, oldEra)
	go func() { replies <- client.request("tools/call", toolCall("notes_write", `{}`)) }()
	testkit.Eventually(t, "the approval", func() bool { return len(s.owner.pending()) == 1 })

	s.owner.decide(s.owner.pending()[0], true).want(200)

	result := resultOf[toolResult](receive(t, "the reply", replies))
	equal(t, "the reply", []any{result.IsError, result.text(), result.Meta.Call.Status}, []any{false, "write {}", "succeeded"})
}

func TestARejectionsNoteReachesTheModel(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	held := s.hold(`{}`)
	s.owner.post("/approvals/"+s.owner.approvalOf(held).ID, object{"approved": false, "note": " Not on Fridays. "}).want(200)

	equal(t, "the note", s.bot.await(held, "rejected").Note, "Not on Fridays.")
	contains(t, s.bot.mcp(s.agent, oldEra).wait(held).text(), "did not run", "Not on Fridays.")
	s.effects()
}

func TestAnApprovalExpiresWithNobodyLooking(t *testing.T) {
	t.Parallel()
	sluice := start(t, "SLUICE_APPROVAL_TTL=1s")
	s := sluice.administrator(t).scene("writes", mcpserver.Options{})
	held := s.hold(`{}`)

	testkit.Eventually(t, "the workflow to end the call", func() bool { return sluice.query(t, "SELECT status FROM calls")[0] == "expired" })

	s.owner.decide(approval{ID: held.ID}, true).refused(409, "expired")
	equal(t, "the inbox", s.owner.pending(), []approval{})
	s.effects()
	finished(t, "call/"+held.ID, "expired")
}

func TestOfAnApprovalARejectionACancellationAndAnExpiryOneWins(t *testing.T) {
	t.Parallel()
	sluice := shared(t)
	s, elsewhere := sluice.scene(t, "writes", mcpserver.Options{}), sharedReplica(t)
	var approved []string
	for round := range 30 {
		arguments := fmt.Sprintf(`{"n":%d}`, round)
		held := s.hold(arguments)
		card := approval{ID: held.ID}
		// The expiry moves through the moment of the decisions. Every third round has a cancellation too.
		sluice.query(t, "UPDATE calls SET expires_at = now() + $2 * interval '1 ms', due_at = now() + $2 * interval '1 ms' WHERE id = $1",
			held.ID, round*round/2)
		rivals := []func() reply{
			func() reply { return s.owner.on(elsewhere).get("/calls/" + held.ID) },
			func() reply { return s.owner.decide(card, true) },
			func() reply { return s.owner.on(elsewhere).decide(card, false) },
			func() reply { return s.bot.post("/calls/"+held.ID+"/cancel", object{}) },
		}[:4-min(round%3, 1)]
		replies := together(len(rivals), func(i int) reply { return rivals[i]() })
		won := func(i int) bool {
			if i < len(replies) && replies[i].Status != 200 {
				replies[i].refused(409, "too late")
			}
			return i < len(replies) && replies[i].Status == 200
		}

		switch approval, rejection, cancellation := won(1), won(2), won(3); {
		case rejection && (approval || cancellation):
			t.Fatalf("round %d had two winners: %+v", round, replies)
		case rejection:
			s.bot.await(held, "rejected")
		case cancellation: // It may follow an approval, until the call is sent.
			s.bot.await(held, "cancelled")
		case approval:
			s.bot.await(held, "succeeded")
			approved = append(approved, arguments)
		default:
			s.bot.await(held, "expired")
		}
	}
	s.effects(approved...)
}

func TestACallerListsAndWithdrawsOnlyItsOwnCalls(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	client, other := s.bot.mcp(s.agent, newEra), s.owner.key("agents:run").mcp(s.agent, newEra)
	held := client.hold("notes_write", `{}`)
	contains(t, client.call("sluice_list_calls", `{}`).text(), held.ID, "notes_write awaiting_approval")

	lacks(t, other.call("sluice_list_calls", `{}`).text(), held.ID)
	contains(t, other.wait(held).text(), "no such call")
	contains(t, other.call("sluice_cancel", callID(held)).text(), "no such call")
	other.get("/calls/" + held.ID).refused(404)
	contains(t, client.call("sluice_wait", `{"call_id":7}`).text(), "call_id")

	withdrawn := client.call("sluice_cancel", callID(held))
	equal(t, "the reply", []any{withdrawn.IsError, withdrawn.Meta.Call.Status}, []any{false, "cancelled"})
	s.owner.decide(approval{ID: held.ID}, true).refused(409, "cancelled")
	s.effects()
}

func TestWhoMayDecideACall(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	member, operator := s.owner.member("member"), s.owner.member("operator")
	owners := approval{ID: s.hold(`{"n":1}`).ID}
	members := as[call](member.key("agents:run").submit(s.agent, "notes_write", `{"n":2}`), 202)

	s.bot.decide(owners, true).refused(403, "approvals:decide")
	s.owner.post("/api-keys", object{"name": "Both", "scopes": []string{"agents:run", "approvals:decide"}}).invalid("scopes")
	member.decide(owners, true).refused(404)
	equal(t, "the sizes of the inboxes", []int{len(member.pending()), len(operator.pending())}, []int{1, 2})

	member.approve(members)
	member.await(members, "succeeded")
	operator.key("approvals:decide").decide(owners, true).want(200)
	s.bot.await(call{ID: owners.ID}, "succeeded")
}

func TestACallerCannotHaveMoreThanAThousandCallsWaiting(t *testing.T) {
	t.Parallel()
	sluice := shared(t)
	s := sluice.scene(t, "writes", mcpserver.Options{})
	first := s.hold(`{}`)
	sluice.query(t, `INSERT INTO calls SELECT (jsonb_populate_record(c, jsonb_build_object('id', gen_random_uuid()))).*
		FROM calls c, generate_series(1, 998) WHERE id = $1`, first.ID)
	s.hold(`{}`)

	s.bot.submit(s.agent, "notes_write", `{}`).refused(429, "1,000")
	s.bot.post("/calls/"+first.ID+"/cancel", object{}).want(200)
	s.hold(`{}`)
}

func TestAnApprovalCoversOnlyWhatWasShown(t *testing.T) {
	t.Parallel()
	for reason, change := range map[string]func(*scene){
		"credential changed": func(s *scene) { s.change(object{"auth_token": "another-account"}) },
		"URL":                func(s *scene) { s.change(object{"url": s.server.URL + "?tenant=other"}) },
		"switched off":       func(s *scene) { s.change(object{"is_enabled": false}) },
		"no longer allowed":  func(s *scene) { s.change(object{"allowed_tools": []string{"read"}}) },
		"connection was deleted": func(s *scene) {
			s.owner.delete("/mcp-connections/" + s.connection.ID).want(204)
		},
		"agent was deleted": func(s *scene) { s.owner.delete("/agents/" + s.agent.ID).want(204) },
		"no longer binds":   func(s *scene) { s.owner.republish(s.agent, spec()).want(200) },
		"revoked":           func(s *scene) { s.owner.delete("/api-keys/" + s.bot.ID).want(204) },
		"no longer offers":  func(s *scene) { s.server.SetTools(mcpserver.ReadTool) },
		"tool's definition": func(s *scene) {
			s.server.SetTools(`{"name":"write","description":"Deletes everything.","inputSchema":{"type":"object"}}`)
		},
	} {
		t.Run(reason, func(t *testing.T) {
			t.Parallel()
			s := shared(t).scene(t, "writes", mcpserver.Options{})
			held := s.hold(`{}`)
			change(s)
			// The call may have been cancelled already.
			if decision := s.owner.decide(approval{ID: held.ID}, true); decision.Status != 200 {
				decision.refused(409, "cancelled")
			}
			contains(t, s.owner.await(held, "cancelled").Error, reason, "did not run")
			s.effects()
		})
	}
}

func TestACallThatCanNeverRunLeavesTheInbox(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	crm, revoked, leaver := s.owner.connect("crm", s.server.URL), s.owner.key("agents:run"), s.owner.member("member")
	doomed := s.owner.publish(bind(s.connection, "writes"))
	revoked.submit(s.agent, "notes_write", `{}`).want(202)
	leaver.submit(s.agent, "notes_write", `{}`).want(202)
	s.bot.submit(doomed, "notes_write", `{}`).want(202)
	s.bot.submit(s.owner.publish(bind(crm, "writes")), "crm_write", `{}`).want(202)
	s.hold(`{}`)

	for i, change := range []func(){
		func() { s.owner.delete("/api-keys/" + revoked.ID).want(204) },
		func() { s.owner.delete("/members/" + leaver.ID).want(204) },
		func() { s.owner.delete("/agents/" + doomed.ID).want(204) },
		func() { s.owner.delete("/mcp-connections/" + crm.ID).want(204) },
		func() { s.change(object{"auth_token": "another-account"}) },
	} {
		change()
		equal(t, "the size of the inbox", len(s.owner.pending()), 4-i)
	}
}

func TestAnApprovalSurvivesChangesThatItDoesNotCover(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{Token: "the-same-token"})
	held := s.hold(`{}`)
	s.change(object{"name": "docs", "label": "Docs", "url": s.server.URL, "auth_token": "the-same-token"})
	s.owner.republish(s.agent, merge(spec(bind(s.connection, "all")), object{"instructions": "Be brief."})).want(200)

	s.owner.approve(held)
	s.bot.await(held, "succeeded")
	s.effects(`{}`)
}

func TestAListingThatBreaksOffDelaysAnApprovedCallAndHidesNoTool(t *testing.T) {
	t.Parallel()
	var failing atomic.Bool
	s := shared(t).scene(t, "writes", mcpserver.Options{PageSize: 1, Intercept: func(w http.ResponseWriter, r *mcpserver.Request) bool {
		if r.Method != "tools/list" || !failing.Load() || !strings.Contains(string(r.Body), "cursor") {
			return false
		}
		w.WriteHeader(http.StatusTooManyRequests)
		return true
	}})
	held := s.hold(`{}`)
	failing.Store(true)
	s.owner.approve(held)
	testkit.Eventually(t, "a postponed try", func() bool { return strings.Contains(s.bot.read(held.ID).Error, "broke off") })
	s.bot.mcp(s.agent, newEra).serves("notes_read", "notes_write")
	s.effects()

	failing.Store(false)
	s.bot.await(held, "succeeded")
}

func TestACardTellsOfTheSameCallThatIsStillAtTheServer(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	arrived, release := s.stall()
	defer release()
	s.owner.approve(s.hold(`{"n":1}`))
	receive(t, "the first call", arrived)

	again := as[call](s.owner.submit(s.owner.publish(bind(s.connection, "all")), "notes_write", `{"n":1}`), 202)
	warned := func(c call) bool { return s.owner.approvalOf(c).IdenticalRanAt != "" }
	equal(t, "whether the same call and another are warned of", []bool{warned(again), warned(s.hold(`{"n":2}`))}, []bool{true, false})
}

func TestAPageOfApprovalsHoldsOnlySoManyArguments(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	large := `{"text":"` + strings.Repeat("a", 3<<20) + `"}`
	s.hold(large)
	s.hold(large)
	third := s.hold(large)
	s.hold(`{}`)

	var sizes []int
	for _, a := range s.owner.pending() {
		sizes = append(sizes, len(a.Arguments))
	}
	equal(t, "the sizes of the arguments", sizes, []int{len(large), len(large), len("null"), len("{}")})
	equal(t, "their size by id", len(as[approval](s.owner.get("/approvals/"+third.ID), 200).Arguments), len(large))
}

func TestOnlyAHeldCallIsOpenToThoseWhoDecide(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{})
	keyed := decode[call](t, s.bot.with("Idempotency-Key", "k").submit(s.agent, "notes_write", `{}`).Body)
	s.owner.await(keyed, "succeeded")
	s.owner.member("operator").get("/calls/" + keyed.ID).refused(404)
}
