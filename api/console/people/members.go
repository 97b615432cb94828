package people

import (
	"sluice/api/console/page"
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

func showMembers(v *page.Request) error {
	pager := v.Pager("/members")
	members, err := page.Invoke(v, identity.ListMembers, pager.Page())
	if err != nil {
		return err
	}
	view := membersView{actor: v.Actor, members: members.Items, memberPages: pager.Links(members.Total)}
	if identity.ListInvitations.Allows(v.Actor) {
		pager.Parameter = "invitations"
		invitations, err := page.Invoke(v, identity.ListInvitations, pager.Page())
		if err != nil {
			return err
		}
		view.invitations, view.invitationPages = invitations.Items, pager.Links(invitations.Total)
	}
	return v.Show(text.T(v.Ctx, "members.title"), membersPage(view))
}

func changeRole(v *page.Request) error {
	in := identity.ChangeRoleInput{ID: v.ID(), Role: identity.Role(v.Posted.Get("role"))}
	if _, err := page.Invoke(v, identity.ChangeRole, in); err != nil {
		return v.Refused(err, showMembers)
	}
	return v.Done("/members", "done.role_changed")
}

func removeMember(v *page.Request) error {
	if _, err := page.Invoke(v, identity.RemoveMember, op.ByID{ID: v.ID()}); err != nil {
		return v.Refused(err, showMembers)
	}
	return v.Done("/members", "done.member_removed")
}

func issueResetLink(v *page.Request) error {
	reset, err := page.Invoke(v, identity.CreatePasswordReset, op.ByID{ID: v.ID()})
	if err != nil {
		return v.Refused(err, showMembers)
	}
	title := text.T(v.Ctx, "members.reset_title")
	return v.Show(title, linkPage(title, text.T(v.Ctx, "members.reset_lead", "Email", reset.Email), reset.URL, reset.ExpiresAt))
}

func revokeInvitation(v *page.Request) error {
	if _, err := page.Invoke(v, identity.RevokeInvitation, op.ByID{ID: v.ID()}); err != nil {
		return v.Refused(err, showMembers)
	}
	return v.Done("/members", "done.invitation_revoked")
}

// reaches reports whether the actor may grant a role, and act on those who have it.
func reaches(actor op.Actor, role identity.Role) bool { return !role.Above(actor.Role) }
