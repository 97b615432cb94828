// Package flow names the workflows and what passes through their histories: ids and states, never a secret, an
// argument or a result.
package flow

import "time"

// Workflow types. Histories hold these names, so they never change.
const (
	Call            = "Call"
	Consent         = "Consent"
	Refresh         = "Refresh"
	Revoke          = "Revoke"
	RenewIdle       = "RenewIdle"
	Notify          = "Notify"
	HealthSweep     = "HealthSweep"
	RegistrySync    = "RegistrySync"
	KeepMirrored    = "KeepMirrored"
	CatalogCheck    = "CatalogCheck"
	Housekeeping    = "Housekeeping"
	AgentRun        = "AgentRun"
	Intake          = "Intake"
	Routine         = "Routine"
	ScheduleRoutine = "ScheduleRoutine"
)

// Activity types. Histories hold these names too.
const (
	AdvanceCall    = "AdvanceCall"
	AdvanceConsent = "AdvanceConsent"
	RefreshGrant   = "RefreshGrant"
	RevokeGrant    = "RevokeGrant"
	WakeDueGrants  = "WakeDueGrants"
	Deliver        = "Deliver"
	PlanSweep      = "PlanSweep"
	SweepBatch     = "SweepBatch"
	BeginSync      = "BeginSync"
	AdvanceSync    = "AdvanceSync"
	AdvanceCheck   = "AdvanceCheck"
	TakeTurn       = "TakeTurn"
	UseTools       = "UseTools"
	FireRoutine    = "FireRoutine"
	KeepSchedule   = "KeepSchedule"
	TidyRuns       = "TidyRuns"
	TidyNotices    = "TidyNotices"
	TidyHealth     = "TidyHealth"
	TidyCatalog    = "TidyCatalog"
	TidySignIns    = "TidySignIns"
	TidyCalls      = "TidyCalls"
	TidyIdentity   = "TidyIdentity"

	AdvanceDocument = "AdvanceDocument"
)

// The workflows of research, and their activities.
const (
	ResearchJob      = "ResearchJob"
	Pipeline         = "Pipeline"
	SchedulePipeline = "SchedulePipeline"

	AdvanceResearch      = "AdvanceResearch"
	FirePipeline         = "FirePipeline"
	KeepPipelineSchedule = "KeepPipelineSchedule"
)

// Wake is the one signal. It carries nothing: the workflow reads its row to learn what happened.
const Wake = "wake"

// Message asks for a workflow to be woken, and started if it is not running.
type Message struct {
	Workflow string
	// Subject is the id of the row that the workflow carries, and its only input.
	Subject string
}

var idPrefixes = map[string]string{
	Call: "call/", Consent: "consent/", Refresh: "refresh/", Revoke: "revoke/", Notify: "notify/", Intake: "intake/",
	RegistrySync: "registry-sync/", CatalogCheck: "catalog-check/", AgentRun: "run/", ScheduleRoutine: "schedule-routine/",
	ResearchJob: "research/", SchedulePipeline: "schedule-pipeline/",
}

// WorkflowID is the id of the one workflow that carries the subject.
func (m Message) WorkflowID() string { return idPrefixes[m.Workflow] + m.Subject }

// Step is what a workflow learns from an activity that has taken its row as far as it can go for now.
type Step struct {
	Done bool
	// Wait is how long there is nothing to do, unless the workflow is woken.
	Wait time.Duration
}

// CallPhase is where a durable call stands.
type CallPhase string

// The phases of a durable call.
const (
	// CallHeld waits for a person.
	CallHeld CallPhase = "held"
	// CallSending is in the hands of an earlier attempt, which may be dead.
	CallSending CallPhase = "sending"
	// CallParked waits for its caller's input, or for its server's task.
	CallParked CallPhase = "parked"
	// CallRefused provably did not run, and may be sent again.
	CallRefused CallPhase = "refused"
	// CallEnding has ended, and its caller has a moment to collect that.
	CallEnding CallPhase = "ending"
	// CallEnded has nothing left to do.
	CallEnded CallPhase = "ended"
)

// CallState is what the Call workflow learns from each step.
type CallState struct {
	Phase CallPhase
	// Wait is the time until the call is next due: an expiry, the end of the sender's lease, or what the server asked for.
	Wait time.Duration
}
