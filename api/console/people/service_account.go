package people

import (
	"net/url"

	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/api/console/text"
	"sluice/internal/org/identity"
)

const newServiceAccountURL = "/members/new-service-account"

func showNewServiceAccount(v *page.Request) error {
	if err := page.Admit(v, identity.CreateServiceAccount); err != nil {
		return err
	}
	f := v.Form(newServiceAccountURL, url.Values{"role": {string(identity.RoleMember)}})
	return v.Show(text.T(v.Ctx, "service_account.new"), newServiceAccountPage(f, v.Actor))
}

func createServiceAccount(v *page.Request) error {
	in := identity.CreateServiceAccountInput{Name: v.Posted.Get("name"), Role: identity.Role(v.Posted.Get("role"))}
	account, err := page.Invoke(v, identity.CreateServiceAccount, in)
	if err != nil {
		return v.Refused(err, showNewServiceAccount)
	}
	return v.Done(paths.NewKeyForMember(account), "done.service_account_created")
}
