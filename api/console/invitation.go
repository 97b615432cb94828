package console

import (
	"sluice/api/console/text"
	"sluice/internal/org/identity"
)

func showInvitation(v *visit) error {
	invitation, err := invoke(v, identity.CheckInvitation, identity.TokenInput{Token: v.linkToken()})
	if err != nil {
		return err
	}
	title := text.T(v.ctx, "invitation.title", "Organization", invitation.OrganizationName)
	return v.gate(title, invitationPage(v.form("/invitation", nil), v.ways("invitation", v.linkToken()), title, invitation))
}

func acceptInvitation(v *visit) error {
	in := identity.AcceptInvitationInput{Token: v.linkToken(), Password: v.posted.Get("password")}
	if _, err := invoke(v, identity.AcceptInvitation, in); err != nil {
		return v.refused(err, showInvitation)
	}
	return v.done("/", "done.joined")
}
