package identity

import (
	"slices"

	"sluice/internal/core/fault"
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

// Roles lists the roles, the highest first.
func Roles() []Role {
	return []Role{RoleOwner, RoleAdmin, RoleBuilder, RoleOperator, RoleMember, RoleViewer}
}

var (
	viewing       = []op.Permission{op.AgentsView, op.MembersView, op.SkillsView, op.ContextView, op.CollectionsView, op.ProjectsView}
	using         = []op.Permission{op.AccountsUse, op.AgentsRun, op.APIKeysCreate, op.ApprovalsDecide}
	watching      = []op.Permission{op.RunsView, op.ConnectionsView}
	building      = []op.Permission{op.AgentsEdit, op.AgentsPublish, op.MCPManage, op.SkillsEdit, op.ContextEdit, op.CollectionsEdit, op.ProjectsEdit}
	administering = []op.Permission{op.ConnectionsManage, op.CreditsManage, op.MembersManage, op.RolesManage, op.AuditView}

	// piping are the permissions of pipelines, which no key holds, and no grant that has not asked for them.
	piping = []op.Permission{op.PipelinesRead, op.PipelinesWrite, op.PipelinesApprove}

	// personal are the permissions that no role gives to a service account.
	personal = append([]op.Permission{op.AccountsUse, op.APIKeysCreate, op.ApprovalsDecide}, piping...)

	grants = map[Role][][]op.Permission{
		RoleOwner:    {viewing, using, ResearchScopes(), piping, watching, building, administering},
		RoleAdmin:    {viewing, using, ResearchScopes(), piping, watching, building, administering},
		RoleBuilder:  {viewing, using, ResearchScopes(), piping, watching, building},
		RoleOperator: {viewing, using, ResearchScopes(), piping, watching},
		RoleMember:   {viewing, using, ResearchScopes(), piping},
		RoleViewer:   {viewing},
	}
)

// RolePermissions lists what a role allows, in alphabetical order.
func RolePermissions(role Role) []op.Permission {
	permissions := slices.Concat(grants[role]...)
	slices.Sort(permissions)
	return permissions
}

// Permissions lists what the member's role allows them.
func (m Member) Permissions() []op.Permission {
	return slices.DeleteFunc(RolePermissions(m.Role), func(p op.Permission) bool { return m.ServiceAccount && slices.Contains(personal, p) })
}

func permissionsOf(member db.Member) []op.Permission { return viewMember(member).Permissions() }

func administers(role Role) bool { return role == RoleOwner || role == RoleAdmin }

func decidesAll(role Role) bool { return administers(role) || role == RoleOperator }

// checkRank refuses an actor who would grant a role above their own, or act on someone who has one.
func checkRank(actor op.Actor, role Role) error {
	if role.Above(actor.Role) {
		return fault.New(fault.Forbidden, "The role %s is above yours, so you cannot grant it or act on someone who has it.", role)
	}
	return nil
}

// Administrators names the roles that administer an organization.
func Administrators() []string { return rolesThat(administers) }

// Deciders names the roles that decide everybody's calls.
func Deciders() []string { return rolesThat(decidesAll) }

func rolesThat(holds func(Role) bool) (names []string) {
	for _, role := range Roles() {
		if holds(role) {
			names = append(names, string(role))
		}
	}
	return names
}
