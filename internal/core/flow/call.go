package flow

import "time"

// The workflow of a durable call, and then the activity.
const (
	Call = "Call"

	AdvanceCall = "AdvanceCall"
)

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
	// CallOver has nothing left to do.
	CallOver CallPhase = "ended"
)

// CallState is what the Call workflow learns from each step.
type CallState struct {
	Phase CallPhase
	// Wait is the time until the call is next due: an expiry, the end of the sender's lease, or what the server asked for.
	Wait time.Duration
}
