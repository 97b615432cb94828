package workflows_test

import (
	"context"
	"fmt"
	"log/slog"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/testsuite"

	"sluice/internal/core/flow"
	"sluice/workflows"
)

var silent = log.NewStructuredLogger(slog.New(slog.DiscardHandler))

// newEnvironment skips time, so these tests can cover days. The features' tests run the workflows on a real Temporal.
func newEnvironment() *testsuite.TestWorkflowEnvironment {
	var suite testsuite.WorkflowTestSuite
	suite.SetLogger(silent)
	env := suite.NewTestWorkflowEnvironment()
	workflows.Register(env)
	return env
}

// trial runs one workflow against scripted activities, and records which ran when.
type trial struct {
	*testsuite.TestWorkflowEnvironment
	t     *testing.T
	began time.Time
	steps []string
}

func newTrial(t *testing.T) *trial {
	env := newEnvironment()
	return &trial{TestWorkflowEnvironment: env, t: t, began: env.Now()}
}

// elapsed is the time that the workflow has run for.
func (r *trial) elapsed() time.Duration { return r.Now().Sub(r.began).Round(time.Second) }

// signalAt sends a signal once the workflow has run for some time.
func (r *trial) signalAt(at time.Duration, signal flow.Signal) {
	r.RegisterDelayedCallback(func() { r.SignalWorkflow(string(signal), nil) }, at)
}

// answer scripts an activity that has a result.
func answer[In, Out any](r *trial, method func(context.Context, In) (Out, error), script func(In) (Out, error)) {
	name := activityName(method)
	r.RegisterActivityWithOptions(func(_ context.Context, in In) (Out, error) {
		r.record(name)
		return script(in)
	}, activity.RegisterOptions{Name: name})
}

// perform scripts an activity that has no result. With a nil script, it succeeds.
func perform[In any](r *trial, method func(context.Context, In) error, script func(In) error) {
	name := activityName(method)
	r.RegisterActivityWithOptions(func(_ context.Context, in In) error {
		r.record(name)
		if script == nil {
			return nil
		}
		return script(in)
	}, activity.RegisterOptions{Name: name})
}

// inTurn is a script that gives each result once, and then keeps giving the last.
func inTurn[Out any](results ...Out) func(uuid.UUID) (Out, error) {
	return func(uuid.UUID) (Out, error) {
		result := results[0]
		if len(results) > 1 {
			results = results[1:]
		}
		return result, nil
	}
}

// failureOfClass is what the worker hands Temporal in the place of an activity's error.
func failureOfClass(class string) error {
	options := temporal.ApplicationErrorOptions{NonRetryable: class == flow.ErrorPermanent}
	return temporal.NewApplicationErrorWithOptions("it failed", class, options)
}

func activityName(method any) string {
	full := runtime.FuncForPC(reflect.ValueOf(method).Pointer()).Name()
	return strings.TrimSuffix(full[strings.LastIndex(full, ".")+1:], "-fm")
}

func (r *trial) record(name string) { r.steps = append(r.steps, fmt.Sprint(r.elapsed(), " ", name)) }

// run runs the workflow of a row, and returns its error.
func (r *trial) run(workflow string) error {
	r.ExecuteWorkflow(workflow, uuid.New())
	return r.GetWorkflowError()
}

// complete runs the workflow of a row, which must succeed.
func (r *trial) complete(workflow string) {
	r.t.Helper()
	if err := r.run(workflow); err != nil {
		r.t.Fatalf("%v, after %q", err, r.steps)
	}
}

// wantSteps checks every activity that ran, each as the elapsed time and a name: "1m0s SendCall".
func (r *trial) wantSteps(want ...string) {
	r.t.Helper()
	if diff := cmp.Diff(want, r.steps); diff != "" {
		r.t.Errorf("the steps (-want +got):\n%s", diff)
	}
}
