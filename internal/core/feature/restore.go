package feature

import (
	"context"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
	"sluice/internal/core/store/db"
)

// Restore makes a feature's restored rows safe. The deployment that was backed up went on after the backup, so it may
// have done any work that was open, and spent or revoked any credential.
//
// A restore runs StopWork for every feature, and then Discard for every feature. Both passes follow the order of the
// list of features, in which a feature comes after those that it imports. So StopWork can rely on the features below it
// having stopped their work, and Discard on all work having stopped.
type Restore struct {
	// StopWork ends or pauses whatever would act by itself.
	StopWork RestoreStep
	// Discard deletes the short-lived credentials and the messages that were not sent yet.
	Discard RestoreStep
}

// RestoreStep runs inside the restore's one transaction, on this release's schema.
type RestoreStep func(context.Context, *Restoring) error

// Restoring is a restore's transaction, and what its steps have asked for so far.
type Restoring struct {
	*db.Queries
	Outcomes []Outcome
	Messages []flow.Message
}

// Outcome is a line of a restore's report, such as 3 and "open runs failed".
type Outcome struct {
	Count int64
	What  string
}

// Report adds a line to the report that the operator reads.
func (r *Restoring) Report(count int64, what string) {
	r.Outcomes = append(r.Outcomes, Outcome{Count: count, What: what})
}

// Start starts the workflows of some rows when the restored deployment first runs. Its Temporal is empty.
func (r *Restoring) Start(workflow string, rows ...uuid.UUID) {
	for _, row := range rows {
		r.Messages = append(r.Messages, flow.Message{Workflow: workflow, Subject: row.String()})
	}
}
