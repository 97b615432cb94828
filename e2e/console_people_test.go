package e2e

import (
	"net/url"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestConsoleInvitesResetsAndRemovesAMember(t *testing.T) {
	t.Parallel()
	const resetPassword, changedPassword = "the second password", "the third password"
	s := shared(t)
	owner, email := s.organization(t), newEmail("operator")
	b := s.browser(t).become(owner)

	b.open("/members", 200)
	b.press("Invite someone", 200)
	b.fill("E-mail address", email)
	b.click("Operator")
	b.press("Create the link", 200)
	invitation := b.text("#link")
	// Sending the form again would replace the invitation, and the link would stop working.
	b.load("reload", 200, chromedp.Reload())
	lacks(t, b.source(), invitation)

	b.open(invitation, 200)
	b.sees("Join Acme", "Operator")
	b.fill("Choose a password", "short")
	b.press("Accept the invitation", 400)
	b.marks("password")
	b.fill("Choose a password", password)
	b.press("Accept the invitation", 200)
	contains(t, b.text("aside"), email, "Operator")
	b.open(invitation, 404)

	b.become(owner).open("/members", 200)
	b.press("Reset link", 200)
	reset := b.text("#link")
	b.open(reset, 200)
	b.fill("New password", resetPassword)
	b.press("Set the password", 200)
	b.open(reset, 404)

	b.open("/account", 200)
	b.fill("Current password", password)
	b.fill("New password", changedPassword)
	b.press("Change the password", 400)
	b.marks("current_password")
	b.fill("Current password", resetPassword)
	b.fill("New password", changedPassword)
	b.press("Change the password", 200)
	member := s.person(t, email, changedPassword)

	b.become(owner).open("/members", 200)
	b.click("Change role")
	b.click("Viewer")
	b.press("Save", 200)
	contains(t, member.get("/me").Body, `"role":"viewer"`)
	b.confirm("Remove", "Remove the member", email, "API keys")
	member.get("/me").want(401)
	b.press("Audit log", 200)
	b.sees("remove_member", "Refused")
}

func TestConsoleSwitchesOrganization(t *testing.T) {
	t.Parallel()
	s := shared(t)
	person, other := s.organization(t), s.organization(t)
	other.form("/account/organization/name", "name=Example+Labs").want(303)
	invitation := as[link](other.post("/invitations", object{"email": person.Email, "role": "viewer"}), 201)
	contains(t, person.page("/invitation?token="+invitation.Token).want(200).Body, "Your Sluice password")
	person.form("/invitation?token="+invitation.Token, "password="+password).want(303)

	contains(t, person.page("/account").Body, `value="`+other.OrganizationID+`"`)
	person.form("/account/organization", "organization_id="+other.OrganizationID).want(303)
	contains(t, person.page("/members").want(200).Body, "Example Labs", other.Email)
}

func TestConsoleSignInLeadsOnlyWithinSluice(t *testing.T) {
	t.Parallel()
	s := shared(t)
	owner := s.organization(t)
	for next, want := range map[string]string{"/audit?cursor=x": "/audit?cursor=x", "//example.com": "/", `/\example.com`: "/"} {
		page := "/sign-in?next=" + url.QueryEscape(next)
		signedIn := s.nobody(t).form(page, url.Values{"email": {owner.Email}, "password": {password}}.Encode())
		equal(t, "after signing in for "+next, signedIn.want(303).Header.Get("Location"), want)
		equal(t, "signed in already, for "+next, owner.page(page).want(303).Header.Get("Location"), want)
	}
}
