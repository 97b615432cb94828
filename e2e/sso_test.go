package e2e

import (
	"net/url"
	"strings"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/peers"
)

const ssoSecret = "marker-sso-secret-41d8"

// company is a deployment with single sign-on, whose provider is on no allowlist.
type company struct {
	*instance
	t        *testing.T
	provider *peers.SSO
}

func newCompany(t *testing.T, settings ...string) *company {
	t.Helper()
	s := newInstance(t, usualSettings, outsideStores(t, testkit.Database(t)))
	provider := peers.SSOProvider(t, "sluice", ssoSecret, s.URL+"/sign-in/sso/callback")
	s.settings = append(s.settings, "OUTBOUND_LOOPBACK_PORTS=", "SLUICE_LOG_LEVEL=debug", "SLUICE_OIDC_ISSUER="+provider.Issuer,
		"SLUICE_OIDC_CLIENT_ID=sluice", "SLUICE_OIDC_CLIENT_SECRET="+ssoSecret, "SLUICE_OIDC_ALLOWED_DOMAINS=@Corp.example, other.example")
	s.settings = append(s.settings, settings...)
	return &company{instance: s.runFor(t), t: t, provider: provider}
}

// employ has the provider vouch for an address.
func (c *company) employ(username, email string, more ...object) {
	c.t.Helper()
	c.provider.Describe(c.t, username, merge(object{"email": email, "email_verified": true}, more...))
}

// leave goes to the provider and through its pages, and returns the callback that finishing takes.
func (c *company) leave(username string, start object) object {
	c.t.Helper()
	started := as[map[string]string](c.nobody(c.t).post("/auth/sso/start", start), 200)
	query := parseURL(c.t, c.provider.Consent(c.t, started["authorization_url"], username)).Query()
	return object{"secret": started["secret"], "state": query.Get("state"), "code": query.Get("code")}
}

func (c *company) finish(callback object) reply {
	c.t.Helper()
	return c.nobody(c.t).post("/auth/sso/finish", callback)
}

func (c *company) try(username string) reply {
	c.t.Helper()
	return c.finish(c.leave(username, object{}))
}

func (c *company) enter(username string) *client { c.t.Helper(); return c.signedIn(c.try(username)) }

// askedToLink takes a first sign-in as far as the account's password, and returns the step that gives one.
func (c *company) askedToLink(username string) func(password string) reply {
	c.t.Helper()
	callback := c.leave(username, object{})
	asked := c.finish(callback).want(200)
	equal(c.t, "the reply and its cookie", []string{asked.Body, asked.Header.Get("Set-Cookie")}, []string{`{"needs_password":true,"next":""}`, ""})
	return func(password string) reply {
		return c.nobody(c.t).post("/auth/sso/link", object{"secret": callback["secret"], "password": password})
	}
}

func (c *company) recoverAccount(email, newPassword string) *client {
	c.t.Helper()
	printed, _ := finish(c.t, command(c.t, c.settings, "recover", email))
	_, token, _ := strings.Cut(printed, "/reset-password?token=")
	return c.signedIn(c.nobody(c.t).post("/auth/reset-password", object{"token": strings.TrimSpace(token), "password": newPassword}))
}

func roleOf(person *client) string {
	person.t.Helper()
	return as[struct{ Role string }](person.get("/me"), 200).Role
}

func (b *browser) throughProvider(username string, status int) {
	b.t.Helper()
	b.press("Continue with single sign-on", 200)
	b.fill("Username", username)
	b.fill("Password", "any")
	b.press("Sign in", 200)
	b.press("Allow", status)
}

