package activities

import (
	"context"

	"sluice/internal/core/flow"
	"sluice/internal/org/notify"
)

// Notify holds the activities of a notification.
type Notify struct {
	Notices *notify.Service
}

// Deliver tries whatever is due of a notice's mail and webhooks.
func (a *Notify) Deliver(ctx context.Context, id string) (flow.Step, error) {
	return advance(ctx, id, a.Notices.Deliver)
}
