package store_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"strings"
	"sync"
	"testing"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"sluice/internal/core/fault"
	"sluice/internal/core/flow"
	"sluice/internal/core/store"
	"sluice/internal/testkit"
)

var quiet = slog.New(slog.DiscardHandler)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, url string) *store.DB {
	t.Helper()
	database, err := store.Open(t.Context(), url, quiet)
	check(t, err)
	t.Cleanup(database.Close)
	return database
}

func execute(t *testing.T, url, statement string) {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	check(t, err)
	defer conn.Close(t.Context())
	_, err = conn.Exec(t.Context(), statement)
	check(t, err)
}

func received(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}

func TestReplicasMigrateAnEmptyDatabaseTogether(t *testing.T) {
	t.Parallel()
	url := testkit.EmptyDatabase(t)
	var replicas sync.WaitGroup
	for range 4 {
		replicas.Go(func() {
			database, err := store.Open(t.Context(), url, quiet)
			if err != nil {
				t.Error(err)
				return
			}
			defer database.Close()
			if _, err := database.CurrentSnapshot(t.Context()); err != nil {
				t.Error(err)
			}
		})
	}
	replicas.Wait()
}

func TestADatabaseFromANewerReleaseIsRefused(t *testing.T) {
	t.Parallel()
	url := testkit.EmptyDatabase(t)
	open(t, url)
	execute(t, url, "INSERT INTO goose_db_version (version_id, is_applied) VALUES (99999, true)")
	if _, err := store.Open(t.Context(), url, quiet); err == nil || !strings.Contains(err.Error(), "run the newer release") {
		t.Errorf("got %v", err)
	}
}

func TestAFailureToOpenQuotesNoPassword(t *testing.T) {
	t.Parallel()
	if _, err := store.Open(t.Context(), "postgres://ada:hunter2@[/sluice", quiet); err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("a malformed URL gave %v", err)
	}

	hangsUp, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer hangsUp.Close()
	go func() {
		for conn, err := hangsUp.Accept(); err == nil; conn, err = hangsUp.Accept() {
			conn.Close()
		}
	}()
	_, err = store.Open(t.Context(), fmt.Sprintf("postgres://ada:hunter2@%s/sluice", hangsUp.Addr()), quiet)
	if !store.Unreachable(err) || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("a server that hangs up gave %v", err)
	}
}

func TestErrorsAreToldApart(t *testing.T) {
	t.Parallel()
	database, id := open(t, testkit.EmptyDatabase(t)), uuid.New()
	check(t, database.CreateOrganization(t.Context(), id, "one"))

	err := database.CreateOrganization(t.Context(), id, "two")
	if !store.Duplicate(err) || store.Unreachable(err) || !errors.Is(store.OrMissing(err, "thing"), err) {
		t.Errorf("a duplicate was not recognized: %v", err)
	}
	_, err = database.UserByID(t.Context(), id)
	if store.Duplicate(err) || store.Unreachable(err) || !fault.Is(store.OrMissing(err, "user"), fault.NotFound) {
		t.Errorf("a missing row was not recognized: %v", err)
	}
}

func TestAWriteIsRepeatedWhilePostgresIsAway(t *testing.T) {
	t.Parallel()
	for _, err := range []error{pgconn.ErrConnClosed, &pgconn.PgError{Code: "57P01"}, &pgconn.PgError{Code: "55P03"}} {
		tries := 0
		check(t, store.RetryWhileDatabaseDown(t.Context(), nil, func(context.Context) error {
			tries++
			if tries == 1 {
				return fmt.Errorf("storing a result: %w", err)
			}
			return nil
		}))
	}
}

func TestOnlyACommittedTransactionFillsTheOutbox(t *testing.T) {
	t.Parallel()
	database := open(t, testkit.EmptyDatabase(t))
	kept := store.NewID()
	wake := func(subject uuid.UUID, outcome error) error {
		return database.Transact(t.Context(), func(tx *store.Tx) error {
			return errors.Join(tx.Start(t.Context(), flow.Call, subject), outcome)
		})
	}

	check(t, wake(kept, nil))
	if !received(database.Outboxed()) {
		t.Error("the relay was not told")
	}
	refusal := errors.New("refused")
	if err := wake(store.NewID(), refusal); !errors.Is(err, refusal) {
		t.Errorf("got %v", err)
	}

	if messages, err := database.ClaimOutbox(t.Context(), 10); err != nil || len(messages) != 1 || messages[0].Subject != kept.String() {
		t.Errorf("the outbox holds %+v, %v", messages, err)
	}
}

func TestAnAnnouncementWakesItsWatchersInOtherProcesses(t *testing.T) {
	t.Parallel()
	url := testkit.EmptyDatabase(t)
	here, there := open(t, url), open(t, url)
	stopped, stop := there.Watch("topic")
	stop()
	watching, stop := there.Watch("topic")
	defer stop()
	other, stop := there.Watch("other")
	defer stop()
	heard := func(watcher <-chan struct{}, topic string) func() bool {
		return func() bool { return here.Announce(t.Context(), topic) == nil && received(watcher) }
	}

	testkit.Eventually(t, "the announcement", heard(watching, "topic"))
	if received(other) || received(stopped) {
		t.Error("another topic's watcher, or one that had stopped, was woken")
	}

	execute(t, url, "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = current_database() AND query = 'LISTEN sluice'")
	testkit.Eventually(t, "an announcement after the connection was lost", heard(other, "other"))
}
