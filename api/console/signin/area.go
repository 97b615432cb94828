package signin

import (
	"sluice/api/console/page"
	"sluice/internal/org/sso"
)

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
