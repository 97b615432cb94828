package flow

// The workflow of a hosted run, and then the activities.
const (
	AgentRun = "AgentRun"

	TakeTurn = "TakeTurn"
	UseTools = "UseTools"
)