func TestSingleSignOnInABrowser(t *testing.T) {
	t.Parallel()
	c := newCompany(t, "SLUICE_OIDC_DEFAULT_ROLE=operator")
	admin := c.administrator(t)
	origin, callbacks := callbackServer(t)
	b := c.browser(t, c.provider.Issuer, origin)

	c.employ("ada", "Ada@corp.example")
	b.open(c.application(t, "", origin+"/callback").authorizePath(), 200)
	b.throughProvider("ada", 200)
	b.sees("Connect Desk helper to Sluice?", "ada@corp.example")
	b.press("Allow", 200)
	receive(t, "the callback", callbacks)
	b.open("/account", 200)
	b.sees("Operator")
	lacks(t, b.text("body"), "Change the password")
	b.press("Sign out", 200)

	c.employ("guest", "guest@partner.example")
	b.throughProvider("guest", 403)
	b.sees("Ask an administrator for an invitation")
	b.open(as[link](admin.post("/invitations", object{"email": "guest@partner.example", "role": "builder"}), 201).URL, 200)
	b.throughProvider("guest", 200)
	b.sees("guest@partner.example", "Builder")
	b.press("Sign out", 200)

	c.employ("boss", adminEmail)
	b.throughProvider("boss", 200)
	b.fill("Your Sluice password", "not the password")
	b.press("Link and sign in", 400)
	b.fill("Your Sluice password", password)
	b.press("Link and sign in", 200)
	b.sees(adminEmail, "Owner")
	b.press("Sign out", 200)

	// Someone else's callback, as a link in a mail would bring it.
	foreign := c.leave("ada", object{})
	callback := "/sign-in/sso/callback?" + url.Values{"state": {foreign["state"].(string)}, "code": {foreign["code"].(string)}}.Encode()
	b.open(callback, 404)
	b.open("/sign-in/sso", 200)
	b.open(callback, 404)
	b.sees("another browser")
}

func TestSingleSignOnAdmitsOnlyThoseWhoAreDue(t *testing.T) {
	t.Parallel()
	c := newCompany(t, "SLUICE_OIDC_GROUPS_CLAIM=groups")
	admin := c.administrator(t)

	for email, verified := range map[string]any{
		"a@corp.example": false, "b@corp.example": "false", "": true,
		"d@sub.corp.example": true, "e@notcorp.example": true, "corp.example@elsewhere.example": true, "\u212aim@corp.example": true,
	} {
		c.employ("stranger", email, object{"email_verified": verified})
		c.try("stranger").refused(403)
	}
	c.provider.Describe(t, "stranger", object{"email": "c@corp.example"})
	c.try("stranger").refused(403, "verified")
	equal(t, "the accounts", c.query(t, "SELECT email FROM users"), []string{adminEmail})
	contains(t, admin.get("/audit-events").Body, "e@notcorp.example is not a member")

	support, sales, byHand := admin.group("Support"), admin.group("Sales"), admin.group("By hand")
	c.employ("ada", "ada@corp.example", object{"groups": []any{"support", "No such group", 7}})
	callback := c.leave("ada", object{})
	c.finish(merge(callback, object{"secret": c.leave("ada", object{})["secret"]})).refused(404)
	ada := c.signedIn(c.finish(callback))
	c.finish(callback).refused(404)
	equal(t, "the role", roleOf(ada), "member")
	c.finish(merge(c.leave("ada", object{}), object{"code": c.leave("ada", object{})["code"]})).refused(503, "exchange the code")
	groups := func() []string {
		return c.query(t, "SELECT group_id::text FROM group_members WHERE user_id = $1 ORDER BY group_id", ada.ID)
	}
	equal(t, "the groups", groups(), []string{support})

	admin.put("/groups/"+byHand+"/members", object{"member_ids": []string{ada.ID}}).want(200)
	admin.put("/groups/"+support+"/members", object{"member_ids": []string{ada.ID, admin.ID}}).want(200)
	admin.patch("/members/"+ada.ID, object{"role": "viewer"}).want(200)
	c.employ("ada", "lovelace@corp.example", object{"groups": "Sales"})
	again := c.enter("ada")
	equal(t, "the account and role under a new address", []string{again.ID, roleOf(again)}, []string{ada.ID, "viewer"})
	equal(t, "the groups after a move", groups(), []string{sales, byHand})
	c.employ("ada", "ada@corp.example")
	c.enter("ada")
	equal(t, "the groups without the claim", groups(), []string{byHand})

	admin.delete("/members/" + ada.ID).want(204)
	c.try("ada").refused(403, "invitation")
	admin.post("/invitations", object{"email": "ada@corp.example", "role": "builder"}).want(201)
	equal(t, "the role once invited back", roleOf(c.enter("ada")), "builder")

	other := c.organization(t)
	invitation := as[link](other.post("/invitations", object{"email": "ada@corp.example", "role": "viewer"}), 201)
	lacks(t, c.enter("ada").get("/me").Body, other.OrganizationID)
	c.nobody(t).post("/invitations/accept", object{"token": invitation.Token, "password": ""}).refused(401, "single sign-on")
	c.employ("bob", "bob@corp.example")
	c.finish(c.leave("bob", object{"invitation": invitation.Token})).refused(403, "not for bob@corp.example")
	equal(t, "the organization", c.signedIn(c.finish(c.leave("ada", object{"invitation": invitation.Token}))).OrganizationID, other.OrganizationID)

	admin.post("/mcp-connections", object{"name": "provider", "url": c.provider.Issuer}).invalid("url", "OUTBOUND_LOOPBACK_PORTS")
	c.keeps(t, nil, ssoSecret, callback["secret"].(string), callback["code"].(string), ada.Session)
}

