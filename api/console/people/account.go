package people

import (
	"net/url"

	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/op"
	"sluice/internal/org/identity"
)

type accountView struct {
	actor                     op.Actor
	me                        identity.Profile
	profile, password, rename *ui.Form
	language                  *ui.Form
	usesPassword              bool
}

func showAccount(r *page.Request) error {
	me, err := page.Invoke(r, identity.GetMe, op.Nothing{})
	if err != nil {
		return err
	}
	return r.Show(text.T(r.Ctx, "account.title"), accountPage(accountView{
		actor:        r.Actor,
		me:           me,
		usesPassword: r.PasswordSignIn && me.HasPassword,
		language:     languageForm(r),
		password:     r.Form("/account/password", nil),
		profile:      r.Form("/account/profile", url.Values{"job": {me.Job}, "works_on": {me.WorksOn}}),
		rename:       r.Form("/account/organization/name", url.Values{"name": {me.OrganizationName}}),
	}))
}

func saveProfile(r *page.Request) error {
	in := identity.ProfileChange{Job: new(r.Posted.Get("job")), WorksOn: new(r.Posted.Text("works_on"))}
	if _, err := page.Invoke(r, identity.SetProfile, in); err != nil {
		return r.Refused(err, showAccount)
	}
	return r.Done("/account", "done.saved")
}

func changePassword(r *page.Request) error {
	in := identity.ChangePasswordInput{
		CurrentPassword: r.Posted.Get("current_password"),
		NewPassword:     r.Posted.Get("new_password"),
	}
	if _, err := page.Invoke(r, identity.ChangePassword, in); err != nil {
		return r.Refused(err, showAccount)
	}
	return r.Done("/account", "done.password_changed")
}

func switchOrganization(r *page.Request) error {
	in := identity.SwitchOrganizationInput{OrganizationID: page.ParseID(r.Posted.Get("organization_id"))}
	if _, err := page.Invoke(r, identity.SwitchOrganization, in); err != nil {
		return r.Refused(err, showAccount)
	}
	return r.Done("/", "done.switched")
}

func renameOrganization(r *page.Request) error {
	in := identity.OrganizationInput{Name: r.Posted.Get("name")}
	if _, err := page.Invoke(r, identity.RenameOrganization, in); err != nil {
		return r.Refused(err, showAccount)
	}
	return r.Done("/account", "done.saved")
}
