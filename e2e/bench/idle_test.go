package bench

import (
	"log/slog"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"go.temporal.io/sdk/client"
	temporallog "go.temporal.io/sdk/log"
	"golang.org/x/sync/errgroup"

	"sluice/internal/admin/launcher"
	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

// idleSpeedUp makes a day last five minutes.
const idleSpeedUp = 300

// BenchmarkIdleGrowth has every schedule of an idle deployment do a day's runs, and reports how much the files of the
// three databases grow. Autovacuum can be sped up only 60 times, so dead rows count for more than in a real day.
func BenchmarkIdleGrowth(b *testing.B) {
	const maxMegabytes = 10
	folder := testkit.DataDir(b)
	sluice := apptest.NewInstance(b, apptest.UsualSettings, []string{"SLUICE_DATA_DIR=" + folder, "SLUICE_HEALTH_INTERVAL=15m"})
	sluice.StartForTest(b).Administrator(b).NewScene("writes", mcpserver.Options{})
	engine, running := launcher.Running(folder)
	assert.Equal(b, "whether the engine runs", running, true)
	temporal, err := client.Dial(client.Options{
		HostPort: engine.TemporalAddress, Logger: temporallog.NewStructuredLogger(slog.New(slog.DiscardHandler)),
	})
	assert.NoError(b, err)
	defer temporal.Close()

	var schedules []string
	// Temporal's list lags, so this waits until it has stopped changing.
	for before := -1; len(schedules) == 0 || len(schedules) != before; time.Sleep(5 * time.Second) {
		before = len(schedules)
		schedules = listSchedules(b, temporal)
	}
	execute(b, engine.DatabaseURL, "ALTER SYSTEM SET autovacuum_naptime = '1s'", "SELECT pg_reload_conf()")
	sizesBefore := databaseSizes(b, engine.DatabaseURL)
	var day errgroup.Group
	for _, id := range schedules {
		day.Go(func() error { return runForADay(b, temporal.ScheduleClient().GetHandle(b.Context(), id)) })
	}
	assert.NoError(b, day.Wait())

	var total float64
	for name, size := range databaseSizes(b, engine.DatabaseURL) {
		megabytes := float64(size-sizesBefore[name]) / 1e6
		b.ReportMetric(megabytes, name+"-MB/day")
		total += megabytes
	}
	b.ReportMetric(total, "MB/day")
	if total > maxMegabytes {
		b.Errorf("the databases grew by %.1f MB, want at most %d", total, maxMegabytes)
	}
}

func listSchedules(b *testing.B, temporal client.Client) (ids []string) {
	list, err := temporal.ScheduleClient().List(b.Context(), client.ScheduleListOptions{})
	assert.NoError(b, err)
	for list.HasNext() {
		schedule, err := list.Next()
		assert.NoError(b, err)
		ids = append(ids, schedule.ID)
	}
	return ids
}

// runForADay speeds a schedule up until it has run as often as it does in a day, and then pauses it.
func runForADay(b *testing.B, schedule client.ScheduleHandle) error {
	var (
		runs  int
		every time.Duration
	)
	speedUp := func(in client.ScheduleUpdateInput) (*client.ScheduleUpdate, error) {
		current := in.Description.Schedule
		usual := current.Spec.Intervals[0].Every
		runs = int(24 * time.Hour / usual)
		every = max(usual/idleSpeedUp, time.Second).Round(time.Second)
		current.Spec = &client.ScheduleSpec{Intervals: []client.ScheduleIntervalSpec{{Every: every}}}
		return &client.ScheduleUpdate{Schedule: &current}, nil
	}
	if err := schedule.Update(b.Context(), client.ScheduleUpdateOptions{DoUpdate: speedUp}); err != nil {
		return err
	}
	done := 0
	for done < runs {
		// It asks seldom, since asking can add to the schedule's own history.
		time.Sleep(time.Duration(runs-done) * every)
		described, err := schedule.Describe(b.Context())
		if err != nil {
			return err
		}
		done = described.Info.NumActions
	}
	b.Logf("%s ran %d times", schedule.GetID(), done)
	return schedule.Pause(b.Context(), client.SchedulePauseOptions{})
}

func execute(b *testing.B, url string, statements ...string) {
	conn, err := pgx.Connect(b.Context(), url)
	assert.NoError(b, err)
	defer conn.Close(b.Context())
	for _, statement := range statements {
		_, err := conn.Exec(b.Context(), statement)
		assert.NoError(b, err)
	}
}

func databaseSizes(b *testing.B, url string) map[string]int64 {
	conn, err := pgx.Connect(b.Context(), url)
	assert.NoError(b, err)
	defer conn.Close(b.Context())
	sizes := map[string]int64{}
	for _, name := range []string{"sluice", "temporal", "temporal_visibility"} {
		var size int64
		assert.NoError(b, conn.QueryRow(b.Context(), "SELECT pg_database_size($1::name)", name).Scan(&size))
		sizes[name] = size
	}
	return sizes
}
