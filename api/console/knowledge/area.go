package knowledge

import (
	"embed"
	"slices"

	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/api/console/widget/sharing"
	"sluice/internal/core/i18n"
	"sluice/internal/knowledge"
)

//go:embed text/*.yaml
var texts embed.FS

func init() { i18n.Register(texts) }

// Area is what this package adds to the console.
var Area = page.Area{
	Routes: slices.Concat(
		routes,
		basePages().routes(), skillPages().routes(), contextPages().routes(), projectPages().routes(),
	),
	Navigation: navigation,
}

var routes = []page.Route{
	uploadDocumentsRoute(),
	page.Get("/documents/:id", showDocument),
	page.Post("/documents/:id/retry", retryDocument),
	page.Post("/documents/:id/delete", deleteDocument),
	page.Post(importSkillURL, importSkill),
	page.Post("/skills/:id/resources", addResource),
	page.Get("/skill-resources/:id", showResource),
	page.Post("/skill-resources/:id", saveResource),
	page.Post("/skill-resources/:id/delete", deleteResource),
	page.Post("/projects/:id/run", startProjectChat),
}

func (p materialPages) routes() []page.Route {
	one := p.Path + "/:id"
	return []page.Route{
		page.Get(p.Path, p.showList),
		page.Get(p.Path+"/new", p.showNew),
		page.Post(p.Path+"/new", p.createOne),
		page.Get(one, p.showOne),
		page.Get(one+"/edit", p.showEdit),
		page.Post(one+"/edit", p.saveOne),
		page.Get(one+"/sharing", p.showSharing),
		page.Post(one+"/sharing", func(r *page.Request) error { return sharing.Save(r, p.Share, p.showSharing) }),
		page.Post(one+"/delete", p.deleteOne),
	}
}

func navigation(r *page.Request) []page.NavEntry {
	return []page.NavEntry{
		{
			Icon:    "folder",
			Label:   text.Of(r.Ctx, "material_title", knowledge.Projects.Name),
			Paths:   []string{knowledge.Projects.Path},
			Allowed: knowledge.ListProjects.Allows(r.Actor),
		},
		{
			Group: page.Build,
			Icon:  "library-big",
			Label: text.T(r.Ctx, "materials.title"),
			Paths: []string{
				knowledge.Bases.Path, knowledge.Skills.Path, knowledge.ContextFiles.Path,
				"/documents", "/skill-resources",
			},
			Allowed: knowledge.Search.Allows(r.Actor),
		},
	}
}
