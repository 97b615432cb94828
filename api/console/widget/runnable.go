package widget

import (
	"slices"

	"sluice/api/console/page"
	"sluice/internal/gateway/agent"
)

func IsRunnable(a agent.Agent) bool { return a.Published != nil && a.Published.ModelID != nil }

func ListRunnableAgents(r *page.Request) ([]agent.Agent, error) {
	agents, err := page.ListAll(r, agent.List)
	return slices.DeleteFunc(agents, func(a agent.Agent) bool { return !IsRunnable(a) }), err
}
