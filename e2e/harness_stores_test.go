package e2e

import (
	"encoding/hex"
	"fmt"
	"io"
	"log/slog"
	"net"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/workflowservice/v1"
	temporal "go.temporal.io/sdk/client"
	temporallog "go.temporal.io/sdk/log"
	"google.golang.org/protobuf/proto"

	"sluice/internal/testkit"
)

// query runs a statement in the deployment's database, and returns the first column of its rows as text. It is for
// what no request can do, such as letting time pass.
func (s *instance) query(t testing.TB, statement string, args ...any) []string {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), s.setting("SLUICE_DATABASE_URL"))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(t.Context())
	rows, _ := conn.Query(t.Context(), statement, args...)
	values, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err != nil {
		t.Fatalf("%s: %v", statement, err)
	}
	return values
}

// dump is every row of every table. Byte columns are in hex.
func (s *instance) dump(t testing.TB) string {
	t.Helper()
	var selects []string
	for _, table := range s.query(t, "SELECT quote_ident(tablename) FROM pg_tables WHERE schemaname = 'public'") {
		selects = append(selects, fmt.Sprintf("SELECT whole::text FROM %s whole", table))
	}
	return strings.Join(s.query(t, strings.Join(selects, " UNION ALL ")), "\n")
}

// hexOf is text as a dump shows it in a byte column.
func hexOf(text string) string { return hex.EncodeToString([]byte(text)) }

func temporalClient(t testing.TB) temporal.Client {
	t.Helper()
	c, err := temporal.DialContext(t.Context(), temporal.Options{
		HostPort: testkit.Engine(t).TemporalAddress, Logger: temporallog.NewStructuredLogger(slog.New(slog.DiscardHandler)),
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	return c
}

// histories is every event of every workflow of the deployment, as Temporal stores it.
func (s *instance) histories(t testing.TB) string {
	t.Helper()
	c := temporalClient(t)
	runs, err := c.ListWorkflow(t.Context(), &workflowservice.ListWorkflowExecutionsRequest{
		Query: fmt.Sprintf("TaskQueue = '%s'", s.setting("SLUICE_TEMPORAL_TASK_QUEUE")),
	})
	if err != nil || len(runs.GetNextPageToken()) > 0 {
		t.Fatalf("list the workflows in one page: %v", err)
	}
	var all []byte
	for _, run := range runs.GetExecutions() {
		id := run.GetExecution()
		for events := c.GetWorkflowHistory(t.Context(), id.GetWorkflowId(), id.GetRunId(), false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT); events.HasNext(); {
			event, err := events.Next()
			if err == nil {
				all, err = proto.MarshalOptions{}.MarshalAppend(all, event)
			}
			if err != nil {
				t.Fatal(err)
			}
		}
	}
	return string(all)
}

// gate stands before a server of the tests', and hangs up on everyone until it is opened.
type gate struct {
	address string
	open    atomic.Bool
}

func newGate(t testing.TB, to string) *gate {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	g := &gate{address: listener.Addr().String()}
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go g.pass(conn, to)
		}
	}()
	return g
}

func (g *gate) pass(conn net.Conn, to string) {
	defer conn.Close()
	if !g.open.Load() {
		return
	}
	far, err := net.Dial("tcp", to)
	if err != nil {
		return
	}
	go func() {
		defer far.Close()
		_, _ = io.Copy(far, conn)
	}()
	_, _ = io.Copy(conn, far)
}
