package flow

import "time"

// Notify is the workflow of a delivery: one notification's mail to one person, or its request to one webhook.
const Notify = "Notify"

// EarlierMessageEnded says that the message which a delivery waits behind has been sent or given up.
const EarlierMessageEnded Signal = "earlier-message-ended"

// DeliveryState is what the Notify workflow knows of a delivery before it sends it.
type DeliveryState struct {
	// Gone means that the delivery has been sent or dropped.
	Gone bool `json:",omitzero"`
	// IsBehind means that the recipient has yet to get an earlier message about the same connection.
	IsBehind  bool `json:",omitzero"`
	ToWebhook bool `json:",omitzero"`
	Age       time.Duration
}

// DeliveryOutcome is what came of a try at a delivery.
type DeliveryOutcome string

// The outcomes of a try.
const (
	// DeliveryDone was sent, or is no longer wanted.
	DeliveryDone DeliveryOutcome = "done"
	// DeliveryBusy was not tried, because its destination has no free slot or an earlier try may still be under way.
	DeliveryBusy DeliveryOutcome = "busy"
	// DeliveryFailed may succeed on another try.
	DeliveryFailed DeliveryOutcome = "failed"
	// DeliveryRejected is addressed to a mailbox that does not exist.
	DeliveryRejected DeliveryOutcome = "rejected"
)
