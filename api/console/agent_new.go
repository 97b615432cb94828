package console

import (
	"sluice/api/console/text"
	"sluice/internal/agent"
)

func showNewAgent(v *visit) error {
	if err := admit(v, agent.Create); err != nil {
		return err
	}
	return v.page(text.T(v.ctx, "new_agent.title"), newAgentPage(v.form("/agents/new", nil)))
}

func createAgent(v *visit) error {
	a, err := invoke(v, agent.Create, agent.NewAgent{Spec: agent.Spec{Name: v.posted.Get("spec.name")}})
	if err != nil {
		return v.refused(err, showNewAgent)
	}
	return v.done(agentURL(a.ID)+"/draft", "done.agent_created")
}
