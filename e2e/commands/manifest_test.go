package commands

import (
	"strings"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/oauthserver"
)

func deployer(c *apptest.Client) terminal {
	c.T.Helper()
	return newTerminal(c, "mcp:manage", "connections:manage", "agents:view", "agents:edit", "agents:publish", "members:view")
}

func (term terminal) export() string {
	term.t.Helper()
	file, _ := term.streams(0, "export")
	return file
}

func (term terminal) apply(exitCode int, file string, flags ...string) string {
	term.t.Helper()
	return term.run(exitCode, append([]string{"apply", "-f", testkit.WriteFile(term.t, "sluice.yaml", file)}, flags...)...)
}

// changesNothing checks that a step leaves no trace in an organization.
func changesNothing(c *apptest.Client, step func()) {
	c.T.Helper()
	traces := func() []string {
		return c.Instance.Query(c.T, `SELECT 'event ' || action FROM audit_events WHERE organization_id = $1
			UNION ALL SELECT format('%s has credential %s', name, generation) FROM connections WHERE organization_id = $1
			UNION ALL SELECT format('%s has draft %s and version %s', slug, draft_revision, published_version) FROM agents WHERE organization_id = $1
			ORDER BY 1`, c.OrganizationID)
	}
	before := traces()
	step()
	assert.Equal(c.T, "the organization", traces(), before)
}

func listAgents(c *apptest.Client) []apptest.Agent {
	return apptest.As[apptest.List[apptest.Agent]](c.Get("/agents"), 200).Items
}

