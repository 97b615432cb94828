package activities

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/activity"

	"sluice/internal/core/feature"
	"sluice/internal/core/flow"
	"sluice/internal/core/store"
)

// rowsAtOnce is how many open rows one query asks Temporal about.
const rowsAtOnce = 200

// Housekeeping holds the activities that serve every feature. A new feature needs no activity here.
type Housekeeping struct {
	DB       *store.DB
	Features []feature.Feature
}

// CleanUp runs the clean-up of each feature. A failure does not keep the rest from running.
func (a *Housekeeping) CleanUp(ctx context.Context) error {
	var failures []error
	for _, f := range a.Features {
		if f.CleanUp == nil {
			continue
		}
		if err := f.CleanUp(ctx); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", f.Name, err))
		}
	}
	return errors.Join(failures...)
}

// RestartLostWorkflows starts the workflow of each open row that has none running, as after someone has terminated it
// or Temporal has lost its data.
func (a *Housekeeping) RestartLostWorkflows(ctx context.Context) error {
	var failures []error
	for _, f := range a.Features {
		for _, open := range f.OpenRows {
			if err := a.restartLost(ctx, open); err != nil {
				failures = append(failures, fmt.Errorf("%s: %w", open.Workflow, err))
			}
		}
	}
	return errors.Join(failures...)
}

func (a *Housekeeping) restartLost(ctx context.Context, open feature.OpenRows) error {
	after := uuid.Nil
	for {
		rows, err := open.List(a.DB.Queries, ctx, after, rowsAtOnce)
		if err != nil || len(rows) == 0 {
			return err
		}
		after = rows[len(rows)-1]

		lost, err := withoutWorkflow(ctx, open.Workflow, rows)
		if err != nil {
			return fmt.Errorf("ask Temporal which workflows are running: %w", err)
		}
		if len(lost) == 0 {
			continue
		}
		// Temporal's list lags a little. That does no harm: a workflow that is running is not started a second time, and
		// the workflow of a row that has just ended finds nothing to do.
		err = a.DB.Transact(ctx, func(tx *store.Tx) error { return tx.Start(ctx, open.Workflow, lost...) })
		if err != nil {
			return err
		}
	}
}

// withoutWorkflow returns the rows whose workflow Temporal does not list as running.
func withoutWorkflow(ctx context.Context, workflow string, rows []uuid.UUID) ([]uuid.UUID, error) {
	workflowID := func(row uuid.UUID) string {
		return flow.Message{Workflow: workflow, Subject: row.String()}.WorkflowID()
	}
	ids := make([]string, len(rows))
	for i, row := range rows {
		ids[i] = workflowID(row)
	}
	listed, err := activity.GetClient(ctx).ListWorkflow(ctx, &workflowservice.ListWorkflowExecutionsRequest{
		Query: "ExecutionStatus = 'Running' AND WorkflowId IN ('" + strings.Join(ids, "', '") + "')",
	})
	if err != nil {
		return nil, err
	}
	running := map[string]bool{}
	for _, execution := range listed.GetExecutions() {
		running[execution.GetExecution().GetWorkflowId()] = true
	}
	return slices.DeleteFunc(slices.Clone(rows), func(row uuid.UUID) bool { return running[workflowID(row)] }), nil
}
