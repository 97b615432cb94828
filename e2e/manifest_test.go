package e2e

import (
	"strings"
	"testing"

	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/oauthserver"
)

func (c *client) deployer() terminal {
	c.t.Helper()
	return c.terminal("mcp:manage", "connections:manage", "agents:view", "agents:edit", "agents:publish", "members:view")
}

func (term terminal) export() string {
	term.t.Helper()
	file, _ := term.streams(0, "export")
	return file
}

func (term terminal) apply(exitCode int, file string, flags ...string) string {
	term.t.Helper()
	return term.run(exitCode, append([]string{"apply", "-f", saved(term.t, "sluice.yaml", file)}, flags...)...)
}

// changesNothing checks that a step leaves no trace in an organization.
func (c *client) changesNothing(step func()) {
	c.t.Helper()
	traces := func() []string {
		return c.instance.query(c.t, `SELECT 'event ' || action FROM audit_events WHERE organization_id = $1
			UNION ALL SELECT format('%s has credential %s', name, generation) FROM connections WHERE organization_id = $1
			UNION ALL SELECT format('%s has draft %s and version %s', slug, draft_revision, published_version) FROM agents WHERE organization_id = $1
			ORDER BY 1`, c.OrganizationID)
	}
	before := traces()
	step()
	equal(c.t, "the organization", traces(), before)
}

func (c *client) agents() []agent { return as[list[agent]](c.get("/agents"), 200).Items }

func (c *client) connections() []connection {
	return as[list[connection]](c.get(organization), 200).Items
}

