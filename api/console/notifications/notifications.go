package notifications

import (
	"net/url"
	"slices"

	"github.com/a-h/templ"

	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/op"
	"sluice/internal/org/notify"
)

const (
	notificationsURL = "/notifications"
	preferencesURL   = notificationsURL + "/settings"
)

// showTab shows one of the pages about notifications. The tab is the page's path.
func showTab(r *page.Request, tab string, action, body templ.Component) error {
	tabs := ui.TabList{Current: tab}
	tabs.Add(notificationsURL, text.T(r.Ctx, "notifications.yours"))
	tabs.Add(preferencesURL, text.T(r.Ctx, "tab.settings"))
	if notify.ListWebhooks.Allows(r.Actor) {
		tabs.Add(webhooksURL, text.T(r.Ctx, "webhooks.title"))
	}
	title := text.T(r.Ctx, "notifications.title")
	return r.Show(title, templ.Join(notificationsHeader(action), ui.Tabs(tabs.Links), body))
}

func showNotifications(r *page.Request) error {
	log, err := page.Invoke(r, notify.List, r.Cursor())
	if err != nil {
		return err
	}
	silence, err := NoChannelNotice(r)
	if err != nil {
		return err
	}
	body := templ.Join(silence, notificationsPage(log.Items, r.LogLinks(log.NextCursor)))
	return showTab(r, notificationsURL, markReadButton(log.Items), body)
}

// NoChannelNotice warns that notifications reach nobody outside the console, if there is neither mail nor a webhook.
func NoChannelNotice(r *page.Request) (templ.Component, error) {
	settings, err := page.Invoke(r, notify.GetSettings, op.Nothing{})
	if settings.HasMail || settings.HasWebhooks {
		return templ.NopComponent, err
	}
	return onlyInConsole(notify.CreateWebhook.Allows(r.Actor)), err
}

func markRead(r *page.Request) error {
	in := notify.ReadUpTo{UpTo: page.ParseID(r.Echo.QueryParam("up_to"))}
	if _, err := page.Invoke(r, notify.MarkRead, in); err != nil {
		return r.Refused(err, showNotifications)
	}
	return r.Redirect(notificationsURL)
}

func showPreferences(r *page.Request) error {
	settings, err := page.Invoke(r, notify.GetSettings, op.Nothing{})
	if err != nil {
		return err
	}
	initial := url.Values{}
	for _, p := range settings.Kinds {
		if *p.InApp {
			initial.Add("in_app", string(p.Kind))
		}
		if *p.Email {
			initial.Add("email", string(p.Kind))
		}
	}
	body := preferencesPage(r.Form(preferencesURL, initial), settings.HasMail)
	return showTab(r, preferencesURL, templ.NopComponent, body)
}

func savePreferences(r *page.Request) error {
	// What was posted goes along, so that the operation refuses a kind that it does not know.
	names := slices.Concat(kindValues(notify.Kinds()), r.Posted.Values["in_app"], r.Posted.Values["email"])
	slices.Sort(names)
	kinds := op.Map(slices.Compact(names), func(kind string) notify.Preference {
		return notify.Preference{
			Kind:  notify.Kind(kind),
			InApp: new(r.Posted.Has("in_app", kind)),
			Email: new(r.Posted.Has("email", kind)),
		}
	})
	if _, err := page.Invoke(r, notify.SaveSettings, notify.Preferences{Kinds: kinds}); err != nil {
		return r.Refused(err, showPreferences)
	}
	return r.Done(preferencesURL, "done.saved")
}
