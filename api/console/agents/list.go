package agents

import (
	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/internal/gateway/agent"
)

func showAgents(v *page.Request) error {
	pager := v.Pager("/agents")
	list, err := page.Invoke(v, agent.List, pager.Page())
	if err != nil {
		return err
	}
	return v.Show(text.T(v.Ctx, "agents.title"), agentsPage(list.Items, pager.Links(list.Total), agent.Create.Allows(v.Actor)))
}
