package call_test

import (
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

func TestOnlyNamedApproversSeeAndDecideWhateverTheirRole(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	finance, admin := s.Owner.NewMember("viewer"), s.Owner.NewMember("admin")
	usual := s.Hold(`{"n":1}`)
	finance.Get("/approvals").Refused(403)
	s.Rebind(apptest.Approvers(object{"group_ids": []string{s.Owner.NewGroup("Finance", finance)}})).Want(200)

	reply := s.Bot.MCP(s.Agent, apptest.NewEra).Call("notes_write", `{"n":2}`)
	held := reply.Meta.Call
	assert.Contains(t, reply.Text(), finance.Email)
	finance.AwaitNotifications("approval_requested")
	admin.AwaitNotifications("approval_requested")
	assert.Equal(t, "the size of the approver's inbox", len(finance.PendingApprovals()), 1)
	assert.Equal(t, "the size of an administrator's inbox", len(admin.PendingApprovals()), 1)
	finance.Get("/approvals/" + usual.ID).Refused(404)
	admin.Get("/approvals/" + held.ID).Refused(404)
	admin.Vote(held, nil).Refused(404)
	s.Owner.Vote(held, nil).Refused(403, "someone else")

	finance.Approve(held)
	s.Bot.AwaitCall(held, "succeeded")
	// The first was shown to other people than those who must now approve.
	admin.Vote(usual, nil)
	assert.Contains(t, s.Bot.AwaitCall(usual, "cancelled").Error, "Who must approve")
	s.WantEffects(`{"n":2}`)
}

func TestAQuorumCountsEachPersonOnceAndNotTheOneWhoAsked(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	first, second, third := s.Owner.NewMember("operator"), s.Owner.NewMember("operator"), s.Owner.NewMember("operator")
	s.Rebind(apptest.Approvers(object{"quorum": 2, "not_requester": true})).Want(200)

	held := s.Hold(`{"n":1}`)
	s.Owner.Vote(held, nil).Refused(403, "someone else")
	assert.Equal(t, "the votes missing", apptest.As[struct {
		Missing int `json:"approvals_missing"`
	}](first.Vote(held, nil), 200).Missing, 1)
	first.Vote(held, nil).Refused(409, "already")
	first.NewKey("approvals:decide").Vote(held, nil).Refused(409, "already")
	assert.Equal(t, "the size of a voter's inbox", len(first.PendingApprovals()), 0)

	// The vote of someone who has left no longer counts.
	s.Owner.Delete("/members/" + first.ID).Want(204)
	second.Approve(held)
	assert.Equal(t, "the call", s.Bot.ReadCall(held.ID).Status, "awaiting_approval")
	third.Approve(held)
	s.Bot.AwaitCall(held, "succeeded")

	rejected := s.Hold(`{"n":2}`)
	second.Approve(rejected)
	third.Vote(rejected, object{"approved": false}).Want(200)
	s.Bot.AwaitCall(rejected, "rejected")

	raced := s.Hold(`{"n":3}`)
	testkit.Together(2, func(i int) apptest.Reply { return []*apptest.Client{second, third}[i].Vote(raced, nil) })
	s.Bot.AwaitCall(raced, "succeeded")
	s.WantEffects(`{"n":1}`, `{"n":3}`)
}

func TestABindingAddsToAConnectionsApproversAndReplacesNone(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	finance, builder := s.Owner.NewMember("member"), s.Owner.NewMember("builder")
	s.ChangeConnection(apptest.Approvers(apptest.MemberIDs(finance)))
	builder.Republish(s.Agent,
		apptest.Spec(apptest.Bind(s.Connection, "writes", apptest.Approvers(apptest.MemberIDs(builder))))).Want(200)

	held := s.Hold(`{}`)
	builder.Approve(held)
	assert.Equal(t, "the call", s.Bot.ReadCall(held.ID).Status, "awaiting_approval")
	finance.Approve(held)
	s.Bot.AwaitCall(held, "succeeded")
}

func TestAQuorumThatCannotBeReachedIsRefused(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	const field = "spec.mcp_servers[0].approvers"
	s.Rebind(apptest.Approvers(object{"not_requester": true})).Invalid(field, "Too few people")
	other := s.Owner.NewMember("member")
	stranger := apptest.Shared(t).NewOrganization(t)
	s.Rebind(apptest.Approvers(object{"not_requester": true})).Want(200)
	s.Rebind(apptest.Approvers(object{"not_requester": true, "quorum": 2})).Invalid(field, "Too few people")
	s.Rebind(apptest.Approvers(apptest.Merge(apptest.MemberIDs(other), object{"quorum": 2}))).
		Invalid(field, "Too few people")
	s.Rebind(apptest.Approvers(apptest.MemberIDs(stranger))).Invalid(field, "does not have")
	s.Owner.Patch("/mcp-connections/"+s.Connection.ID, apptest.Approvers(object{"quorum": 3})).
		Invalid("approvers", "Too few people")

	s.Rebind(apptest.Approvers(apptest.MemberIDs(other))).Want(200)
	s.Owner.Delete("/members/" + other.ID).Want(204)
	s.Bot.Submit(s.Agent, "notes_write", `{}`).Refused(409, "too few people")
}

func TestThoseWhoHaveNotApprovedAreRemindedBeforeExpiry(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t, "SLUICE_APPROVAL_TTL=1h")
	s := sluice.NewScene(t, "writes", mcpserver.Options{})
	quick, slow := s.Owner.NewMember("member"), s.Owner.NewMember("member")
	s.Rebind(apptest.Approvers(apptest.Merge(apptest.MemberIDs(quick, slow), object{"quorum": 2}))).Want(200)
	held := s.Hold(`{}`)
	quick.Approve(held)
	assert.Equal(t, "the time that the reminder leaves",
		sluice.Query(t, "SELECT (expires_at - remind_at)::text FROM calls"), []string{"00:15:00"})

	// The workflow is woken to read each new time, and then sleeps until that.
	bringForward := func(columns string) {
		sluice.Query(t, "UPDATE calls SET "+columns)
		testkit.Eventually(t, "the call's workflow", func() bool {
			return apptest.TemporalClient(t).SignalWorkflow(t.Context(), "call/"+held.ID, "", "changed", nil) == nil
		})
	}
	bringForward("remind_at = now() + interval '1 second'")
	slow.AwaitNotifications("approval_requested", "approval_reminder")
	bringForward("expires_at = now() + interval '1 second', due_at = now() + interval '1 second'")
	s.Bot.AwaitCall(held, "expired")
	quick.AwaitNotifications("approval_requested")
	apptest.AwaitWorkflow(t, "call/"+held.ID, "reminded")
}

