package identity

import (
	"slices"

	"sluice/internal/core/fault"
	"sluice/internal/core/feature"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
)

// Role decides what a member may do in one organization.
type Role = db.Role

// The roles.
const (
	RoleOwner    = db.RoleOwner
	RoleAdmin    = db.RoleAdmin
	RoleBuilder  = db.RoleBuilder
	RoleOperator = db.RoleOperator
	RoleMember   = db.RoleMember
	RoleViewer   = db.RoleViewer
)

// Roles lists the roles, the highest first. Each role has all the permissions of the roles after it.
func Roles() []Role {
	return []Role{RoleOwner, RoleAdmin, RoleBuilder, RoleOperator, RoleMember, RoleViewer}
}

// RolePermissions lists what a role allows, in alphabetical order.
func RolePermissions(role Role) []op.Permission { return Member{Role: role}.Permissions() }

// Permissions lists what the member's role allows them, in alphabetical order.
func (m Member) Permissions() []op.Permission {
	roles := Roles()
	position := slices.Index(roles, m.Role)
	return feature.Permissions(func(permission feature.Permission) bool {
		if position < 0 || (m.ServiceAccount && permission.NoServiceAccounts) {
			return false
		}
		return position <= slices.Index(roles, permission.LowestRole)
	})
}

func permissionsOf(member db.Member) []op.Permission { return viewMember(member).Permissions() }

// administers reports whether a role administers its organization, and so sees what is not shared with it.
func administers(role Role) bool { return role == RoleOwner || role == RoleAdmin }

// decidesAll reports whether a role decides everybody's calls.
func decidesAll(role Role) bool { return administers(role) || role == RoleOperator }

// checkRank refuses if a role is above the actor's own. An actor may neither give such a role nor act on a member who
// has it.
func checkRank(actor op.Actor, role Role) error {
	if role.Above(actor.Role) {
		return fault.New(fault.Forbidden, "identity.role_above_yours", "Role", nameOfRole(role))
	}
	return nil
}

// Administrators names the roles that administer an organization.
func Administrators() []string { return roleNames(administers) }

// Deciders names the roles that decide everybody's calls.
func Deciders() []string { return roleNames(decidesAll) }

// roleNames returns the names of the roles that match, the highest first.
func roleNames(matches func(Role) bool) []string {
	var names []string
	for _, role := range Roles() {
		if matches(role) {
			names = append(names, string(role))
		}
	}
	return names
}

// nameOfRole returns a role's translatable name, for use in a message.
func nameOfRole(role Role) i18n.Message { return i18n.Of("identity.role", role) }
