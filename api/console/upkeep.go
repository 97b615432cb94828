package console

import (
	"sluice/api/console/text"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/servers/catalog"
	"sluice/internal/servers/catalog/check"
	"sluice/internal/servers/catalog/mirror"
)

const upkeepURL = "/mcp-servers/upkeep"

// latest is nil if the work has never been done.
func latest[T any](v *visit, o op.Operation[op.Nothing, T]) (*T, error) {
	found, err := invoke(v, o, op.Nothing{})
	if fault.Is(err, fault.NotFound) {
		return nil, nil
	}
	return &found, err
}

func showUpkeep(v *visit) error {
	sync, err := latest(v, mirror.GetLatest)
	if err != nil {
		return err
	}
	checkRun, err := latest(v, check.GetLatest)
	if err != nil {
		return err
	}
	list, err := invoke(v, catalog.Search, catalog.SearchInput{Source: catalog.SourceOrganization})
	if err != nil {
		return err
	}
	return v.page(text.T(v.ctx, "upkeep.title"), upkeepPage(sync, checkRun, list.RegistryTotal))
}

func syncRegistry(v *visit) error {
	if _, err := invoke(v, mirror.Start, mirror.SyncRequest{}); err != nil {
		return v.refused(err, showUpkeep)
	}
	return v.redirect(upkeepURL)
}

func checkCatalog(v *visit) error {
	if _, err := invoke(v, check.Start, check.CheckRequest{Source: catalog.Source(v.posted.Get("source"))}); err != nil {
		return v.refused(err, showUpkeep)
	}
	return v.redirect(upkeepURL)
}
