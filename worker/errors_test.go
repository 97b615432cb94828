package worker

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"testing"

	"go.temporal.io/sdk/interceptor"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/testsuite"
	sdk "go.temporal.io/sdk/worker"

	"sluice/activities"
)

func TestAnActivitysErrorGoesToTheLogAndNotToTheHistory(t *testing.T) {
	var logged strings.Builder
	env := new(testsuite.WorkflowTestSuite).NewTestActivityEnvironment()
	hider := &errorHider{log: slog.New(slog.NewTextHandler(&logged, nil))}
	env.SetWorkerOptions(sdk.Options{Interceptors: []interceptor.WorkerInterceptor{hider}})
	failing := func(context.Context) error { return errors.New("the server said hunter2") }
	env.RegisterActivity(failing)
	calls := &activities.Call{}
	env.RegisterActivity(calls)

	_, err := env.ExecuteActivity(failing)
	failure, ok := errors.AsType[*temporal.ApplicationError](err)
	if !ok || failure.NonRetryable() || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("Temporal got %v, want an error that is retried and does not quote the cause", err)
	}
	if !strings.Contains(logged.String(), "hunter2") {
		t.Errorf("the log lacks the cause: %s", &logged)
	}

	_, err = env.ExecuteActivity(calls.AdvanceCall, "not an id", false)
	if failure, ok := errors.AsType[*temporal.ApplicationError](err); !ok || !failure.NonRetryable() {
		t.Errorf("for an input that is no id, Temporal got %v, want an error that is not retried", err)
	}
}
