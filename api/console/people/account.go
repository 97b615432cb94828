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

func showAccount(v *page.Request) error {
	me, err := page.Invoke(v, identity.GetMe, op.Nothing{})
	if err != nil {
		return err
	}
	return v.Show(text.T(v.Ctx, "account.title"), accountPage(accountView{
		actor:        v.Actor,
		me:           me,
		usesPassword: v.PasswordSignIn && me.HasPassword,
		language:     languageForm(v),
		password:     v.Form("/account/password", nil),
		profile:      v.Form("/account/profile", url.Values{"job": {me.Job}, "works_on": {me.WorksOn}}),
		rename:       v.Form("/account/organization/name", url.Values{"name": {me.OrganizationName}}),
	}))
}

func saveProfile(v *page.Request) error {
	if _, err := page.Invoke(v, identity.SetProfile, identity.ProfileChange{Job: new(v.Posted.Get("job")), WorksOn: new(v.Posted.Text("works_on"))}); err != nil {
		return v.Refused(err, showAccount)
	}
	return v.Done("/account", "done.saved")
}

func changePassword(v *page.Request) error {
	in := identity.ChangePasswordInput{CurrentPassword: v.Posted.Get("current_password"), NewPassword: v.Posted.Get("new_password")}
	if _, err := page.Invoke(v, identity.ChangePassword, in); err != nil {
		return v.Refused(err, showAccount)
	}
	return v.Done("/account", "done.password_changed")
}

func switchOrganization(v *page.Request) error {
	in := identity.SwitchOrganizationInput{OrganizationID: page.ParseID(v.Posted.Get("organization_id"))}
	if _, err := page.Invoke(v, identity.SwitchOrganization, in); err != nil {
		return v.Refused(err, showAccount)
	}
	return v.Done("/", "done.switched")
}

func renameOrganization(v *page.Request) error {
	if _, err := page.Invoke(v, identity.RenameOrganization, identity.OrganizationInput{Name: v.Posted.Get("name")}); err != nil {
		return v.Refused(err, showAccount)
	}
	return v.Done("/account", "done.saved")
}