func TestAnExportAppliedToAnEmptyOrganizationExportsTheSame(t *testing.T) {
	t.Parallel()
	const token, header, inURL = "the-token-of-the-shop", "the-key-in-a-header", "the-key-in-the-url"
	from, to := shared(t).organization(t), shared(t).organization(t)
	server := mcpserver.New(t, mcpserver.Options{Token: token, Headers: map[string]string{"X-Api-Key": header}})
	open := mcpserver.New(t, mcpserver.Options{})
	ada := from.member("operator")
	invitation := as[link](to.post("/invitations", object{"email": ada.Email, "role": "operator"}), 201)
	ada.post("/invitations/accept", object{"token": invitation.Token, "password": password}).want(200)
	// A key can make none of these, so both organizations have them, under other ids.
	var model, finance string
	for _, owner := range []*client{to, from} {
		model = as[link](owner.post("/models", object{"name": "Fast", "provider": "openai", "model": "scripted", "base_url": open.URL}), 201).ID
		finance = owner.group("Finance", ada)
		owner.post("/mcp-catalog", object{"key": "wiki", "name": "Wiki", "url": open.URL, "auth": "none"}).want(201)
	}

	rules := []object{
		{"when": `!read_only && args.id != 9007199254740993 && args.tag != "a: #b"`, "then": "hold"},
		{"when": "tool == 'write' &&\n  !('" + finance + "' in caller.group_ids)\n", "then": "deny", "reason": "Ask finance."},
	}
	approvers := object{"member_ids": []string{ada.ID}, "group_ids": []string{finance}, "not_requester": true}
	shop := from.connect("shop", server.URL, object{
		"on_tool_change": "block", "rules": rules, "approvers": approvers, "safe_to_repeat": []string{"write"},
		"read_only_overrides": object{"read": false, "007": true}, "prices": object{"write": 999_999_999},
		"label": "2024", "auth_token": token, "headers": object{"x-api-key": header}, "allowed_tools": []string{"write", "read", "no"},
		"timeout_seconds": 45, "include_instructions": true, "sharing": object{"everyone": false, "member_ids": []string{ada.ID}, "group_ids": []string{finance}},
	})
	from.connect("z-wiki", open.URL, object{"catalog_key": "wiki", "allowed_tools": []string{}, "sharing": object{"everyone": false}})
	from.connect("a-wiki", open.URL+"?team=7&api_key="+inURL, object{"catalog_key": "wiki", "label": "Second", "is_enabled": false})
	signedIn := from.oauthScene("all", oauthserver.Options{}, object{"oauth": object{"scope_on_refresh": true}})
	from.publishSpec(merge(spec(
		bind(shop, "none", object{"prefix": false, "resources": true, "allowed_tools": []string{}, "rules": rules, "allow_for_minutes": 30}),
		bindOwn("wiki", "writes", object{"visible_tools": []string{"read"}}), object{"account": "platform"},
	), object{"instructions": "Be kind: ${HOME} is text.\n\n  # So is this.\n", "model_id": model, "max_steps": 7, "tool_search": true}))
	from.draft(object{"name": "Support", "instructions": "\u202enot yet\x1b[2J"})
	renamed := from.publishSpec(merge(spec(bind(shop, "writes", object{"approvers": approvers}), bind(signedIn.connection, "all", object{"approvers": object{"quorum": 2}})), object{"name": "Billing"}))
	from.put("/agents/"+renamed.ID+"/draft", object{"spec": merge(spec(bind(shop, "all")), object{"name": "Zebra"})}).want(200)

	source := from.deployer()
	file, notes := source.streams(0, "export")
	lacks(t, file, token, header, inURL, shop.ID, model, finance, ada.ID, "\u202e", "\x1b", "approval: writes", "is_enabled: true", "notify", "revision", "null")
	contains(t, file, "auth_token: ${SLUICE_SECRET_SHOP_TOKEN}", "connection: shop", "model: Fast", "- "+ada.Email, "- Finance", "publish: false", "name: Zebra")
	contains(t, file, "9007199254740993", "${group:Finance}", "write: 999999999", "read: false", "quorum: 2", "allow_for_minutes: 30", "on_tool_change: block")
	contains(t, notes, "notes is signed in to with OAuth", "The URL of the connection a-wiki has variables")
	lacks(t, notes, inURL, "connection z-wiki")

	secrets := []string{"SLUICE_SECRET_SHOP_TOKEN=" + token, "SLUICE_SECRET_SHOP_X_API_KEY=" + header, "SLUICE_SECRET_A_WIKI_API_KEY=" + inURL, "SLUICE_SECRET_A_WIKI_TEAM=7"}
	target := to.deployer().with(secrets...)
	to.changesNothing(func() {
		contains(t, target.apply(0, file, "--dry-run"), "+ connection shop", "+ agent Billing", "dry run")
	})
	printed := target.apply(0, file)
	lacks(t, printed, token, header, inURL)
	equal(t, "the second export", target.export(), file)
	to.changesNothing(func() { contains(t, target.apply(0, file), "Nothing to change") })
	from.changesNothing(func() { contains(t, source.with(secrets...).apply(0, file), "Nothing to change") })

	made := to.connections()
	equal(t, "the status of "+made[2].Name, made[2].LastStatus, "ok")
	theirFinance := as[list[link]](to.get("/groups"), 200).Items[0].ID
	stored := as[struct{ Rules []object }](to.get(organization+"/"+made[2].ID), 200).Rules
	equal(t, "the rules", encode(stored), strings.ReplaceAll(encode(rules), finance, theirFinance))
	contains(t, printed, "notes needs a person to sign in, at "+shared(t).URL+"/mcp-servers?authorize="+made[1].ID)
	to.signInAs("second", signedIn.provider, organization, object{"connection_id": made[1].ID})
	equal(t, "the export after the sign-in", target.export(), file)
	to.changesNothing(func() { target.apply(0, file) })
}

