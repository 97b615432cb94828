package people

import (
	"net/url"

	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/api/console/text"
	"sluice/internal/org/identity"
)

const newServiceAccountURL = "/members/new-service-account"

func showNewServiceAccount(r *page.Request) error {
	if err := page.Admit(r, identity.CreateServiceAccount); err != nil {
		return err
	}
	f := r.Form(newServiceAccountURL, url.Values{"role": {string(identity.RoleMember)}})
	return r.Show(text.T(r.Ctx, "service_account.new"), newServiceAccountPage(f, r.Actor))
}

func createServiceAccount(r *page.Request) error {
	in := identity.CreateServiceAccountInput{Name: r.Posted.Get("name"), Role: identity.Role(r.Posted.Get("role"))}
	account, err := page.Invoke(r, identity.CreateServiceAccount, in)
	if err != nil {
		return r.Refused(err, showNewServiceAccount)
	}
	return r.Done(paths.NewKeyForMember(account), "done.service_account_created")
}
