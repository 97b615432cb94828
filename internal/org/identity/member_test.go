package identity_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/org/identity"
)

func TestEachRoleHoldsItsPermissions(t *testing.T) {
	holders := map[string]string{
		"agents:view members:view":                                                 "owner admin builder operator member viewer",
		"accounts:use agents:run api_keys:create approvals:decide":                 "owner admin builder operator member",
		"account:read leads:read leads:search leads:cancel":                        "owner admin builder operator member",
		"pipelines:read pipelines:write pipelines:approve":                         "owner admin builder operator member",
		"agents:edit agents:publish mcp:manage":                                    "owner admin builder",
		"skills:view context:view collections:view projects:view":                  "owner admin builder operator member viewer",
		"skills:edit context:edit collections:edit projects:edit":                  "owner admin builder",
		"runs:view connections:view":                                               "owner admin builder operator",
		"connections:manage credits:manage members:manage roles:manage audit:view": "owner admin",
	}
	w, owner := newWorld(t)
	for _, role := range identity.Roles() {
		var want []op.Permission
		for permissions, roles := range holders {
			if slices.Contains(strings.Fields(roles), string(role)) {
				want = append(want, op.Map(strings.Fields(permissions), func(p string) op.Permission { return op.Permission(p) })...)
			}
		}
		slices.Sort(want)
		member := w.join(owner, "an-"+string(role)+"@example.com", role)
		if diff := cmp.Diff(want, member.Permissions); diff != "" {
			t.Errorf("%s: %s", role, diff)
		}
		if all := slices.Contains([]identity.Role{"owner", "admin", "operator"}, role); member.DecidesAll != all || member.DeploymentAdmin {
			t.Errorf("%s: got %+v", role, member)
		}
	}
}

func TestMembersAreListedByPageWithinTheirOrganization(t *testing.T) {
	w, owner := newWorld(t)
	w.join(owner, "bob@example.com", identity.RoleBuilder)
	ada := w.join(owner, "ada@example.com", identity.RoleViewer)
	w.join(w.elsewhere(owner), "abe@example.com", identity.RoleViewer)

	page := do(w, identity.ListMembers, ada, op.Page{Limit: 2, Offset: 1})

	emails := op.Map(page.Items, func(m identity.Member) string { return m.Email })
	if page.Total != 3 || !slices.Equal(emails, []string{"bob@example.com", ownerEmail}) {
		t.Errorf("got %q of %d", emails, page.Total)
	}
}

func TestNobodyGrantsOrActsOnARoleAboveTheirOwn(t *testing.T) {
	w, owner := newWorld(t)
	second := w.join(owner, "second@example.com", identity.RoleOwner)
	admin := w.join(owner, "admin@example.com", identity.RoleAdmin)
	peer := w.join(admin, "peer@example.com", identity.RoleAdmin)
	invitation := w.invite(owner, "third@example.com", identity.RoleOwner)

	w.refused(fault.Forbidden, w.setRole(admin, admin, identity.RoleOwner))
	w.refused(fault.Forbidden, w.setRole(admin, second, identity.RoleViewer))
	w.refused(fault.Forbidden, try(w, identity.RemoveMember, admin, op.ByID{ID: second.ID}))
	w.refused(fault.Forbidden, try(w, identity.CreatePasswordReset, admin, op.ByID{ID: second.ID}))
	w.refused(fault.Forbidden, try(w, identity.InviteMember, admin, identity.InviteMemberInput{Email: "new@example.com", Role: identity.RoleOwner}))
	w.refused(fault.Forbidden, try(w, identity.InviteMember, admin, identity.InviteMemberInput{Email: invitation.Email, Role: identity.RoleViewer}))
	w.refused(fault.Forbidden, try(w, identity.RevokeInvitation, admin, op.ByID{ID: invitation.ID}))

	w.check(w.accept(invitation.Token, password))
	w.check(w.setRole(admin, peer, identity.RoleViewer))
}

func TestTheLastOwnerStays(t *testing.T) {
	w, owner := newWorld(t)
	w.refused(fault.Conflict, w.setRole(owner, owner, identity.RoleAdmin))
	w.refused(fault.Conflict, try(w, identity.RemoveMember, owner, op.ByID{ID: owner.ID}))
	w.check(w.setRole(owner, owner, identity.RoleOwner))

	w.join(owner, "second@example.com", identity.RoleOwner)
	w.check(w.setRole(owner, owner, identity.RoleAdmin))
}

func TestOfOwnersWhoStepDownTogetherOneStays(t *testing.T) {
	w, owner := newWorld(t)
	owners := []op.Actor{owner}
	for _, name := range []string{"a", "b", "c", "d", "e"} {
		owners = append(owners, w.join(owner, name+"@example.com", identity.RoleOwner))
	}
	// With connections open already, the attempts overlap.
	race(16, func(int) error { return try(w, identity.ListMembers, owner, op.Page{}) })

	outcomes := race(len(owners), func(i int) error {
		if i%2 == 0 {
			return w.setRole(owners[i], owners[i], identity.RoleViewer)
		}
		return try(w, identity.RemoveMember, owners[i], op.ByID{ID: owners[i].ID})
	})

	if left := w.sql("SELECT role FROM memberships WHERE role = 'owner'"); len(left) != 1 || outcomes[fault.Conflict] != 1 {
		t.Errorf("got %v and %d owners", outcomes, len(left))
	}
}

