package e2e

import (
	"strings"
	"testing"

	"sluice/internal/testkit/mcpserver"
)

func TestAFileCarriesRulesApproversAndControlsByName(t *testing.T) {
	t.Parallel()
	from, to, server := shared(t).organization(t), shared(t).organization(t), mcpserver.New(t, mcpserver.Options{})
	first, second, intern := from.member("operator"), from.member("operator"), from.member("member")
	for _, person := range []*client{first, second, intern} {
		invitation := as[link](to.post("/invitations", object{"email": person.Email, "role": "operator"}), 201)
		person.post("/invitations/accept", object{"token": invitation.Token, "password": password}).want(200)
	}
	var finance, interns string
	for _, owner := range []*client{to, from} {
		finance, interns = owner.group("Finance", first, second), owner.group(`Interns {100%} "new"`, intern)
	}
	shop := from.connect("shop", server.URL, object{
		"on_tool_change": "hold", "read_only_overrides": object{"read": false, "search": true}, "safe_to_repeat": []string{"search", "read"},
		"prices": object{"search": 1_000_000_000, "2024": 3}, "approvers": object{"group_ids": []string{finance}, "quorum": 2},
		"rules": []object{
			{"when": `"` + interns + `" in caller.group_ids`, "then": "deny", "reason": "Not for interns."},
			{"when": "!read_only &&\n  args.amount > 9007199254740993", "then": "hold"},
		},
	})
	from.publish(bind(shop, "writes", object{
		"rules":     []object{{"when": `tool == "read"`, "then": "allow"}, {"when": `args.to == "x: #y"`, "then": "deny"}},
		"approvers": object{"member_ids": []string{first.ID}, "not_requester": true}, "allow_for_minutes": 30,
	}))

	file, target := from.deployer().export(), to.deployer()
	lacks(t, file, finance, interns, first.ID, shop.ID)
	contains(t, file, "on_tool_change: hold", "read: false", "search: true", "search: 1000000000", `"2024": 3`, "safe_to_repeat:\n      - read\n      - search",
		`${group:Interns {100%25%7D "new"}`, "reason: Not for interns.", "9007199254740993", "- Finance\n      quorum: 2",
		"then: allow", "- "+first.Email, "not_requester: true", "allow_for_minutes: 30")
	contains(t, target.apply(0, file), `The connection shop has "search" in prices, and the server has no such tool.`)
	equal(t, "the second export", target.export(), file)
	to.changesNothing(func() { contains(t, target.apply(0, file), "Nothing to change") })

	// The rules and the approvers now mean the other organization's groups.
	made, there := to.agents()[0], func(person *client) *client { return person.with("X-Organization-Id", to.OrganizationID) }
	there(intern).submit(made, "shop_read", `{}`).refused(403, "Not for interns.")
	held := as[call](to.submit(made, "shop_write", `{"amount":1,"to":"a"}`), 202)
	approver := there(first).terminal("approvals:decide")
	contains(t, approver.run(0, "approvals"), "2 more approvals")
	contains(t, approver.run(0, "approvals", "approve", held.ID), "waits for 1 more")
	approver = there(second).terminal("approvals:decide")
	contains(t, approver.run(0, "approvals"), "Approved  ", first.Email)
	contains(t, approver.run(0, "approvals", "approve", held.ID), "shop_write approved")
	to.await(held, "succeeded")

	// What the file no longer says goes back to its default.
	bare := "connections:\n  - name: shop\n    url: " + server.URL + "\n"
	contains(t, target.apply(0, bare), `on_tool_change: "hold" → "notify"`, "rules[1]: removed", "approvers.quorum: 2 → 1", "prices.2024: 3 → (not set)")
	equal(t, "the connection", strings.Split(target.export(), "agents:")[0], bare)
}