func TestSingleSignOnGivesNoAccountToSomeoneElse(t *testing.T) {
	t.Parallel()
	c := newCompany(t)
	admin, other := c.administrator(t), c.organization(t)

	invitation := as[link](other.post("/invitations", object{"email": "ada@corp.example", "role": "member"}), 201)
	squatter := c.signedIn(c.nobody(t).post("/invitations/accept", object{"token": invitation.Token, "password": password}))
	c.employ("ada", "ada@corp.example")
	c.askedToLink("ada")("a guess of hers").invalid("password")
	lacks(t, squatter.get("/me").want(200).Body, admin.OrganizationID)

	// Now both know the password, as when an administrator sets an account up for someone.
	app := c.application(t, "")
	personalKey, plainKey := squatter.asPerson(), squatter.key("agents:run")
	personalKey.get("/me").want(200)
	tokens, withPassword := app.signIn(squatter), c.askedToLink("ada")
	ada := c.signedIn(withPassword(password))
	contains(t, ada.get("/me").Body, admin.OrganizationID, `"has_password":false`)
	withPassword(password).invalid("password")
	withPassword("").invalid("password")
	squatter.get("/me").refused(401)
	personalKey.get("/me").refused(401)
	lacks(t, plainKey.get("/me").want(200).Body, admin.OrganizationID)
	app.refresh(tokens.Refresh).declined(400, "invalid_grant")
	for _, tried := range []string{password, ""} {
		c.nobody(t).post("/auth/login", object{"email": ada.Email, "password": tried}).refused(401)
	}
	ada.post("/me/password", object{"current_password": "", "new_password": password}).refused(409)

	c.employ("bob", "bob@corp.example")
	bob := c.enter("bob")
	admin.member("admin").post("/members/"+bob.ID+"/password-reset", nil).refused(403, "single sign-on")
	c.employ("another bob", "bob@corp.example")
	c.try("another bob").refused(403, "another user", "sluice recover")
	c.recoverAccount(bob.Email, "recovered password")
	equal(t, "the account after a recovery", c.signedIn(c.askedToLink("another bob")("recovered password")).ID, bob.ID)
	c.try("bob").refused(403, "another user")
}

func TestWithPasswordsOffAnOwnerStillRecoversWhileTheProviderIsDown(t *testing.T) {
	t.Parallel()
	c := newCompany(t, "SLUICE_PASSWORD_SIGN_IN=false")
	c.nobody(t).post("/auth/login", object{"email": adminEmail, "password": password}).refused(403, "single sign-on")
	lacks(t, c.nobody(t).page("/sign-in").want(200).Body, `type="password"`)
	c.employ("boss", adminEmail)
	owner := c.signedIn(c.askedToLink("boss")(password))
	invitation := as[link](owner.post("/invitations", object{"email": "guest@partner.example", "role": "viewer"}), 201)
	c.nobody(t).post("/invitations/accept", object{"token": invitation.Token, "password": password}).refused(403, "single sign-on")

	other := as[link](owner.post("/organizations", object{"name": "Other"}), 201)
	c.stop(t)
	c.settings = append(c.settings, "SLUICE_OIDC_ORGANIZATION="+other.ID)
	c.run(t)
	c.employ("ada", "ada@other.example")
	equal(t, "the organization that the domain joins", c.enter("ada").OrganizationID, other.ID)
	c.employ("guest", "guest@partner.example")
	equal(t, "the organization that invited", c.enter("guest").OrganizationID, owner.OrganizationID)

	down := &company{t: t, instance: c.replica(t, "SLUICE_OIDC_ISSUER=http://"+newGate(t, "").address)}
	contains(t, down.nobody(t).page("/sign-in/sso").want(503).Body, "single sign-on provider")
	equal(t, "the role after a recovery", roleOf(down.recoverAccount(adminEmail, "recovered password")), "owner")
}
