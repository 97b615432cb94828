package identity_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/org/identity"
)

func TestSignInForgivesThePastedAddressButNotThePassword(t *testing.T) {
	w, _ := newWorld(t)
	w.check(w.login(stranger, "  Owner@Example.COM\n", password))
	w.refused(fault.Unauthenticated, w.login(stranger, ownerEmail, password+" "))
}

func TestAnUnknownAddressIsRefusedLikeAWrongPassword(t *testing.T) {
	w, _ := newWorld(t)
	wrong := w.refused(fault.Unauthenticated, w.login(stranger, ownerEmail, newPassword))
	for _, guess := range []string{password, ""} {
		unknown := w.refused(fault.Unauthenticated, w.login(stranger, "nobody@example.com", guess))
		if diff := cmp.Diff(wrong, unknown); diff != "" {
			t.Error(diff)
		}
	}
}

func TestTheSessionTokenIsInNoReply(t *testing.T) {
	w, _ := newWorld(t)
	session := w.session(ownerEmail)
	body, err := rawjson.Marshal(session)
	w.check(err)
	if strings.Contains(string(body), session.Token) || !strings.Contains(string(body), `"email":"owner@example.com"`) {
		t.Errorf("the reply is %s", body)
	}
}

func TestSigningOutEndsOnlyThatSession(t *testing.T) {
	w, _ := newWorld(t)
	here, there := w.session(ownerEmail), w.session(ownerEmail)
	do(w, identity.Logout, w.actor(here), op.Nothing{})
	w.wantEnded(here)
	w.actor(there)
}

func TestASessionExpires(t *testing.T) {
	w, _ := newWorld(t)
	session := w.session(ownerEmail)
	w.expire("sessions")
	w.wantEnded(session)
}

func TestChangingThePasswordEndsOtherSessionsAndResetLinks(t *testing.T) {
	w, _ := newWorld(t)
	here, there := w.session(ownerEmail), w.session(ownerEmail)
	token := w.recover(ownerEmail)

	do(w, identity.ChangePassword, w.actor(here), identity.ChangePasswordInput{CurrentPassword: password, NewPassword: newPassword})

	w.actor(here)
	w.wantEnded(there)
	w.refused(fault.NotFound, w.reset(token))
	w.refused(fault.Unauthenticated, w.login(stranger, ownerEmail, password))
	w.check(w.login(stranger, ownerEmail, newPassword))
}

func TestChangingThePasswordTakesTheCurrentOneAndAGoodNewOne(t *testing.T) {
	w, owner := newWorld(t)
	change := func(current, next string) error {
		return try(w, identity.ChangePassword, owner, identity.ChangePasswordInput{CurrentPassword: current, NewPassword: next})
	}
	w.invalid("current_password", change("not the password", newPassword))
	w.invalid("new_password", change(password, strings.Repeat("é", 9)))
	w.invalid("new_password", change(password, strings.Repeat("a", 1025)))

	w.check(change(password, strings.Repeat("é", 1024)))
	w.check(w.login(stranger, ownerEmail, strings.Repeat("é", 1024)))
}

func TestNoSessionOutlivesThePasswordThatItRacedWith(t *testing.T) {
	w, _ := newWorld(t)
	token, replica := w.recover(ownerEmail), w.replica()
	race(9, func(i int) error {
		if i == 0 {
			return replica.reset(token)
		}
		return w.login(stranger, ownerEmail, password)
	})
	if sessions := w.sql("SELECT id::text FROM sessions"); len(sessions) != 1 {
		t.Errorf("%d sessions are left, want only the reset's own", len(sessions))
	}
}

func TestASessionActsInAnyOrganizationOfItsPersonAndNoOther(t *testing.T) {
	w, owner := newWorld(t)
	abroad := w.elsewhere(owner)
	w.join(owner, "ada@example.com", identity.RoleAdmin)
	session := w.session("ada@example.com")
	ada, move := w.actor(session), identity.SwitchOrganizationInput{OrganizationID: abroad.OrganizationID}

	_, err := w.people.BySession(t.Context(), session.Token, abroad.OrganizationID)
	w.refused(fault.Unauthenticated, err)
	w.refused(fault.NotFound, try(w, identity.SwitchOrganization, ada, move))

	w.join(abroad, ada.Email, identity.RoleViewer)
	named, err := w.people.BySession(t.Context(), session.Token, abroad.OrganizationID)
	w.check(err)
	if own := w.actor(session); named.Role != "viewer" || own.Role != "admin" {
		t.Errorf("she is %s in the named organization and %s in the session's own", named.Role, own.Role)
	}

	do(w, identity.SwitchOrganization, ada, move)
	want := identity.Profile{
		ID: ada.ID, Email: ada.Email, OrganizationID: abroad.OrganizationID, OrganizationName: "Elsewhere",
		Role: identity.RoleViewer, HasPassword: true,
		Permissions: []op.Permission{op.AgentsView, "collections:view", "context:view", op.MembersView, "projects:view", "skills:view"},
		Organizations: []identity.Organization{
			{ID: owner.OrganizationID, Name: "My organization", Role: identity.RoleAdmin},
			{ID: abroad.OrganizationID, Name: "Elsewhere", Role: identity.RoleViewer},
		},
	}
	if diff := cmp.Diff(want, do(w, identity.GetMe, w.actor(session), op.Nothing{})); diff != "" {
		t.Error(diff)
	}
}

func TestAMadeUpSessionTokenIsRefused(t *testing.T) {
	w, _ := newWorld(t)
	for _, token := range []string{"", "\x00", "AAAAAAAAAAAAAAAAAAAAAAAAAA"} {
		_, err := w.people.BySession(t.Context(), token, uuid.Nil)
		w.refused(fault.Unauthenticated, err)
	}
}

func TestAWrongPasswordIsAuditedWhereTheAccountIsAtHome(t *testing.T) {
	w, owner := newWorld(t)
	abroad := w.elsewhere(owner)
	abroad.Address = "192.0.2.7"

	w.guess(1, abroad, ownerEmail)
	w.guess(1, abroad, "nobody@example.com")

	events := w.audited(owner, "login", "refused")
	if len(events) != 1 || events[0].Actor != ownerEmail || events[0].ActorKind != "" || events[0].Address != "192.0.2.7" {
		t.Errorf("audited %+v", events)
	}
	if events := w.audited(abroad, "login", "refused"); len(events) != 0 {
		t.Errorf("the guesser's organization has %+v", events)
	}
}
