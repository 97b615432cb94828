package identity_test

import (
	"strings"
	"testing"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/org/identity"
)

func TestAnInvitationMakesAMemberOnce(t *testing.T) {
	f, owner := newFixture(t)
	invitation := f.invite(owner, " Ada@Example.com ", identity.RoleBuilder)
	token := f.tokenOf("/invitation", invitation.URL)
	want := identity.InvitationPreview{
		Email:            "ada@example.com",
		Role:             identity.RoleBuilder,
		OrganizationName: "My organization",
	}
	if got := do(f, identity.CheckInvitation, stranger, identity.TokenInput{Token: token}); got != want {
		t.Errorf("the preview is %+v", got)
	}
	if open := do(f, identity.ListInvitations, owner, op.Page{}); open.Total != 1 || open.Items[0].ID != invitation.ID {
		t.Errorf("listed %+v", open)
	}
	f.wantInvalid("password", f.accept(token, "short"))

	if outcomes := race(5, func(int) error { return f.accept(token, password) }); outcomes[""] != 1 || outcomes[fault.NotFound] != 4 {
		t.Errorf("got %v", outcomes)
	}

	if ada := f.signIn("ada@example.com"); ada.Role != "builder" || ada.OrganizationID != owner.OrganizationID {
		t.Errorf("she is %+v", ada)
	}
	f.wantRefused(fault.Conflict, try(f, identity.InviteMember, owner, identity.InviteMemberInput{
		Email: "ADA@example.com",
		Role:  identity.RoleViewer,
	}))
}

func TestARevokedReplacedOrExpiredInvitationIsDead(t *testing.T) {
	f, owner := newFixture(t)
	revoked := f.invite(owner, "ada@example.com", identity.RoleMember)
	do(f, identity.RevokeInvitation, owner, op.ByID{ID: revoked.ID})
	f.wantRefused(fault.NotFound, f.accept(revoked.Token, password))

	replaced := f.invite(owner, "bob@example.com", identity.RoleAdmin)
	latest := f.invite(owner, "bob@example.com", identity.RoleViewer)
	f.wantRefused(fault.NotFound, f.accept(replaced.Token, password))
	if preview := do(f, identity.CheckInvitation, stranger, identity.TokenInput{Token: latest.Token}); preview.Role != identity.RoleViewer {
		t.Errorf("the role is %s", preview.Role)
	}

	f.expire("invitations")
	f.wantRefused(fault.NotFound, f.accept(latest.Token, password))
	if open := do(f, identity.ListInvitations, owner, op.Page{}); open.Total != 0 || len(open.Items) != 0 {
		t.Errorf("listed %+v", open)
	}
}

func TestAnInvitationDoesNotOpenAnExistingAccount(t *testing.T) {
	f, owner := newFixture(t)
	ada := f.join(owner, "ada@example.com", identity.RoleMember)
	token := f.invite(f.inNewOrganization(owner), ada.Email, identity.RoleViewer).Token
	if !do(f, identity.CheckInvitation, stranger, identity.TokenInput{Token: token}).HasAccount {
		t.Error("the preview does not say that she has an account")
	}

	f.wantRefused(fault.Unauthenticated, f.accept(token, newPassword))
	f.wantRefused(fault.Unauthenticated, f.login(stranger, ada.Email, newPassword))

	session := do(f, identity.AcceptInvitation, stranger, identity.AcceptInvitationInput{Token: token, Password: password})
	if session.ID != ada.ID || session.OrganizationName != "Elsewhere" || len(session.Organizations) != 2 {
		t.Errorf("got %+v", session.Profile)
	}
}

func TestOfTwoFirstPasswordsForOneAddressOneCounts(t *testing.T) {
	f, owner := newFixture(t)
	tokens := []string{
		f.invite(owner, "ada@example.com", identity.RoleMember).Token,
		f.invite(f.inNewOrganization(owner), "ada@example.com", identity.RoleMember).Token,
	}
	passwords := []string{password, newPassword}
	outcomes := race(2, func(i int) error { return f.accept(tokens[i], passwords[i]) })
	if outcomes[""] != 1 || outcomes[fault.Conflict]+outcomes[fault.Unauthenticated] != 1 {
		t.Errorf("got %v", outcomes)
	}
}

func TestAKeyThatInvitesDoesNotSeeTheLink(t *testing.T) {
	f, owner := newFixture(t)
	invitation := f.invite(f.byKey(f.newKey(owner, op.MembersManage)), "ada@example.com", identity.RoleMember)
	if invitation.Token != "" || invitation.URL != "" || invitation.Email != "ada@example.com" {
		t.Errorf("got %+v", invitation)
	}
}

func TestAnInvitationNeedsAPlainAddressAndAKnownRole(t *testing.T) {
	f, owner := newFixture(t)
	for _, email := range []string{
		"", "ada", "ada@", "Ada <ada@example.com>", "ada@example.com, bob@example.com", "a\u200bda@example.com",
		"ada\x00@example.com", strings.Repeat("a", 250) + "@example.com",
	} {
		f.wantInvalid("email", try(f, identity.InviteMember, owner, identity.InviteMemberInput{
			Email: email,
			Role:  identity.RoleMember,
		}))
	}
	f.wantInvalid("role", try(f, identity.InviteMember, owner, identity.InviteMemberInput{
		Email: "ada@example.com",
		Role:  "root",
	}))
	f.invite(owner, "o'brien+sluice@bücher.example", identity.RoleMember)
}
