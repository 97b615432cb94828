package launcher_test

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"go.temporal.io/sdk/client"
	temporallog "go.temporal.io/sdk/log"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"sluice/internal/admin/launcher"
	"sluice/internal/testkit"
)

func options(t *testing.T) launcher.Options {
	t.Helper()
	// Under root, Postgres's user could not enter the parent of t.TempDir.
	dir, err := os.MkdirTemp("", "sluice-embedded-test-")
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(dir)) })
	return launcher.Options{DataDir: dir, Binary: filepath.Join(testkit.Root(t), "bin", "sluice-engine"), Log: slog.New(slog.DiscardHandler)}
}

func start(t *testing.T, opts launcher.Options) *launcher.Engine {
	t.Helper()
	engine, err := launcher.Start(t.Context(), opts)
	must(t, err)
	t.Cleanup(func() { must(t, engine.Stop()) })
	return engine
}

func dial(t *testing.T, engine *launcher.Engine) client.Client {
	t.Helper()
	temporal, err := client.Dial(client.Options{
		HostPort: engine.TemporalAddress,
		Logger:   temporallog.NewStructuredLogger(slog.New(slog.DiscardHandler)),
	})
	must(t, err)
	t.Cleanup(temporal.Close)
	return temporal
}

func echoSignal(ctx workflow.Context) (string, error) {
	var word string
	workflow.GetSignalChannel(ctx, "word").Receive(ctx, &word)
	return word, nil
}

func TestAWorkflowSurvivesARestart(t *testing.T) {
	t.Parallel()
	opts := options(t)

	first := start(t, opts)
	_, err := dial(t, first).SignalWithStartWorkflow(t.Context(), "echo", "word", "kept", client.StartWorkflowOptions{TaskQueue: "test"}, echoSignal)
	must(t, err)
	must(t, first.Stop())

	temporal := dial(t, start(t, opts))
	w := worker.New(temporal, "test", worker.Options{})
	w.RegisterWorkflow(echoSignal)
	must(t, w.Start())
	defer w.Stop()
	ctx, cancel := context.WithTimeout(t.Context(), testkit.Timeout)
	defer cancel()
	var word string
	must(t, temporal.GetWorkflow(ctx, "echo", "").Get(ctx, &word))
	if word != "kept" {
		t.Errorf("result = %q, want kept", word)
	}
}

func TestAScheduleStartsWorkflows(t *testing.T) {
	t.Parallel()
	schedule, err := dial(t, testkit.Engine(t)).ScheduleClient().Create(t.Context(), client.ScheduleOptions{
		ID:     t.Name(),
		Spec:   client.ScheduleSpec{Intervals: []client.ScheduleIntervalSpec{{Every: time.Second}}},
		Action: &client.ScheduleWorkflowAction{Workflow: echoSignal, TaskQueue: "unattended"},
	})
	must(t, err)
	testkit.Eventually(t, "the schedule's first action", func() bool {
		description, err := schedule.Describe(t.Context())
		return err == nil && description.Info.NumActions > 0
	})
	must(t, schedule.Delete(t.Context()))
}

func TestRunningFindsOnlyALiveEngine(t *testing.T) {
	t.Parallel()
	opts := options(t)
	var log bytes.Buffer
	opts.Log = slog.New(slog.NewTextHandler(&log, nil))
	if _, ok := launcher.Running(opts.DataDir); ok {
		t.Error("found an engine in an empty folder")
	}

	engine := start(t, opts)
	found, ok := launcher.Running(opts.DataDir)
	if !ok || found.DatabaseURL != engine.DatabaseURL || found.TemporalAddress != engine.TemporalAddress || !slices.Equal(found.Ports, engine.Ports) {
		t.Fatalf("found = %t, and not with the addresses that Start returned", ok)
	}
	must(t, found.Stop())
	status := filepath.Join(opts.DataDir, "engine.json")
	addresses, err := os.ReadFile(status)
	must(t, err)

	if _, err := launcher.Start(t.Context(), opts); err == nil || !strings.HasPrefix(err.Error(), "another Sluice") {
		t.Errorf("a second start got %v, want the engine's own refusal", err)
	}

	must(t, engine.Stop())
	select {
	case <-engine.Done():
	default:
		t.Error("Done is open after Stop")
	}
	// This is what a killed engine leaves.
	must(t, os.WriteFile(status, addresses, 0o600))
	if _, ok := launcher.Running(opts.DataDir); ok {
		t.Error("found an engine that has exited")
	}

	database, err := url.Parse(engine.DatabaseURL)
	must(t, err)
	if password, _ := database.User.Password(); strings.Contains(log.String(), password) {
		t.Error("the log contains Postgres's password")
	}
	if !strings.Contains(log.String(), `level=INFO msg="creating the databases" folder=`) {
		t.Errorf("the engine's log was not relayed: %s", &log)
	}
}

func TestACancelledStartLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	opts := options(t)
	opts.Throwaway = true
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := launcher.Start(ctx, opts); !errors.Is(err, context.Canceled) {
		t.Errorf("error = %v, want the cancellation", err)
	}
	if _, err := os.Stat(opts.DataDir); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the throwaway folder is still there: %v", err)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
