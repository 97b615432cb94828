package console

import (
	"github.com/google/uuid"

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
	known       knownMaterials
}

func showVersions(v *visit) error {
	a, err := v.agent()
	if err != nil {
		return err
	}
	pager := v.pager(agentURL(a.ID) + "/versions")
	list, err := invoke(v, agent.ListVersions, agent.PageOf{ID: a.ID, Page: pager.page()})
	if err != nil {
		return err
	}
	view := versionsView{actor: v.actor, agent: a, versions: list.Items, pages: pager.links(list.Total)}
	if view.known, err = v.materialsOf(op.Map(list.Items, func(version agent.Version) *agent.Spec { return &version.Spec })...); err != nil {
		return err
	}
	if connection.List.Allows(v.actor) {
		var bindings []agent.Binding
		for _, version := range list.Items {
			bindings = append(bindings, version.Spec.MCPServers...)
		}
		connections, _, err := v.connectionsFor(bindings)
		if err != nil {
			return err
		}
		view.connections = map[uuid.UUID]connection.Connection{}
		for _, c := range connections {
			view.connections[c.ID] = c
		}
	}
	return v.agentTab(a, "/versions", versionsPage(view))
}

func rollBack(v *visit) error {
	if _, err := invoke(v, agent.Rollback, agent.VersionChoice{ID: v.id(), Version: v.posted.Number("version")}); err != nil {
		return v.refused(err, showVersions)
	}
	return v.done(agentURL(v.id())+"/versions", "done.rolled_back")
}
