package identity_test

import (
	"testing"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/org/identity"
)

func (f *fixture) recover(email string) string {
	f.Helper()
	link, err := f.people.Recover(f.Context(), email)
	f.check(err)
	return f.tokenOf("/reset-password", link)
}

func (f *fixture) reset(token string) error {
	return try(f, identity.ResetPassword, stranger, identity.ResetPasswordInput{Token: token, Password: newPassword})
}

func TestAResetLinkSetsThePasswordOnceAndEndsEverySession(t *testing.T) {
	f, owner := newFixture(t)
	ada := f.join(owner, "ada@example.com", identity.RoleMember)
	session := f.session(ada.Email)
	f.guessPassword(10, stranger, ada.Email)
	token := f.tokenOf("/reset-password", do(f, identity.CreatePasswordReset, owner, op.ByID{ID: ada.ID}).URL)
	if preview := do(f, identity.CheckPasswordReset, stranger, identity.TokenInput{Token: token}); preview.Email != ada.Email {
		t.Errorf("the link is for %q", preview.Email)
	}
	f.wantInvalid("password",
		try(f, identity.ResetPassword, stranger, identity.ResetPasswordInput{Token: token, Password: "short"}))

	if outcomes := race(4, func(int) error { return f.reset(token) }); outcomes[""] != 1 || outcomes[fault.NotFound] != 3 {
		t.Errorf("got %v", outcomes)
	}

	f.wantEnded(session)
	f.wantRefused(fault.Unauthenticated, f.login(stranger, ada.Email, password))
	f.check(f.login(stranger, ada.Email, newPassword))
}

func TestAReplacedOrExpiredResetLinkIsDead(t *testing.T) {
	f, _ := newFixture(t)
	replaced := f.recover(ownerEmail)
	latest := f.recover(ownerEmail)
	f.wantRefused(fault.NotFound, f.reset(replaced))
	f.expire("password_resets")
	f.wantRefused(fault.NotFound, f.reset(latest))
}

func TestAnAdministratorCannotResetTheirWayIntoMoreAccess(t *testing.T) {
	f, founder := newFixture(t)
	second := f.join(founder, "second@example.com", identity.RoleOwner)
	issue := func(by, member op.Actor) error {
		return try(f, identity.CreatePasswordReset, by, op.ByID{ID: member.ID})
	}
	f.wantRefused(fault.Forbidden, issue(second, founder))
	f.wantRefused(fault.Conflict, issue(second, second))

	ada := f.join(founder, "ada@example.com", identity.RoleMember)
	f.wantRefused(fault.Forbidden, issue(f.byKey(f.newKey(second, op.MembersManage)), ada))
	f.check(issue(second, ada))

	f.join(f.inNewOrganization(founder), ada.Email, identity.RoleOwner)
	f.wantRefused(fault.Forbidden, issue(second, ada))
	f.check(issue(founder, ada))
}

func TestAResetLinkDiesWhenItsAccountGainsAccess(t *testing.T) {
	f, owner := newFixture(t)
	admin := f.join(owner, "admin@example.com", identity.RoleAdmin)
	ada := f.join(owner, "ada@example.com", identity.RoleMember)
	bob := f.join(owner, "bob@example.com", identity.RoleMember)
	forAda := do(f, identity.CreatePasswordReset, admin, op.ByID{ID: ada.ID})
	forBob := do(f, identity.CreatePasswordReset, admin, op.ByID{ID: bob.ID})

	f.check(f.setRole(owner, ada, identity.RoleOwner))
	f.join(f.inNewOrganization(owner), bob.Email, identity.RoleViewer)

	f.wantRefused(fault.NotFound, f.reset(forAda.Token))
	f.wantRefused(fault.NotFound, f.reset(forBob.Token))
}

func TestRecoverSignsALockedOutOwnerInAndTellsEachOfTheirOrganizations(t *testing.T) {
	f, owner := newFixture(t)
	otherOrg := f.inNewOrganization(owner)

	in := identity.ResetPasswordInput{Token: f.recover(" Owner@example.com "), Password: newPassword}

	if back := f.actor(do(f, identity.ResetPassword, stranger, in)); back.ID != owner.ID {
		t.Errorf("signed in as %+v", back)
	}
	for _, reader := range []op.Actor{owner, otherOrg} {
		if events := f.auditEvents(reader, "recover", "done"); len(events) != 1 || events[0].Detail != ownerEmail {
			t.Errorf("audited %+v", events)
		}
	}
	_, err := f.people.Recover(t.Context(), "nobody@example.com")
	f.wantRefused(fault.NotFound, err)
}

func TestAFormerMemberRecoversThePasswordThatAnInvitationAsksFor(t *testing.T) {
	f, owner := newFixture(t)
	ada := f.join(owner, "ada@example.com", identity.RoleMember)
	do(f, identity.RemoveMember, owner, op.ByID{ID: ada.ID})

	out := do(f, identity.ResetPassword, stranger, identity.ResetPasswordInput{
		Token:    f.recover(ada.Email),
		Password: newPassword,
	})

	if out.Token != "" || len(f.auditEvents(owner, "recover", "done")) != 1 {
		t.Errorf("got %+v, want no session and an audit event", out)
	}
	f.check(f.accept(f.invite(owner, ada.Email, identity.RoleMember).Token, newPassword))
}
