package servers

import (
	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/internal/core/op"
	"sluice/internal/servers/catalog"
	"sluice/internal/servers/catalog/check"
	"sluice/internal/servers/catalog/mirror"
)

const upkeepURL = "/mcp-servers/upkeep"

func showUpkeep(r *page.Request) error {
	sync, err := page.Find(r, mirror.GetLatest, op.Nothing{})
	if err != nil {
		return err
	}
	checkRun, err := page.Find(r, check.GetLatest, op.Nothing{})
	if err != nil {
		return err
	}
	list, err := page.Invoke(r, catalog.Search, catalog.SearchInput{Source: catalog.SourceOrganization})
	if err != nil {
		return err
	}
	return r.Show(text.T(r.Ctx, "upkeep.title"), upkeepPage(sync, checkRun, list.RegistryTotal))
}

func syncRegistry(r *page.Request) error {
	if _, err := page.Invoke(r, mirror.Start, mirror.SyncRequest{}); err != nil {
		return r.Refused(err, showUpkeep)
	}
	return r.Redirect(upkeepURL)
}

func checkCatalog(r *page.Request) error {
	in := check.Request{Source: catalog.Source(r.Posted.Get("source"))}
	if _, err := page.Invoke(r, check.Start, in); err != nil {
		return r.Refused(err, showUpkeep)
	}
	return r.Redirect(upkeepURL)
}
