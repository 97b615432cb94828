package console

import (
	"net/url"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/gateway/agent"
)

func showNewAgent(v *visit) error {
	if err := admit(v, agent.Create); err != nil {
		return err
	}
	return v.page(text.T(v.ctx, "new_agent.title"), newAgentPage(v.form("/agents/new", url.Values{"platform": ui.On(true)})))
}

func createAgent(v *visit) error {
	spec := agent.Spec{Name: v.posted.Get("spec.name")}
	if v.posted.Checked("platform") {
		spec.MCPServers = []agent.Binding{bindingOf(platformID)}
	}
	a, err := invoke(v, agent.Create, agent.NewAgent{Spec: spec})
	if err != nil {
		return v.refused(err, showNewAgent)
	}
	return v.done(draftURL(a.ID), "done.agent_created")
}
