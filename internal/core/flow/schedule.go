package flow

// The workflows of the schedules of routines and pipelines, and then the activities.
const (
	Routine          = "Routine"
	ScheduleRoutine  = "ScheduleRoutine"
	Pipeline         = "Pipeline"
	SchedulePipeline = "SchedulePipeline"

	FireRoutine          = "FireRoutine"
	KeepSchedule         = "KeepSchedule"
	FirePipeline         = "FirePipeline"
	KeepPipelineSchedule = "KeepPipelineSchedule"
)
