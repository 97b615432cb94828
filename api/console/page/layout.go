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
func (r *Request) Show(title string, body templ.Component) error {
	me, err := Invoke(r, identity.GetMe, op.Nothing{})
	if err != nil {
		return err
	}
	links, err := r.navigation()
	if err != nil {
		return err
	}
	return r.Render(shell(r.document(title), me, links, body))
}

// ShowStandalone shows a page that needs no sign-in.
func (r *Request) ShowStandalone(title string, body templ.Component) error {
	return r.Render(standalone(r.document(title), body))
}

func (r *Request) document(title string) document {
	d := document{title: title, theme: "system", toast: r.takeToast(), posted: r.IsPost(), alert: templ.NopComponent}
	if theme := r.Cookie(themeCookie); theme == "light" || theme == "dark" {
		d.theme = theme
	}
	if !r.Redrawn {
		d.alert = r.Posted.Alert()
	}
	return d
}
