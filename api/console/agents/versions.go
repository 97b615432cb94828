package agents

import (
	"github.com/google/uuid"

	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/api/console/ui"
	"sluice/internal/core/op"
	"sluice/internal/gateway/agent"
	"sluice/internal/servers/connection"
)

type versionsView struct {
	actor    op.Actor
	agent    agent.Agent
	versions []agent.Version
	pages    []ui.Link
	// connections is nil for someone who may not list them.
	connections map[uuid.UUID]connection.Connection
	known       visibleMaterials
}

func showVersions(r *page.Request) error {
	a, err := loadAgent(r)
	if err != nil {
		return err
	}
	pager := r.Pager(paths.Agent(a.ID) + "/versions")
	list, err := page.Invoke(r, agent.ListVersions, agent.PageOf{ID: a.ID, Page: pager.Page()})
	if err != nil {
		return err
	}
	view := versionsView{actor: r.Actor, agent: a, versions: list.Items, pages: pager.Links(list.Total)}
	specs := op.Map(list.Items, func(version agent.Version) *agent.Spec { return &version.Spec })
	if view.known, err = materialsOf(r, specs...); err != nil {
		return err
	}
	if connection.List.Allows(r.Actor) {
		var bindings []agent.Binding
		for _, version := range list.Items {
			bindings = append(bindings, version.Spec.MCPServers...)
		}
		connections, _, err := connectionsFor(r, bindings)
		if err != nil {
			return err
		}
		view.connections = map[uuid.UUID]connection.Connection{}
		for _, c := range connections {
			view.connections[c.ID] = c
		}
	}
	return showTab(r, a, "/versions", versionsPage(view))
}

func rollBack(r *page.Request) error {
	in := agent.VersionChoice{ID: r.ID(), Version: r.Posted.Number("version")}
	if _, err := page.Invoke(r, agent.Rollback, in); err != nil {
		return r.Refused(err, showVersions)
	}
	return r.Done(paths.Agent(r.ID())+"/versions", "done.rolled_back")
}