func TestARequestInFlightLosesTheRoleThatItsSenderLost(t *testing.T) {
	w, owner := newWorld(t)
	stale := w.join(owner, "second@example.com", identity.RoleOwner)

	w.check(w.setRole(owner, stale, identity.RoleAdmin))
	w.refused(fault.Forbidden, w.setRole(stale, stale, identity.RoleOwner))

	w.check(w.setRole(owner, stale, identity.RoleViewer))
	w.refused(fault.Forbidden, try(w, identity.InviteMember, stale, identity.InviteMemberInput{Email: "new@example.com", Role: identity.RoleViewer}))
}

func TestAChangeOfStandingDeletesTheLinksThatThePersonIssued(t *testing.T) {
	for name, change := range map[string]func(w *world, owner, admin op.Actor) error{
		"a new role": func(w *world, owner, admin op.Actor) error { return w.setRole(owner, admin, identity.RoleMember) },
		"removal": func(w *world, owner, admin op.Actor) error {
			return try(w, identity.RemoveMember, owner, op.ByID{ID: admin.ID})
		},
	} {
		t.Run(name, func(t *testing.T) {
			w, owner := newWorld(t)
			admin := w.join(owner, "admin@example.com", identity.RoleAdmin)
			ada := w.join(owner, "ada@example.com", identity.RoleMember)
			invitation := w.invite(admin, "friend@example.com", identity.RoleAdmin)
			reset := do(w, identity.CreatePasswordReset, admin, op.ByID{ID: ada.ID})
			unrelated := w.invite(owner, "bob@example.com", identity.RoleMember)

			w.check(change(w, owner, admin))

			w.refused(fault.NotFound, w.accept(invitation.Token, password))
			w.refused(fault.NotFound, w.reset(reset.Token))
			w.check(w.accept(unrelated.Token, password))
		})
	}
}

func TestARemovedMembersCredentialsStayDeadWhenTheyReturn(t *testing.T) {
	w, owner := newWorld(t)
	ada := w.join(owner, "ada@example.com", identity.RoleMember)
	session, key := w.session(ada.Email), w.newKey(ada, op.AgentsRun)
	w.byKey(key)

	do(w, identity.RemoveMember, owner, op.ByID{ID: ada.ID})

	w.refused(fault.Unauthenticated, w.useKey(key))
	w.refused(fault.Unauthenticated, w.login(stranger, ada.Email, password))
	_, err := identity.Authority(t.Context(), w.db.Queries, op.Person, ada.ID, ada.OrganizationID)
	w.refused(fault.Unauthenticated, err)

	w.join(owner, ada.Email, identity.RoleMember)
	w.wantEnded(session)
	w.refused(fault.Unauthenticated, w.useKey(key))
}

func TestAnotherOrganizationsIDsAreNotFound(t *testing.T) {
	w, owner := newWorld(t)
	abroad := w.elsewhere(owner)
	ada := w.join(owner, "ada@example.com", identity.RoleMember)

	w.refused(fault.NotFound, w.setRole(abroad, ada, identity.RoleViewer))
	w.refused(fault.NotFound, try(w, identity.RemoveMember, abroad, op.ByID{ID: ada.ID}))
	w.refused(fault.NotFound, try(w, identity.CreatePasswordReset, abroad, op.ByID{ID: ada.ID}))
	w.refused(fault.NotFound, try(w, identity.RevokeInvitation, abroad, op.ByID{ID: w.invite(owner, "bob@example.com", identity.RoleMember).ID}))
	w.refused(fault.NotFound, try(w, identity.DeleteAPIKey, abroad, op.ByID{ID: w.newKey(owner, op.AgentsRun).ID}))
	invitations, keys := do(w, identity.ListInvitations, abroad, op.Page{}), do(w, identity.ListAPIKeys, abroad, op.Page{})
	if len(invitations.Items)+len(keys.Items) > 0 || invitations.Total+keys.Total > 0 {
		t.Errorf("it sees %+v and %+v", invitations, keys)
	}
}

func TestOnlyTheDeploymentsAdministratorCreatesOrganizations(t *testing.T) {
	w, owner := newWorld(t)
	second := w.join(owner, "second@example.com", identity.RoleOwner)
	w.refused(fault.Forbidden, try(w, identity.CreateOrganization, second, identity.OrganizationInput{Name: "Mine"}))
	if abroad := w.elsewhere(owner); abroad.Role != "owner" || len(w.audited(abroad, "create_organization", "done")) != 1 {
		t.Errorf("the creator is %+v", abroad)
	}
}

func TestAnOrganizationIsRenamedToAPlainName(t *testing.T) {
	w, owner := newWorld(t)
	for _, name := range []string{" ", "two\nlines", "right\u202eleft", strings.Repeat("a", 101)} {
		w.invalid("name", try(w, identity.RenameOrganization, owner, identity.OrganizationInput{Name: name}))
	}
	do(w, identity.RenameOrganization, owner, identity.OrganizationInput{Name: " Müller & Söhne "})
	if name := do(w, identity.GetMe, owner, op.Nothing{}).OrganizationName; name != "Müller & Söhne" {
		t.Errorf("the name is %q", name)
	}
}
