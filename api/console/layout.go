package console

import (
	"slices"
	"strings"

	"github.com/a-h/templ"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/agent"
	"sluice/internal/call"
	"sluice/internal/connection"
	"sluice/internal/credit"
	"sluice/internal/identity"
	"sluice/internal/notify"
	"sluice/internal/op"
	"sluice/internal/routine"
	"sluice/internal/run"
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

// section is an entry of the navigation.
type section struct {
	ui.Link
	icon    string
	allowed bool
	// count is how many things wait there.
	count int64
}

// sections lists those that the visitor may open. The first is their home.
func (v *visit) sections() []section {
	entry := func(path, icon, label string, allowed bool) section {
		current := strings.HasPrefix(strings.Replace(v.http.Path(), routine.Watches.Path, routine.Routines.Path, 1), path)
		return section{Link: ui.Link{Label: label, URL: path, Current: current}, icon: icon, allowed: allowed}
	}
	return slices.DeleteFunc([]section{
		entry("/approvals", "inbox", text.T(v.ctx, "approvals.title"), call.ListApprovals.Allows(v.actor)),
		entry("/agents", "bot", text.T(v.ctx, "agents.title"), agent.List.Allows(v.actor)),
		entry("/chat", "message-square", text.T(v.ctx, "chat.title"), run.Start.Allows(v.actor)),
		entry("/runs", "history", text.T(v.ctx, "runs.title"), run.List.Allows(v.actor)),
		entry(routine.Routines.Path, "calendar-clock", text.Of(v.ctx, "routine_title", "routines"), routine.Routines.List.Allows(v.actor)),
		entry("/models", "cpu", text.T(v.ctx, "models.title"), agent.SaveDraft.Allows(v.actor)),
		entry("/mcp-servers", "plug", text.T(v.ctx, "connections.title"), connection.On(connection.Personal, connection.List).Allows(v.actor)),
		entry(notificationsURL, "bell", text.T(v.ctx, "notifications.title"), true),
		entry(mcpClientsURL, "monitor", text.T(v.ctx, "mcp_clients.title"), true),
		entry("/api-keys", "key-round", text.T(v.ctx, "keys.title"), identity.CreateAPIKey.Allows(v.actor)),
		entry("/credits", "coins", text.T(v.ctx, "credits.title"), credit.Grant.Allows(v.actor)),
		entry("/members", "users", text.T(v.ctx, "members.title"), identity.ListMembers.Allows(v.actor)),
		entry("/audit", "scroll-text", text.T(v.ctx, "audit.title"), identity.ListAuditEvents.Allows(v.actor)),
	}, func(s section) bool { return !s.allowed })
}

func goHome(v *visit) error { return v.redirect(v.sections()[0].URL) }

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
