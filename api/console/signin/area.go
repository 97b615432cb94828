package signin

import (
	"embed"

	"sluice/api/console/page"
	"sluice/internal/core/i18n"
	"sluice/internal/org/sso"
)

//go:embed text/*.yaml
var texts embed.FS

func init() { i18n.Register(texts) }

// Area is what this package adds to the console.
var Area = page.Area{
	Routes: routes,
	PublicRoutes: []page.Route{
		page.Get("/sign-in", showSignIn),
		page.Post("/sign-in", signIn),
		page.Get(ssoPath, startSSO),
		page.Get(sso.CallbackPath, finishSSO),
		page.Get(ssoLinkPath, showSSOLink),
		page.Post(ssoLinkPath, linkSSO),
		page.Get("/setup", showSetup),
		page.Post("/setup", setUp),
		page.Get("/invitation", showInvitation),
		page.Post("/invitation", acceptInvitation),
		page.Get("/reset-password", showReset),
		page.Post("/reset-password", resetPassword),
	},
}

var routes = []page.Route{
	page.Post("/sign-out", signOut),
}
