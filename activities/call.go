package activities

import (
	"context"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
	"sluice/internal/gateway/call"
)

// Call holds the activities of a durable call.
type Call struct {
	Calls *call.Service
}

// ReadCall says where a call stands. If its approval, its request for input or its sender's lease has run out, ReadCall
// first records that.
func (a *Call) ReadCall(ctx context.Context, id uuid.UUID) (flow.CallState, error) {
	return a.Calls.ReadState(ctx, id)
}

// RemindApprovers tells those who have not approved a held call that it will soon expire.
func (a *Call) RemindApprovers(ctx context.Context, id uuid.UUID) (flow.CallState, error) {
	return a.Calls.Remind(ctx, id)
}

// AdmitCall says whether a call has room to go to its server, and otherwise gives it a place in line.
func (a *Call) AdmitCall(ctx context.Context, id uuid.UUID) (flow.CallState, error) {
	return a.Calls.Admit(ctx, id)
}

// CheckAndSendCall checks that a call is still what was accepted and approved, sends it, and stores the outcome.
func (a *Call) CheckAndSendCall(ctx context.Context, id uuid.UUID) (flow.CallState, error) {
	return a.Calls.CheckAndSend(ctx, id)
}

// FailRefusedCall ends a call that its server has turned away for too long.
func (a *Call) FailRefusedCall(ctx context.Context, id uuid.UUID) (flow.CallState, error) {
	return a.Calls.FailRefused(ctx, id)
}

// PollCallTask passes the caller's answers or cancellation on to a server's task, and stores how the task stands.
func (a *Call) PollCallTask(ctx context.Context, id uuid.UUID) (flow.CallState, error) {
	return a.Calls.PollTask(ctx, id)
}

// TellCaller makes the end of a call known to whoever made it.
func (a *Call) TellCaller(ctx context.Context, id uuid.UUID) (flow.CallState, error) {
	return a.Calls.TellCaller(ctx, id)
}

// GiveUpCall ends a call whose workflow cannot go on.
func (a *Call) GiveUpCall(ctx context.Context, id uuid.UUID) error {
	return a.Calls.GiveUp(ctx, id)
}
