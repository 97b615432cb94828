package workflows

import (
	"time"

	"go.temporal.io/sdk/workflow"

	"sluice/internal/core/flow"
)

func init() { define(flow.Call, Call) }

const (
	// A call that provably did not run is tried again, ever less often, for this long.
	retryFor     = time.Hour
	firstBackoff = time.Second
	maxBackoff   = 20 * time.Second
)

// Call carries a held or keyed call to its end.
func Call(ctx workflow.Context, id string) error {
	ctx = workflow.WithActivityOptions(ctx, advanceOptions)
	defer dropSignals(ctx)
	var tries retries
	for workflow.GetInfo(ctx).GetCurrentHistoryLength() < maxHistory {
		dropSignals(ctx)
		var state flow.CallState
		if err := workflow.ExecuteActivity(ctx, flow.AdvanceCall, id, tries.exhausted(workflow.Now(ctx))).Get(ctx, &state); err != nil {
			return err
		}
		switch state.Phase {
		case flow.CallOver:
			// A person may have had it sent again while its end was on the way here.
			if !hasUnreadSignal(ctx) {
				return nil
			}
		case flow.CallRefused:
			state.Wait = tries.nextDelay(workflow.Now(ctx), state.Wait)
		}
		awaitAnySignal(ctx, max(state.Wait, time.Millisecond))
	}
	return workflow.NewContinueAsNewError(ctx, flow.Call, id)
}

// retries paces a call that its server keeps turning away.
type retries struct {
	deadline time.Time
	backoff  time.Duration
}

func (r *retries) exhausted(now time.Time) bool {
	return !r.deadline.IsZero() && !now.Before(r.deadline)
}

// nextDelay is the time until the next try, given how long the server asked to be left alone.
func (r *retries) nextDelay(now time.Time, asked time.Duration) time.Duration {
	if r.deadline.IsZero() {
		r.deadline = now.Add(retryFor)
	}
	r.backoff = min(max(2*r.backoff, firstBackoff), maxBackoff)
	return min(max(r.backoff, asked), r.deadline.Sub(now))
}
