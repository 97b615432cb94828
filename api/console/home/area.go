package home

import (
	"embed"

	"sluice/api/console/page"
	"sluice/api/console/text"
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
	page.Get("/", showHome),
}

func navigation(r *page.Request) []page.NavEntry {
	return []page.NavEntry{
		{
			Icon:    "house",
			Label:   text.T(r.Ctx, "home.title"),
			Paths:   []string{"/"},
			Allowed: true,
		},
	}
}
