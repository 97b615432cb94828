package worker

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"
	"go.temporal.io/sdk/interceptor"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/testsuite"
	sdk "go.temporal.io/sdk/worker"

	"sluice/internal/core/flow"
)

func TestAnActivitysErrorGoesToTheLogAndOnlyItsClassToTheHistory(t *testing.T) {
	const secret = "hunter2"
	for class, cause := range map[string]error{
		flow.ErrorUnexpected:   errors.New("the server said " + secret),
		flow.ErrorPermanent:    fmt.Errorf("%w: %s", flow.ErrPermanent, secret),
		flow.ErrorDatabaseAway: &pgconn.PgError{Code: "57P03", Message: secret},
	} {
		var logged strings.Builder
		env := new(testsuite.WorkflowTestSuite).NewTestActivityEnvironment()
		around := &workerInterceptor{log: slog.New(slog.NewTextHandler(&logged, nil))}
		env.SetWorkerOptions(sdk.Options{Interceptors: []interceptor.WorkerInterceptor{around}})
		failing := func(context.Context) error { return cause }
		env.RegisterActivity(failing)

		_, err := env.ExecuteActivity(failing)

		failure, ok := errors.AsType[*temporal.ApplicationError](err)
		if !ok || failure.Type() != class || strings.Contains(err.Error(), secret) {
			t.Fatalf("Temporal got %v, want the class %s without the cause", err, class)
		}
		if failure.NonRetryable() != (class == flow.ErrorPermanent) {
			t.Errorf("%s is retried: %t", class, !failure.NonRetryable())
		}
		if !strings.Contains(logged.String(), secret) {
			t.Errorf("the log lacks the cause: %s", &logged)
		}
	}
}

func TestAnActivitysPanicGoesToTheLogAndNotToTheHistory(t *testing.T) {
	const secret = "hunter2"
	var logged strings.Builder
	env := new(testsuite.WorkflowTestSuite).NewTestActivityEnvironment()
	around := &workerInterceptor{log: slog.New(slog.NewTextHandler(&logged, nil))}
	env.SetWorkerOptions(sdk.Options{Interceptors: []interceptor.WorkerInterceptor{around}})
	panicking := func(context.Context) error { panic(secret) }
	env.RegisterActivity(panicking)

	_, err := env.ExecuteActivity(panicking)

	failure, ok := errors.AsType[*temporal.ApplicationError](err)
	if !ok || failure.Type() != flow.ErrorUnexpected || strings.Contains(err.Error(), secret) {
		t.Errorf("Temporal got %v, want the class Unexpected without the value", err)
	}
	if !strings.Contains(logged.String(), "panic: "+secret) || !strings.Contains(logged.String(), "interceptor_test.go") {
		t.Errorf("the log lacks the value or the stack: %s", &logged)
	}
}
