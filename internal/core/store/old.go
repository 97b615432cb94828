package store

import (
	"context"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
)

// Wake puts a message for a workflow in the outbox.
func (tx *Tx) Wake(ctx context.Context, message flow.Message) error {
	tx.outboxed = true
	return tx.AddToOutbox(ctx, message.Workflow, message.Subject, string(flow.Wake))
}

// WakeAll is Wake for the workflows of some rows.
func (tx *Tx) WakeAll(ctx context.Context, workflow string, rows ...uuid.UUID) error {
	return tx.Signal(ctx, workflow, flow.Wake, rows...)
}
