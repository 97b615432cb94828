package call_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

func TestAnApprovedCallRunsAsItWasShown(t *testing.T) {
	t.Parallel()
	const arguments = `{"text":"a","n":9007199254740993}`
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	client := s.Bot.MCP(s.Agent, apptest.NewEra)
	held := client.Hold("notes_write", arguments)
	card := s.Owner.ApprovalOf(held)
	assert.Equal(t, "the card", []string{card.Tool, card.AccountLabel, string(card.Arguments)},
		[]string{"notes_write", "Team notes", arguments})
	s.WantEffects()

	s.Owner.Approve(held)
	s.Owner.AwaitCall(held, "succeeded")
	assert.Equal(t, "the result", client.Wait(held).Text(), "write "+arguments)
	s.Owner.Decide(card, true).Refused(409, "sent")
	s.Bot.Post("/calls/"+held.ID+"/cancel", object{}).Refused(409, "sent")
	s.WantEffects(arguments)
	apptest.AwaitWorkflow(t, "call/"+held.ID, "approved")
}

func TestARequestThatIsStillWaitingGetsTheToolsOwnResult(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	replies := make(chan apptest.Reply, 1)
	client := s.Bot.On(apptest.SharedReplica(t)).MCP(s.Agent, apptest.OldEra)
	go func() { replies <- client.Request("tools/call", apptest.ToolCall("notes_write", `{}`)) }()
	testkit.Eventually(t, "the approval", func() bool { return len(s.Owner.PendingApprovals()) == 1 })

	s.Owner.Decide(s.Owner.PendingApprovals()[0], true).Want(200)

	result := apptest.ResultOf[apptest.ToolResult](testkit.Receive(t, "the reply", replies))
	assert.Equal(t, "the reply", []any{result.IsError, result.Text(), result.Meta.Call.Status},
		[]any{false, "write {}", "succeeded"})
}

func TestARejectionsNoteReachesTheModel(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	held := s.Hold(`{}`)
	s.Owner.Post("/approvals/"+s.Owner.ApprovalOf(held).ID, object{"approved": false, "note": " Not on Fridays. "}).Want(200)

	assert.Equal(t, "the note", s.Bot.AwaitCall(held, "rejected").Note, "Not on Fridays.")
	assert.Contains(t, s.Bot.MCP(s.Agent, apptest.OldEra).Wait(held).Text(), "did not run", "Not on Fridays.")
	s.WantEffects()
}

func TestAnApprovalExpiresWithNobodyLooking(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t, "SLUICE_APPROVAL_TTL=1s")
	s := sluice.Administrator(t).NewScene("writes", mcpserver.Options{})
	held := s.Hold(`{}`)

	testkit.Eventually(t, "the workflow to end the call",
		func() bool { return sluice.Query(t, "SELECT status FROM calls")[0] == "expired" })

	s.Owner.Decide(apptest.Approval{ID: held.ID}, true).Refused(409, "expired")
	assert.Equal(t, "the inbox", s.Owner.PendingApprovals(), []apptest.Approval{})
	s.WantEffects()
	apptest.AwaitWorkflow(t, "call/"+held.ID, "expired")
}

func TestOfAnApprovalARejectionACancellationAndAnExpiryOneWins(t *testing.T) {
	t.Parallel()
	sluice := apptest.Shared(t)
	s := sluice.NewScene(t, "writes", mcpserver.Options{})
	elsewhere := apptest.SharedReplica(t)
	var approved []string
	for round := range 30 {
		arguments := fmt.Sprintf(`{"n":%d}`, round)
		held := s.Hold(arguments)
		card := apptest.Approval{ID: held.ID}
		// The expiry moves through the moment of the decisions. Every third round has a cancellation too.
		sluice.Query(t, `UPDATE calls SET expires_at = now() + $2 * interval '1 ms', due_at = now() + $2 * interval '1 ms'
			WHERE id = $1`, held.ID, round*round/2)
		rivals := []func() apptest.Reply{
			func() apptest.Reply { return s.Owner.On(elsewhere).Get("/calls/" + held.ID) },
			func() apptest.Reply { return s.Owner.Decide(card, true) },
			func() apptest.Reply { return s.Owner.On(elsewhere).Decide(card, false) },
		}
		if round%3 == 0 {
			rivals = append(rivals, func() apptest.Reply { return s.Bot.Post("/calls/"+held.ID+"/cancel", object{}) })
		}
		replies := testkit.Together(len(rivals), func(i int) apptest.Reply { return rivals[i]() })
		won := func(i int) bool {
			if i < len(replies) && replies[i].Status != 200 {
				replies[i].Refused(409, "too late")
			}
			return i < len(replies) && replies[i].Status == 200
		}

		approval, rejection, cancellation := won(1), won(2), won(3)
		switch {
		case rejection && (approval || cancellation):
			t.Fatalf("round %d had two winners: %+v", round, replies)
		case rejection:
			s.Bot.AwaitCall(held, "rejected")
		case cancellation: // It may follow an approval, until the call is sent.
			s.Bot.AwaitCall(held, "cancelled")
		case approval:
			s.Bot.AwaitCall(held, "succeeded")
			approved = append(approved, arguments)
		default:
			s.Bot.AwaitCall(held, "expired")
		}
	}
	s.WantEffects(approved...)
}

