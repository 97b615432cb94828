package widget

import (
	"slices"

	"sluice/api/console/page"
	"sluice/internal/gateway/agent"
)

// IsRunnable reports whether an agent is published with a model, so that Sluice can run it.
func IsRunnable(a agent.Agent) bool { return a.Published != nil && a.Published.ModelID != nil }

// ListRunnableAgents lists the agents that a chat, a project or a routine can use.
func ListRunnableAgents(r *page.Request) ([]agent.Agent, error) {
	agents, err := page.ListAll(r, agent.List)
	return slices.DeleteFunc(agents, func(a agent.Agent) bool { return !IsRunnable(a) }), err
}
