package identity

import (
	"slices"

	"sluice/internal/core/fault"
	"sluice/internal/core/feature"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
)

// Role is a member's standing in one organization.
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

// Roles lists the roles, the highest first. Each has all the permissions of those after it.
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

func administers(role Role) bool { return role == RoleOwner || role == RoleAdmin }

func decidesAll(role Role) bool { return administers(role) || role == RoleOperator }

// checkRank refuses an actor who would grant a role above their own, or act on someone who has one.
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

func roleNames(holds func(Role) bool) (names []string) {
	for _, role := range Roles() {
		if holds(role) {
			names = append(names, string(role))
		}
	}
	return names
}

// nameOfRole is a role as a sentence names it.
func nameOfRole(role Role) i18n.Message { return i18n.Of("identity.role", role) }
