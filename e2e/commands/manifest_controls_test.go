package commands

import (
	"strings"
	"testing"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

func TestAFileCarriesRulesApproversAndControlsByName(t *testing.T) {
	t.Parallel()
	from, to, server := apptest.Shared(t).NewOrganization(t), apptest.Shared(t).NewOrganization(t), mcpserver.New(t, mcpserver.Options{})
	first, second, intern := from.NewMember("operator"), from.NewMember("operator"), from.NewMember("member")
	for _, person := range []*apptest.Client{first, second, intern} {
		invitation := apptest.As[apptest.Created](to.Post("/invitations", object{"email": person.Email, "role": "operator"}), 201)
		person.Post("/invitations/accept", object{"token": invitation.Token, "password": apptest.Password}).Want(200)
	}
	var finance, interns string
	for _, owner := range []*apptest.Client{to, from} {
		finance, interns = owner.NewGroup("Finance", first, second), owner.NewGroup(`Interns {100%} "new"`, intern)
	}
	shop := from.Connect("shop", server.URL, object{
		"on_tool_change": "hold", "read_only_overrides": object{"read": false, "search": true},
		"safe_to_repeat": []string{"search", "read"}, "idempotency_arguments": object{"write": "text"},
		"prices": object{"search": 1_000_000_000, "2024": 3}, "approvers": object{"group_ids": []string{finance}, "quorum": 2},
		"rules": []object{
			{"when": `"` + interns + `" in caller.group_ids`, "then": "deny", "reason": "Not for interns."},
			{"when": "!read_only &&\n  args.amount > 9007199254740993", "then": "hold"},
		},
	})
	from.Publish(apptest.Bind(shop, "writes", object{
		"rules":     []object{{"when": `tool == "read"`, "then": "allow"}, {"when": `args.to == "x: #y"`, "then": "deny"}},
		"approvers": object{"member_ids": []string{first.ID}, "not_requester": true}, "allow_for_minutes": 30,
	}))

	file, target := deployer(from).export(), deployer(to)
	assert.NotContains(t, file, finance, interns, first.ID, shop.ID)
	assert.Contains(t, file, "on_tool_change: hold", "read: false", "search: true", "search: 1000000000", `"2024": 3`, "safe_to_repeat:\n      - read\n      - search",
		`${group:Interns {100%25%7D "new"}`, "reason: Not for interns.", "9007199254740993", "- Finance\n      quorum: 2",
		"idempotency_arguments:\n      write: text", "then: allow", "- "+first.Email, "not_requester: true", "allow_for_minutes: 30")
	assert.Contains(t, target.apply(0, file), `The connection shop has "search" in prices, and the server has no such tool.`)
	assert.Equal(t, "the second export", target.export(), file)
	changesNothing(to, func() { assert.Contains(t, target.apply(0, file), "Nothing to change") })

	// The rules and the approvers now mean the other organization's groups.
	made, there := listAgents(to)[0], func(person *apptest.Client) *apptest.Client {
		return person.WithHeader("X-Organization-Id", to.OrganizationID)
	}
	there(intern).Submit(made, "shop_read", `{}`).Refused(403, "Not for interns.")
	held := apptest.As[apptest.Call](to.Submit(made, "shop_write", `{"amount":1,"to":"a"}`), 202)
	approver := newTerminal(there(first), "approvals:decide")
	assert.Contains(t, approver.run(0, "approvals"), "2 more approvals")
	assert.Contains(t, approver.run(0, "approvals", "approve", held.ID), "waits for 1 more")
	approver = newTerminal(there(second), "approvals:decide")
	assert.Contains(t, approver.run(0, "approvals"), "Approved  ", first.Email)
	assert.Contains(t, approver.run(0, "approvals", "approve", held.ID), "shop_write approved")
	to.AwaitCall(held, "succeeded")

	// What the file no longer says goes back to its default.
	bare := "connections:\n  - name: shop\n    url: " + server.URL + "\n"
	assert.Contains(t, target.apply(0, bare), `on_tool_change: "hold" → "notify"`,
		"rules[1]: removed", "approvers.quorum: 2 → 1", "prices.2024: 3 → (not set)")
	assert.Equal(t, "the connection", strings.Split(target.export(), "agents:")[0], bare)
}

func TestADryRunFindsWhatIsWrongWithControls(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t)
	term, shop := deployer(owner), "connections:\n  - name: shop\n    url: "+mcpserver.New(t, mcpserver.Options{}).URL+"\n"
	assert.Contains(t, term.apply(1, shop+`    prices: {write: -1}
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
	builder := newTerminal(owner, "mcp:manage")
	defaults := shop + "    on_tool_change: notify\n    rules: []\n    approvers: {quorum: 1}\n    prices: {write: 0}\n"
	builder.apply(0, defaults)
	changesNothing(owner, func() {
		assert.Contains(t, builder.apply(0, defaults), "Nothing to change")
		assert.Contains(t, builder.apply(1, shop+"    prices: {write: 2}\n", "--dry-run"),
			":4: prices: This change needs a key with the scope connections:manage")
	})
}

// gatedFile has the connection and the agent of a scene, each with more fields. The binding asks for no approval.
func gatedFile(s *apptest.Scene, onConnection, onAgent, onBinding string) string {
	return "connections:\n  - {name: notes, url: '" + s.Server.URL + "', " + onConnection + "}\n" +
		"agents:\n  - {name: Support, mcp_servers: [{account: organization, connection: notes, approval: none, " + onBinding + "}], " + onAgent + "}\n"
}

func TestNoGateIsOpenWhileRulesChangePlaces(t *testing.T) {
	t.Parallel()
	const holdOne, denyTwo = "rules: [{when: args.n == 1, then: hold}]", "rules: [{when: args.n == 2, then: deny}]"
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{})
	term := deployer(s.Owner)
	applyAndTry := func(exitCode int, file string) string {
		t.Helper()
		printed := term.apply(exitCode, file)
		s.Hold(`{"n":1}`)
		s.Bot.Submit(s.Agent, "notes_write", `{"n":2}`).Refused(403)
		s.Bot.Submit(s.Agent, "notes_write", `{"n":3}`).Want(200)
		return printed
	}
	applyAndTry(0, gatedFile(s, holdOne, "", denyTwo))

	// The agent's step fails, the agent waits, the connection waits, and a step fails after the agent's.
	assert.Contains(t, applyAndTry(1, gatedFile(s, denyTwo, "", holdOne+", approvers: {quorum: 9}")), "1 of 3")
	waiting := gatedFile(s, denyTwo, "sharing: {}", holdOne)
	assert.Contains(t, applyAndTry(1, waiting), "What may loosen the connection notes waits for the agent Support")
	changesNothing(s.Owner, func() { term.apply(1, waiting) })
	applyAndTry(0, gatedFile(s, holdOne, "", denyTwo))
	changesNothing(s.Owner, func() {
		assert.Contains(t, term.apply(1, gatedFile(s, denyTwo+", sharing: {}", "", holdOne)),
			"! Share the connection notes", "The agent Support waits for the connection notes")
	})
	swapped := gatedFile(s, denyTwo, "", holdOne)
	assert.Contains(t, applyAndTry(1,
		swapped+"  - {name: Broken, mcp_servers: [{account: personal, catalog_key: no-such-service}]}\n"), "2 of 4")

	applyAndTry(0, swapped)
	assert.Contains(t, applyAndTry(0, gatedFile(s, holdOne, "", denyTwo)), "~ connection notes, once its agents are published")
	changesNothing(s.Owner, func() { assert.Contains(t, term.apply(0, gatedFile(s, holdOne, "", denyTwo)), "Nothing to change") })
}

func TestApproversCannotChangeOnBothSidesAtOnce(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{})
	s.Owner.NewGroup("Finance", s.Owner)
	s.Owner.NewGroup("Legal", s.Owner)
	const finance, legal = "approvers: {groups: [Finance]}", "approvers: {groups: [Legal]}"
	term := deployer(s.Owner)
	term.apply(0, gatedFile(s, finance, "", legal))
	changesNothing(s.Owner, func() {
		assert.Contains(t, term.apply(1, gatedFile(s, legal, "", finance)),
			":2: approvers: These and a binding's approvers both change")
	})
}
