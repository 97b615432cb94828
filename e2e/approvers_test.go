package e2e

import (
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
)

func approvers(fields object) object { return object{"approvers": fields} }

func named(people ...*client) object {
	var ids []string
	for _, person := range people {
		ids = append(ids, person.ID)
	}
	return object{"member_ids": ids}
}

// gate publishes the scene's agent again, with more fields in its binding.
func (s *scene) gate(more ...object) reply {
	s.owner.t.Helper()
	return s.owner.republish(s.agent, spec(bind(s.connection, "writes", more...)))
}

func (c *client) vote(held call, fields object) reply {
	c.t.Helper()
	return c.post("/approvals/"+held.ID, merge(object{"approved": true}, fields))
}

func TestOnlyNamedApproversSeeAndDecideWhateverTheirRole(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	finance, admin := s.owner.member("viewer"), s.owner.member("admin")
	usual := s.hold(`{"n":1}`)
	finance.get("/approvals").refused(403)
	s.gate(approvers(object{"group_ids": []string{s.owner.group("Finance", finance)}})).want(200)

	reply := s.bot.mcp(s.agent, newEra).call("notes_write", `{"n":2}`)
	held := reply.Meta.Call
	contains(t, reply.text(), finance.Email)
	finance.hears("approval_requested")
	admin.hears("approval_requested")
	equal(t, "the size of the approver's inbox", len(finance.pending()), 1)
	equal(t, "the size of an administrator's inbox", len(admin.pending()), 1)
	finance.get("/approvals/" + usual.ID).refused(404)
	admin.get("/approvals/" + held.ID).refused(404)
	admin.vote(held, nil).refused(404)
	s.owner.vote(held, nil).refused(403, "someone else")

	finance.approve(held)
	s.bot.await(held, "succeeded")
	// The first was shown to other people than those who must now approve.
	admin.vote(usual, nil)
	contains(t, s.bot.await(usual, "cancelled").Error, "Who must approve")
	s.effects(`{"n":2}`)
}

func TestAQuorumCountsEachPersonOnceAndNotTheOneWhoAsked(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	first, second, third := s.owner.member("operator"), s.owner.member("operator"), s.owner.member("operator")
	s.gate(approvers(object{"quorum": 2, "not_requester": true})).want(200)

	held := s.hold(`{"n":1}`)
	s.owner.vote(held, nil).refused(403, "someone else")
	equal(t, "the votes missing", as[struct {
		Missing int `json:"approvals_missing"`
	}](first.vote(held, nil), 200).Missing, 1)
	first.vote(held, nil).refused(409, "already")
	first.key("approvals:decide").vote(held, nil).refused(409, "already")
	equal(t, "the size of a voter's inbox", len(first.pending()), 0)

	// The vote of someone who has left no longer counts.
	s.owner.delete("/members/" + first.ID).want(204)
	second.approve(held)
	equal(t, "the call", s.bot.read(held.ID).Status, "awaiting_approval")
	third.approve(held)
	s.bot.await(held, "succeeded")

	rejected := s.hold(`{"n":2}`)
	second.approve(rejected)
	third.vote(rejected, object{"approved": false}).want(200)
	s.bot.await(rejected, "rejected")

	raced := s.hold(`{"n":3}`)
	together(2, func(i int) reply { return []*client{second, third}[i].vote(raced, nil) })
	s.bot.await(raced, "succeeded")
	s.effects(`{"n":1}`, `{"n":3}`)
}

func TestABindingAddsToAConnectionsApproversAndReplacesNone(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	finance, builder := s.owner.member("member"), s.owner.member("builder")
	s.change(approvers(named(finance)))
	builder.republish(s.agent, spec(bind(s.connection, "writes", approvers(named(builder))))).want(200)

	held := s.hold(`{}`)
	builder.approve(held)
	equal(t, "the call", s.bot.read(held.ID).Status, "awaiting_approval")
	finance.approve(held)
	s.bot.await(held, "succeeded")
}

func TestAQuorumThatCannotBeReachedIsRefused(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	const field = "spec.mcp_servers[0].approvers"
	s.gate(approvers(object{"not_requester": true})).invalid(field, "Too few people")
	other, stranger := s.owner.member("member"), shared(t).organization(t)
	s.gate(approvers(object{"not_requester": true})).want(200)
	s.gate(approvers(object{"not_requester": true, "quorum": 2})).invalid(field, "Too few people")
	s.gate(approvers(merge(named(other), object{"quorum": 2}))).invalid(field, "Too few people")
	s.gate(approvers(named(stranger))).invalid(field, "does not have")
	s.owner.patch("/mcp-connections/"+s.connection.ID, approvers(object{"quorum": 3})).invalid("approvers", "Too few people")

	s.gate(approvers(named(other))).want(200)
	s.owner.delete("/members/" + other.ID).want(204)
	s.bot.submit(s.agent, "notes_write", `{}`).refused(409, "too few people")
}

