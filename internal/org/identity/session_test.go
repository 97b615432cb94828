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
	f, _ := newFixture(t)
	f.check(f.login(stranger, "  Owner@Example.COM\n", password))
	f.wantRefused(fault.Unauthenticated, f.login(stranger, ownerEmail, password+" "))
}

func TestAnUnknownAddressIsRefusedLikeAWrongPassword(t *testing.T) {
	f, _ := newFixture(t)
	wrong := f.wantRefused(fault.Unauthenticated, f.login(stranger, ownerEmail, newPassword))
	for _, guess := range []string{password, ""} {
		unknown := f.wantRefused(fault.Unauthenticated, f.login(stranger, "nobody@example.com", guess))
		if diff := cmp.Diff(wrong, unknown); diff != "" {
			t.Error(diff)
		}
	}
}

func TestTheSessionTokenIsInNoReply(t *testing.T) {
	f, _ := newFixture(t)
	session := f.session(ownerEmail)
	body, err := rawjson.Marshal(session)
	f.check(err)
	if strings.Contains(string(body), session.Token) || !strings.Contains(string(body), `"email":"owner@example.com"`) {
		t.Errorf("the reply is %s", body)
	}
}

func TestSigningOutEndsOnlyThatSession(t *testing.T) {
	f, _ := newFixture(t)
	here := f.session(ownerEmail)
	there := f.session(ownerEmail)
	do(f, identity.Logout, f.actor(here), op.Nothing{})
	f.wantEnded(here)
	f.actor(there)
}

func TestASessionExpires(t *testing.T) {
	f, _ := newFixture(t)
	session := f.session(ownerEmail)
	f.expire("sessions")
	f.wantEnded(session)
}

func TestChangingThePasswordEndsOtherSessionsAndResetLinks(t *testing.T) {
	f, _ := newFixture(t)
	here := f.session(ownerEmail)
	there := f.session(ownerEmail)
	token := f.recover(ownerEmail)

	do(f, identity.ChangePassword, f.actor(here), identity.ChangePasswordInput{
		CurrentPassword: password,
		NewPassword:     newPassword,
	})

	f.actor(here)
	f.wantEnded(there)
	f.wantRefused(fault.NotFound, f.reset(token))
	f.wantRefused(fault.Unauthenticated, f.login(stranger, ownerEmail, password))
	f.check(f.login(stranger, ownerEmail, newPassword))
}

func TestChangingThePasswordTakesTheCurrentOneAndAGoodNewOne(t *testing.T) {
	f, owner := newFixture(t)
	change := func(current, next string) error {
		return try(f, identity.ChangePassword, owner, identity.ChangePasswordInput{
			CurrentPassword: current,
			NewPassword:     next,
		})
	}
	f.wantInvalid("current_password", change("not the password", newPassword))
	f.wantInvalid("new_password", change(password, strings.Repeat("é", 9)))
	f.wantInvalid("new_password", change(password, strings.Repeat("a", 1025)))

	f.check(change(password, strings.Repeat("é", 1024)))
	f.check(f.login(stranger, ownerEmail, strings.Repeat("é", 1024)))
}

func TestNoSessionOutlivesThePasswordThatItRacedWith(t *testing.T) {
	f, _ := newFixture(t)
	token := f.recover(ownerEmail)
	replica := f.replica()
	race(9, func(i int) error {
		if i == 0 {
			return replica.reset(token)
		}
		return f.login(stranger, ownerEmail, password)
	})
	if sessions := f.sql("SELECT id::text FROM sessions"); len(sessions) != 1 {
		t.Errorf("%d sessions are left, want only the reset's own", len(sessions))
	}
}

func TestASessionActsInAnyOrganizationOfItsPersonAndNoOther(t *testing.T) {
	f, owner := newFixture(t)
	otherOrg := f.inNewOrganization(owner)
	f.join(owner, "ada@example.com", identity.RoleAdmin)
	session := f.session("ada@example.com")
	ada := f.actor(session)
	move := identity.SwitchOrganizationInput{OrganizationID: otherOrg.OrganizationID}

	_, err := f.people.BySession(t.Context(), session.Token, otherOrg.OrganizationID)
	f.wantRefused(fault.Unauthenticated, err)
	f.wantRefused(fault.NotFound, try(f, identity.SwitchOrganization, ada, move))

	f.join(otherOrg, ada.Email, identity.RoleViewer)
	named, err := f.people.BySession(t.Context(), session.Token, otherOrg.OrganizationID)
	f.check(err)
	if own := f.actor(session); named.Role != "viewer" || own.Role != "admin" {
		t.Errorf("she is %s in the named organization and %s in the session's own", named.Role, own.Role)
	}

	do(f, identity.SwitchOrganization, ada, move)
	want := identity.Profile{
		ID: ada.ID, Email: ada.Email, OrganizationID: otherOrg.OrganizationID, OrganizationName: "Elsewhere",
		Role: identity.RoleViewer, HasPassword: true,
		Permissions: []op.Permission{
			op.AgentsView,
			"collections:view",
			"context:view",
			op.MembersView,
			"projects:view",
			"skills:view",
		},
		Organizations: []identity.Organization{
			{ID: owner.OrganizationID, Name: "My organization", Role: identity.RoleAdmin},
			{ID: otherOrg.OrganizationID, Name: "Elsewhere", Role: identity.RoleViewer},
		},
	}
	if diff := cmp.Diff(want, do(f, identity.GetMe, f.actor(session), op.Nothing{})); diff != "" {
		t.Error(diff)
	}
}

func TestAMadeUpSessionTokenIsRefused(t *testing.T) {
	f, _ := newFixture(t)
	for _, token := range []string{"", "\x00", "AAAAAAAAAAAAAAAAAAAAAAAAAA"} {
		_, err := f.people.BySession(t.Context(), token, uuid.Nil)
		f.wantRefused(fault.Unauthenticated, err)
	}
}

func TestAWrongPasswordIsAuditedWhereTheAccountIsAtHome(t *testing.T) {
	f, owner := newFixture(t)
	otherOrg := f.inNewOrganization(owner)
	otherOrg.Address = "192.0.2.7"

	f.guessPassword(1, otherOrg, ownerEmail)
	f.guessPassword(1, otherOrg, "nobody@example.com")

	events := f.auditEvents(owner, "login", "refused")
	if len(events) != 1 || events[0].Actor != ownerEmail || events[0].ActorKind != "" || events[0].Address != "192.0.2.7" {
		t.Errorf("audited %+v", events)
	}
	if events := f.auditEvents(otherOrg, "login", "refused"); len(events) != 0 {
		t.Errorf("the guesser's organization has %+v", events)
	}
}
