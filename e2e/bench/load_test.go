package bench

import (
	"bytes"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/prometheus/procfs"

	"sluice/internal/admin/launcher"
	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/program"
)

// bench is a deployment whose Postgres syncs to disk, as the tests' own does not, beside an echo server and a bare proxy.
type bench struct {
	*apptest.Instance
	owner       *apptest.Client
	echo, proxy string
	proxyPID    int
}

func newBench(b *testing.B, settings ...string) *bench {
	// The parent of b.TempDir is closed to the user that Postgres runs as.
	folder, err := os.MkdirTemp("", "sluice-bench-")
	assert.NoError(b, err)
	engine, err := launcher.Start(b.Context(), launcher.Options{
		DataDir: folder, Binary: filepath.Join(testkit.Root(b), "bin", "sluice-engine"), Log: slog.New(slog.DiscardHandler),
	})
	assert.NoError(b, err)
	b.Cleanup(func() {
		assert.NoError(b, engine.Stop())
		assert.NoError(b, os.RemoveAll(folder))
	})
	n := &bench{Instance: apptest.NewInstance(b, apptest.UsualSettings, []string{
		"SLUICE_DATABASE_URL=" + engine.DatabaseURL, "SLUICE_TEMPORAL_ADDRESS=" + engine.TemporalAddress,
		"SLUICE_MASTER_KEY=" + apptest.NewMasterKey(),
		"SLUICE_CALL_RATE=100000000", fmt.Sprint("SLUICE_METRICS_LISTEN=127.0.0.1:", testkit.FreePort(b)),
	}, settings).StartForTest(b)}
	b.Log("profiles are at http://" + n.Setting("SLUICE_METRICS_LISTEN") + "/debug/pprof/")
	n.owner = n.Administrator(b)
	n.echo, _ = benchPeer(b, "echo")
	n.proxy, n.proxyPID = benchPeer(b, "proxy", n.echo)
	return n
}

func benchPeer(b *testing.B, name string, args ...string) (url string, pid int) {
	address := fmt.Sprint("127.0.0.1:", testkit.FreePort(b))
	p := program.Start(b, exec.Command(filepath.Join(testkit.Root(b), ".tools", "bin", "bench"),
		append([]string{name, address}, args...)...), &program.Output{})
	b.Cleanup(func() { p.Signal(syscall.SIGKILL) })
	testkit.Eventually(b, name+" to listen", func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})
	return "http://" + address, p.Cmd.Process.Pid
}

var echoPaths = map[apptest.Era]string{apptest.OldEra: "/old", apptest.NewEra: "/new"}

// target is an MCP endpoint in front of the echo server.
type target struct {
	name, url, token, prefix string
	era                      apptest.Era
	// pid is zero if no process of its own is known.
	pid int
	// reader can read the target's log of calls, if it is Sluice.
	reader *apptest.Client
	// backends lists the processes of Postgres that serve the target, if it is Sluice.
	backends func(*testing.B) []string
	// keyed gives each call an idempotency key of its own.
	keyed bool
}

func (n *bench) bare(e apptest.Era) target {
	return target{name: "proxy", url: n.proxy + echoPaths[e], era: e, pid: n.proxyPID}
}

// through publishes an agent whose rule reads the arguments of every call, and holds none.
func (n *bench) through(e apptest.Era, more ...object) target {
	name := fmt.Sprint("echo",
		apptest.As[apptest.List[apptest.Created]](n.owner.Get(apptest.OrganizationConnections+"?limit=1"), 200).Total)
	echo := apptest.Bind(n.owner.Connect(name, n.echo+echoPaths[e]), "none", apptest.Rules(apptest.Rule("args.times < 0", "hold")))
	a := n.owner.Publish(append(more, echo)...)
	return n.agentTarget(a, name, e)
}

