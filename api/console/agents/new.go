package agents

import (
	"net/url"

	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/gateway/agent"
)

func showNewAgent(r *page.Request) error {
	if err := page.Admit(r, agent.Create); err != nil {
		return err
	}
	body := newAgentPage(r.Form("/agents/new", url.Values{"platform": ui.On(true)}))
	return r.Show(text.T(r.Ctx, "new_agent.title"), body)
}

func createAgent(r *page.Request) error {
	spec := agent.Spec{Name: r.Posted.Get("spec.name")}
	if r.Posted.Checked("platform") {
		spec.MCPServers = []agent.Binding{bindingOf(platformID)}
	}
	a, err := page.Invoke(r, agent.Create, agent.NewAgent{Spec: spec})
	if err != nil {
		return r.Refused(err, showNewAgent)
	}
	return r.Done(draftURL(a.ID), "done.agent_created")
}
