package signin

import (
	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/internal/org/identity"
)

func showInvitation(r *page.Request) error {
	invitation, err := page.Invoke(r, identity.CheckInvitation, identity.TokenInput{Token: linkToken(r)})
	if err != nil {
		return err
	}
	title := text.T(r.Ctx, "invitation.title", "Organization", invitation.OrganizationName)
	methods := signInMethodsFor(r, "invitation", linkToken(r))
	return r.ShowStandalone(title, invitationPage(r.Form("/invitation", nil), methods, title, invitation))
}

func acceptInvitation(r *page.Request) error {
	in := identity.AcceptInvitationInput{Token: linkToken(r), Password: r.Posted.Get("password")}
	if _, err := page.Invoke(r, identity.AcceptInvitation, in); err != nil {
		return r.Refused(err, showInvitation)
	}
	return r.Done("/", "done.joined")
}
