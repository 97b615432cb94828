package console

import (
	"github.com/a-h/templ"

	"sluice/internal/core/op"
	"sluice/internal/gateway/call"
	"sluice/internal/org/identity"
	"sluice/internal/org/notify"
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

// page shows a member's page, inside the navigation.
func (v *visit) page(title string, body templ.Component) error {
	me, err := invoke(v, identity.GetMe, op.Nothing{})
	if err != nil {
		return err
	}
	sections := v.sections()
	for i, s := range sections {
		if sections[i].count, err = v.waitingAt(s.URL); err != nil {
			return err
		}
	}
	return v.render(shell(v.document(title), me, sections, body))
}

func (v *visit) waitingAt(section string) (int64, error) {
	switch section {
	case "/approvals":
		waiting, err := invoke(v, call.CountApprovals, op.Nothing{})
		return waiting.Total, err
	case notificationsURL:
		count, err := invoke(v, notify.CountUnread, op.Nothing{})
		return count.Unread, err
	}
	return 0, nil
}

// gate shows a page that needs no sign-in.
func (v *visit) gate(title string, body templ.Component) error {
	return v.render(gate(v.document(title), body))
}

func (v *visit) document(title string) document {
	d := document{title: title, theme: "system", toast: v.takeToast(), posted: v.isPost(), alert: templ.NopComponent}
	if theme := v.cookie(themeCookie); theme == "light" || theme == "dark" {
		d.theme = theme
	}
	if !v.redrawn {
		d.alert = v.posted.Alert()
	}
	return d
}
