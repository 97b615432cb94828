package flow

// The workflow of a notification, and then the activity.
const (
	Notify = "Notify"

	Deliver = "Deliver"
)
