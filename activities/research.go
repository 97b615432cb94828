package activities

import (
	"context"

	"github.com/google/uuid"
	"go.temporal.io/sdk/activity"

	"sluice/internal/core/flow"
)

// AdvanceResearch takes a research job one page further, or closes the hold of one that has ended.
func (a *Activities) AdvanceResearch(ctx context.Context, id string) (flow.Step, error) {
	return advance(ctx, a, id, a.Research.Advance)
}

// FirePipeline starts a pipeline's job, once for the workflow of each firing.
func (a *Activities) FirePipeline(ctx context.Context, id string) error {
	_, err := advance(ctx, a, id, func(ctx context.Context, id uuid.UUID) (struct{}, error) {
		return struct{}{}, a.Research.Fire(ctx, id, activity.GetInfo(ctx).WorkflowExecution.ID)
	})
	return err
}

// KeepPipelineSchedule creates, changes or deletes a pipeline's Schedule, to match its row.
func (a *Activities) KeepPipelineSchedule(ctx context.Context, id string) error {
	_, err := advance(ctx, a, id, func(ctx context.Context, id uuid.UUID) (struct{}, error) {
		timetable, err := a.Research.Timetable(ctx, id)
		if err == nil {
			err = keepSchedule(ctx, flow.Pipeline, id, timetable)
		}
		return struct{}{}, err
	})
	return err
}
