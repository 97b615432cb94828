package e2e

import (
	"encoding/hex"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	collector "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	"google.golang.org/protobuf/proto"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
)

func (s *instance) onMetricsPort(t testing.TB) *client {
	return (&instance{URL: "http://" + s.setting("SLUICE_METRICS_LISTEN")}).nobody(t)
}

// metric reads one series, which is named with its labels.
func (s *instance) metric(t testing.TB, series string) float64 {
	t.Helper()
	var line []string
	// A scrape leaves out the gauges that Postgres was too slow to give.
	testkit.Eventually(t, "the metric "+series, func() bool {
		scrape := s.onMetricsPort(t).send("GET", "/metrics", nil).want(200).Body
		line = regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(series) + ` (.*)$`).FindStringSubmatch(scrape)
		return line != nil
	})
	value, err := strconv.ParseFloat(line[1], 64)
	must(t, err)
	return value
}

func TestMetricsHaveAListenerOfTheirOwnAndLogsCanBeJSON(t *testing.T) {
	t.Parallel()
	address := fmt.Sprint("127.0.0.1:", testkit.FreePort(t))
	sluice := start(t, "SLUICE_METRICS_LISTEN="+address, "SLUICE_LOG_FORMAT=json")
	s := sluice.scene(t, "writes", mcpserver.Options{})
	s.bot.mcp(s.agent, newEra).call("notes_read", `{}`)
	s.hold(`{}`)
	s.lose(`{"n":1}`)
	s.bot.get("/audit-events").refused(403)

	for series, want := range map[string]float64{
		`sluice_calls_total{verdict="allow"}`:                     1,
		`sluice_calls_total{verdict="hold"}`:                      2,
		`sluice_upstream_seconds_count{status="succeeded"}`:       1,
		`sluice_upstream_seconds_count{status="outcome_unknown"}`: 1,
		`sluice_approvals_waiting`:                                1,
		`sluice_calls_unknown`:                                    1,
		`sluice_database_up`:                                      1,

		`sluice_operations_total{operation="list_audit_events",outcome="forbidden"}`: 1,
	} {
		testkit.Eventually(t, fmt.Sprint(series, " to be ", want), func() bool { return sluice.metric(t, series) == want })
	}
	sluice.nobody(t).send("GET", "/metrics", nil).want(404)
	sluice.onMetricsPort(t).send("GET", "/debug/pprof/heap", nil).want(200)
	sluice.onMetricsPort(t).send("GET", "/debug/pprof/cmdline", nil).want(404)
	s.owner.post(organization, object{"name": "own", "url": "http://" + address + "/metrics"}).invalid("url")

	sluice.stop(t)
	contains(t, sluice.log.String(), `"msg":"Sluice is ready"`)
	for line := range strings.Lines(sluice.log.String()) {
		decode[object](t, line)
	}
}

const (
	someTrace, someSpan = "4bf92f3577b34da6a3ce929d0e0e4736", "00f067aa0ba902b7"
	someTraceparent     = "00-" + someTrace + "-" + someSpan + "-01"
)

// traceparents are those of the calls that reached the server, each the same in its header and its _meta.
func (s *scene) traceparents() (all []string) {
	for _, r := range s.server.Requests("tools/call") {
		all = append(all, r.HTTP.Header.Get("Traceparent"))
		equal(s.bot.t, "the traceparent in _meta", strings.Trim(string(r.Params.Meta["traceparent"]), `"`), all[len(all)-1])
	}
	return all
}

func TestWithoutACollectorATraceparentIsPassedOnIfItIsOne(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	for _, traceparent := range []any{someTraceparent, `00-","name":"write`, 7} {
		s.bot.mcp(s.agent, oldEra).request("tools/call", merge(toolCall("notes_read", `{}`), object{"_meta": object{"traceparent": traceparent}})).want(200)
	}
	equal(t, "what the server got", s.traceparents(), []string{someTraceparent, "", ""})
}

func TestATraceGoesFromTheCallerToTheServerThroughAnApproval(t *testing.T) {
	t.Parallel()
	var mu sync.Mutex
	var exported []byte
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		mu.Lock()
		defer mu.Unlock()
		// Messages in this encoding are merged by joining them.
		exported = append(exported, body...)
	}))
	defer receiver.Close()
	sluice := start(t, "OTEL_EXPORTER_OTLP_ENDPOINT="+receiver.URL)
	s := sluice.scene(t, "writes", mcpserver.Options{})
	client := s.bot.with("Traceparent", someTraceparent).mcp(s.agent, newEra)
	client.call("notes_read", `{"text":"marker-argument"}`)
	held := client.hold("notes_write", `{"text":"marker-argument"}`)
	s.owner.approve(held)
	s.bot.await(held, "succeeded")
	sluice.stop(t)

	mu.Lock()
	defer mu.Unlock()
	lacks(t, string(exported), "marker-argument", s.bot.Key, held.ID)
	var all collector.ExportTraceServiceRequest
	must(t, proto.Unmarshal(exported, &all))
	names, parents := map[string]string{someSpan: "the caller"}, map[string]string{}
	for _, service := range all.GetResourceSpans() {
		for _, span := range service.GetScopeSpans()[0].GetSpans() {
			if id := hex.EncodeToString(span.GetSpanId()); hex.EncodeToString(span.GetTraceId()) == someTrace {
				names[id], parents[id] = span.GetName(), hex.EncodeToString(span.GetParentSpanId())
			}
		}
	}
	var chains [][]string
	for _, traceparent := range s.traceparents() {
		id := strings.Split(traceparent, "-")[2]
		chains = append(chains, []string{names[parents[parents[id]]], names[parents[id]], names[id]})
	}
	equal(t, "the spans above each request", chains, [][]string{
		{"the caller", "POST /mcp/agents/:slug", "tools/call read"}, {"the caller", "POST /mcp/agents/:slug", "tools/call write"},
	})
}