func TestADryRunFindsWhatIsWrongWithControls(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	term, shop := owner.deployer(), "connections:\n  - name: shop\n    url: "+mcpserver.New(t, mcpserver.Options{}).URL+"\n"
	contains(t, term.apply(1, shop+`    prices: {write: -1}
    rules:
      - {when: "tool ==", then: deny}
      - {when: "'${group:Nobody}' in caller.group_ids", then: deny}
    approvers: {members: [nobody@example.com]}
agents:
  - name: Support
    mcp_servers:
      - account: platform
        rules:
          - when: tool
            then: hold
`, "--dry-run"), ":4: write: A price is 0 or more.", ":6: when: Line 1, column 8", `:7: when: There is no group named "Nobody"`,
		`:8: There is no member named "nobody@example.com"`, ":14: when: Line 1, column 1: a condition must be true or false")

	// Saying a default is no change of the controls, so it needs no administrator.
	builder := owner.terminal("mcp:manage")
	defaults := shop + "    on_tool_change: notify\n    rules: []\n    approvers: {quorum: 1}\n    prices: {write: 0}\n"
	builder.apply(0, defaults)
	owner.changesNothing(func() {
		contains(t, builder.apply(0, defaults), "Nothing to change")
		contains(t, builder.apply(1, shop+"    prices: {write: 2}\n", "--dry-run"), ":4: prices: This change needs a key with the scope connections:manage")
	})
}

// gatedFile has the connection and the agent of a scene, each with more fields. The binding asks for no approval.
func (s *scene) gatedFile(onConnection, onAgent, onBinding string) string {
	return "connections:\n  - {name: notes, url: '" + s.server.URL + "', " + onConnection + "}\n" +
		"agents:\n  - {name: Support, mcp_servers: [{account: organization, connection: notes, approval: none, " + onBinding + "}], " + onAgent + "}\n"
}

func TestNoGateIsOpenWhileRulesChangePlaces(t *testing.T) {
	t.Parallel()
	const holdOne, denyTwo = "rules: [{when: args.n == 1, then: hold}]", "rules: [{when: args.n == 2, then: deny}]"
	s := shared(t).scene(t, "none", mcpserver.Options{})
	term := s.owner.deployer()
	applyAndTry := func(exitCode int, file string) string {
		t.Helper()
		printed := term.apply(exitCode, file)
		s.hold(`{"n":1}`)
		s.bot.submit(s.agent, "notes_write", `{"n":2}`).refused(403)
		s.bot.submit(s.agent, "notes_write", `{"n":3}`).want(200)
		return printed
	}
	applyAndTry(0, s.gatedFile(holdOne, "", denyTwo))

	// The agent's step fails, the agent waits, the connection waits, and a step fails after the agent's.
	contains(t, applyAndTry(1, s.gatedFile(denyTwo, "", holdOne+", approvers: {quorum: 9}")), "1 of 3")
	waiting := s.gatedFile(denyTwo, "sharing: {}", holdOne)
	contains(t, applyAndTry(1, waiting), "What may loosen the connection notes waits for the agent Support")
	s.owner.changesNothing(func() { term.apply(1, waiting) })
	applyAndTry(0, s.gatedFile(holdOne, "", denyTwo))
	s.owner.changesNothing(func() {
		contains(t, term.apply(1, s.gatedFile(denyTwo+", sharing: {}", "", holdOne)), "! Share the connection notes", "The agent Support waits for the connection notes")
	})
	swapped := s.gatedFile(denyTwo, "", holdOne)
	contains(t, applyAndTry(1, swapped+"  - {name: Broken, mcp_servers: [{account: personal, catalog_key: no-such-service}]}\n"), "2 of 4")

	applyAndTry(0, swapped)
	contains(t, applyAndTry(0, s.gatedFile(holdOne, "", denyTwo)), "~ connection notes, once its agents are published")
	s.owner.changesNothing(func() { contains(t, term.apply(0, s.gatedFile(holdOne, "", denyTwo)), "Nothing to change") })
}

func TestApproversCannotChangeOnBothSidesAtOnce(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{})
	s.owner.group("Finance", s.owner)
	s.owner.group("Legal", s.owner)
	const finance, legal = "approvers: {groups: [Finance]}", "approvers: {groups: [Legal]}"
	term := s.owner.deployer()
	term.apply(0, s.gatedFile(finance, "", legal))
	s.owner.changesNothing(func() {
		contains(t, term.apply(1, s.gatedFile(legal, "", finance)), ":2: approvers: These and a binding's approvers both change")
	})
}
