package flow

// The workflows of routines and pipelines. Routine and Pipeline are single firings. The other two keep the Temporal
// Schedules that start the firings, and take the signal Changed.
const (
	Routine          = "Routine"
	ScheduleRoutine  = "ScheduleRoutine"
	Pipeline         = "Pipeline"
	SchedulePipeline = "SchedulePipeline"
)
