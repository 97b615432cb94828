package console

import (
	"github.com/a-h/templ"
	"github.com/google/uuid"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/automation/budget"
	"sluice/internal/core/op"
	"sluice/internal/gateway/agent"
	"sluice/internal/gateway/call"
)

func agentURL(id uuid.UUID) string { return "/agents/" + id.String() }

// agent is the one that the path names.
func (v *visit) agent() (agent.Agent, error) { return invoke(v, agent.Get, op.ByID{ID: v.id()}) }

// agentTab shows one of the pages about an agent. The tab is the end of its path.
func (v *visit) agentTab(a agent.Agent, tab string, body templ.Component) error {
	link := func(path, label string) ui.Link {
		return ui.Link{Label: label, URL: agentURL(a.ID) + path, Current: path == tab}
	}
	tabs := []ui.Link{link("", text.T(v.ctx, "tab.overview"))}
	if agent.SaveDraft.Allows(v.actor) {
		tabs = append(tabs, link("/draft", text.T(v.ctx, "draft.title")))
	}
	if call.Submit.Allows(v.actor) {
		tabs = append(tabs, link("/try", text.T(v.ctx, "try.title")))
	}
	tabs = append(tabs, link("/versions", text.T(v.ctx, "versions.title")), link("/sharing", text.T(v.ctx, "sharing.title")))
	if budget.Get.Allows(v.actor) {
		tabs = append(tabs, link("/spend", text.T(v.ctx, "spend.title")))
	}
	return v.page(a.Name, templ.Join(agentHeader(v.actor, a), ui.Tabs(tabs), unknownToolsNotice(a.UnknownTools), body))
}

func showAgent(v *visit) error {
	a, err := v.agent()
	if err != nil {
		return err
	}
	if a.Published == nil {
		return v.agentTab(a, "", unpublishedAgentPage(v.actor, a))
	}
	pager := v.pager(agentURL(a.ID))
	tools, err := invoke(v, agent.ListTools, agent.PageOf{ID: a.ID, Page: pager.page()})
	if err != nil {
		return err
	}
	known, err := v.materialsOf(a.Published)
	if err != nil {
		return err
	}
	return v.agentTab(a, "", templ.Join(agentPage(v.actor, a, tools, pager.links(tools.Total)), publishedMaterials(known, a.Published)))
}