func TestThoseWhoHaveNotApprovedAreRemindedBeforeExpiry(t *testing.T) {
	t.Parallel()
	sluice := start(t, "SLUICE_APPROVAL_TTL=1h")
	s := sluice.scene(t, "writes", mcpserver.Options{})
	quick, slow := s.owner.member("member"), s.owner.member("member")
	s.gate(approvers(merge(named(quick, slow), object{"quorum": 2}))).want(200)
	held := s.hold(`{}`)
	quick.approve(held)
	equal(t, "the time that the reminder leaves", sluice.query(t, "SELECT (expires_at - remind_at)::text FROM calls"), []string{"00:15:00"})

	// The workflow is woken to read each new time, and then sleeps until that.
	bringForward := func(columns string) {
		sluice.query(t, "UPDATE calls SET "+columns)
		testkit.Eventually(t, "the call's workflow", func() bool {
			return temporalClient(t).SignalWorkflow(t.Context(), "call/"+held.ID, "", "wake", nil) == nil
		})
	}
	bringForward("remind_at = now() + interval '1 second'")
	slow.hears("approval_requested", "approval_reminder")
	bringForward("expires_at = now() + interval '1 second', due_at = now() + interval '1 second'")
	s.bot.await(held, "expired")
	quick.hears("approval_requested")
	finished(t, "call/"+held.ID, "reminded")
}

func TestAnAllowanceCoversOneToolForOneCallerUntilItEnds(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{Tools: []string{mcpserver.WriteTool, mcpserver.RefsTool}})
	forTen := object{"allow_minutes": 10}
	s.owner.vote(s.hold(`{}`), forTen).invalid("allow_minutes")
	s.owner.post("/agents", object{"spec": spec(object{"account": "platform", "allow_for_minutes": 10})}).invalid("spec.mcp_servers[0].allow_for_minutes")
	s.gate(object{"allow_for_minutes": 10}).want(200)
	s.change(ruled(when("has(args.text)", "hold")))

	for name, end := range map[string]func(call){
		"revoked": func(c call) { s.owner.delete("/allowances/" + c.ID).want(204) },
		"expired": func(c call) { shared(t).query(t, "UPDATE allowances SET expires_at = now() WHERE call_id = $1", c.ID) },
	} {
		held := s.hold(`{}`)
		s.owner.vote(held, object{"allow_minutes": 11}).invalid("allow_minutes")
		s.owner.vote(held, forTen).want(200)
		s.bot.await(held, "succeeded")
		equal(t, "the allowances", as[list[link]](s.owner.get("/allowances"), 200).Items, []link{{ID: held.ID}})

		equal(t, "the same caller and tool", s.bot.fate(s.agent, "notes_write", `{"n":1}`), "ran")
		equal(t, "another tool", s.bot.fate(s.agent, "notes_refs", `{}`), "held")
		equal(t, "another caller", s.owner.fate(s.agent, "notes_write", `{}`), "held")
		equal(t, "what the connection holds", s.bot.fate(s.agent, "notes_write", `{"text":"a"}`), "held")
		end(held)
		equal(t, "a call once it is "+name, s.bot.fate(s.agent, "notes_write", `{}`), "held")
		equal(t, "the allowances once it is "+name, as[list[link]](s.owner.get("/allowances"), 200).Total, 0)
	}

	earlier := s.hold(`{}`)
	s.change(approvers(named(s.owner.member("member"))))
	s.owner.vote(earlier, forTen).want(200)
	equal(t, "a call that others must now approve", s.bot.fate(s.agent, "notes_write", `{}`), "held")
}

func TestSeveralDecisionsGoOnPastOneThatIsRefused(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	gone, waiting, foreign := s.hold(`{"n":1}`), s.hold(`{"n":2}`), shared(t).scene(t, "writes", mcpserver.Options{}).hold(`{}`)
	s.bot.post("/calls/"+gone.ID+"/cancel", object{}).want(200)

	var outcomes []string
	for _, d := range as[list[struct {
		Status string
		Error  refusal
	}]](s.owner.post("/approvals", object{"ids": []string{gone.ID, foreign.ID, waiting.ID}, "approved": true}), 200).Items {
		outcomes = append(outcomes, d.Error.Code)
	}
	equal(t, "the errors", outcomes, []string{"conflict", "not_found", ""})
	s.bot.await(waiting, "succeeded")
	s.effects(`{"n":2}`)
}
