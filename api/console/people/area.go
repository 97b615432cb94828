package people

import (
	"embed"

	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/internal/core/i18n"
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
	page.Get("/members", showMembers),
	page.Get("/members/invite", showInvite),
	page.Post("/members/invite", invite),
	page.Post("/members/:id/role", changeRole),
	page.Post("/members/:id/reset-link", issueResetLink),
	page.Post("/members/:id/remove", removeMember),
	page.Post("/members/invitations/:id/revoke", revokeInvitation),
	page.Get("/members/new-service-account", showNewServiceAccount),
	page.Post("/members/new-service-account", createServiceAccount),
	page.Get("/members/groups", showGroups),
	page.Get("/members/groups/new", showNewGroup),
	page.Post("/members/groups/new", createGroup),
	page.Get("/members/groups/:id", showGroup),
	page.Post("/members/groups/:id", saveGroup),
	page.Post("/members/groups/:id/delete", deleteGroup),

	page.Get("/account", showAccount),
	page.Post(languageURL, saveLanguage),
	page.Post("/account/profile", saveProfile),
	page.Post("/account/password", changePassword),
	page.Post("/account/organization", switchOrganization),
	page.Post("/account/organization/name", renameOrganization),
}

func navigation(r *page.Request) []page.NavEntry {
	return []page.NavEntry{
		{
			Group:   page.Organization,
			Icon:    "users",
			Label:   text.T(r.Ctx, "members.title"),
			Paths:   []string{"/members"},
			Allowed: identity.ListMembers.Allows(r.Actor),
		},
	}
}
