package store_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"sluice/internal/core/store"
	"sluice/internal/testkit"
)

// relay stands between Sluice and a test's database, so that the test can break the connections.
type relay struct {
	url string

	mu      sync.Mutex
	clients []*net.TCPConn
}

func newRelay(t *testing.T, databaseURL string) *relay {
	t.Helper()
	config, err := pgx.ParseConfig(databaseURL)
	check(t, err)
	network, postgres := pgconn.NetworkAddress(config.Host, config.Port)
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	check(t, err)
	through := url.URL{
		Scheme: "postgres",
		User:   url.UserPassword(config.User, config.Password),
		Host:   listener.Addr().String(),
		Path:   config.Database,
	}
	r := &relay{url: through.String()}
	t.Cleanup(func() {
		listener.Close()
		r.drop(false)
	})

	go func() {
		for {
			client, err := listener.AcceptTCP()
			if err != nil {
				return
			}
			r.mu.Lock()
			r.clients = append(r.clients, client)
			r.mu.Unlock()
			go forward(client, network, postgres)
		}
	}()
	return r
}

func forward(client net.Conn, network, address string) {
	defer client.Close()
	server, err := net.Dial(network, address)
	if err != nil {
		return
	}
	go func() {
		defer server.Close()
		_, _ = io.Copy(server, client)
	}()
	_, _ = io.Copy(client, server)
}

// drop closes every connection, in good order or with a TCP reset.
func (r *relay) drop(reset bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, client := range r.clients {
		if reset {
			_ = client.SetLinger(0)
		}
		client.Close()
	}
	r.clients = nil
}

// stall makes a statement wait for a lock that the test holds. Adding an organization stalls its transaction's commit.
const (
	stall       = "SELECT pg_advisory_xact_lock(42)"
	stallSchema = `
		CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql
			AS 'BEGIN PERFORM pg_advisory_xact_lock(42); RETURN NEW; END';
		CREATE TABLE copied (n integer);
		CREATE TRIGGER stall BEFORE INSERT ON copied FOR EACH ROW EXECUTE FUNCTION stall();
		CREATE CONSTRAINT TRIGGER stall AFTER INSERT ON organizations
			DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION stall();
		SELECT pg_advisory_lock(42)`
	stalledSessions = `FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'`
)

// stalledWork is each way of using the database. All of them wait once stallSchema has run.
var stalledWork = map[string]func(context.Context, *store.DB) error{
	"statement": func(ctx context.Context, d *store.DB) error {
		_, err := d.Pool().Exec(ctx, stall)
		return err
	},
	"row": func(ctx context.Context, d *store.DB) error {
		return d.Pool().QueryRow(ctx, stall).Scan(nil)
	},
	"rows": func(ctx context.Context, d *store.DB) error {
		rows, err := d.Pool().Query(ctx, stall)
		if err != nil {
			return err
		}
		rows.Close()
		return rows.Err()
	},
	"copy": func(ctx context.Context, d *store.DB) error {
		_, err := d.Pool().CopyFrom(ctx, pgx.Identifier{"copied"}, []string{"n"}, pgx.CopyFromRows([][]any{{1}}))
		return err
	},
	"commit": func(ctx context.Context, d *store.DB) error {
		return d.Transact(ctx, func(tx *store.Tx) error { return tx.CreateOrganization(ctx, uuid.New(), "stalled") })
	},
}

// stalledDatabase is a database behind a relay, with a direct connection that holds the lock.
type stalledDatabase struct {
	*store.DB
	relay  *relay
	holder *pgx.Conn
}

func newStalledDatabase(t *testing.T, query string) stalledDatabase {
	t.Helper()
	databaseURL := testkit.EmptyDatabase(t)
	relay := newRelay(t, databaseURL)
	database := open(t, relay.url+query)
	holder, err := pgx.Connect(t.Context(), databaseURL)
	check(t, err)
	t.Cleanup(func() { holder.Close(context.Background()) })
	_, err = holder.Exec(t.Context(), stallSchema)
	check(t, err)
	return stalledDatabase{database, relay, holder}
}

func (s stalledDatabase) awaitStalled(t *testing.T, want int) {
	t.Helper()
	testkit.Eventually(t, fmt.Sprint(want, " stalled statements"), func() bool {
		var count int
		check(t, s.holder.QueryRow(t.Context(), "SELECT count(*) "+stalledSessions).Scan(&count))
		return count == want
	})
}

