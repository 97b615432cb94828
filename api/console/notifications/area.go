package notifications

import (
	"embed"

	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/org/notify"
)

//go:embed text/*.yaml
var texts embed.FS

func init() { i18n.Register(texts) }

// Area is what this package adds to the console.
var Area = page.Area{
	Routes:     routes,
	Navigation: navigation,
}

var routes = []page.Route{
	page.Get("/notifications", showNotifications),
	page.Post("/notifications/read", markRead),
	page.Get("/notifications/settings", showPreferences),
	page.Post("/notifications/settings", savePreferences),
	page.Get("/notifications/webhooks", showWebhooks),
	page.Get("/notifications/webhooks/new", showNewWebhook),
	page.Post("/notifications/webhooks/new", createWebhook),
	page.Get("/notifications/webhooks/:id", showWebhook),
	page.Post("/notifications/webhooks/:id", saveWebhook),
	page.Post("/notifications/webhooks/:id/test", testWebhook),
	page.Post("/notifications/webhooks/:id/delete", deleteWebhook),
}

func navigation(r *page.Request) []page.NavEntry {
	return []page.NavEntry{
		{
			Icon:    "bell",
			Label:   text.T(r.Ctx, "notifications.title"),
			Paths:   []string{notificationsURL},
			Allowed: true,
			Count:   countUnread,
		},
	}
}

func countUnread(r *page.Request) (int64, error) {
	count, err := page.Invoke(r, notify.CountUnread, op.Nothing{})
	return count.Unread, err
}
