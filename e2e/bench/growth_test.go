package bench

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

// BenchmarkGrowth makes one thing ten times as large, and compares a call's cost and a list's time with what they were.
func BenchmarkGrowth(b *testing.B) {
	for _, c := range []struct {
		name  string
		small int
		// grow adds to what there is, and returns the target, and the path of the list.
		grow func(b *testing.B, n *bench, more, size int) (target, string)
	}{
		{"connections", 1_000, func(b *testing.B, n *bench, more, size int) (target, string) {
			n.CopyConnection(b, n.owner.Connect(fmt.Sprint("of-", size), n.echo+"/new"), more, func(int) string { return "" })
			return n.through(apptest.NewEra), apptest.OrganizationConnections
		}},
		{"tools", 500, func(b *testing.B, n *bench, _, size int) (target, string) {
			tools := make([]string, size)
			for i := range tools {
				tools[i] = strings.Replace(mcpserver.ReadTool, `"read"`, fmt.Sprintf(`"read_%d"`, i), 1)
			}
			many := apptest.Bind(n.owner.Connect(fmt.Sprint("of-", size), mcpserver.New(b, mcpserver.Options{Tools: tools}).URL), "writes")
			return n.through(apptest.NewEra, many), "/agents/" + n.owner.Publish(many).ID + "/tools"
		}},
		{"log-rows", 100_000, func(b *testing.B, n *bench, more, _ int) (target, string) {
			t := n.through(apptest.NewEra)
			_, err := t.open(b).call("write", 1)
			assert.NoError(b, err)
			n.Query(b, `INSERT INTO calls (id, organization_id, agent_id, agent_name, connection_id, caller_kind, caller_id, caller, user_id, personal, tool, server_tool, read_only, status, ended_at, arguments_hash)
				SELECT new_id(), organization_id, agent_id, agent_name, connection_id, caller_kind, caller_id, caller, user_id, personal, tool, server_tool, read_only, status, ended_at, sha256(n::text::bytea)
				FROM (SELECT * FROM calls ORDER BY id DESC LIMIT 1) latest, generate_series(1, $1::int) n`, more)
			// The copies stand for history, which the charts' sums have passed long ago.
			n.Query(b, "UPDATE call_sums_mark SET summed_below = new_id()")
			return t, "/calls"
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			n := newBench(b)
			measure := func(more, size int) map[string]float64 {
				t, list := c.grow(b, n, more, size)
				n.Query(b, "VACUUM ANALYZE")
				n.Query(b, "CHECKPOINT")
				figures := map[string]float64{"the list's µs": float64(medianOf(51, func() { n.owner.Get(list).Want(200) }).Microseconds())}
				for _, tool := range []string{"read", "write"} {
					callers := []*loader{t.open(b)}
					load(b, callers, tool, time.Second)
					allocated := n.Metric(b, "go_memstats_alloc_bytes_total")
					r := load(b, callers, tool, 3*time.Second)
					figures["a "+tool+"'s µs"] = float64(r.p50.Microseconds())
					figures["a "+tool+"'s bytes"] = (n.Metric(b, "go_memstats_alloc_bytes_total") - allocated) / float64(r.calls)
				}
				return figures
			}
			small, large := measure(c.small, c.small), measure(9*c.small, 10*c.small)
			for _, figure := range []string{"a read's µs", "a read's bytes", "a write's µs", "a write's bytes", "the list's µs"} {
				most := 1.25
				if strings.Contains(figure, "list") {
					most = 10
				}
				within(b, fmt.Sprintf("%s, %s from %.0f to %.0f", c.name, figure, small[figure], large[figure]),
					large[figure]/small[figure], 0, most)
			}
		})
	}
}
