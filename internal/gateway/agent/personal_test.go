package agent_test

import (
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/oauthserver"
)

func TestAPersonalBindingSpeaksThroughTheCallersOwnAccountOnly(t *testing.T) {
	t.Parallel()
	s := apptest.NewWikiScene(t, "none")
	people := map[string]*apptest.Client{"first": s.Owner, "second": s.Owner.NewMember("member")}
	for name, person := range people {
		person.SignInAs(name, s.Provider, apptest.PersonalConnections, apptest.Wiki)
	}
	for name, person := range people {
		for _, caller := range []*apptest.Client{person, person.NewPersonalKey()} {
			assert.Equal(t, "the call", apptest.As[apptest.Call](caller.Submit(s.Agent, "wiki_read", `{}`), 200).Status,
				"succeeded")
			assert.Equal(t, "the account", s.LastCaller(), name)
		}
	}

	calls := s.Server.Count("tools/call")
	s.Bot.Submit(s.Agent, "wiki_read", `{}`).Invalid("tool", "accounts:use")
	s.Owner.NewMember("admin").Submit(s.Agent, "wiki_read", `{}`).Invalid("tool", "/mcp-servers?connect=wiki")
	assert.Equal(t, "the calls of those without an account", s.Server.Count("tools/call")-calls, 0)
}

func TestAMissingAccountIsExplainedWithTheLinkThatConnectsIt(t *testing.T) {
	t.Parallel()
	s := apptest.NewWikiScene(t, "none")
	client := s.Owner.NewPersonalKey().MCP(s.Agent, apptest.NewEra)
	connectLink := apptest.Shared(t).URL + "/mcp-servers?connect=wiki"
	client.WantTools("sluice_connect_account")
	assert.Contains(t, client.Instructions(), "Tools of wiki are missing", "has not connected", connectLink)
	assert.Contains(t, client.Call("sluice_connect_account", `{"service":"wiki"}`).Text(), connectLink)
	assert.Contains(t, s.Bot.MCP(s.Agent, apptest.OldEra).Instructions(), "speaks for no person", connectLink)

	own := s.Owner.SignInAs("first", s.Provider, apptest.PersonalConnections, apptest.Wiki)
	client.WantTools("wiki_read", "wiki_write")
	assert.NotContains(t, client.Instructions(), "missing")

	s.Provider.RevokeGrants()
	assert.Equal(t, "whether a call fails", client.Call("wiki_read", `{}`).IsError, true)
	client.WantTools("sluice_connect_account")
	assert.Contains(t, client.Call("sluice_connect_account", `{}`).Text(), "/mcp-servers?authorize="+own.ID)
}

func TestAPersonsAllowlistAndTheBindingsIntersect(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t)
	server := mcpserver.New(t,
		mcpserver.Options{Tools: []string{apptest.ReadTool("a"), apptest.ReadTool("b"), apptest.ReadTool("c")}})
	a := owner.Publish(apptest.BindPersonal("notion", "none", object{"allowed_tools": []string{"a", "b"}}))
	owner.Post(apptest.PersonalConnections,
		object{"name": "mine", "catalog_key": "notion", "url": server.URL, "allowed_tools": []string{"b", "c"}}).Want(201)
	owner.NewPersonalKey().MCP(a, apptest.NewEra).WantTools("notion_b")
}

func TestPublishingRefusesPersonalBindingsThatCannotWork(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{})
	own := apptest.As[apptest.Connection](s.Owner.Post(apptest.PersonalConnections,
		object{"name": "mine", "url": s.Server.URL}), 201)

	r := s.Owner.Republish(s.Agent, apptest.Spec(apptest.BindPersonal("no-such", "all"),
		apptest.BindPersonal("linear", "all"), apptest.BindPersonal("linear", "none"),
		apptest.BindPersonal("notion", "all"), apptest.Bind(s.Owner.Connect("notion", s.Server.URL),
			"all"), apptest.Bind(own, "all")))

	r.Invalid("spec.mcp_servers[0].catalog_key", "no such service")
	r.Invalid("spec.mcp_servers[2].catalog_key", "bound twice")
	r.Invalid("spec.mcp_servers[3].catalog_key", "share a prefix")
	r.Invalid("spec.mcp_servers[5].connection_id", "no such connection")
	s.Owner.Post("/agents", object{"spec": apptest.Spec(apptest.BindPersonal("notion", "all",
		object{"connection_id": own.ID}))}).Invalid("spec.mcp_servers[0].connection_id")
}

