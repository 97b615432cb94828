package people

import (
	"net/url"

	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/internal/org/identity"
)

func showInvite(v *page.Request) error {
	if err := page.Admit(v, identity.InviteMember); err != nil {
		return err
	}
	f := v.Form("/members/invite", url.Values{"role": {string(identity.RoleMember)}})
	return v.Show(text.T(v.Ctx, "invite.title"), invitePage(f, v.Actor))
}

func invite(v *page.Request) error {
	in := identity.InviteMemberInput{Email: v.Posted.Get("email"), Role: identity.Role(v.Posted.Get("role"))}
	invitation, err := page.Invoke(v, identity.InviteMember, in)
	if err != nil {
		return v.Refused(err, showInvite)
	}
	title, lead := text.T(v.Ctx, "invite.link_title"), text.T(v.Ctx, "invite.link_lead", "Email", invitation.Email)
	if invitation.Mailed {
		lead = text.T(v.Ctx, "invite.mailed_lead", "Email", invitation.Email)
	}
	return v.Show(title, linkPage(title, lead, invitation.URL, invitation.ExpiresAt))
}