func TestAnExportAppliedToAnEmptyOrganizationExportsTheSame(t *testing.T) {
	t.Parallel()
	const token, header, inURL = "the-token-of-the-shop", "the-key-in-a-header", "the-key-in-the-url"
	from, to := apptest.Shared(t).NewOrganization(t), apptest.Shared(t).NewOrganization(t)
	server := mcpserver.New(t, mcpserver.Options{Token: token, Headers: map[string]string{"X-Api-Key": header}})
	open := mcpserver.New(t, mcpserver.Options{})
	ada := from.NewMember("operator")
	invitation := apptest.As[apptest.Created](to.Post("/invitations", object{"email": ada.Email, "role": "operator"}), 201)
	ada.Post("/invitations/accept", object{"token": invitation.Token, "password": apptest.Password}).Want(200)
	// A key can make none of these, so both organizations have them, under other ids.
	var model, finance string
	for _, owner := range []*apptest.Client{to, from} {
		model = apptest.As[apptest.Created](owner.Post("/models",
			object{"name": "Fast", "provider": "openai", "model": "scripted", "base_url": open.URL}), 201).ID
		finance = owner.NewGroup("Finance", ada)
		owner.Post("/mcp-catalog", object{"key": "wiki", "name": "Wiki", "url": open.URL, "auth": "none"}).Want(201)
	}

	rules := []object{
		{"when": `!read_only && args.id != 9007199254740993 && args.tag != "a: #b"`, "then": "hold"},
		{"when": "tool == 'write' &&\n  !('" + finance + "' in caller.group_ids)\n", "then": "deny", "reason": "Ask finance."},
	}
	approvers := object{"member_ids": []string{ada.ID}, "group_ids": []string{finance}, "not_requester": true}
	shop := from.Connect("shop", server.URL, object{
		"on_tool_change": "block", "rules": rules, "approvers": approvers, "safe_to_repeat": []string{"write"},
		"read_only_overrides": object{"read": false, "007": true}, "prices": object{"write": 999_999_999},
		"label": "2024", "auth_token": token, "headers": object{"x-api-key": header}, "allowed_tools": []string{"write", "read", "no"},
		"timeout_seconds": 45, "include_instructions": true,
		"sharing": object{"everyone": false, "member_ids": []string{ada.ID}, "group_ids": []string{finance}},
	})
	from.Connect("z-wiki", open.URL,
		object{"catalog_key": "wiki", "allowed_tools": []string{}, "sharing": object{"everyone": false}})
	from.Connect("a-wiki", open.URL+"?team=7&api_key="+inURL, object{"catalog_key": "wiki", "label": "Second", "is_enabled": false})
	signedIn := from.NewOAuthScene("all", oauthserver.Options{}, object{"oauth": object{"scope_on_refresh": true}})
	from.PublishSpec(apptest.Merge(apptest.Spec(
		apptest.Bind(shop, "none",
			object{"prefix": false, "resources": true, "allowed_tools": []string{}, "rules": rules, "allow_for_minutes": 30}),
		apptest.BindPersonal("wiki", "writes", object{"visible_tools": []string{"read"}}), object{"account": "platform"},
	), object{"instructions": "Be kind: ${HOME} is text.\n\n  # So is this.\n", "model_id": model, "max_steps": 7, "tool_search": true}))
	from.Draft(object{"name": "Support", "instructions": "\u202enot yet\x1b[2J"})
	renamed := from.PublishSpec(apptest.Merge(apptest.Spec(apptest.Bind(shop, "writes", object{"approvers": approvers}),
		apptest.Bind(signedIn.Connection, "all", object{"approvers": object{"quorum": 2}})), object{"name": "Billing"}))
	from.Put("/agents/"+renamed.ID+"/draft",
		object{"spec": apptest.Merge(apptest.Spec(apptest.Bind(shop, "all")), object{"name": "Zebra"})}).Want(200)

	source := deployer(from)
	file, notes := source.streams(0, "export")
	assert.NotContains(t, file, token, header, inURL, shop.ID, model, finance, ada.ID,
		"\u202e", "\x1b", "approval: writes", "is_enabled: true", "notify", "revision", "null")
	assert.Contains(t, file, "auth_token: ${SLUICE_SECRET_SHOP_TOKEN}", "connection: shop",
		"model: Fast", "- "+ada.Email, "- Finance", "publish: false", "name: Zebra")
	assert.Contains(t, file, "9007199254740993", "${group:Finance}", "write: 999999999",
		"read: false", "quorum: 2", "allow_for_minutes: 30", "on_tool_change: block")
	assert.Contains(t, notes, "notes is signed in to with OAuth", "The URL of the connection a-wiki has variables")
	assert.NotContains(t, notes, inURL, "connection z-wiki")

	secrets := []string{"SLUICE_SECRET_SHOP_TOKEN=" + token, "SLUICE_SECRET_SHOP_X_API_KEY=" + header, "SLUICE_SECRET_A_WIKI_API_KEY=" + inURL, "SLUICE_SECRET_A_WIKI_TEAM=7"}
	target := deployer(to).with(secrets...)
	changesNothing(to, func() {
		assert.Contains(t, target.apply(0, file, "--dry-run"), "+ connection shop", "+ agent Billing", "dry run")
	})
	printed := target.apply(0, file)
	assert.NotContains(t, printed, token, header, inURL)
	assert.Equal(t, "the second export", target.export(), file)
	changesNothing(to, func() { assert.Contains(t, target.apply(0, file), "Nothing to change") })
	changesNothing(from, func() { assert.Contains(t, source.with(secrets...).apply(0, file), "Nothing to change") })

	made := to.Connections()
	assert.Equal(t, "the status of "+made[2].Name, made[2].LastStatus, "ok")
	theirFinance := apptest.As[apptest.List[apptest.Created]](to.Get("/groups"), 200).Items[0].ID
	stored := apptest.As[struct{ Rules []object }](to.Get(apptest.OrganizationConnections+"/"+made[2].ID), 200).Rules
	assert.Equal(t, "the rules", apptest.Encode(stored), strings.ReplaceAll(apptest.Encode(rules), finance, theirFinance))
	assert.Contains(t, printed, "notes needs a person to sign in, at "+apptest.Shared(t).URL+"/mcp-servers?authorize="+made[1].ID)
	to.SignInAs("second", signedIn.Provider, apptest.OrganizationConnections, object{"connection_id": made[1].ID})
	assert.Equal(t, "the export after the sign-in", target.export(), file)
	changesNothing(to, func() { target.apply(0, file) })
}

