// Package activities is where workflows meet the features. Each process has a file with one struct, whose exported
// methods are its activities, under their names in flow. internal/app builds the structs and hands them to the worker.
//
// An activity returns only what a history may hold: ids and states. The worker keeps its errors out of the history.
package activities

import (
	"context"
	"time"

	"github.com/google/uuid"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"
)

const heartbeatEvery = 2 * time.Second

// ErrNotAnID fails a workflow that was started with something other than a row's id.
var ErrNotAnID = temporal.NewNonRetryableApplicationError("the workflow's input is not an id", "", nil)

// advance runs one step of the row that a workflow carries, with heartbeats.
func advance[State any](ctx context.Context, id string, step func(context.Context, uuid.UUID) (State, error)) (State, error) {
	row, err := uuid.Parse(id)
	if err != nil {
		var none State
		return none, ErrNotAnID
	}
	stop := startHeartbeat(ctx)
	defer stop()
	return step(ctx, row)
}

// startHeartbeat shows Temporal that this worker is alive, until stop is called.
func startHeartbeat(ctx context.Context) (stop func()) {
	beating, stop := context.WithCancel(ctx)
	go func() {
		ticks := time.Tick(heartbeatEvery)
		for {
			select {
			case <-ticks:
				activity.RecordHeartbeat(ctx)
			case <-beating.Done():
				return
			}
		}
	}()
	return stop
}
