package servers

import (
	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/servers/catalog"
	"sluice/internal/servers/catalog/check"
	"sluice/internal/servers/catalog/mirror"
)

const upkeepURL = "/mcp-servers/upkeep"

// latest is nil if the work has never been done.
func latest[T any](v *page.Request, o op.Operation[op.Nothing, T]) (*T, error) {
	found, err := page.Invoke(v, o, op.Nothing{})
	if fault.Is(err, fault.NotFound) {
		return nil, nil
	}
	return &found, err
}

func showUpkeep(v *page.Request) error {
	sync, err := latest(v, mirror.GetLatest)
	if err != nil {
		return err
	}
	checkRun, err := latest(v, check.GetLatest)
	if err != nil {
		return err
	}
	list, err := page.Invoke(v, catalog.Search, catalog.SearchInput{Source: catalog.SourceOrganization})
	if err != nil {
		return err
	}
	return v.Show(text.T(v.Ctx, "upkeep.title"), upkeepPage(sync, checkRun, list.RegistryTotal))
}

func syncRegistry(v *page.Request) error {
	if _, err := page.Invoke(v, mirror.Start, mirror.SyncRequest{}); err != nil {
		return v.Refused(err, showUpkeep)
	}
	return v.Redirect(upkeepURL)
}

func checkCatalog(v *page.Request) error {
	if _, err := page.Invoke(v, check.Start, check.CheckRequest{Source: catalog.Source(v.Posted.Get("source"))}); err != nil {
		return v.Refused(err, showUpkeep)
	}
	return v.Redirect(upkeepURL)
}
