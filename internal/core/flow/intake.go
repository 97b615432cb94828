package flow

import "time"

// Intake is the workflow that reads and embeds a document.
const Intake = "Intake"

// TurnCame tells a document that what it waits for has become free.
const TurnCame Signal = "turn-came"

// DocumentStage is what a document needs next.
type DocumentStage string

// The stages of a document, in their order.
const (
	DocumentNeedsQuickReader DocumentStage = "needs-quick-reader"
	DocumentNeedsMainReader  DocumentStage = "needs-main-reader"
	DocumentNeedsVectors     DocumentStage = "needs-vectors"
	DocumentHasEnded         DocumentStage = "ended"
)

// DocumentState is where a step has left a document.
type DocumentState struct {
	Stage DocumentStage
	// AwaitsTurn means that the step did nothing, because other work holds what it needs.
	AwaitsTurn bool `json:",omitzero"`
	// IsInLine means that the turn will be signalled. No signal ends a wait for a budget or for an earlier attempt.
	IsInLine bool `json:",omitzero"`
	// ModelFailure is set if the embedding model failed for a reason that may pass.
	ModelFailure *EmbeddingFailure `json:",omitzero"`
}

// EmbeddingFailure is a failure of the embedding model that may pass.
type EmbeddingFailure struct {
	// IsFirst is false if the same model failed the document's previous request too.
	IsFirst bool
	// RetryAfter is the pause that the model has asked for.
	RetryAfter time.Duration
}