func TestARenameThatCollidesCostsTheLaterBindingAndTellsTheModel(t *testing.T) {
	t.Parallel()
	s := apptest.NewWikiScene(t, "none")
	handbook := mcpserver.New(t, mcpserver.Options{})
	s.Connection = s.Owner.Connect("handbook", handbook.URL)
	s.Owner.Republish(s.Agent,
		apptest.Spec(apptest.BindPersonal("wiki", "none"), apptest.Bind(s.Connection, "none"))).Want(200)
	s.Owner.SignInAs("first", s.Provider, apptest.PersonalConnections, apptest.Wiki)
	s.ChangeConnection(object{"name": "wiki"})

	client := s.Owner.NewPersonalKey().MCP(s.Agent, apptest.NewEra)
	client.Call("wiki_write", `{}`)
	assert.Contains(t, client.Instructions(), "the organization's account, and an earlier binding has the same prefix")
	s.Bot.Submit(s.Agent, "wiki_write", `{}`).Invalid("tool")
	assert.Equal(t, "the writes at each", []int{len(s.Server.Effects()), len(handbook.Effects())}, []int{1, 0})
}

func TestEachOfAPersonsAccountsOnAServiceHasItsOwnPrefix(t *testing.T) {
	t.Parallel()
	s := apptest.NewWikiScene(t, "writes", object{"allowed_tools": []string{"write"}})
	client := s.Owner.NewPersonalKey().MCP(s.Agent, apptest.NewEra)
	first := s.Owner.SignInAs("first", s.Provider, apptest.PersonalConnections, apptest.Wiki)
	s.Owner.Post(apptest.PersonalConnections+"/oauth/start", apptest.Wiki).Invalid("label")
	second := s.Owner.SignInAs("second", s.Provider, apptest.PersonalConnections,
		apptest.Merge(apptest.Wiki, object{"label": "Sales US"}))
	third := s.Owner.SignInAs("third", s.Provider, apptest.PersonalConnections,
		apptest.Merge(apptest.Wiki, object{"label": "Sales-US"}))
	assert.Equal(t, "the names", []string{first.Name, second.Name, third.Name}, []string{"wiki", "wiki-2", "wiki-3"})
	s.Owner.Patch(apptest.PersonalConnections+"/"+second.ID, object{"label": ""}).Invalid("label")

	client.WantTools("wiki_write", "wiki_sales_us_write", "wiki_sales_us_"+third.ID[30:]+"_write")
	assert.Contains(t, client.Instructions(), `wiki_ is "wiki"`, `wiki_sales_us_ is "Sales US"`, `is "Sales-US"`, "ask")
	held := client.Hold("wiki_sales_us_write", `{}`)
	assert.Equal(t, "the account on the card", s.Owner.ApprovalOf(held).AccountLabel, "Sales US")

	assert.Contains(t, s.Owner.Patch(apptest.PersonalConnections+"/"+second.ID, object{"is_main": true}).Want(200).Body,
		`"is_main":true`)
	client.WantTools("wiki_write", "wiki_"+first.ID[30:]+"_write", "wiki_sales_us_write")
	s.Owner.Approve(held)
	s.Owner.AwaitCall(held, "succeeded")
	assert.Equal(t, "the account of the approved call, whose name now leads to another", s.LastCaller(), "second")

	s.Owner.Patch(apptest.PersonalConnections+"/"+second.ID, object{"is_enabled": false}).Want(200)
	client.WantTools("wiki_"+first.ID[30:]+"_write", "wiki_sales_us_write")
}

func TestTheOrganizationsAccountsOnOneServiceAreNamedToo(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t)
	notion := object{"catalog_key": "notion", "url": mcpserver.New(t, mcpserver.Options{}).URL}
	first := apptest.As[apptest.Connection](owner.Post(apptest.OrganizationConnections, notion), 201)
	owner.Post(apptest.OrganizationConnections, notion).Invalid("label")
	second := apptest.As[apptest.Connection](owner.Post(apptest.OrganizationConnections,
		apptest.Merge(notion, object{"label": "Handbook"})), 201)

	a := owner.Publish(apptest.Bind(first, "all"), apptest.Bind(second, "all"))
	assert.Contains(t, owner.NewKey("agents:run").MCP(a, apptest.NewEra).Instructions(),
		`notion_ is "notion"`, `notion_2_ is "Handbook"`)
}

