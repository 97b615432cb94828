package console

import (
	"net/url"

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

func showAccount(v *visit) error {
	me, err := invoke(v, identity.GetMe, op.Nothing{})
	if err != nil {
		return err
	}
	return v.page(text.T(v.ctx, "account.title"), accountPage(accountView{
		actor:        v.actor,
		me:           me,
		usesPassword: v.PasswordSignIn && me.HasPassword,
		language:     v.languageForm(),
		password:     v.form("/account/password", nil),
		profile:      v.form("/account/profile", url.Values{"job": {me.Job}, "works_on": {me.WorksOn}}),
		rename:       v.form("/account/organization/name", url.Values{"name": {me.OrganizationName}}),
	}))
}

func saveProfile(v *visit) error {
	if _, err := invoke(v, identity.SetProfile, identity.ProfileChange{Job: new(v.posted.Get("job")), WorksOn: new(v.posted.Text("works_on"))}); err != nil {
		return v.refused(err, showAccount)
	}
	return v.done("/account", "done.saved")
}

func changePassword(v *visit) error {
	in := identity.ChangePasswordInput{CurrentPassword: v.posted.Get("current_password"), NewPassword: v.posted.Get("new_password")}
	if _, err := invoke(v, identity.ChangePassword, in); err != nil {
		return v.refused(err, showAccount)
	}
	return v.done("/account", "done.password_changed")
}

func switchOrganization(v *visit) error {
	in := identity.SwitchOrganizationInput{OrganizationID: parseID(v.posted.Get("organization_id"))}
	if _, err := invoke(v, identity.SwitchOrganization, in); err != nil {
		return v.refused(err, showAccount)
	}
	return v.done("/", "done.switched")
}

func renameOrganization(v *visit) error {
	if _, err := invoke(v, identity.RenameOrganization, identity.OrganizationInput{Name: v.posted.Get("name")}); err != nil {
		return v.refused(err, showAccount)
	}
	return v.done("/account", "done.saved")
}
