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

// showTab shows one of the pages about notifications. The tab is its path.
func showTab(v *page.Request, tab string, action, body templ.Component) error {
	link := func(path, label string) ui.Link { return ui.Link{Label: label, URL: path, Current: path == tab} }
	tabs := []ui.Link{link(notificationsURL, text.T(v.Ctx, "notifications.yours")), link(preferencesURL, text.T(v.Ctx, "tab.settings"))}
	if notify.ListWebhooks.Allows(v.Actor) {
		tabs = append(tabs, link(webhooksURL, text.T(v.Ctx, "webhooks.title")))
	}
	return v.Show(text.T(v.Ctx, "notifications.title"), templ.Join(notificationsHeader(action), ui.Tabs(tabs), body))
}

func showNotifications(v *page.Request) error {
	log, err := page.Invoke(v, notify.List, v.Cursor())
	if err != nil {
		return err
	}
	silence, err := SilenceNotice(v)
	if err != nil {
		return err
	}
	return showTab(v, notificationsURL, markReadButton(log.Items), templ.Join(silence, notificationsPage(log.Items, v.LogLinks(log.NextCursor))))
}

// SilenceNotice says so if nothing can reach a person outside the console.
func SilenceNotice(v *page.Request) (templ.Component, error) {
	settings, err := page.Invoke(v, notify.GetSettings, op.Nothing{})
	if settings.HasMail || settings.HasWebhooks {
		return templ.NopComponent, err
	}
	return onlyInConsole(notify.CreateWebhook.Allows(v.Actor)), err
}

func markRead(v *page.Request) error {
	if _, err := page.Invoke(v, notify.MarkRead, notify.ReadUpTo{UpTo: page.ParseID(v.Echo.QueryParam("up_to"))}); err != nil {
		return v.Refused(err, showNotifications)
	}
	return v.Redirect(notificationsURL)
}

func showPreferences(v *page.Request) error {
	settings, err := page.Invoke(v, notify.GetSettings, op.Nothing{})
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
	return showTab(v, preferencesURL, templ.NopComponent, preferencesPage(v.Form(preferencesURL, initial), settings.HasMail))
}

func savePreferences(v *page.Request) error {
	// What was posted goes along, so that the operation refuses a kind that it does not know.
	names := slices.Concat(kindValues(notify.Kinds()), v.Posted.Values["in_app"], v.Posted.Values["email"])
	slices.Sort(names)
	kinds := op.Map(slices.Compact(names), func(kind string) notify.Preference {
		return notify.Preference{Kind: notify.Kind(kind), InApp: new(v.Posted.Has("in_app", kind)), Email: new(v.Posted.Has("email", kind))}
	})
	if _, err := page.Invoke(v, notify.SaveSettings, notify.Preferences{Kinds: kinds}); err != nil {
		return v.Refused(err, showPreferences)
	}
	return v.Done(preferencesURL, "done.saved")
}
