package e2e

import (
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/oauthserver"
)

// wikiScene has an agent that binds each person's own account on the service wiki.
func wikiScene(t *testing.T, policy string, more ...object) *oauthScene {
	t.Helper()
	s := shared(t).organization(t).protectedScene(oauthserver.Options{})
	s.service(t, policy, more...)
	return s
}

var wiki = object{"catalog_key": "wiki"}

// asPerson is a key that speaks through its member's own accounts.
func (c *client) asPerson() *client { return c.key("agents:run", "accounts:use") }

// join adds a person to this caller's organization, and returns them acting in it.
func (c *client) join(person *client, role string) *client {
	c.t.Helper()
	invitation := as[link](c.post("/invitations", object{"email": person.Email, "role": role}), 201)
	return c.instance.signedIn(c.instance.nobody(c.t).post("/invitations/accept", object{"token": invitation.Token, "password": password}))
}

func TestAPersonalBindingSpeaksThroughTheCallersOwnAccountOnly(t *testing.T) {
	t.Parallel()
	s := wikiScene(t, "none")
	people := map[string]*client{"first": s.owner, "second": s.owner.member("member")}
	for name, person := range people {
		person.signInAs(name, s.provider, mine, wiki)
	}
	for name, person := range people {
		for _, caller := range []*client{person, person.asPerson()} {
			equal(t, "the call", as[call](caller.submit(s.agent, "wiki_read", `{}`), 200).Status, "succeeded")
			equal(t, "the account", s.lastCaller(), name)
		}
	}

	calls := s.server.Count("tools/call")
	s.bot.submit(s.agent, "wiki_read", `{}`).invalid("tool", "accounts:use")
	s.owner.member("admin").submit(s.agent, "wiki_read", `{}`).invalid("tool", "/mcp-servers?connect=wiki")
	equal(t, "the calls of those without an account", s.server.Count("tools/call")-calls, 0)
}

func TestAMissingAccountIsExplainedWithTheLinkThatConnectsIt(t *testing.T) {
	t.Parallel()
	s := wikiScene(t, "none")
	client, connectLink := s.owner.asPerson().mcp(s.agent, newEra), shared(t).URL+"/mcp-servers?connect=wiki"
	client.serves("sluice_connect_account")
	contains(t, client.instructions(), "Tools of wiki are missing", "has not connected", connectLink)
	contains(t, client.call("sluice_connect_account", `{"service":"wiki"}`).text(), connectLink)
	contains(t, s.bot.mcp(s.agent, oldEra).instructions(), "speaks for no person", connectLink)

	own := s.owner.signInAs("first", s.provider, mine, wiki)
	client.serves("wiki_read", "wiki_write")
	lacks(t, client.instructions(), "missing")

	s.provider.RevokeGrants()
	equal(t, "whether a call fails", client.call("wiki_read", `{}`).IsError, true)
	client.serves("sluice_connect_account")
	contains(t, client.call("sluice_connect_account", `{}`).text(), "/mcp-servers?authorize="+own.ID)
}

func TestAPersonsAllowlistAndTheBindingsIntersect(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	server := mcpserver.New(t, mcpserver.Options{Tools: []string{readTool("a"), readTool("b"), readTool("c")}})
	a := owner.publish(bindOwn("notion", "none", object{"allowed_tools": []string{"a", "b"}}))
	owner.post(mine, object{"name": "mine", "catalog_key": "notion", "url": server.URL, "allowed_tools": []string{"b", "c"}}).want(201)
	owner.asPerson().mcp(a, newEra).serves("notion_b")
}

func TestPublishingRefusesPersonalBindingsThatCannotWork(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{})
	own := as[connection](s.owner.post(mine, object{"name": "mine", "url": s.server.URL}), 201)

	r := s.owner.republish(s.agent, spec(bindOwn("no-such", "all"), bindOwn("linear", "all"), bindOwn("linear", "none"),
		bindOwn("notion", "all"), bind(s.owner.connect("notion", s.server.URL), "all"), bind(own, "all")))

	r.invalid("spec.mcp_servers[0].catalog_key", "no such service")
	r.invalid("spec.mcp_servers[2].catalog_key", "bound twice")
	r.invalid("spec.mcp_servers[3].catalog_key", "share a prefix")
	r.invalid("spec.mcp_servers[5].connection_id", "no such connection")
	s.owner.post("/agents", object{"spec": spec(bindOwn("notion", "all", object{"connection_id": own.ID}))}).invalid("spec.mcp_servers[0].connection_id")
}

func TestARenameThatCollidesCostsTheLaterBindingAndTellsTheModel(t *testing.T) {
	t.Parallel()
	s := wikiScene(t, "none")
	handbook := mcpserver.New(t, mcpserver.Options{})
	s.connection = s.owner.connect("handbook", handbook.URL)
	s.owner.republish(s.agent, spec(bindOwn("wiki", "none"), bind(s.connection, "none"))).want(200)
	s.owner.signInAs("first", s.provider, mine, wiki)
	s.change(object{"name": "wiki"})

	client := s.owner.asPerson().mcp(s.agent, newEra)
	client.call("wiki_write", `{}`)
	contains(t, client.instructions(), "the organization's account, and an earlier binding has the same prefix")
	s.bot.submit(s.agent, "wiki_write", `{}`).invalid("tool")
	equal(t, "the writes at each", []int{len(s.server.Effects()), len(handbook.Effects())}, []int{1, 0})
}

