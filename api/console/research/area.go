package research

import (
	"embed"

	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/internal/core/i18n"
	"sluice/internal/research"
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
	page.Get(researchURL, showSearches),
	page.Get(newSearchURL, showNewSearch),
	page.Post(newSearchURL, submitSearch),
	page.Get(researchURL+"/jobs/:id", showSearch),
	page.Post(researchURL+"/jobs/:id/cancel", cancelSearch),

	page.Get(pipelinesURL, showPipelines),
	page.Get(newPipelineURL, showNewPipeline),
	page.Post(newPipelineURL, preparePipeline),
	page.Get(pipelinesURL+"/:id", showPipeline),
	page.Post(pipelinesURL+"/:id", savePipeline),
	page.Post(pipelinesURL+"/:id/approve", approvePipeline),
	page.Post(pipelinesURL+"/:id/pause", pausePipeline),
	page.Post(pipelinesURL+"/:id/sample", samplePipeline),
	page.Post(pipelinesURL+"/:id/feedback", giveLeadFeedback),
	page.Post(pipelinesURL+"/:id/delete", deletePipeline),

	page.Get(leadSourcesURL, showLeadSources),
	page.Get(leadSourcesURL+"/:source", showLeadSource),
	page.Post(leadSourcesURL+"/:source", saveLeadSource),
	page.Post(leadSourcesURL+"/:source/delete", deleteLeadSource),
}

func navigation(r *page.Request) []page.NavEntry {
	return []page.NavEntry{
		{
			Icon:    "telescope",
			Label:   text.T(r.Ctx, "research.title"),
			Paths:   []string{researchURL},
			Allowed: research.ListJobs.Allows(r.Actor),
		},
	}
}
