package signin

import (
	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/internal/org/identity"
)

func showInvitation(v *page.Request) error {
	invitation, err := page.Invoke(v, identity.CheckInvitation, identity.TokenInput{Token: linkToken(v)})
	if err != nil {
		return err
	}
	title := text.T(v.Ctx, "invitation.title", "Organization", invitation.OrganizationName)
	return v.ShowStandalone(title, invitationPage(v.Form("/invitation", nil), signInMethodsFor(v, "invitation", linkToken(v)), title, invitation))
}

func acceptInvitation(v *page.Request) error {
	in := identity.AcceptInvitationInput{Token: linkToken(v), Password: v.Posted.Get("password")}
	if _, err := page.Invoke(v, identity.AcceptInvitation, in); err != nil {
		return v.Refused(err, showInvitation)
	}
	return v.Done("/", "done.joined")
}
