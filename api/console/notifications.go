package console

import (
	"net/url"
	"slices"

	"github.com/a-h/templ"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/op"
	"sluice/internal/org/notify"
)

const (
	notificationsURL = "/notifications"
	preferencesURL   = notificationsURL + "/settings"
)

// notificationsTab shows one of the pages about notifications. The tab is its path.
func (v *visit) notificationsTab(tab string, action, body templ.Component) error {
	link := func(path, label string) ui.Link { return ui.Link{Label: label, URL: path, Current: path == tab} }
	tabs := []ui.Link{link(notificationsURL, text.T(v.ctx, "notifications.yours")), link(preferencesURL, text.T(v.ctx, "tab.settings"))}
	if notify.ListWebhooks.Allows(v.actor) {
		tabs = append(tabs, link(webhooksURL, text.T(v.ctx, "webhooks.title")))
	}
	return v.page(text.T(v.ctx, "notifications.title"), templ.Join(notificationsHeader(action), ui.Tabs(tabs), body))
}

func showNotifications(v *visit) error {
	log, err := invoke(v, notify.List, v.cursor())
	if err != nil {
		return err
	}
	silence, err := v.silenceNotice()
	if err != nil {
		return err
	}
	return v.notificationsTab(notificationsURL, markReadButton(log.Items), templ.Join(silence, notificationsPage(log.Items, v.logLinks(log.NextCursor))))
}

// silenceNotice says so if nothing can reach a person outside the console.
func (v *visit) silenceNotice() (templ.Component, error) {
	settings, err := invoke(v, notify.GetSettings, op.Nothing{})
	if settings.HasMail || settings.HasWebhooks {
		return templ.NopComponent, err
	}
	return onlyInConsole(notify.CreateWebhook.Allows(v.actor)), err
}

func markRead(v *visit) error {
	if _, err := invoke(v, notify.MarkRead, notify.ReadUpTo{UpTo: parseID(v.http.QueryParam("up_to"))}); err != nil {
		return v.refused(err, showNotifications)
	}
	return v.redirect(notificationsURL)
}

func showPreferences(v *visit) error {
	settings, err := invoke(v, notify.GetSettings, op.Nothing{})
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
	return v.notificationsTab(preferencesURL, templ.NopComponent, preferencesPage(v.form(preferencesURL, initial), settings.HasMail))
}

func savePreferences(v *visit) error {
	// What was posted goes along, so that the operation refuses a kind that it does not know.
	names := slices.Concat(kindValues(notify.Kinds()), v.posted.Values["in_app"], v.posted.Values["email"])
	slices.Sort(names)
	kinds := op.Map(slices.Compact(names), func(kind string) notify.Preference {
		return notify.Preference{Kind: notify.Kind(kind), InApp: new(v.posted.Has("in_app", kind)), Email: new(v.posted.Has("email", kind))}
	})
	if _, err := invoke(v, notify.SaveSettings, notify.Preferences{Kinds: kinds}); err != nil {
		return v.refused(err, showPreferences)
	}
	return v.done(preferencesURL, "done.saved")
}
