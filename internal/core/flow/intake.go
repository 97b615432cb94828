package flow

// The workflow of a document's intake, and then the activity.
const (
	Intake = "Intake"

	AdvanceDocument = "AdvanceDocument"
)
