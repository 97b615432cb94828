package routines

import (
	"embed"
	"slices"

	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/internal/automation/routine"
	"sluice/internal/core/i18n"
)

//go:embed text/*.yaml
var texts embed.FS

func init() { i18n.Register(texts) }

// Area is what this package adds to the console.
var Area = page.Area{
	Routes:     slices.Concat(routes, routineRoutes(routine.Routines), routineRoutes(routine.Watches)),
	Navigation: navigation,
}

var routes = []page.Route{
	page.Post("/watches/:id/consent", consentToWatch),
}

// routineRoutes are the pages about routines, or those about watches.
func routineRoutes(k routine.Kind) []page.Route {
	return []page.Route{
		page.Get(k.Path, showRoutines),
		page.Get(k.Path+"/new", showNewRoutine),
		page.Post(k.Path+"/new", createRoutine),
		page.Get(k.Path+"/:id", showRoutine),
		page.Post(k.Path+"/:id", saveRoutine),
		page.Post(k.Path+"/:id/run", runRoutine),
		page.Post(k.Path+"/:id/pause", pauseRoutine(true)),
		page.Post(k.Path+"/:id/resume", pauseRoutine(false)),
		page.Post(k.Path+"/:id/delete", deleteRoutine),
	}
}

func navigation(r *page.Request) []page.NavEntry {
	return []page.NavEntry{
		{
			Group:   page.Build,
			Icon:    "calendar-clock",
			Label:   text.Of(r.Ctx, "routine_title", "routines"),
			Paths:   []string{routine.Routines.Path, routine.Watches.Path},
			Allowed: routine.Routines.List.Allows(r.Actor),
		},
	}
}
