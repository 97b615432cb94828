package bench

import (
	"flag"
	"fmt"
	"math"
	"os"
	"strconv"
	"testing"
	"text/tabwriter"
	"time"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
)

var rounds = flag.Int("rounds", 5, "how often a benchmark loads each target, in turn")

var roundTime = flag.Duration("round", 2*time.Second, "how long each load lasts")

// rivals is the other gateway that the environment names, if there is one. It is spoken to in the old era.
func rivals(e apptest.Era) []target {
	if e != apptest.OldEra || os.Getenv("BENCH_URL") == "" {
		return nil
	}
	pid, _ := strconv.Atoi(os.Getenv("BENCH_PID"))
	return []target{{
		name:   "other",
		url:    os.Getenv("BENCH_URL"),
		token:  os.Getenv("BENCH_TOKEN"),
		prefix: os.Getenv("BENCH_PREFIX"),
		era:    e,
		pid:    pid,
	}}
}

// workload is one kind of call, as Sluice is loaded with it. The other targets get plain calls of the same tool.
type workload struct {
	name, tool string
	sluice     target
	callers    int
	// share is the least share of the proxy's calls a second. A lone caller's latency is judged instead.
	share float64
}

// BenchmarkCalls compares Sluice with the bare proxy, for each kind of call that needs no person.
func BenchmarkCalls(b *testing.B) {
	// A keyed call waits for its result for the default time, which the tests' usual settings cut short.
	n, sent := newBench(b, "SLUICE_APPROVAL_WAIT=45s"), 0
	for _, e := range apptest.Eras {
		plain := n.through(e)
		keyed := plain
		keyed.keyed = true
		for _, work := range []workload{
			{name: "read", tool: "read", sluice: plain, callers: 32, share: 0.80},
			{name: "read", tool: "read", sluice: plain, callers: 1},
			{name: "write", tool: "write", sluice: plain, callers: 32, share: 0.55},
			{name: "keyed", tool: "write", sluice: keyed, callers: 32, share: 0.20},
			{name: "priced", tool: "write", sluice: n.priced(e), callers: 32, share: 0.10},
		} {
			targets := append([]target{{name: "direct", url: n.echo + echoPaths[e], era: e}, n.bare(e), work.sluice}, rivals(e)...)
			b.Run(fmt.Sprintf("%s/%s/callers=%d", e, work.name, work.callers), func(b *testing.B) {
				measured, sentBySluice := loadInTurn(b, targets, work)
				sent += sentBySluice
				rate, p50 := tabulate(b, targets, measured)
				if work.callers == 1 {
					within(b, "Sluice's p50 over the proxy's", p50["sluice"].Seconds()/p50["proxy"].Seconds(), 0, 1.3)
					return
				}
				within(b, "Sluice's share of the proxy's calls", rate["sluice"]/rate["proxy"], work.share, math.Inf(1))
			})
		}
	}
	testkit.Eventually(b, "every call to be in the log", func() bool {
		return n.Query(b, "SELECT count(*)::text FROM calls WHERE status = 'succeeded'")[0] == fmt.Sprint(sent)
	})
	assert.Equal(b, "the credits that were spent",
		n.Query(b, "SELECT count(*)::text FROM credit_entries WHERE kind = 'settle'"),
		n.Query(b, "SELECT count(*)::text FROM calls WHERE price > 0"))
}

// loadInTurn loads each target in turn, round after round, so that a busy moment of the machine's hits them alike.
func loadInTurn(b *testing.B, targets []target, work workload) (measured map[string][]round, sentBySluice int) {
	callers := map[string][]*loader{}
	for _, t := range targets {
		for range work.callers {
			callers[t.name] = append(callers[t.name], t.open(b))
		}
	}
	measured = map[string][]round{}
	// The first round only warms up.
	for i := range *rounds + 1 {
		for _, t := range targets {
			r := load(b, callers[t.name], work.tool, *roundTime)
			if t.name == "sluice" {
				sentBySluice += r.calls
			}
			if i > 0 {
				measured[t.name] = append(measured[t.name], r)
			}
		}
	}
	return measured, sentBySluice
}

func tabulate(b *testing.B, targets []target, measured map[string][]round) (rate map[string]float64, p50 map[string]time.Duration) {
	rate, p50 = map[string]float64{}, map[string]time.Duration{}
	for name, all := range measured {
		rate[name], p50[name] = middle(all, func(r round) float64 { return r.perSecond }), middle(all,
			func(r round) time.Duration { return r.p50 })
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintf(table, "\n%s\n\tcalls/s\tof proxy\tp50 µs\tp99 µs\town CPU µs\tPostgres CPU µs\tall CPU µs\tpeak MB\t\n", b.Name())
	for _, t := range targets {
		micros := func(of func(round) time.Duration) int64 { return middle(measured[t.name], of).Microseconds() }
		_, peak := residentMB(b, t.pid)
		fmt.Fprintf(table, "%s\t%.0f\t%.2f\t%d\t%d\t%d\t%d\t%d\t%.0f\t\n", t.name, rate[t.name], rate[t.name]/rate["proxy"], p50[t.name].Microseconds(),
			micros(func(r round) time.Duration { return r.p99 }), micros(func(r round) time.Duration { return r.own }),
			micros(func(r round) time.Duration { return r.postgres }), micros(func(r round) time.Duration { return r.system }), peak)
	}
	assert.NoError(b, table.Flush())
	return rate, p50
}

// BenchmarkLargeResult counts as memory how far the peak rises above what a new Sluice holds after a small call.
func BenchmarkLargeResult(b *testing.B) {
	const size, text = 10 << 20, 32
	n := newBench(b)
	sluice, proxy := n.through(apptest.NewEra).open(b), n.bare(apptest.NewEra).open(b)
	n.Stop(b)
	n.Start(b)
	_, err := sluice.call("read", 1)
	assert.NoError(b, err)
	before, _ := residentMB(b, n.Process.Cmd.Process.Pid)
	times := make([][2]time.Duration, 15)
	for i := range times {
		for j, caller := range []*loader{sluice, proxy} {
			times[i][j], err = caller.call("read", size/text)
			assert.NoError(b, err)
		}
	}
	_, peak := residentMB(b, n.Process.Cmd.Process.Pid)
	own, bare := middle(times, func(pair [2]time.Duration) time.Duration { return pair[0] }), middle(times,
		func(pair [2]time.Duration) time.Duration { return pair[1] })
	within(b, fmt.Sprintf("10 MiB in %s, over the proxy's %s", own, bare), own.Seconds()/bare.Seconds(), 0, 2)
	within(b, fmt.Sprintf("from %.0f to %.0f MB, over the result's size", before, peak), (peak-before)*1e6/size, 0, 4)
}
