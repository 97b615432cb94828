package flow

// The workflow of the health sweep, and then the activities.
const (
	HealthSweep = "HealthSweep"

	PlanSweep  = "PlanSweep"
	SweepBatch = "SweepBatch"
)
