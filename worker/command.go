package worker

import (
	"context"
	"crypto/rand"
	"time"

	"go.temporal.io/sdk/client"
	sdk "go.temporal.io/sdk/worker"

	"sluice/internal/core/flow"
)

// Run runs one workflow to its end for a command, on task queues of its own. On the deployment's queues, the command
// would also be handed other work, such as calls, and do that under its own settings.
func (t *Temporal) Run(ctx context.Context, activities Activities, m flow.Message) error {
	suffix := "/command/" + rand.Text()
	stop, err := t.startWorkers(t.deployment+suffix, activities, sdk.Options{})
	if err != nil {
		return err
	}
	defer stop()
	options := client.StartWorkflowOptions{
		ID:                       m.WorkflowID() + suffix,
		TaskQueue:                flow.ControlQueue.In(t.deployment + suffix),
		WorkflowExecutionTimeout: 24 * time.Hour,
	}
	run, err := t.client.ExecuteWorkflow(ctx, options, m.Workflow, m.Subject)
	if err != nil {
		return err
	}
	return run.Get(ctx, nil)
}
