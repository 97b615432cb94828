package workflows

import (
	"context"
	"time"

	"github.com/google/uuid"
	"go.temporal.io/sdk/workflow"

	"sluice/internal/core/flow"
)

// Example is the smallest process, for the tests of what all processes share.
const Example = "Example"

// ExampleActivities are the steps of Example, which the tests script.
type ExampleActivities struct{}

func (*ExampleActivities) Prepare(context.Context, uuid.UUID) error { return nil }
func (*ExampleActivities) Finish(context.Context, uuid.UUID) error  { return nil }
func (*ExampleActivities) GiveUp(context.Context, uuid.UUID) error  { return nil }

func init() {
	var steps *ExampleActivities
	process := func(ctx workflow.Context, id uuid.UUID) error {
		if err := do(ctx, inline, steps.Prepare, id); err != nil {
			return err
		}
		waitFor(ctx, "a change", time.Hour, flow.Changed)
		return do(ctx, flow.BulkQueue, steps.Finish, id)
	}
	defineForRow(Example, process, steps.GiveUp)
}