func TestAnAllowanceCoversOneToolForOneCallerUntilItEnds(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{Tools: []string{mcpserver.WriteTool, mcpserver.RefsTool}})
	forTen := object{"allow_minutes": 10}
	s.Owner.Vote(s.Hold(`{}`), forTen).Invalid("allow_minutes")
	s.Owner.Post("/agents", object{"spec": apptest.Spec(object{"account": "platform", "allow_for_minutes": 10})}).
		Invalid("spec.mcp_servers[0].allow_for_minutes")
	s.Rebind(object{"allow_for_minutes": 10}).Want(200)
	s.ChangeConnection(apptest.Rules(apptest.Rule("has(args.text)", "hold")))

	for name, end := range map[string]func(apptest.Call){
		"revoked": func(c apptest.Call) { s.Owner.Delete("/allowances/" + c.ID).Want(204) },
		"expired": func(c apptest.Call) {
			apptest.Shared(t).Query(t, "UPDATE allowances SET expires_at = now() WHERE call_id = $1", c.ID)
		},
	} {
		held := s.Hold(`{}`)
		s.Owner.Vote(held, object{"allow_minutes": 11}).Invalid("allow_minutes")
		s.Owner.Vote(held, forTen).Want(200)
		s.Bot.AwaitCall(held, "succeeded")
		assert.Equal(t, "the allowances",
			apptest.As[apptest.List[apptest.Created]](s.Owner.Get("/allowances"), 200).Items, []apptest.Created{{ID: held.ID}})

		assert.Equal(t, "the same caller and tool", s.Bot.Outcome(s.Agent, "notes_write", `{"n":1}`), "ran")
		assert.Equal(t, "another tool", s.Bot.Outcome(s.Agent, "notes_refs", `{}`), "held")
		assert.Equal(t, "another caller", s.Owner.Outcome(s.Agent, "notes_write", `{}`), "held")
		assert.Equal(t, "what the connection holds", s.Bot.Outcome(s.Agent, "notes_write", `{"text":"a"}`), "held")
		end(held)
		assert.Equal(t, "a call once it is "+name, s.Bot.Outcome(s.Agent, "notes_write", `{}`), "held")
		assert.Equal(t, "the allowances once it is "+name,
			apptest.As[apptest.List[apptest.Created]](s.Owner.Get("/allowances"), 200).Total, 0)
	}

	earlier := s.Hold(`{}`)
	s.ChangeConnection(apptest.Approvers(apptest.MemberIDs(s.Owner.NewMember("member"))))
	s.Owner.Vote(earlier, forTen).Want(200)
	assert.Equal(t, "a call that others must now approve", s.Bot.Outcome(s.Agent, "notes_write", `{}`), "held")
}

func TestSeveralDecisionsGoOnPastOneThatIsRefused(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	gone := s.Hold(`{"n":1}`)
	waiting := s.Hold(`{"n":2}`)
	foreign := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{}).Hold(`{}`)
	s.Bot.Post("/calls/"+gone.ID+"/cancel", object{}).Want(200)

	reply := s.Owner.Post("/approvals", object{"ids": []string{gone.ID, foreign.ID, waiting.ID}, "approved": true})

	type decided struct {
		Status string
		Error  apptest.Refusal
	}
	var outcomes []string
	for _, result := range apptest.As[apptest.List[decided]](reply, 200).Items {
		outcomes = append(outcomes, result.Error.Code)
	}
	assert.Equal(t, "the errors", outcomes, []string{"conflict", "not_found", ""})
	s.Bot.AwaitCall(waiting, "succeeded")
	s.WantEffects(`{"n":2}`)
}
