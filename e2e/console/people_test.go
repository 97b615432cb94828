package console

import (
	"net/url"
	"testing"

	"github.com/chromedp/chromedp"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/browser"
)

func TestConsoleInvitesResetsAndRemovesAMember(t *testing.T) {
	t.Parallel()
	const resetPassword, changedPassword = "the second password", "the third password"
	s := apptest.Shared(t)
	owner, email := s.NewOrganization(t), apptest.NewEmail("operator")
	b := browser.New(t, s).UseSession(owner)

	b.Open("/members", 200)
	b.Press("Invite someone", 200)
	b.Fill("E-mail address", email)
	b.Click("Operator")
	b.Press("Create the link", 200)
	invitation := b.Text("#link")
	// Sending the form again would replace the invitation, and the link would stop working.
	b.Load("reload", 200, chromedp.Reload())
	assert.NotContains(t, b.Source(), invitation)

	b.Open(invitation, 200)
	b.WantText("Join Acme", "Operator")
	b.Fill("Choose a password", "short")
	b.Press("Accept the invitation", 400)
	b.WantInvalid("password")
	b.Fill("Choose a password", apptest.Password)
	b.Press("Accept the invitation", 200)
	assert.Contains(t, b.Text("aside"), email, "Operator")
	b.Open(invitation, 404)

	b.UseSession(owner).Open("/members", 200)
	b.Press("Reset link", 200)
	reset := b.Text("#link")
	b.Open(reset, 200)
	b.Fill("New password", resetPassword)
	b.Press("Set the password", 200)
	b.Open(reset, 404)

	b.Open("/account", 200)
	b.Fill("Current password", apptest.Password)
	b.Fill("New password", changedPassword)
	b.Press("Change the password", 400)
	b.WantInvalid("current_password")
	b.Fill("Current password", resetPassword)
	b.Fill("New password", changedPassword)
	b.Press("Change the password", 200)
	member := s.SignIn(t, email, changedPassword)

	b.UseSession(owner).Open("/members", 200)
	b.Click("Change role")
	b.Click("Viewer")
	b.Press("Save", 200)
	assert.Contains(t, member.Get("/me").Body, `"role":"viewer"`)
	b.Confirm("Remove", "Remove the member", email, "API keys")
	member.Get("/me").Want(401)
	b.Press("Audit log", 200)
	b.WantText("remove_member", "Refused")
}

func TestConsoleSwitchesOrganization(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t)
	person, other := s.NewOrganization(t), s.NewOrganization(t)
	other.PostForm("/account/organization/name", "name=Example+Labs").Want(303)
	invitation := apptest.As[apptest.Created](other.Post("/invitations", object{"email": person.Email, "role": "viewer"}), 201)
	assert.Contains(t, person.Page("/invitation?token="+invitation.Token).Want(200).Body, "Your Sluice password")
	person.PostForm("/invitation?token="+invitation.Token, "password="+apptest.Password).Want(303)

	assert.Contains(t, person.Page("/account").Body, `value="`+other.OrganizationID+`"`)
	person.PostForm("/account/organization", "organization_id="+other.OrganizationID).Want(303)
	assert.Contains(t, person.Page("/members").Want(200).Body, "Example Labs", other.Email)
}

func TestConsoleSignInLeadsOnlyWithinSluice(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t)
	owner := s.NewOrganization(t)
	for next, want := range map[string]string{"/audit?cursor=x": "/audit?cursor=x", "//example.com": "/", `/\example.com`: "/"} {
		page := "/sign-in?next=" + url.QueryEscape(next)
		signedIn := s.Anonymous(t).PostForm(page, url.Values{"email": {owner.Email}, "password": {apptest.Password}}.Encode())
		assert.Equal(t, "after signing in for "+next, signedIn.Want(303).Header.Get("Location"), want)
		assert.Equal(t, "signed in already, for "+next, owner.Page(page).Want(303).Header.Get("Location"), want)
	}
}
