package identity_test

import (
	"strings"
	"testing"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/org/identity"
)

func TestAnInvitationMakesAMemberOnce(t *testing.T) {
	w, owner := newWorld(t)
	invitation := w.invite(owner, " Ada@Example.com ", identity.RoleBuilder)
	token := w.tokenOf("/invitation", invitation.URL)
	want := identity.InvitationPreview{Email: "ada@example.com", Role: identity.RoleBuilder, OrganizationName: "My organization"}
	if got := do(w, identity.CheckInvitation, stranger, identity.TokenInput{Token: token}); got != want {
		t.Errorf("the preview is %+v", got)
	}
	if open := do(w, identity.ListInvitations, owner, op.Page{}); open.Total != 1 || open.Items[0].ID != invitation.ID {
		t.Errorf("listed %+v", open)
	}
	w.invalid("password", w.accept(token, "short"))

	if outcomes := race(5, func(int) error { return w.accept(token, password) }); outcomes[""] != 1 || outcomes[fault.NotFound] != 4 {
		t.Errorf("got %v", outcomes)
	}

	if ada := w.signIn("ada@example.com"); ada.Role != "builder" || ada.OrganizationID != owner.OrganizationID {
		t.Errorf("she is %+v", ada)
	}
	w.refused(fault.Conflict, try(w, identity.InviteMember, owner, identity.InviteMemberInput{Email: "ADA@example.com", Role: identity.RoleViewer}))
}

func TestARevokedReplacedOrExpiredInvitationIsDead(t *testing.T) {
	w, owner := newWorld(t)
	revoked := w.invite(owner, "ada@example.com", identity.RoleMember)
	do(w, identity.RevokeInvitation, owner, op.ByID{ID: revoked.ID})
	w.refused(fault.NotFound, w.accept(revoked.Token, password))

	replaced := w.invite(owner, "bob@example.com", identity.RoleAdmin)
	latest := w.invite(owner, "bob@example.com", identity.RoleViewer)
	w.refused(fault.NotFound, w.accept(replaced.Token, password))
	if preview := do(w, identity.CheckInvitation, stranger, identity.TokenInput{Token: latest.Token}); preview.Role != identity.RoleViewer {
		t.Errorf("the role is %s", preview.Role)
	}

	w.expire("invitations")
	w.refused(fault.NotFound, w.accept(latest.Token, password))
	if open := do(w, identity.ListInvitations, owner, op.Page{}); open.Total != 0 || len(open.Items) != 0 {
		t.Errorf("listed %+v", open)
	}
}

func TestAnInvitationDoesNotOpenAnExistingAccount(t *testing.T) {
	w, owner := newWorld(t)
	ada := w.join(owner, "ada@example.com", identity.RoleMember)
	token := w.invite(w.elsewhere(owner), ada.Email, identity.RoleViewer).Token
	if !do(w, identity.CheckInvitation, stranger, identity.TokenInput{Token: token}).HasAccount {
		t.Error("the preview does not say that she has an account")
	}

	w.refused(fault.Unauthenticated, w.accept(token, newPassword))
	w.refused(fault.Unauthenticated, w.login(stranger, ada.Email, newPassword))

	session := do(w, identity.AcceptInvitation, stranger, identity.AcceptInvitationInput{Token: token, Password: password})
	if session.ID != ada.ID || session.OrganizationName != "Elsewhere" || len(session.Organizations) != 2 {
		t.Errorf("got %+v", session.Profile)
	}
}

func TestOfTwoFirstPasswordsForOneAddressOneCounts(t *testing.T) {
	w, owner := newWorld(t)
	tokens := []string{
		w.invite(owner, "ada@example.com", identity.RoleMember).Token,
		w.invite(w.elsewhere(owner), "ada@example.com", identity.RoleMember).Token,
	}
	passwords := []string{password, newPassword}
	outcomes := race(2, func(i int) error { return w.accept(tokens[i], passwords[i]) })
	if outcomes[""] != 1 || outcomes[fault.Conflict]+outcomes[fault.Unauthenticated] != 1 {
		t.Errorf("got %v", outcomes)
	}
}

func TestAKeyThatInvitesDoesNotSeeTheLink(t *testing.T) {
	w, owner := newWorld(t)
	invitation := w.invite(w.byKey(w.newKey(owner, op.MembersManage)), "ada@example.com", identity.RoleMember)
	if invitation.Token != "" || invitation.URL != "" || invitation.Email != "ada@example.com" {
		t.Errorf("got %+v", invitation)
	}
}

func TestAnInvitationNeedsAPlainAddressAndAKnownRole(t *testing.T) {
	w, owner := newWorld(t)
	for _, email := range []string{
		"", "ada", "ada@", "Ada <ada@example.com>", "ada@example.com, bob@example.com", "a\u200bda@example.com",
		"ada\x00@example.com", strings.Repeat("a", 250) + "@example.com",
	} {
		w.invalid("email", try(w, identity.InviteMember, owner, identity.InviteMemberInput{Email: email, Role: identity.RoleMember}))
	}
	w.invalid("role", try(w, identity.InviteMember, owner, identity.InviteMemberInput{Email: "ada@example.com", Role: "root"}))
	w.invite(owner, "o'brien+sluice@bücher.example", identity.RoleMember)
}
