package console

import (
	"net/url"

	"sluice/api/console/text"
	"sluice/internal/org/identity"
)

const newServiceAccountURL = "/members/new-service-account"

func showNewServiceAccount(v *visit) error {
	if err := admit(v, identity.CreateServiceAccount); err != nil {
		return err
	}
	f := v.form(newServiceAccountURL, url.Values{"role": {string(identity.RoleMember)}})
	return v.page(text.T(v.ctx, "service_account.new"), newServiceAccountPage(f, v.actor))
}

func createServiceAccount(v *visit) error {
	in := identity.CreateServiceAccountInput{Name: v.posted.Get("name"), Role: identity.Role(v.posted.Get("role"))}
	account, err := invoke(v, identity.CreateServiceAccount, in)
	if err != nil {
		return v.refused(err, showNewServiceAccount)
	}
	return v.done(newKeyForURL(account), "done.service_account_created")
}

func newKeyForURL(account identity.Member) string {
	return "/api-keys/new?member=" + account.ID.String()
}
