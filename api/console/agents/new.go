package agents

import (
	"net/url"

	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/gateway/agent"
)

func showNewAgent(v *page.Request) error {
	if err := page.Admit(v, agent.Create); err != nil {
		return err
	}
	return v.Show(text.T(v.Ctx, "new_agent.title"), newAgentPage(v.Form("/agents/new", url.Values{"platform": ui.On(true)})))
}

func createAgent(v *page.Request) error {
	spec := agent.Spec{Name: v.Posted.Get("spec.name")}
	if v.Posted.Checked("platform") {
		spec.MCPServers = []agent.Binding{bindingOf(platformID)}
	}
	a, err := page.Invoke(v, agent.Create, agent.NewAgent{Spec: spec})
	if err != nil {
		return v.Refused(err, showNewAgent)
	}
	return v.Done(draftURL(a.ID), "done.agent_created")
}