// priced is like through, and each write costs a credit.
func (n *bench) priced(e apptest.Era) target {
	name := "priced" + strings.ReplaceAll(string(e), "-", "")
	connection := n.owner.Connect(name, n.echo+echoPaths[e])
	n.owner.Patch(apptest.OrganizationConnections+"/"+connection.ID, object{"prices": object{"write": 1}}).Want(200)
	n.owner.GrantCredits(1_000_000_000)
	a := n.owner.Publish(apptest.Bind(connection, "none", apptest.Rules(apptest.Rule("args.times < 0", "hold"))))
	return n.agentTarget(a, name, e)
}

// agentTarget calls the tools of one of an agent's connections, with a new key.
func (n *bench) agentTarget(a apptest.Agent, connectionName string, e apptest.Era) target {
	return target{
		name:   "sluice",
		url:    a.MCPURL,
		token:  n.owner.NewKey("agents:run").Key,
		prefix: connectionName + "_",
		era:    e,
		pid:    n.Process.Cmd.Process.Pid,
		reader: n.owner,
		backends: func(b *testing.B) []string {
			return n.Query(b, "SELECT pid::text FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()")
		},
	}
}

// loader is one caller, which costs as little as it can.
type loader struct {
	target
	http    *http.Client
	header  http.Header
	reply   bytes.Buffer
	counter int
}

func (t target) open(b *testing.B) *loader {
	l := &loader{target: t, http: &http.Client{Transport: &http.Transport{DisableCompression: true}, Timeout: testkit.Timeout}, header: http.Header{
		"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"},
		"Mcp-Protocol-Version": {string(t.era)},
	}}
	b.Cleanup(l.http.CloseIdleConnections)
	if t.token != "" {
		l.header.Set("Authorization", "Bearer "+t.token)
	}
	if t.era == apptest.OldEra {
		header, err := l.post(`{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"` + string(apptest.OldEra) + `","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}}`)
		assert.NoError(b, err)
		l.header["Mcp-Session-Id"] = header["Mcp-Session-Id"]
		_, err = l.post(`{"jsonrpc":"2.0","method":"notifications/initialized"}`)
		assert.NoError(b, err)
	}
	return l
}