func TestAPersonalAccountAndItsCallsAreItsOwnersAlone(t *testing.T) {
	t.Parallel()
	s := apptest.NewWikiScene(t, "writes")
	member := s.Owner.NewMember("member")
	own := member.SignInAs("second", s.Provider, apptest.PersonalConnections,
		apptest.Merge(apptest.Wiki, object{"label": "Private label"}))
	held := member.NewPersonalKey().MCP(s.Agent, apptest.NewEra).Hold("wiki_write", `{}`)

	for _, path := range []string{apptest.PersonalConnections + "/" + own.ID, apptest.OrganizationConnections + "/" + own.ID, apptest.OrganizationConnections + "/" + own.ID + "/calls", "/calls/" + held.ID, "/approvals/" + held.ID} {
		s.Owner.Get(path).Refused(404)
	}
	s.Owner.Post(apptest.OrganizationConnections+"/oauth/start", object{"connection_id": own.ID}).Refused(404)
	s.Owner.Decide(apptest.Approval{ID: held.ID}, true).Refused(404)
	assert.Equal(t, "the owner's inbox", s.Owner.PendingApprovals(), []apptest.Approval{})
	member.Approve(held)
	member.AwaitCall(held, "succeeded")
	assert.Contains(t, member.Get(apptest.PersonalConnections+"/"+own.ID+"/calls").Body, held.ID)
	assert.NotContains(t, s.Owner.Get("/audit-events").Body, "wiki_write", "Private label")
	assert.Contains(t, member.Get("/me/export").Want(200).Body, member.Email, "Private label", "authorize_connection")
}

func TestAnAccountGoesWithItsOwnerUnlessItRestsOnOneOrganization(t *testing.T) {
	t.Parallel()
	s := apptest.NewWikiScene(t, "none")
	other := apptest.Shared(t).NewOrganization(t)
	s.Owner.SignInAs("first", s.Provider, apptest.PersonalConnections, apptest.Wiki)
	travelling := s.Owner.SignInAs("travelling", s.Provider,
		apptest.PersonalConnections, object{"catalog_key": "notion", "url": s.Server.URL})
	s.Provider.AddClient("stored", "its-secret")
	s.Owner.Put("/mcp-catalog/gitlab/oauth-client",
		object{"client_id": "stored", "client_secret": "its-secret", "url": s.Server.URL}).Want(200)
	s.Owner.SignInAs("first", s.Provider, apptest.PersonalConnections, object{"catalog_key": "gitlab"})

	other.Post("/mcp-catalog",
		object{"key": "wiki", "name": "Their wiki", "url": s.Server.URL, "auth": "oauth"}).Want(201)
	a := other.Publish(apptest.BindPersonal("wiki", "none"),
		apptest.BindPersonal("notion", "none"), apptest.BindPersonal("gitlab", "none"))
	visitor := other.AddMember(s.Owner, "member")
	client := visitor.NewPersonalKey().MCP(a, apptest.NewEra)
	client.WantTools("notion_read", "notion_write", "sluice_connect_account")
	client.Call("notion_read", `{}`)
	assert.Equal(t, "the account", s.LastCaller(), "travelling")

	visitor.Patch(apptest.PersonalConnections+"/"+travelling.ID, apptest.Wiki).Want(200)
	client.WantTools("wiki_read", "wiki_write", "sluice_connect_account")
	s.Owner.Get(apptest.PersonalConnections + "/" + travelling.ID).Refused(404)
}

func TestRemovingAMemberEndsTheirOwnGrantsForGoodAndKeepsTheSharedOnes(t *testing.T) {
	t.Parallel()
	s := apptest.NewWikiScene(t, "none")
	leaver := s.Owner.NewMember("builder")
	leaver.SignInAs("own", s.Provider, apptest.PersonalConnections, apptest.Wiki)
	s.Connection = leaver.SignInAs("shared", s.Provider, apptest.OrganizationConnections, s.NewConnectionFields())
	s.Owner.Republish(s.Agent,
		apptest.Spec(apptest.BindPersonal("wiki", "none"), apptest.Bind(s.Connection, "none"))).Want(200)

	s.Owner.Delete("/members/" + leaver.ID).Want(204)

	testkit.Eventually(t, "the revocation", func() bool { return len(s.Provider.Requests(oauthserver.Revocation)) == 1 })
	assert.Contains(t, s.Owner.Get("/audit-events").Body, "disconnect_connection", "its member was removed")
	s.Read("succeeded")
	assert.Equal(t, "whether its authorizer has left",
		s.Owner.Connection(apptest.OrganizationConnections, s.Connection.ID).SignIn.AuthorizerLeft, true)
	assert.Contains(t, s.Owner.Page("/mcp-servers/"+s.Connection.ID).Body,
		leaver.Email+" authorized this connection, and has left")
	s.Owner.AddMember(leaver, "builder").NewPersonalKey().MCP(s.Agent,
		apptest.NewEra).WantTools("notes_read", "notes_write", "sluice_connect_account")
}