func (s stalledDatabase) terminateStalled(t *testing.T) {
	t.Helper()
	_, err := s.holder.Exec(t.Context(), "SELECT pg_terminate_backend(pid, 60000) "+stalledSessions)
	check(t, err)
}

func TestLosingPostgresInTheMiddleOfAnyWorkIsAnOutage(t *testing.T) {
	t.Parallel()
	losses := map[string]func(*testing.T, stalledDatabase){
		"closed":     func(_ *testing.T, s stalledDatabase) { s.relay.drop(false) },
		"reset":      func(_ *testing.T, s stalledDatabase) { s.relay.drop(true) },
		"terminated": func(t *testing.T, s stalledDatabase) { s.terminateStalled(t) },
	}
	for loss, lose := range losses {
		t.Run(loss, func(t *testing.T) {
			database := newStalledDatabase(t, "")
			var workers sync.WaitGroup
			start := func(name string, work func() error) {
				workers.Go(func() {
					if err := work(); !store.Unreachable(err) {
						t.Errorf("a lost %s gave %T: %v", name, err, err)
					}
				})
			}
			for name, work := range stalledWork {
				start(name, func() error { return work(t.Context(), database.DB) })
			}
			conn, err := store.Connect(t.Context(), database.relay.url)
			check(t, err)
			defer conn.Close(t.Context())
			start("batch", func() error {
				var batch pgx.Batch
				batch.Queue("SELECT 1")
				batch.Queue(stall)
				return conn.SendBatch(t.Context(), &batch).Close()
			})

			database.awaitStalled(t, len(stalledWork)+1)
			lose(t, database)
			workers.Wait()
		})
	}
}

func TestLosingPostgresBetweenTwoStatementsIsAnOutage(t *testing.T) {
	t.Parallel()
	relay := newRelay(t, testkit.EmptyDatabase(t))
	database := open(t, relay.url)
	err := database.Transact(t.Context(), func(tx *store.Tx) error {
		relay.drop(true)
		return tx.CreateOrganization(t.Context(), uuid.New(), "lost")
	})
	if !store.Unreachable(err) {
		t.Errorf("got %T: %v", err, err)
	}
}

func TestADeadlineThatPassesAtPostgresIsAnOutage(t *testing.T) {
	t.Parallel()
	database := newStalledDatabase(t, "?pool_max_conns=1")
	timeOutEach := func(when string) {
		for name, work := range stalledWork {
			ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
			if err := work(ctx, database.DB); !store.Unreachable(err) {
				t.Errorf("a %s that timed out %s gave %T: %v", name, when, err, err)
			}
			cancel()
		}
	}
	timeOutEach("at the server")
	database.terminateStalled(t)

	// A transaction keeps the pool's only connection.
	testkit.Eventually(t, "a transaction on the only connection", func() bool {
		ran := false
		_ = database.Transact(t.Context(), func(*store.Tx) error {
			ran = true
			timeOutEach("while it waited for a connection")
			return nil
		})
		return ran
	})
}

func TestTheNetworkErrorsOfOtherPeersAreNoOutage(t *testing.T) {
	t.Parallel()
	peer := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "100")
		_, _ = io.WriteString(w, "cut short")
	}))
	defer peer.Close()
	response, err := peer.Client().Get(peer.URL)
	check(t, err)
	defer response.Body.Close()
	_, cutShort := io.ReadAll(response.Body)

	conn, err := net.Dial("tcp", strings.TrimPrefix(peer.URL, "http://"))
	check(t, err)
	check(t, conn.SetDeadline(time.Now()))
	_, timedOut := conn.Read(make([]byte, 1))
	conn.Close()
	_, closed := conn.Write([]byte("x"))

	database := open(t, testkit.EmptyDatabase(t))
	for _, failure := range []error{cutShort, timedOut, closed, context.DeadlineExceeded} {
		tries := 0
		giveUp := make(chan struct{})
		err := store.RetryWhileDatabaseDown(t.Context(), giveUp, func(ctx context.Context) error {
			tries++
			if tries == 2 {
				close(giveUp)
			}
			return database.Transact(ctx, func(*store.Tx) error { return fmt.Errorf("ask the peer: %w", failure) })
		})
		if failure == nil || !errors.Is(err, failure) || store.Unreachable(err) || tries != 1 {
			t.Errorf("%v came back as %v after %d tries", failure, err, tries)
		}
	}
}
