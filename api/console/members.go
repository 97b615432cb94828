package console

import (
	"cmp"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/op"
	"sluice/internal/org/identity"
)

type membersView struct {
	actor                        op.Actor
	members                      []identity.Member
	invitations                  []identity.Invitation
	memberPages, invitationPages []ui.Link
}

func showMembers(v *visit) error {
	pager := v.pager("/members")
	members, err := invoke(v, identity.ListMembers, pager.page())
	if err != nil {
		return err
	}
	view := membersView{actor: v.actor, members: members.Items, memberPages: pager.links(members.Total)}
	if identity.ListInvitations.Allows(v.actor) {
		pager.parameter = "invitations"
		invitations, err := invoke(v, identity.ListInvitations, pager.page())
		if err != nil {
			return err
		}
		view.invitations, view.invitationPages = invitations.Items, pager.links(invitations.Total)
	}
	return v.page(text.T(v.ctx, "members.title"), membersPage(view))
}

func changeRole(v *visit) error {
	in := identity.ChangeRoleInput{ID: v.id(), Role: identity.Role(v.posted.Get("role"))}
	if _, err := invoke(v, identity.ChangeRole, in); err != nil {
		return v.refused(err, showMembers)
	}
	return v.done("/members", "done.role_changed")
}

func removeMember(v *visit) error {
	if _, err := invoke(v, identity.RemoveMember, op.ByID{ID: v.id()}); err != nil {
		return v.refused(err, showMembers)
	}
	return v.done("/members", "done.member_removed")
}

func issueResetLink(v *visit) error {
	reset, err := invoke(v, identity.CreatePasswordReset, op.ByID{ID: v.id()})
	if err != nil {
		return v.refused(err, showMembers)
	}
	title := text.T(v.ctx, "members.reset_title")
	return v.page(title, linkPage(title, text.T(v.ctx, "members.reset_lead", "Email", reset.Email), reset.URL, reset.ExpiresAt))
}

func revokeInvitation(v *visit) error {
	if _, err := invoke(v, identity.RevokeInvitation, op.ByID{ID: v.id()}); err != nil {
		return v.refused(err, showMembers)
	}
	return v.done("/members", "done.invitation_revoked")
}

// reaches reports whether the actor may grant a role, and act on those who have it.
func reaches(actor op.Actor, role identity.Role) bool { return !role.Above(actor.Role) }

func nameOf(member identity.Member) string { return cmp.Or(member.Email, member.Name) }
