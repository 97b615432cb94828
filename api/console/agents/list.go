package agents

import (
	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/internal/gateway/agent"
)

func showAgents(r *page.Request) error {
	pager := r.Pager("/agents")
	list, err := page.Invoke(r, agent.List, pager.Page())
	if err != nil {
		return err
	}
	body := agentsPage(list.Items, pager.Links(list.Total), agent.Create.Allows(r.Actor))
	return r.Show(text.T(r.Ctx, "agents.title"), body)
}
