package bench

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

// BenchmarkSweep times the first sweep after one server in twenty has begun to hang. That is the slowest kind, since
// each of those takes a second probe to confirm.
func BenchmarkSweep(b *testing.B) {
	var times []time.Duration
	for _, size := range []int{1_000, 10_000} {
		b.Run(fmt.Sprint("connections=", size), func(b *testing.B) {
			benchmarkSweep(b, size)
			times = append(times, b.Elapsed()/time.Duration(b.N))
			if times[len(times)-1] > min(12*times[0], 15*time.Minute) {
				b.Errorf("the sweeps took %v: over 15 minutes, or more than 12 times as long for ten times the connections", times)
			}
		})
	}
}

func benchmarkSweep(b *testing.B, size int) {
	const organizations = 20
	s := apptest.Start(b)
	copies := 0
	for range organizations {
		server := mcpserver.New(b, mcpserver.Options{Intercept: func(_ http.ResponseWriter, r *mcpserver.Request) (hangs bool) {
			hangs = r.HTTP.URL.Query().Has("hang")
			if hangs {
				<-r.HTTP.Context().Done()
			}
			return hangs
		}})
		s.CopyConnection(b, s.NewOrganization(b).Connect("notes", server.URL), size/organizations-1, func(n int) string {
			copies++
			// Only copies hang, so they are a little closer together than one in twenty.
			if copies%19 == 0 && copies/19 <= size/20 {
				return apptest.NumberedSuffix(n) + "&hang"
			}
			return apptest.NumberedSuffix(n)
		})
	}
	s.Query(b, "ANALYZE")
	// The process that is measured does nothing but the sweep.
	s.Stop(b)
	s.Start(b)
	worker := s.Process
	for b.Loop() {
		assert.NoError(b, apptest.TemporalClient(b).GetWorkflow(context.Background(), s.TriggerSchedule(b, "HealthSweep"),
			"").Get(context.Background(), nil))
	}
	assert.Equal(b, "connections swept, and outages", s.Query(b,
		"SELECT count(swept_at) || ' ' || (SELECT count(*) FROM outages) FROM health"), []string{fmt.Sprint(size, size/20)})
	s.Stop(b)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "s/sweep")
	b.ReportMetric((worker.Cmd.ProcessState.UserTime()+worker.Cmd.ProcessState.SystemTime()).Seconds()/float64(b.N), "cpu-s/sweep")
}

// BenchmarkSearch reports the median time of searches over HTTP, in a mirror of made-up servers.
func BenchmarkSearch(b *testing.B) {
	smallest := map[string]time.Duration{}
	for _, size := range []int{5_000, 50_000} {
		s := apptest.Start(b)
		s.Mirror(b, madeUpServers(size)...)
		s.Query(b, "VACUUM catalog_entries")
		admin := s.Administrator(b)
		for _, search := range [][2]string{
			{"list", ""},
			{"key", "q=io.github.p1234/"},
			{"name", "q=linear"},
			{"rare-word", "q=" + word(900)},
			{"common-word", "q=" + word(3)},
			{"two-letters", "q=ka"},
			{"category", "category=data"},
			{"nothing", "q=xylophone"},
		} {
			b.Run(fmt.Sprintf("%s/rows=%d", search[0], size), func(b *testing.B) {
				var times []time.Duration
				for range 200 {
					began := time.Now()
					admin.In(b).Get("/mcp-catalog?" + search[1]).Want(200)
					times = append(times, time.Since(began))
				}
				slices.Sort(times)
				median := times[len(times)/2]
				smallest[search[0]] = cmp.Or(smallest[search[0]], median)
				if median > 5*smallest[search[0]] {
					b.Errorf("%s is more than 5 times %s", median, smallest[search[0]])
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(median.Seconds()*1000, "median-ms")
				b.ReportMetric(float64(admin.In(b).SearchCatalog(search[1]).Total), "matches")
			})
		}
		s.Stop(b)
	}
}

// word is the nth most common of a made-up language.
func word(n uint64) string {
	random, letters := rand.New(rand.NewPCG(n, 0)), []byte{}
	for range 3 + random.IntN(2) {
		letters = append(letters, "bcdfghklmnprstvw"[random.IntN(16)], "aeiou"[random.IntN(5)])
	}
	return string(letters)
}

// madeUpServers use words as often as a real language does, so ten times the servers have ten times the matches.
func madeUpServers(count int) (all []json.RawMessage) {
	ranks := rand.NewZipf(rand.New(rand.NewPCG(1, 2)), 1.05, 5, 20_000)
	text := func(length int) string {
		words := make([]string, length)
		for i := range words {
			words[i] = word(ranks.Uint64())
		}
		return strings.Join(words, " ")
	}
	for i := range count {
		topic := []string{"database", "payments", "deploy", "chat", "", "", "", ""}[i%8]
		all = append(all, apptest.RegistryRecord("io.github.p"+strconv.Itoa(i)+"/"+text(1),
			object{"title": text(2), "description": text(10) + " " + topic}))
	}
	return all
}