func TestApplyChangesWhatDiffersAndDeletesNothing(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{Token: "first-token"})
	s.change(object{
		"timeout_seconds": 20, "allowed_tools": []string{"read", "write"}, "on_tool_change": "hold", "safe_to_repeat": []string{"write"},
		"rules": []object{{"when": "false", "then": "deny"}}, "approvers": object{"member_ids": []string{s.owner.ID}}, "read_only_overrides": object{"read": false},
	})
	s.owner.connect("other", s.server.URL)
	s.owner.draft(object{"name": "Other"})
	held, term := s.hold(`{}`), s.owner.deployer()
	// As a person writes it: with defaults, repeats and stray spaces.
	file := `
connections:
  - name: notes
    url: ` + s.server.URL + `
    label: " Renamed "
    auth_token: ${TOKEN}
    is_enabled: yes
    prices: {read: 0}
agents:
  - name: Support
    max_steps: 50
    mcp_servers:
      - {account: organization, connection: notes, approval: all, allowed_tools: [write, " read", write]}
      - {account: platform, approval: none, approvers: {quorum: 1}}
`
	rotated := term.with("TOKEN=second-token")
	contains(t, rotated.apply(0, file), "~ connection notes", `label: "Team notes" → "Renamed"`, "timeout_seconds: 20 → 300",
		`allowed_tools: ["read", "write"] → (not set)`, `mcp_servers[0].approval: "writes" → "all"`, `mcp_servers[1]: added {account: "platform"}`, "--update-secrets")
	s.owner.changesNothing(func() { rotated.apply(0, file) })
	exported := term.export()
	contains(t, exported, "name: other", "name: Other", "approval: all")
	lacks(t, exported, "timeout_seconds", "on_tool_change", "safe_to_repeat", "rules", "approvers", "read_only_overrides", "prices")
	equal(t, "the held call, whose credential is the same", s.owner.read(held.ID).Status, "awaiting_approval")

	s.server.Change(func(o *mcpserver.Options) { o.Token = "second-token" })
	contains(t, rotated.apply(0, file, "--update-secrets"), "auth_token: from $TOKEN")
	contains(t, s.owner.post(organization+"/"+s.connection.ID+"/test", nil).Body, `"ok":true`)

	s.owner.changesNothing(func() { term.apply(0, strings.Replace(file, "auth_token: ${TOKEN}", "", 1)) })
	moved := mcpserver.New(t, mcpserver.Options{Token: "second-token"})
	contains(t, rotated.apply(0, strings.Replace(file, s.server.URL, moved.URL, 1)), "drops its stored secrets", "auth_token: from $TOKEN")
	equal(t, "the status at the new URL", s.owner.connection(organization, s.connection.ID).LastStatus, "ok")
	contains(t, term.apply(0, strings.NewReplacer(s.server.URL, moved.URL, "${TOKEN}", `""`).Replace(file)), "auth_token: removed")
	equal(t, "the credential", s.owner.connection(organization, s.connection.ID).AuthType, "none")
}

func TestApplyNamesEveryMistakeBeforeAnyChange(t *testing.T) {
	t.Parallel()
	owner, server := shared(t).organization(t), mcpserver.New(t, mcpserver.Options{})
	term, fine := owner.deployer(), "connections:\n  - name: fine\n    url: "+server.URL+"\n"
	builder := owner.terminal("mcp:manage", "agents:view", "agents:edit")
	owner.changesNothing(func() {
		printed := term.apply(1, fine+`  - name: shop
    url: `+server.URL+`
    auth_token: ${MISSING}
    headers: {X-Key: pasted-secret}
  - name: fine
    url: `+server.URL+`
agents:
  - name: Support
    model: Fast
    sharing: {groups: [Finance]}
    mcp_servers:
      - account: organization
        connection: shpo
      - account: personal
`)
		contains(t, printed, "sluice.yaml:6: auth_token: The variable MISSING is not set.", ":7: X-Key: A secret does not belong in the file", ":8: name: The file has another",
			`:12: model: There is no model named "Fast". A key cannot add one.`, `:13: There is no group named "Finance"`, `:16: connection: There is no connection named "shpo"`, ":17: The account")
		lacks(t, printed, "pasted-secret")
		contains(t, term.apply(1, fine+"    lable: Fine\n"), ":4: lable: There is no such field")
		contains(t, term.apply(1, fine+"    rules:\n      - when: args.amount >\n        then: deny\n", "--dry-run"), ":5: when: Line 1, column 14")
		contains(t, builder.apply(1, fine+"    prices: {write: 1}\n"), ":4: prices: This change needs a key with the scope connections:manage")
		contains(t, builder.apply(1, fine+"agents:\n  - name: Support\n"), ":5: This change needs a key with the scope agents:publish")
	})

	// What only Sluice can judge stops the apply at that line, and the next one goes on from there.
	contains(t, term.apply(1, fine+"  - url: "+server.URL+"\n    name: Not Valid\n"), "1 of 2", ":5: name: The name starts every tool's name")
	contains(t, term.apply(0, fine+"  - url: "+server.URL+"\n    name: valid\n"), "Changes made in Acme: 1.")
}

