package home

import (
	"sluice/api/console/page"
	"sluice/api/console/text"
)

// Area is what this package adds to the console.
var Area = page.Area{
	Routes:     routes,
	Navigation: navigation,
}

var routes = []page.Route{
	page.Get("/", showHome),
}

func navigation(v *page.Request) []page.NavEntry {
	return []page.NavEntry{
		{
			Icon:    "house",
			Label:   text.T(v.Ctx, "home.title"),
			Paths:   []string{"/"},
			Allowed: true,
		},
	}
}