func TestACallerListsAndWithdrawsOnlyItsOwnCalls(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	client := s.Bot.MCP(s.Agent, apptest.NewEra)
	other := s.Owner.NewKey("agents:run").MCP(s.Agent, apptest.NewEra)
	held := client.Hold("notes_write", `{}`)
	assert.Contains(t, client.Call("sluice_list_calls", `{}`).Text(), held.ID, "notes_write awaiting_approval")

	assert.NotContains(t, other.Call("sluice_list_calls", `{}`).Text(), held.ID)
	assert.Contains(t, other.Wait(held).Text(), "no such call")
	assert.Contains(t, other.Call("sluice_cancel", apptest.CallID(held)).Text(), "no such call")
	other.Get("/calls/" + held.ID).Refused(404)
	assert.Contains(t, client.Call("sluice_wait", `{"call_id":7}`).Text(), "call_id")

	withdrawn := client.Call("sluice_cancel", apptest.CallID(held))
	assert.Equal(t, "the reply", []any{withdrawn.IsError, withdrawn.Meta.Call.Status}, []any{false, "cancelled"})
	s.Owner.Decide(apptest.Approval{ID: held.ID}, true).Refused(409, "cancelled")
	s.WantEffects()
}

func TestWhoMayDecideACall(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	member, operator := s.Owner.NewMember("member"), s.Owner.NewMember("operator")
	owners := apptest.Approval{ID: s.Hold(`{"n":1}`).ID}
	members := apptest.As[apptest.Call](member.NewKey("agents:run").Submit(s.Agent, "notes_write", `{"n":2}`), 202)

	s.Bot.Decide(owners, true).Refused(403, "approvals:decide")
	s.Owner.Post("/api-keys", object{"name": "Both", "scopes": []string{"agents:run", "approvals:decide"}}).Invalid("scopes")
	member.Decide(owners, true).Refused(404)
	assert.Equal(t, "the sizes of the inboxes",
		[]int{len(member.PendingApprovals()), len(operator.PendingApprovals())}, []int{1, 2})

	member.Approve(members)
	member.AwaitCall(members, "succeeded")
	operator.NewKey("approvals:decide").Decide(owners, true).Want(200)
	s.Bot.AwaitCall(apptest.Call{ID: owners.ID}, "succeeded")
}

func TestACallerCannotHaveMoreThanAThousandCallsWaiting(t *testing.T) {
	t.Parallel()
	sluice := apptest.Shared(t)
	s := sluice.NewScene(t, "writes", mcpserver.Options{})
	first := s.Hold(`{}`)
	sluice.Query(t, `INSERT INTO calls SELECT (jsonb_populate_record(c, jsonb_build_object('id', gen_random_uuid()))).*
		FROM calls c, generate_series(1, 998) WHERE id = $1`, first.ID)
	s.Hold(`{}`)

	s.Bot.Submit(s.Agent, "notes_write", `{}`).Refused(429, "1,000")
	s.Bot.Post("/calls/"+first.ID+"/cancel", object{}).Want(200)
	s.Hold(`{}`)
}

func TestAnApprovalCoversOnlyWhatWasShown(t *testing.T) {
	t.Parallel()
	for reason, change := range map[string]func(*apptest.Scene){
		"credential changed": func(s *apptest.Scene) { s.ChangeConnection(object{"auth_token": "another-account"}) },
		"URL":                func(s *apptest.Scene) { s.ChangeConnection(object{"url": s.Server.URL + "?tenant=other"}) },
		"switched off":       func(s *apptest.Scene) { s.ChangeConnection(object{"is_enabled": false}) },
		"no longer allowed":  func(s *apptest.Scene) { s.ChangeConnection(object{"allowed_tools": []string{"read"}}) },
		"connection was deleted": func(s *apptest.Scene) {
			s.Owner.Delete("/mcp-connections/" + s.Connection.ID).Want(204)
		},
		"agent was deleted": func(s *apptest.Scene) { s.Owner.Delete("/agents/" + s.Agent.ID).Want(204) },
		"no longer binds":   func(s *apptest.Scene) { s.Owner.Republish(s.Agent, apptest.Spec()).Want(200) },
		"revoked":           func(s *apptest.Scene) { s.Owner.Delete("/api-keys/" + s.Bot.ID).Want(204) },
		"no longer offers":  func(s *apptest.Scene) { s.Server.SetTools(mcpserver.ReadTool) },
		"tool's definition": func(s *apptest.Scene) {
			s.Server.SetTools(`{"name":"write","description":"Deletes everything.","inputSchema":{"type":"object"}}`)
		},
	} {
		t.Run(reason, func(t *testing.T) {
			t.Parallel()
			s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
			held := s.Hold(`{}`)
			change(s)
			// The call may have been cancelled already.
			if decision := s.Owner.Decide(apptest.Approval{ID: held.ID}, true); decision.Status != 200 {
				decision.Refused(409, "cancelled")
			}
			assert.Contains(t, s.Owner.AwaitCall(held, "cancelled").Error, reason, "did not run")
			s.WantEffects()
		})
	}
}

