package page

import (
	"github.com/a-h/templ"

	"sluice/internal/core/op"
	"sluice/internal/org/identity"
)

// themeCookie is written by console.js.
const themeCookie = "sluice_theme"

// document is what every page has around it.
type document struct {
	title, theme, toast string
	posted              bool
	// alert is the refusal of an action that has no form on the page to show it.
	alert templ.Component
}

// Show shows a member's page, inside the navigation.
func (v *Request) Show(title string, body templ.Component) error {
	me, err := Invoke(v, identity.GetMe, op.Nothing{})
	if err != nil {
		return err
	}
	links, err := v.navigation()
	if err != nil {
		return err
	}
	return v.Render(shell(v.document(title), me, links, body))
}

// ShowStandalone shows a page that needs no sign-in.
func (v *Request) ShowStandalone(title string, body templ.Component) error {
	return v.Render(standalone(v.document(title), body))
}

func (v *Request) document(title string) document {
	d := document{title: title, theme: "system", toast: v.takeToast(), posted: v.IsPost(), alert: templ.NopComponent}
	if theme := v.Cookie(themeCookie); theme == "light" || theme == "dark" {
		d.theme = theme
	}
	if !v.Redrawn {
		d.alert = v.Posted.Alert()
	}
	return d
}
