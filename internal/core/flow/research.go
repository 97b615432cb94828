package flow

// The workflow of a research job, and then the activity.
const (
	ResearchJob = "ResearchJob"

	AdvanceResearch = "AdvanceResearch"
)
