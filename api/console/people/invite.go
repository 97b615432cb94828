package people

import (
	"net/url"

	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/internal/org/identity"
)

func showInvite(r *page.Request) error {
	if err := page.Admit(r, identity.InviteMember); err != nil {
		return err
	}
	f := r.Form("/members/invite", url.Values{"role": {string(identity.RoleMember)}})
	return r.Show(text.T(r.Ctx, "invite.title"), invitePage(f, r.Actor))
}

func invite(r *page.Request) error {
	in := identity.InviteMemberInput{Email: r.Posted.Get("email"), Role: identity.Role(r.Posted.Get("role"))}
	invitation, err := page.Invoke(r, identity.InviteMember, in)
	if err != nil {
		return r.Refused(err, showInvite)
	}
	title, lead := text.T(r.Ctx, "invite.link_title"), text.T(r.Ctx, "invite.link_lead", "Email", invitation.Email)
	if invitation.Mailed {
		lead = text.T(r.Ctx, "invite.mailed_lead", "Email", invitation.Email)
	}
	return r.Show(title, oneTimeLinkPage(title, lead, invitation.URL, invitation.ExpiresAt))
}
