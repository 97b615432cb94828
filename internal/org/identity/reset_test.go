package identity_test

import (
	"testing"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/org/identity"
)

func (w *world) recover(email string) string {
	w.Helper()
	link, err := w.people.Recover(w.Context(), email)
	w.check(err)
	return w.tokenOf("/reset-password", link)
}

func (w *world) reset(token string) error {
	return try(w, identity.ResetPassword, stranger, identity.ResetPasswordInput{Token: token, Password: newPassword})
}

func TestAResetLinkSetsThePasswordOnceAndEndsEverySession(t *testing.T) {
	w, owner := newWorld(t)
	ada := w.join(owner, "ada@example.com", identity.RoleMember)
	session := w.session(ada.Email)
	w.guess(10, stranger, ada.Email)
	token := w.tokenOf("/reset-password", do(w, identity.CreatePasswordReset, owner, op.ByID{ID: ada.ID}).URL)
	if preview := do(w, identity.CheckPasswordReset, stranger, identity.TokenInput{Token: token}); preview.Email != ada.Email {
		t.Errorf("the link is for %q", preview.Email)
	}
	w.invalid("password", try(w, identity.ResetPassword, stranger, identity.ResetPasswordInput{Token: token, Password: "short"}))

	if outcomes := race(4, func(int) error { return w.reset(token) }); outcomes[""] != 1 || outcomes[fault.NotFound] != 3 {
		t.Errorf("got %v", outcomes)
	}

	w.wantEnded(session)
	w.refused(fault.Unauthenticated, w.login(stranger, ada.Email, password))
	w.check(w.login(stranger, ada.Email, newPassword))
}

func TestAReplacedOrExpiredResetLinkIsDead(t *testing.T) {
	w, _ := newWorld(t)
	replaced, latest := w.recover(ownerEmail), w.recover(ownerEmail)
	w.refused(fault.NotFound, w.reset(replaced))
	w.expire("password_resets")
	w.refused(fault.NotFound, w.reset(latest))
}

func TestAnAdministratorCannotResetTheirWayIntoMoreAccess(t *testing.T) {
	w, founder := newWorld(t)
	second := w.join(founder, "second@example.com", identity.RoleOwner)
	issue := func(by, member op.Actor) error {
		return try(w, identity.CreatePasswordReset, by, op.ByID{ID: member.ID})
	}
	w.refused(fault.Forbidden, issue(second, founder))
	w.refused(fault.Conflict, issue(second, second))

	ada := w.join(founder, "ada@example.com", identity.RoleMember)
	w.refused(fault.Forbidden, issue(w.byKey(w.newKey(second, op.MembersManage)), ada))
	w.check(issue(second, ada))

	w.join(w.elsewhere(founder), ada.Email, identity.RoleOwner)
	w.refused(fault.Forbidden, issue(second, ada))
	w.check(issue(founder, ada))
}

func TestAResetLinkDiesWhenItsAccountGainsAccess(t *testing.T) {
	w, owner := newWorld(t)
	admin := w.join(owner, "admin@example.com", identity.RoleAdmin)
	ada, bob := w.join(owner, "ada@example.com", identity.RoleMember), w.join(owner, "bob@example.com", identity.RoleMember)
	forAda := do(w, identity.CreatePasswordReset, admin, op.ByID{ID: ada.ID})
	forBob := do(w, identity.CreatePasswordReset, admin, op.ByID{ID: bob.ID})

	w.check(w.setRole(owner, ada, identity.RoleOwner))
	w.join(w.elsewhere(owner), bob.Email, identity.RoleViewer)

	w.refused(fault.NotFound, w.reset(forAda.Token))
	w.refused(fault.NotFound, w.reset(forBob.Token))
}

func TestRecoverSignsALockedOutOwnerInAndTellsEachOfTheirOrganizations(t *testing.T) {
	w, owner := newWorld(t)
	abroad := w.elsewhere(owner)

	in := identity.ResetPasswordInput{Token: w.recover(" Owner@example.com "), Password: newPassword}

	if back := w.actor(do(w, identity.ResetPassword, stranger, in)); back.ID != owner.ID {
		t.Errorf("signed in as %+v", back)
	}
	for _, reader := range []op.Actor{owner, abroad} {
		if events := w.audited(reader, "recover", "done"); len(events) != 1 || events[0].Detail != ownerEmail {
			t.Errorf("audited %+v", events)
		}
	}
	_, err := w.people.Recover(t.Context(), "nobody@example.com")
	w.refused(fault.NotFound, err)
}

func TestAFormerMemberRecoversThePasswordThatAnInvitationAsksFor(t *testing.T) {
	w, owner := newWorld(t)
	ada := w.join(owner, "ada@example.com", identity.RoleMember)
	do(w, identity.RemoveMember, owner, op.ByID{ID: ada.ID})

	out := do(w, identity.ResetPassword, stranger, identity.ResetPasswordInput{Token: w.recover(ada.Email), Password: newPassword})

	if out.Token != "" || len(w.audited(owner, "recover", "done")) != 1 {
		t.Errorf("got %+v, want no session and an audit event", out)
	}
	w.check(w.accept(w.invite(owner, ada.Email, identity.RoleMember).Token, newPassword))
}
