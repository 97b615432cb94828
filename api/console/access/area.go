package access

import (
	"embed"

	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/api/console/text"
	"sluice/internal/core/i18n"
	"sluice/internal/gateway/oauthserver"
	"sluice/internal/org/identity"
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
	page.Get(oauthserver.ConsentPath, showConsent),
	page.Post(oauthserver.ConsentPath, answerConsent),
	page.Get(paths.MCPClients, showMCPClients),
	page.Post(paths.MCPClients+"/:id/disconnect", disconnectMCPClient),

	page.Get("/api-keys", showKeys),
	page.Get("/api-keys/new", showNewKey),
	page.Post("/api-keys/new", createKey),
	page.Post("/api-keys/:id/revoke", revokeKey),
}

func navigation(r *page.Request) []page.NavEntry {
	return []page.NavEntry{
		{
			Group:   page.Access,
			Icon:    "monitor",
			Label:   text.T(r.Ctx, "mcp_clients.title"),
			Paths:   []string{paths.MCPClients},
			Allowed: true,
		},
		{
			Group:   page.Access,
			Icon:    "key-round",
			Label:   text.T(r.Ctx, "keys.title"),
			Paths:   []string{"/api-keys"},
			Allowed: identity.CreateAPIKey.Allows(r.Actor),
		},
	}
}
