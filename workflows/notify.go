package workflows

import (
	"time"

	"github.com/google/uuid"
	"go.temporal.io/sdk/workflow"

	"sluice/activities"
	"sluice/internal/core/flow"
)

func init() { defineForRow(flow.Notify, notify, notices.GiveUpDelivery) }

var notices *activities.Notify

const (
	longestDeliveryPause = 10 * time.Minute
	// webhookRetryPeriod is how long a webhook is tried.
	webhookRetryPeriod = 24 * time.Hour
	// mailRetryPeriod leaves the operator time to repair the mail server.
	mailRetryPeriod = 7 * 24 * time.Hour
)

// notify sends one mail or one webhook request. Each has a workflow of its own, so that none waits for another's
// destination.
func notify(ctx workflow.Context, id uuid.UUID) error {
	delivery, err := get(ctx, inline, notices.ReadDelivery, id)
	for err == nil && delivery.IsBehind {
		waitFor(ctx, "the recipient's earlier message", longestDeliveryPause, flow.EarlierMessageEnded)
		delivery, err = get(ctx, inline, notices.ReadDelivery, id)
	}
	if err != nil || delivery.Gone {
		return err
	}

	createdAt := workflow.Now(ctx).Add(-delivery.Age)
	slotPauses := backoff{First: time.Second, Longest: 30 * time.Second}
	for {
		outcome, err := get(ctx, flow.NoticeQueue, notices.SendDelivery, id)
		if err != nil {
			return err
		}
		age := workflow.Now(ctx).Sub(createdAt)

		switch outcome {
		case flow.DeliveryDone:
			return nil
		case flow.DeliveryRejected:
			return do(ctx, inline, notices.DropDelivery, id)
		case flow.DeliveryBusy:
			waitFor(ctx, "a free slot at the destination", slotPauses.next(0))
		case flow.DeliveryFailed:
			if delivery.ToWebhook && age > webhookRetryPeriod {
				return do(ctx, inline, notices.DropDelivery, id)
			}
			if age > mailRetryPeriod {
				return do(ctx, inline, notices.ExpireMail, id)
			}
			waitFor(ctx, "another try at the destination", deliveryPause(age))
		}
	}
}

// deliveryPause grows more slowly than a backoff, so that an outage delays a message by at most a quarter more than the
// outage itself.
func deliveryPause(age time.Duration) time.Duration {
	return min(time.Second+age/4, longestDeliveryPause)
}
