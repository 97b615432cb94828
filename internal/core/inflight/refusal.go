package inflight

import (
	"time"

	"sluice/internal/core/fault"
)

const (
	// ReasonNoRoom is the reason in the refusal of a request whose body found no room.
	ReasonNoRoom = "no_room"
	// RetryAfter is how long to wait after a refusal for lack of room.
	RetryAfter = 5 * time.Second
)

// RefuseRequest is the answer to a request whose body found no room.
func RefuseRequest() *fault.Error {
	refusal := fault.New(fault.Unavailable, "inflight.no_room")
	refusal.Reason = ReasonNoRoom
	refusal.RetryAfter = RetryAfter
	return refusal
}