func TestANewAgentIsSharedAtOnceAndAnOldOneWaitsForAPerson(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	term, finance := owner.deployer(), owner.group("Finance")
	term.apply(0, "agents:\n  - name: Payroll\n    sharing: {}\n")
	path := "/agents/" + owner.agents()[0].ID
	owner.member("builder").get(path).refused(404)

	const file = "agents:\n  - name: Payroll\n    instructions: For finance alone.\n    sharing: {groups: [finance]}\n"
	contains(t, term.apply(1, file), "! Share the agent Payroll with only Finance", "a key cannot change sharing")
	lacks(t, owner.get(path).want(200).Body, "For finance alone.")
	owner.put(path+"/sharing", onlyFor("group_ids", finance)).want(200)
	term.apply(0, file)
	contains(t, owner.get(path).Body, "For finance alone.", `"published_version":2`)
	contains(t, term.export(), "sharing:\n      groups:\n        - Finance\n")
	contains(t, owner.terminal("mcp:manage", "agents:view").run(1, "export"), "members:view")
}

func TestAgentsThatShareANameKeepTheirEndpoints(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	term := owner.deployer()
	twins := func(instructions ...string) string {
		return "agents:\n  - name: Twin\n    instructions: " + strings.Join(instructions, "\n  - name: Twin\n    instructions: ") + "\n"
	}
	term.apply(0, twins("first", "second"))
	owner.changesNothing(func() {
		term.apply(0, twins("second", "first"))
		term.apply(0, twins("second"))
		contains(t, term.apply(1, twins("which")), ":2: name: More agents have this name")
	})
	contains(t, term.apply(0, twins("changed", "first")), `instructions: "second" → "changed"`)
}

func TestABindingToADeletedConnectionIsNotDroppedInSilence(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	s.owner.delete(organization + "/" + s.connection.ID).want(204)
	term := s.owner.deployer()
	file, notes := term.streams(0, "export")
	contains(t, notes, "The agent Support names something that was deleted")
	contains(t, term.apply(1, file), ":6: connection: The export could not name this connection")
}

func TestACommandSaysWhatItLacksToReachSluice(t *testing.T) {
	t.Parallel()
	at, elsewhere := "SLUICE_PUBLIC_URL="+shared(t).URL+"/", mcpserver.New(t, mcpserver.Options{})
	contains(t, terminal{t, []string{at}}.run(1, "export"), "set SLUICE_API_KEY", shared(t).URL+"/api-keys")
	wrong := terminal{t, []string{at, "SLUICE_API_KEY=a-wrong-key"}}
	printed := wrong.run(1, "approvals")
	contains(t, printed, "SLUICE_API_KEY: ")
	lacks(t, printed, "a-wrong-key")
	contains(t, wrong.run(1, "export", "--url", "sluice.example.com"), "SLUICE_URL: write the address")
	contains(t, wrong.run(1, "approvals", "--url", strings.TrimSuffix(elsewhere.URL, "/mcp")), "not as Sluice does")
}

func TestApplyWaitsOutTheRateLimit(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	term := owner.deployer()
	// Each agent takes two requests, so these need more than the minute's allowance.
	slow := shared(t).replica(t, "SLUICE_API_RATE=60")
	contains(t, term.apply(0, "agents:\n"+strings.Repeat("  - name: One of many\n", 32), "--url", slow.URL), "Changes made in Acme: 32.")
}

