package console

import (
	"net/url"

	"sluice/api/console/text"
	"sluice/internal/org/identity"
)

func showInvite(v *visit) error {
	if err := admit(v, identity.InviteMember); err != nil {
		return err
	}
	f := v.form("/members/invite", url.Values{"role": {string(identity.RoleMember)}})
	return v.page(text.T(v.ctx, "invite.title"), invitePage(f, v.actor))
}

func invite(v *visit) error {
	in := identity.InviteMemberInput{Email: v.posted.Get("email"), Role: identity.Role(v.posted.Get("role"))}
	invitation, err := invoke(v, identity.InviteMember, in)
	if err != nil {
		return v.refused(err, showInvite)
	}
	title, lead := text.T(v.ctx, "invite.link_title"), text.T(v.ctx, "invite.link_lead", "Email", invitation.Email)
	if invitation.Mailed {
		lead = text.T(v.ctx, "invite.mailed_lead", "Email", invitation.Email)
	}
	return v.page(title, linkPage(title, lead, invitation.URL, invitation.ExpiresAt))
}