func TestEachOfAPersonsAccountsOnAServiceHasItsOwnPrefix(t *testing.T) {
	t.Parallel()
	s := wikiScene(t, "writes", object{"allowed_tools": []string{"write"}})
	client := s.owner.asPerson().mcp(s.agent, newEra)
	first := s.owner.signInAs("first", s.provider, mine, wiki)
	s.owner.post(mine+"/oauth/start", wiki).invalid("label")
	second := s.owner.signInAs("second", s.provider, mine, merge(wiki, object{"label": "Sales US"}))
	third := s.owner.signInAs("third", s.provider, mine, merge(wiki, object{"label": "Sales-US"}))
	equal(t, "the names", []string{first.Name, second.Name, third.Name}, []string{"wiki", "wiki-2", "wiki-3"})
	s.owner.patch(mine+"/"+second.ID, object{"label": ""}).invalid("label")

	client.serves("wiki_write", "wiki_sales_us_write", "wiki_sales_us_"+third.ID[30:]+"_write")
	contains(t, client.instructions(), `wiki_ is "wiki"`, `wiki_sales_us_ is "Sales US"`, `is "Sales-US"`, "ask")
	held := client.hold("wiki_sales_us_write", `{}`)
	equal(t, "the account on the card", s.owner.approvalOf(held).AccountLabel, "Sales US")

	contains(t, s.owner.patch(mine+"/"+second.ID, object{"is_main": true}).want(200).Body, `"is_main":true`)
	client.serves("wiki_write", "wiki_"+first.ID[30:]+"_write", "wiki_sales_us_write")
	s.owner.approve(held)
	s.owner.await(held, "succeeded")
	equal(t, "the account of the approved call, whose name now leads to another", s.lastCaller(), "second")

	s.owner.patch(mine+"/"+second.ID, object{"is_enabled": false}).want(200)
	client.serves("wiki_"+first.ID[30:]+"_write", "wiki_sales_us_write")
}

func TestTheOrganizationsAccountsOnOneServiceAreNamedToo(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	notion := object{"catalog_key": "notion", "url": mcpserver.New(t, mcpserver.Options{}).URL}
	first := as[connection](owner.post(organization, notion), 201)
	owner.post(organization, notion).invalid("label")
	second := as[connection](owner.post(organization, merge(notion, object{"label": "Handbook"})), 201)

	a := owner.publish(bind(first, "all"), bind(second, "all"))
	contains(t, owner.key("agents:run").mcp(a, newEra).instructions(), `notion_ is "notion"`, `notion_2_ is "Handbook"`)
}

func TestAPersonalAccountAndItsCallsAreItsOwnersAlone(t *testing.T) {
	t.Parallel()
	s := wikiScene(t, "writes")
	member := s.owner.member("member")
	own := member.signInAs("second", s.provider, mine, merge(wiki, object{"label": "Private label"}))
	held := member.asPerson().mcp(s.agent, newEra).hold("wiki_write", `{}`)

	for _, path := range []string{mine + "/" + own.ID, organization + "/" + own.ID, organization + "/" + own.ID + "/calls", "/calls/" + held.ID, "/approvals/" + held.ID} {
		s.owner.get(path).refused(404)
	}
	s.owner.post(organization+"/oauth/start", object{"connection_id": own.ID}).refused(404)
	s.owner.decide(approval{ID: held.ID}, true).refused(404)
	equal(t, "the owner's inbox", s.owner.pending(), []approval{})
	member.approve(held)
	member.await(held, "succeeded")
	contains(t, member.get(mine+"/"+own.ID+"/calls").Body, held.ID)
	lacks(t, s.owner.get("/audit-events").Body, "wiki_write", "Private label")
	contains(t, member.get("/me/export").want(200).Body, member.Email, "Private label", "authorize_connection")
}

func TestAnAccountGoesWithItsOwnerUnlessItRestsOnOneOrganization(t *testing.T) {
	t.Parallel()
	s, other := wikiScene(t, "none"), shared(t).organization(t)
	s.owner.signInAs("first", s.provider, mine, wiki)
	travelling := s.owner.signInAs("travelling", s.provider, mine, object{"catalog_key": "notion", "url": s.server.URL})
	s.provider.AddClient("stored", "its-secret")
	s.owner.put("/mcp-catalog/gitlab/oauth-client", object{"client_id": "stored", "client_secret": "its-secret", "url": s.server.URL}).want(200)
	s.owner.signInAs("first", s.provider, mine, object{"catalog_key": "gitlab"})

	other.post("/mcp-catalog", object{"key": "wiki", "name": "Their wiki", "url": s.server.URL, "auth": "oauth"}).want(201)
	a := other.publish(bindOwn("wiki", "none"), bindOwn("notion", "none"), bindOwn("gitlab", "none"))
	visitor := other.join(s.owner, "member")
	client := visitor.asPerson().mcp(a, newEra)
	client.serves("notion_read", "notion_write", "sluice_connect_account")
	client.call("notion_read", `{}`)
	equal(t, "the account", s.lastCaller(), "travelling")

	visitor.patch(mine+"/"+travelling.ID, wiki).want(200)
	client.serves("wiki_read", "wiki_write", "sluice_connect_account")
	s.owner.get(mine + "/" + travelling.ID).refused(404)
}