func TestApplyChangesWhatDiffersAndDeletesNothing(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{Token: "first-token"})
	s.ChangeConnection(object{
		"timeout_seconds": 20, "allowed_tools": []string{"read", "write"}, "on_tool_change": "hold",
		"safe_to_repeat": []string{"write"},
		"rules":          []object{{"when": "false", "then": "deny"}}, "approvers": object{"member_ids": []string{s.Owner.ID}},
		"read_only_overrides": object{"read": false},
	})
	s.Owner.Connect("other", s.Server.URL)
	s.Owner.Draft(object{"name": "Other"})
	held, term := s.Hold(`{}`), deployer(s.Owner)
	// As a person writes it: with defaults, repeats and stray spaces.
	file := `
connections:
  - name: notes
    url: ` + s.Server.URL + `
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
	assert.Contains(t, rotated.apply(0, file), "~ connection notes", `label: "Team notes" → "Renamed"`, "timeout_seconds: 20 → 300",
		`allowed_tools: ["read", "write"] → (not set)`, `mcp_servers[0].approval: "writes" → "all"`, `mcp_servers[1]: added {account: "platform"}`, "--update-secrets")
	changesNothing(s.Owner, func() { rotated.apply(0, file) })
	exported := term.export()
	assert.Contains(t, exported, "name: other", "name: Other", "approval: all")
	assert.NotContains(t, exported, "timeout_seconds", "on_tool_change",
		"safe_to_repeat", "rules", "approvers", "read_only_overrides", "prices")
	assert.Equal(t, "the held call, whose credential is the same", s.Owner.ReadCall(held.ID).Status, "awaiting_approval")

	s.Server.Change(func(o *mcpserver.Options) { o.Token = "second-token" })
	assert.Contains(t, rotated.apply(0, file, "--update-secrets"), "auth_token: from $TOKEN")
	assert.Contains(t, s.Owner.Post(apptest.OrganizationConnections+"/"+s.Connection.ID+"/test", nil).Body, `"ok":true`)

	changesNothing(s.Owner, func() { term.apply(0, strings.Replace(file, "auth_token: ${TOKEN}", "", 1)) })
	moved := mcpserver.New(t, mcpserver.Options{Token: "second-token"})
	assert.Contains(t, rotated.apply(0, strings.Replace(file, s.Server.URL, moved.URL, 1)),
		"drops its stored secrets", "auth_token: from $TOKEN")
	assert.Equal(t, "the status at the new URL",
		s.Owner.Connection(apptest.OrganizationConnections, s.Connection.ID).LastStatus, "ok")
	assert.Contains(t, term.apply(0, strings.NewReplacer(s.Server.URL, moved.URL, "${TOKEN}", `""`).Replace(file)),
		"auth_token: removed")
	assert.Equal(t, "the credential", s.Owner.Connection(apptest.OrganizationConnections, s.Connection.ID).AuthType, "none")
}

func TestApplyNamesEveryMistakeBeforeAnyChange(t *testing.T) {
	t.Parallel()
	owner, server := apptest.Shared(t).NewOrganization(t), mcpserver.New(t, mcpserver.Options{})
	term, fine := deployer(owner), "connections:\n  - name: fine\n    url: "+server.URL+"\n"
	builder := newTerminal(owner, "mcp:manage", "agents:view", "agents:edit")
	changesNothing(owner, func() {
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
		assert.Contains(t, printed, "sluice.yaml:6: auth_token: The variable MISSING is not set.", ":7: X-Key: A secret does not belong in the file", ":8: name: The file has another",
			`:12: model: There is no model named "Fast". A key cannot add one.`, `:13: There is no group named "Finance"`, `:16: connection: There is no connection named "shpo"`, ":17: The account")
		assert.NotContains(t, printed, "pasted-secret")
		assert.Contains(t, term.apply(1, fine+"    lable: Fine\n"), ":4: lable: There is no such field")
		assert.Contains(t, term.apply(1, fine+"    rules:\n      - when: args.amount >\n        then: deny\n", "--dry-run"),
			":5: when: Line 1, column 14")
		assert.Contains(t, builder.apply(1, fine+"    prices: {write: 1}\n"),
			":4: prices: This change needs a key with the scope connections:manage")
		assert.Contains(t, builder.apply(1, fine+"agents:\n  - name: Support\n"),
			":5: This change needs a key with the scope agents:publish")
	})

	// What only Sluice can judge stops the apply at that line, and the next one goes on from there.
	assert.Contains(t, term.apply(1, fine+"  - url: "+server.URL+"\n    name: Not Valid\n"),
		"1 of 2", ":5: name: The name starts every tool's name")
	assert.Contains(t, term.apply(0, fine+"  - url: "+server.URL+"\n    name: valid\n"), "Changes made in Acme: 1.")
}

func TestANewAgentIsSharedAtOnceAndAnOldOneWaitsForAPerson(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t)
	term, finance := deployer(owner), owner.NewGroup("Finance")
	term.apply(0, "agents:\n  - name: Payroll\n    sharing: {}\n")
	path := "/agents/" + listAgents(owner)[0].ID
	owner.NewMember("builder").Get(path).Refused(404)

	const file = "agents:\n  - name: Payroll\n    instructions: For finance alone.\n    sharing: {groups: [finance]}\n"
	assert.Contains(t, term.apply(1, file), "! Share the agent Payroll with only Finance", "a key cannot change sharing")
	assert.NotContains(t, owner.Get(path).Want(200).Body, "For finance alone.")
	owner.Put(path+"/sharing", apptest.SharedWith("group_ids", finance)).Want(200)
	term.apply(0, file)
	assert.Contains(t, owner.Get(path).Body, "For finance alone.", `"published_version":2`)
	assert.Contains(t, term.export(), "sharing:\n      groups:\n        - Finance\n")
	assert.Contains(t, newTerminal(owner, "mcp:manage", "agents:view").run(1, "export"), "members:view")
}

func TestAgentsThatShareANameKeepTheirEndpoints(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t)
	term := deployer(owner)
	twins := func(instructions ...string) string {
		return "agents:\n  - name: Twin\n    instructions: " + strings.Join(instructions, "\n  - name: Twin\n    instructions: ") + "\n"
	}
	term.apply(0, twins("first", "second"))
	changesNothing(owner, func() {
		term.apply(0, twins("second", "first"))
		term.apply(0, twins("second"))
		assert.Contains(t, term.apply(1, twins("which")), ":2: name: More agents have this name")
	})
	assert.Contains(t, term.apply(0, twins("changed", "first")), `instructions: "second" → "changed"`)
}

func TestABindingToADeletedConnectionIsNotDroppedInSilence(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	s.Owner.Delete(apptest.OrganizationConnections + "/" + s.Connection.ID).Want(204)
	term := deployer(s.Owner)
	file, notes := term.streams(0, "export")
	assert.Contains(t, notes, "The agent Support names something that was deleted")
	assert.Contains(t, term.apply(1, file), ":6: connection: The export could not name this connection")
}

func TestACommandSaysWhatItLacksToReachSluice(t *testing.T) {
	t.Parallel()
	at, elsewhere := "SLUICE_PUBLIC_URL="+apptest.Shared(t).URL+"/", mcpserver.New(t, mcpserver.Options{})
	assert.Contains(t, terminal{t, []string{at}}.run(1, "export"), "set SLUICE_API_KEY", apptest.Shared(t).URL+"/api-keys")
	wrong := terminal{t, []string{at, "SLUICE_API_KEY=a-wrong-key"}}
	printed := wrong.run(1, "approvals")
	assert.Contains(t, printed, "SLUICE_API_KEY: ")
	assert.NotContains(t, printed, "a-wrong-key")
	assert.Contains(t, wrong.run(1, "export", "--url", "sluice.example.com"), "SLUICE_URL: write the address")
	assert.Contains(t, wrong.run(1, "approvals", "--url", strings.TrimSuffix(elsewhere.URL, "/mcp")), "not as Sluice does")
}

func TestApplyWaitsOutTheRateLimit(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t)
	term := deployer(owner)
	// Each agent takes two requests, so these need more than the minute's allowance.
	slow := apptest.Shared(t).StartReplica(t, "SLUICE_API_RATE=60")
	assert.Contains(t, term.apply(0, "agents:\n"+strings.Repeat("  - name: One of many\n", 32), "--url", slow.URL),
		"Changes made in Acme: 32.")
}

func hostAndPort(server *mcpserver.Server) string {
	return strings.TrimSuffix(strings.TrimPrefix(server.URL, "http://"), "/mcp")
}

func TestThePlanSaysWhereEachSecretGoes(t *testing.T) {
	t.Parallel()
	owner, first, second := apptest.Shared(t).NewOrganization(t), mcpserver.New(t, mcpserver.Options{}), mcpserver.New(t, mcpserver.Options{})
	owner.Post("/mcp-catalog", object{"key": "first", "name": "First", "url": first.URL, "auth": "token"}).Want(201)
	owner.Post("/mcp-catalog", object{"key": "second", "name": "Second", "url": second.URL, "auth": "token"}).Want(201)
	term, shop := deployer(owner).with("TOKEN=the-token",
		"KEY=the-key"), "connections:\n  - name: shop\n    auth_token: ${TOKEN}\n    catalog_key: "
	assert.Contains(t, term.apply(0, shop+"first\n"), "auth_token: from $TOKEN, sent to "+hostAndPort(first))
	changesNothing(owner, func() {
		assert.Contains(t, term.apply(1, shop+"second\n", "--update-secrets"),
			":4: catalog_key: The connection would stay at "+hostAndPort(first))
	})
	assert.Contains(t, term.apply(0, shop+"first\n    headers: {X-Key: '${KEY}'}\n"),
		"headers: from $KEY, sent to "+hostAndPort(first))
	printed := term.apply(0, shop+"second\n    url: "+second.URL+"?k=${KEY}\n")
	assert.Contains(t, printed, "url: from $KEY, sent to "+hostAndPort(second),
		"auth_token: from $TOKEN, sent to "+hostAndPort(second))
	assert.NotContains(t, printed, "the-token", "the-key")
}

func TestOnlyUpdateSecretsReplacesASignIn(t *testing.T) {
	t.Parallel()
	for secret, authType := range map[string]string{"auth_token: ${TOKEN}": "bearer", "headers: {authorization: 'Basic ${TOKEN}'}": "headers"} {
		s := apptest.Shared(t).NewOrganization(t).NewOAuthScene("all", oauthserver.Options{})
		term, file := deployer(s.Owner).with("TOKEN=the-token"), "connections:\n  - name: notes\n    url: "+s.Server.URL+"\n    "+secret+"\n"
		changesNothing(s.Owner, func() { assert.Contains(t, term.apply(0, file), "notes keeps its sign-in", "--update-secrets") })
		assert.Contains(t, term.apply(0, file, "--update-secrets"), "which replaces its sign-in")
		assert.Equal(t, "the credential", s.Owner.Connection(apptest.OrganizationConnections, s.Connection.ID).AuthType, authType)
	}
}

func TestAMirroredServiceKeepsItsDefaultHeaders(t *testing.T) {
	t.Parallel()
	server := mcpserver.New(t, mcpserver.Options{Headers: map[string]string{"X-Region": "eu", "X-Key": "first"}})
	s := apptest.Start(t, "SLUICE_CA_FILE="+testkit.CertificateFile(t))
	s.Mirror(t, apptest.RegistryRecord("com.example/wiki",
		object{"remotes": apptest.Remotes(apptest.OverTLS(t, server.URL), object{"headers": []object{{"name": "x-region", "default": "eu"}}})}))
	owner, other := s.Administrator(t), s.NewOrganization(t)
	const file = "connections:\n  - name: wiki\n    catalog_key: com.example/wiki\n    headers: {x-key: '${KEY}'}\n"
	term := deployer(owner).with("KEY=first")
	term.apply(0, file)
	changesNothing(owner, func() { assert.Contains(t, term.apply(0, file), "Nothing to change") })

	server.Change(func(o *mcpserver.Options) { o.Headers = map[string]string{"X-Region": "eu", "X-Key": "second"} })
	deployer(owner).with("KEY=second").apply(0, file, "--update-secrets")
	assert.Equal(t, "the connection after a rotation", owner.ConnectionStatuses(), []string{"wiki headers ok"})

	exported, target := term.export(), deployer(other).with("SLUICE_SECRET_WIKI_X_KEY=second", "SLUICE_SECRET_WIKI_X_REGION=eu")
	target.apply(0, exported)
	assert.Equal(t, "the copy", other.ConnectionStatuses(), []string{"wiki headers ok"})
	assert.Equal(t, "the second export", target.export(), exported)
}
