package agents

import (
	"github.com/a-h/templ"

	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/api/console/widget"
	"sluice/internal/automation/budget"
	"sluice/internal/core/op"
	"sluice/internal/gateway/agent"
	"sluice/internal/gateway/call"
)

// loadAgent is the one that the path names.
func loadAgent(v *page.Request) (agent.Agent, error) {
	return page.Invoke(v, agent.Get, op.ByID{ID: v.ID()})
}

// showTab shows one of the pages about an agent. The tab is the end of its path.
func showTab(v *page.Request, a agent.Agent, tab string, body templ.Component) error {
	link := func(path, label string) ui.Link {
		return ui.Link{Label: label, URL: paths.Agent(a.ID) + path, Current: path == tab}
	}
	tabs := []ui.Link{link("", text.T(v.Ctx, "tab.overview"))}
	if agent.SaveDraft.Allows(v.Actor) {
		tabs = append(tabs, link("/draft", text.T(v.Ctx, "draft.title")))
	}
	if call.Submit.Allows(v.Actor) {
		tabs = append(tabs, link("/try", text.T(v.Ctx, "try.title")))
	}
	tabs = append(tabs, link("/versions", text.T(v.Ctx, "versions.title")), link("/sharing", text.T(v.Ctx, "sharing.title")))
	if budget.Get.Allows(v.Actor) {
		tabs = append(tabs, link("/spend", text.T(v.Ctx, "spend.title")))
	}
	return v.Show(a.Name, templ.Join(agentHeader(v.Actor, a), ui.Tabs(tabs), widget.UnknownToolsNotice(a.UnknownTools), body))
}

func showAgent(v *page.Request) error {
	a, err := loadAgent(v)
	if err != nil {
		return err
	}
	if a.Published == nil {
		return showTab(v, a, "", unpublishedAgentPage(v.Actor, a))
	}
	pager := v.Pager(paths.Agent(a.ID))
	tools, err := page.Invoke(v, agent.ListTools, agent.PageOf{ID: a.ID, Page: pager.Page()})
	if err != nil {
		return err
	}
	known, err := materialsOf(v, a.Published)
	if err != nil {
		return err
	}
	return showTab(v, a, "", templ.Join(agentPage(v.Actor, a, tools, pager.Links(tools.Total)), publishedMaterials(known, a.Published)))
}
