package activities

import (
	"context"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
	"sluice/internal/org/notify"
)

// Notify holds the activities that deliver a mail or a webhook request.
type Notify struct {
	Notices *notify.Service
}

// ReadDelivery says how old a delivery is, and whether it must wait for an earlier message.
func (a *Notify) ReadDelivery(ctx context.Context, id uuid.UUID) (flow.DeliveryState, error) {
	return a.Notices.DeliveryState(ctx, id)
}

// SendDelivery is one try at sending a delivery.
func (a *Notify) SendDelivery(ctx context.Context, id uuid.UUID) (flow.DeliveryOutcome, error) {
	return a.Notices.Deliver(ctx, id)
}

// DropDelivery deletes a delivery that its destination will not take.
func (a *Notify) DropDelivery(ctx context.Context, id uuid.UUID) error {
	return a.Notices.Drop(ctx, id)
}

// ExpireMail deletes a mail that the mail server has not taken for days, and tells the administrators in the console.
func (a *Notify) ExpireMail(ctx context.Context, id uuid.UUID) error {
	return a.Notices.ExpireMail(ctx, id)
}

// GiveUpDelivery deletes a delivery that Sluice cannot send, and tells the administrators in the console.
func (a *Notify) GiveUpDelivery(ctx context.Context, id uuid.UUID) error {
	return a.Notices.GiveUp(ctx, id)
}