func TestRemovingAMemberEndsTheirOwnGrantsForGoodAndKeepsTheSharedOnes(t *testing.T) {
	t.Parallel()
	s := wikiScene(t, "none")
	leaver := s.owner.member("builder")
	leaver.signInAs("own", s.provider, mine, wiki)
	s.connection = leaver.signInAs("shared", s.provider, organization, s.details())
	s.owner.republish(s.agent, spec(bindOwn("wiki", "none"), bind(s.connection, "none"))).want(200)

	s.owner.delete("/members/" + leaver.ID).want(204)

	testkit.Eventually(t, "the revocation", func() bool { return len(s.provider.Requests(oauthserver.Revocation)) == 1 })
	contains(t, s.owner.get("/audit-events").Body, "disconnect_connection", "its member was removed")
	s.lookUp("succeeded")
	equal(t, "whether its authorizer has left", s.owner.connection(organization, s.connection.ID).SignIn.AuthorizerLeft, true)
	contains(t, s.owner.page("/mcp-servers/"+s.connection.ID).Body, leaver.Email+" authorized this connection, and has left")
	s.owner.join(leaver, "builder").asPerson().mcp(s.agent, newEra).serves("notes_read", "notes_write", "sluice_connect_account")
}

func TestRotatingTheOrganizationsClientEndsTheGrantsMadeWithIt(t *testing.T) {
	t.Parallel()
	s := wikiScene(t, "writes")
	s.provider.Change(func(o *oauthserver.Options) { o.NoRegistration = true })
	store := func(secret string) {
		s.provider.AddClient("stored", secret)
		s.owner.put("/mcp-catalog/wiki/oauth-client", object{"client_id": "stored", "client_secret": secret}).want(200)
	}
	store("the-first")
	member := s.owner.member("member")
	own := member.signInAs("first", s.provider, mine, wiki)
	held := as[call](member.submit(s.agent, "wiki_write", `{}`), 202)
	underWay := s.provider.Consent(t, s.owner.startSignIn(mine, wiki).AuthorizationURL, "second")
	store("the-first")
	equal(t, "the status after the same client is saved again", member.connection(mine, own.ID).LastStatus, "ok")

	s.owner.put("/mcp-catalog/wiki/oauth-client", object{"client_id": "stored", "client_secret": "the-second"}).want(200)

	contains(t, s.owner.finishSignIn(underWay).Error, "client was replaced")
	equal(t, "the status", member.connection(mine, own.ID).LastStatus, "needs_authorization")
	member.await(held, "cancelled")
	store("the-second")
	member.signInAs("first", s.provider, mine, object{"connection_id": own.ID})
}

func TestTheOrganizationsClientGoesOnlyToItsServerAndItsProvider(t *testing.T) {
	t.Parallel()
	s := wikiScene(t, "none")
	s.provider.AddClient("stored", "marker-stored-secret")
	s.owner.put("/mcp-catalog/wiki/oauth-client", object{"client_id": "stored", "client_secret": "marker-stored-secret"}).want(200)
	member, theirs := s.owner.member("member"), s.owner.protectedScene(oauthserver.Options{})

	elsewhere := member.signInAs("first", theirs.provider, mine, merge(wiki, object{"url": theirs.server.URL}))
	lacks(t, elsewhere.SignIn.ClientID+encode(theirs.provider.Secrets()), "stored")
	s.owner.post(organization+"/oauth/start", merge(wiki, object{"grant_type": "client_credentials"})).invalid("client_id")

	s.owner.signInAs("first", s.provider, mine, wiki)
	s.provider.Change(func(o *oauthserver.Options) { o.IssuerPath = "/another" })
	member.post(mine+"/oauth/start", merge(wiki, object{"label": "Second"})).invalid("url", "another provider")
}

func TestAnAbandonedSignInIsNeitherTheMainAccountNorASecond(t *testing.T) {
	t.Parallel()
	s := wikiScene(t, "none")
	s.owner.startSignIn(mine, wiki)
	server := mcpserver.New(t, mcpserver.Options{Token: "the-token"})
	own := as[connection](s.owner.post(mine, merge(wiki, object{"url": server.URL, "auth_token": "the-token"})), 201)
	client := s.owner.asPerson().mcp(s.agent, newEra)
	client.serves("wiki_read", "wiki_write")

	s.owner.patch(mine+"/"+own.ID, object{"auth_token": "a-lapsed-one"}).want(200)
	contains(t, client.instructions(), "/mcp-servers/you/"+own.ID+"/settings")
}