func TestRotatingTheOrganizationsClientEndsTheGrantsMadeWithIt(t *testing.T) {
	t.Parallel()
	s := apptest.NewWikiScene(t, "writes")
	s.Provider.Change(func(o *oauthserver.Options) { o.NoRegistration = true })
	store := func(secret string) {
		s.Provider.AddClient("stored", secret)
		s.Owner.Put("/mcp-catalog/wiki/oauth-client", object{"client_id": "stored", "client_secret": secret}).Want(200)
	}
	store("the-first")
	member := s.Owner.NewMember("member")
	own := member.SignInAs("first", s.Provider, apptest.PersonalConnections, apptest.Wiki)
	held := apptest.As[apptest.Call](member.Submit(s.Agent, "wiki_write", `{}`), 202)
	underWay := s.Provider.Consent(t, s.Owner.StartSignIn(apptest.PersonalConnections, apptest.Wiki).AuthorizationURL,
		"second")
	store("the-first")
	assert.Equal(t, "the status after the same client is saved again",
		member.Connection(apptest.PersonalConnections, own.ID).LastStatus, "ok")

	s.Owner.Put("/mcp-catalog/wiki/oauth-client", object{"client_id": "stored", "client_secret": "the-second"}).Want(200)

	assert.Contains(t, s.Owner.FinishSignIn(underWay).Error, "client was replaced")
	assert.Equal(t, "the status", member.Connection(apptest.PersonalConnections, own.ID).LastStatus,
		"needs_authorization")
	member.AwaitCall(held, "cancelled")
	store("the-second")
	member.SignInAs("first", s.Provider, apptest.PersonalConnections, object{"connection_id": own.ID})
}

func TestTheOrganizationsClientGoesOnlyToItsServerAndItsProvider(t *testing.T) {
	t.Parallel()
	s := apptest.NewWikiScene(t, "none")
	s.Provider.AddClient("stored", "marker-stored-secret")
	s.Owner.Put("/mcp-catalog/wiki/oauth-client",
		object{"client_id": "stored", "client_secret": "marker-stored-secret"}).Want(200)
	member := s.Owner.NewMember("member")
	theirs := s.Owner.NewProtectedScene(oauthserver.Options{})

	elsewhere := member.SignInAs("first", theirs.Provider, apptest.PersonalConnections,
		apptest.Merge(apptest.Wiki, object{"url": theirs.Server.URL}))
	assert.NotContains(t, elsewhere.SignIn.ClientID+apptest.Encode(theirs.Provider.Secrets()), "stored")
	s.Owner.Post(apptest.OrganizationConnections+"/oauth/start",
		apptest.Merge(apptest.Wiki, object{"grant_type": "client_credentials"})).Invalid("client_id")

	s.Owner.SignInAs("first", s.Provider, apptest.PersonalConnections, apptest.Wiki)
	s.Provider.Change(func(o *oauthserver.Options) { o.IssuerPath = "/another" })
	member.Post(apptest.PersonalConnections+"/oauth/start",
		apptest.Merge(apptest.Wiki, object{"label": "Second"})).Invalid("url", "another provider")
}

func TestAnAbandonedSignInIsNeitherTheMainAccountNorASecond(t *testing.T) {
	t.Parallel()
	s := apptest.NewWikiScene(t, "none")
	s.Owner.StartSignIn(apptest.PersonalConnections, apptest.Wiki)
	server := mcpserver.New(t, mcpserver.Options{Token: "the-token"})
	own := apptest.As[apptest.Connection](s.Owner.Post(apptest.PersonalConnections,
		apptest.Merge(apptest.Wiki, object{"url": server.URL, "auth_token": "the-token"})), 201)
	client := s.Owner.NewPersonalKey().MCP(s.Agent, apptest.NewEra)
	client.WantTools("wiki_read", "wiki_write")

	s.Owner.Patch(apptest.PersonalConnections+"/"+own.ID, object{"auth_token": "a-lapsed-one"}).Want(200)
	assert.Contains(t, client.Instructions(), "/mcp-servers/you/"+own.ID+"/settings")
}
