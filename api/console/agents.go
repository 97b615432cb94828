package console

import (
	"sluice/api/console/text"
	"sluice/internal/gateway/agent"
)

func showAgents(v *visit) error {
	pager := v.pager("/agents")
	list, err := invoke(v, agent.List, pager.page())
	if err != nil {
		return err
	}
	return v.page(text.T(v.ctx, "agents.title"), agentsPage(list.Items, pager.links(list.Total), agent.Create.Allows(v.actor)))
}
