package chat

import (
	"embed"

	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/internal/automation/run"
	"sluice/internal/core/i18n"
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
	page.Get("/chat", showNewChat),
	page.Post("/chat", sendPrompt),
	page.Get("/chat/:id", showChat),
	page.Post("/chat/:id", sendPrompt),
	page.Post("/chat/:id/delete", deleteChat),
	page.Get("/runs/:id", showRun),
	page.Get("/runs/:id/news", showRunChanges),
	page.Post("/runs/:id/cancel", cancelRun),
	page.Post("/runs/:id/skip", skipAccount),
}

func navigation(r *page.Request) []page.NavEntry {
	return []page.NavEntry{
		{
			Icon:    "message-square",
			Label:   text.T(r.Ctx, "chat.title"),
			Paths:   []string{"/chat"},
			Allowed: run.Start.Allows(r.Actor),
		},
	}
}