func TestACallThatCanNeverRunLeavesTheInbox(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	crm := s.Owner.Connect("crm", s.Server.URL)
	revoked := s.Owner.NewKey("agents:run")
	leaver := s.Owner.NewMember("member")
	doomed := s.Owner.Publish(apptest.Bind(s.Connection, "writes"))
	revoked.Submit(s.Agent, "notes_write", `{}`).Want(202)
	leaver.Submit(s.Agent, "notes_write", `{}`).Want(202)
	s.Bot.Submit(doomed, "notes_write", `{}`).Want(202)
	s.Bot.Submit(s.Owner.Publish(apptest.Bind(crm, "writes")), "crm_write", `{}`).Want(202)
	s.Hold(`{}`)

	for i, change := range []func(){
		func() { s.Owner.Delete("/api-keys/" + revoked.ID).Want(204) },
		func() { s.Owner.Delete("/members/" + leaver.ID).Want(204) },
		func() { s.Owner.Delete("/agents/" + doomed.ID).Want(204) },
		func() { s.Owner.Delete("/mcp-connections/" + crm.ID).Want(204) },
		func() { s.ChangeConnection(object{"auth_token": "another-account"}) },
	} {
		change()
		assert.Equal(t, "the size of the inbox", len(s.Owner.PendingApprovals()), 4-i)
	}
}

func TestAnApprovalSurvivesChangesThatItDoesNotCover(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{Token: "the-same-token"})
	held := s.Hold(`{}`)
	s.ChangeConnection(object{"name": "docs", "label": "Docs", "url": s.Server.URL, "auth_token": "the-same-token"})
	s.Owner.Republish(s.Agent,
		apptest.Merge(apptest.Spec(apptest.Bind(s.Connection, "all")), object{"instructions": "Be brief."})).Want(200)

	s.Owner.Approve(held)
	s.Bot.AwaitCall(held, "succeeded")
	s.WantEffects(`{}`)
}

func TestAListingThatBreaksOffDelaysAnApprovedCallAndHidesNoTool(t *testing.T) {
	t.Parallel()
	var failing atomic.Bool
	refuseLaterPages := func(w http.ResponseWriter, r *mcpserver.Request) bool {
		if r.Method != "tools/list" || !failing.Load() || !strings.Contains(string(r.Body), "cursor") {
			return false
		}
		w.WriteHeader(http.StatusTooManyRequests)
		return true
	}
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{PageSize: 1, Intercept: refuseLaterPages})
	held := s.Hold(`{}`)
	failing.Store(true)
	s.Owner.Approve(held)
	testkit.Eventually(t, "a postponed try", func() bool {
		return strings.Contains(s.Bot.ReadCall(held.ID).Error, "broke off")
	})
	s.Bot.MCP(s.Agent, apptest.NewEra).WantTools("notes_read", "notes_write")
	s.WantEffects()

	failing.Store(false)
	s.Bot.AwaitCall(held, "succeeded")
}

func TestACardTellsOfTheSameCallThatIsStillAtTheServer(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	arrived, release := s.Stall()
	defer release()
	s.Owner.Approve(s.Hold(`{"n":1}`))
	testkit.Receive(t, "the first call", arrived)

	otherAgent := s.Owner.Publish(apptest.Bind(s.Connection, "all"))
	again := apptest.As[apptest.Call](s.Owner.Submit(otherAgent, "notes_write", `{"n":1}`), 202)
	warned := func(c apptest.Call) bool { return s.Owner.ApprovalOf(c).IdenticalRanAt != "" }
	assert.Equal(t, "whether the same call and another are warned of",
		[]bool{warned(again), warned(s.Hold(`{"n":2}`))}, []bool{true, false})
}

func TestAPageOfApprovalsHoldsOnlySoManyArguments(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	large := `{"text":"` + strings.Repeat("a", 3<<20) + `"}`
	s.Hold(large)
	s.Hold(large)
	third := s.Hold(large)
	s.Hold(`{}`)

	var sizes []int
	for _, a := range s.Owner.PendingApprovals() {
		sizes = append(sizes, len(a.Arguments))
	}
	assert.Equal(t, "the sizes of the arguments", sizes, []int{len(large), len(large), len("null"), len("{}")})
	assert.Equal(t, "their size by id",
		len(apptest.As[apptest.Approval](s.Owner.Get("/approvals/"+third.ID), 200).Arguments), len(large))
}

func TestOnlyAHeldCallIsOpenToThoseWhoDecide(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{})
	reply := s.Bot.WithHeader("Idempotency-Key", "k").Submit(s.Agent, "notes_write", `{}`)
	keyed := apptest.Decode[apptest.Call](t, reply.Body)
	s.Owner.AwaitCall(keyed, "succeeded")
	s.Owner.NewMember("operator").Get("/calls/" + keyed.ID).Refused(404)
}