func (l *loader) post(body string) (http.Header, error) {
	request, err := http.NewRequest(http.MethodPost, l.url, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header = l.header
	response, err := l.http.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	l.reply.Reset()
	_, err = l.reply.ReadFrom(response.Body)
	return response.Header, err
}

// call has a text that no other call has echoed some times, and checks the reply.
func (l *loader) call(tool string, times int) (time.Duration, error) {
	l.counter++
	text := fmt.Sprintf("%16.16s%016d", fmt.Sprintf("%p", l), l.counter)
	var members []string
	if l.era == apptest.NewEra {
		l.header["Mcp-Method"], l.header["Mcp-Name"] = []string{"tools/call"}, []string{l.prefix + tool}
		members = append(members, `"io.modelcontextprotocol/protocolVersion":"`+string(apptest.NewEra)+
			`","io.modelcontextprotocol/clientInfo":{"name":"bench","version":"1"},"io.modelcontextprotocol/clientCapabilities":{}`)
	}
	if l.keyed {
		members = append(members, `"sluice/idempotencyKey":"`+uuid.NewString()+`"`)
	}
	meta := ""
	if members != nil {
		meta = `,"_meta":{` + strings.Join(members, ",") + "}"
	}
	began := time.Now()
	_, err := l.post(fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"%s%s","arguments":{"text":"%s","times":%d}%s}}`,
		l.counter, l.prefix, tool, text, times, meta))
	took, reply := time.Since(began), l.reply.Bytes()
	if err == nil && (bytes.Count(reply, []byte(text)) != times || idIn(reply) != strconv.Itoa(l.counter) || bytes.Contains(reply, []byte(`"isError":true`))) {
		err = fmt.Errorf("%s answered wrongly: %.500s", l.name, reply)
	}
	return took, err
}

var replyID = regexp.MustCompile(`^"id":\s*(\d+)`)

func idIn(reply []byte) string {
	found := replyID.FindSubmatch(reply[max(0, bytes.Index(reply, []byte(`"id":`))):])
	if found == nil {
		return ""
	}
	return string(found[1])
}

// round is what some seconds of load measured. The times of CPU are for each call.
type round struct {
	perSecond float64
	p50, p99  time.Duration
	// The CPU of the target's process, of Postgres, and of the whole machine.
	own, postgres, system time.Duration
	calls                 int
}

func load(b *testing.B, callers []*loader, tool string, lasts time.Duration) round {
	pid, began := callers[0].pid, time.Now()
	own, system := cpuOf(b, pid), cpuOfMachine(b)
	postgres := cpuOfEach(b, callers[0].backends)
	times := slices.Concat(testkit.Together(len(callers), func(i int) (times []time.Duration) {
		for time.Since(began) < lasts {
			took, err := callers[i].call(tool, 1)
			if err != nil {
				b.Error(err)
				break
			}
			times = append(times, took)
		}
		return times
	})...)
	if b.Failed() {
		b.FailNow()
	}
	// Reading the log writes its last rows, which are part of the cost.
	if reader := callers[0].reader; reader != nil {
		reader.In(b).Get("/calls?limit=1").Want(200)
	}
	count := time.Duration(len(times))
	r := round{perSecond: float64(count) / time.Since(began).Seconds(), own: (cpuOf(b, pid) - own) / count, system: (cpuOfMachine(b) - system) / count, calls: len(times)}
	for pid, used := range cpuOfEach(b, callers[0].backends) {
		r.postgres += (used - postgres[pid]) / count
	}
	slices.Sort(times)
	r.p50, r.p99 = times[count/2], times[count*99/100]
	return r
}

func middle[T any, N time.Duration | float64](all []T, of func(T) N) N {
	values := make([]N, len(all))
	for i, one := range all {
		values[i] = of(one)
	}
	slices.Sort(values)
	return values[len(values)/2]
}

// medianOf times a step.
func medianOf(count int, step func()) time.Duration {
	return middle(make([]struct{}, count), func(struct{}) time.Duration {
		began := time.Now()
		step()
		return time.Since(began)
	})
}

func procOf(b *testing.B, pid int) procfs.Proc {
	p, err := procfs.NewProc(pid)
	assert.NoError(b, err)
	return p
}

func cpuOf(b *testing.B, pid int) time.Duration {
	if pid == 0 {
		return 0
	}
	stat, err := procOf(b, pid).Stat()
	assert.NoError(b, err)
	return time.Duration(stat.CPUTime() * float64(time.Second))
}

// cpuOfEach returns the CPU time of each of some processes. It leaves out a process that has just ended.
func cpuOfEach(b *testing.B, list func(*testing.B) []string) map[int]time.Duration {
	used := map[int]time.Duration{}
	if list == nil {
		return used
	}
	for _, text := range list(b) {
		pid, err := strconv.Atoi(text)
		assert.NoError(b, err)
		process, err := procfs.NewProc(pid)
		if err != nil {
			continue
		}
		if stat, err := process.Stat(); err == nil {
			used[pid] = time.Duration(stat.CPUTime() * float64(time.Second))
		}
	}
	return used
}

func cpuOfMachine(b *testing.B) time.Duration {
	fs, err := procfs.NewDefaultFS()
	assert.NoError(b, err)
	stat, err := fs.Stat()
	assert.NoError(b, err)
	busy := stat.CPUTotal
	return time.Duration((busy.User + busy.Nice + busy.System + busy.IRQ + busy.SoftIRQ) * float64(time.Second))
}

// residentMB is a process's memory now, and at its most.
func residentMB(b *testing.B, pid int) (now, peak float64) {
	if pid == 0 {
		return 0, 0
	}
	status, err := procOf(b, pid).NewStatus()
	assert.NoError(b, err)
	return float64(status.VmRSS) / 1e6, float64(status.VmHWM) / 1e6
}

// within prints a figure beside its target, and fails the benchmark if it misses.
func within(b *testing.B, what string, got, least, most float64) {
	b.Helper()
	fmt.Printf("%s: %.2f\n", what, got)
	if got < least || got > most {
		b.Errorf("%s is %.2f, outside %.2f to %.2f", what, got, least, most)
	}
}