func hostAndPort(server *mcpserver.Server) string {
	return strings.TrimSuffix(strings.TrimPrefix(server.URL, "http://"), "/mcp")
}

func TestThePlanSaysWhereEachSecretGoes(t *testing.T) {
	t.Parallel()
	owner, first, second := shared(t).organization(t), mcpserver.New(t, mcpserver.Options{}), mcpserver.New(t, mcpserver.Options{})
	owner.post("/mcp-catalog", object{"key": "first", "name": "First", "url": first.URL, "auth": "token"}).want(201)
	owner.post("/mcp-catalog", object{"key": "second", "name": "Second", "url": second.URL, "auth": "token"}).want(201)
	term, shop := owner.deployer().with("TOKEN=the-token", "KEY=the-key"), "connections:\n  - name: shop\n    auth_token: ${TOKEN}\n    catalog_key: "
	contains(t, term.apply(0, shop+"first\n"), "auth_token: from $TOKEN, sent to "+hostAndPort(first))
	owner.changesNothing(func() {
		contains(t, term.apply(1, shop+"second\n", "--update-secrets"), ":4: catalog_key: The connection would stay at "+hostAndPort(first))
	})
	contains(t, term.apply(0, shop+"first\n    headers: {X-Key: '${KEY}'}\n"), "headers: from $KEY, sent to "+hostAndPort(first))
	printed := term.apply(0, shop+"second\n    url: "+second.URL+"?k=${KEY}\n")
	contains(t, printed, "url: from $KEY, sent to "+hostAndPort(second), "auth_token: from $TOKEN, sent to "+hostAndPort(second))
	lacks(t, printed, "the-token", "the-key")
}

func TestOnlyUpdateSecretsReplacesASignIn(t *testing.T) {
	t.Parallel()
	for secret, authType := range map[string]string{"auth_token: ${TOKEN}": "bearer", "headers: {authorization: 'Basic ${TOKEN}'}": "headers"} {
		s := shared(t).organization(t).oauthScene("all", oauthserver.Options{})
		term, file := s.owner.deployer().with("TOKEN=the-token"), "connections:\n  - name: notes\n    url: "+s.server.URL+"\n    "+secret+"\n"
		s.owner.changesNothing(func() { contains(t, term.apply(0, file), "notes keeps its sign-in", "--update-secrets") })
		contains(t, term.apply(0, file, "--update-secrets"), "which replaces its sign-in")
		equal(t, "the credential", s.owner.connection(organization, s.connection.ID).AuthType, authType)
	}
}

func TestAMirroredServiceKeepsItsDefaultHeaders(t *testing.T) {
	t.Parallel()
	server := mcpserver.New(t, mcpserver.Options{Headers: map[string]string{"X-Region": "eu", "X-Key": "first"}})
	s := start(t, "SLUICE_CA_FILE="+certificateFile(t))
	s.mirror(t, record("com.example/wiki", object{"remotes": remotes(overTLS(t, server.URL), object{"headers": []object{{"name": "x-region", "default": "eu"}}})}))
	owner, other := s.administrator(t), s.organization(t)
	const file = "connections:\n  - name: wiki\n    catalog_key: com.example/wiki\n    headers: {x-key: '${KEY}'}\n"
	term := owner.deployer().with("KEY=first")
	term.apply(0, file)
	owner.changesNothing(func() { contains(t, term.apply(0, file), "Nothing to change") })

	server.Change(func(o *mcpserver.Options) { o.Headers = map[string]string{"X-Region": "eu", "X-Key": "second"} })
	owner.deployer().with("KEY=second").apply(0, file, "--update-secrets")
	equal(t, "the connection after a rotation", owner.statuses(), []string{"wiki headers ok"})

	exported, target := term.export(), other.deployer().with("SLUICE_SECRET_WIKI_X_KEY=second", "SLUICE_SECRET_WIKI_X_REGION=eu")
	target.apply(0, exported)
	equal(t, "the copy", other.statuses(), []string{"wiki headers ok"})
	equal(t, "the second export", target.export(), exported)
}
