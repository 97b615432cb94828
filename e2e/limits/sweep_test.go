package limits

import (
	"net/http"
	"sync/atomic"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

// It runs alone, since on a machine that is busy enough any host is slow.
// This runs alone, since eight batches must start before the first of their probes counts as slow.
func TestASweepCoversEveryConnectionAndAHangingHostStarvesNobody(t *testing.T) {
	const each = 320 // Together, more than eight batches.
	sluice := apptest.Start(t)
	owner := sluice.Administrator(t)
	slow, quick := mcpserver.New(t, mcpserver.Options{Transport: mcpserver.Streamable}), mcpserver.New(t, mcpserver.Options{Transport: mcpserver.Streamable})
	sluice.CopyConnection(t, owner.Connect("slow", slow.URL), each-1, apptest.NumberedSuffix)
	sluice.CopyConnection(t, owner.Connect("quick", quick.URL), each-1, apptest.NumberedSuffix)
	swept := func(name string) int {
		return len(sluice.Query(t, "SELECT name FROM health JOIN connections ON id = connection_id WHERE swept_at IS NOT NULL AND starts_with(name, $1)", name))
	}

	var waiting atomic.Int32
	var sawFullLoad atomic.Bool
	released := make(chan struct{})
	slow.Change(func(o *mcpserver.Options) {
		o.Intercept = func(_ http.ResponseWriter, r *mcpserver.Request) bool {
			if waiting.Add(1) == 64 {
				sawFullLoad.Store(true)
			}
			defer waiting.Add(-1)
			select {
			case <-released:
			case <-r.HTTP.Context().Done():
			}
			return false
		}
	})
	run := sluice.TriggerSchedule(t, "HealthSweep")
	testkit.Eventually(t, "64 probes at once", sawFullLoad.Load)
	testkit.Eventually(t, "the slow host to be set aside", func() bool {
		return len(sluice.Query(t, "SELECT host FROM sweep_queue WHERE batch IS NULL OR second_pass")) > each/2
	})
	testkit.Eventually(t, "the quick host to be swept while the other hangs", func() bool { return swept("quick") == each })
	assert.Equal(t, "whether most of the slow ones were left for later", swept("slow") < each/2, true)
	close(released)
	apptest.AwaitWorkflow(t, run, "two-passes")
	assert.Equal(t, "the slow ones swept", swept("slow"), each)
}
