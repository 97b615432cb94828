package identity

import (
	"slices"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
)

// Role is a member's standing in one organization.
type Role string

// The roles.
const (
	RoleOwner    Role = "owner"
	RoleAdmin    Role = "admin"
	RoleBuilder  Role = "builder"
	RoleOperator Role = "operator"
	RoleMember   Role = "member"
	RoleViewer   Role = "viewer"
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

// Permissions lists what the role allows, in alphabetical order.
func (r Role) Permissions() []op.Permission {
	permissions := slices.Concat(grants[r]...)
	slices.Sort(permissions)
	return permissions
}

// Permissions lists what the member's role allows them.
func (m Member) Permissions() []op.Permission {
	return slices.DeleteFunc(m.Role.Permissions(), func(p op.Permission) bool { return m.ServiceAccount && slices.Contains(personal, p) })
}

func permissionsOf(member db.Member) []op.Permission { return viewMember(member).Permissions() }

// Above reports whether the role outranks another. The roles below admin are of one rank.
func (r Role) Above(other Role) bool { return r.rank() > other.rank() }

func (r Role) rank() int {
	switch r {
	case RoleOwner:
		return 2
	case RoleAdmin:
		return 1
	default:
		return 0
	}
}

func (r Role) administers() bool { return r == RoleOwner || r == RoleAdmin }

func (r Role) decidesAll() bool { return r.administers() || r == RoleOperator }

// checkRank refuses an actor who would grant a role above their own, or act on someone who has one.
func checkRank(actor op.Actor, role Role) error {
	if role.Above(Role(actor.Role)) {
		return fault.New(fault.Forbidden, "The role %s is above yours, so you cannot grant it or act on someone who has it.", role)
	}
	return nil
}

// Administrators names the roles that administer an organization.
func Administrators() []string { return rolesThat(Role.administers) }

// Deciders names the roles that decide everybody's calls.
func Deciders() []string { return rolesThat(Role.decidesAll) }

func rolesThat(holds func(Role) bool) (names []string) {
	for _, role := range Roles() {
		if holds(role) {
			names = append(names, string(role))
		}
	}
	return names
}
