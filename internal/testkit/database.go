package testkit

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"

	"sluice/internal/core/store"
)

// templateName is the database that holds the migrated schema. An engine lasts for one run of the tests, so its
// template is never out of date.
const templateName = "sluice_template"

// MigratedDatabase returns the URL of a new database that has every migration applied. It is dropped when the test ends.
func MigratedDatabase(t testing.TB) string {
	t.Helper()
	if err := ensureTemplate(); err != nil {
		t.Fatalf("make the template database: %v", err)
	}
	return createDatabase(t, templateName)
}

// EmptyDatabase is like MigratedDatabase without any table, for a test of migrating or restoring.
func EmptyDatabase(t testing.TB) string {
	t.Helper()
	return createDatabase(t, "template0")
}

func createDatabase(t testing.TB, template string) string {
	t.Helper()
	server := Engine(t).DatabaseURL
	name := "test_" + strings.ToLower(rand.Text())
	if err := execute(server, "CREATE DATABASE "+name+" TEMPLATE "+template); err != nil {
		t.Fatalf("create a database: %v", err)
	}
	t.Cleanup(func() {
		// FORCE ends the sessions that a killed process left open.
		if err := execute(server, "DROP DATABASE "+name+" WITH (FORCE)"); err != nil {
			t.Errorf("drop the test's database: %v", err)
		}
	})
	address, err := withDatabase(server, name)
	if err != nil {
		t.Fatal(err)
	}
	return address
}

// ensureTemplate makes the template, unless another test binary on the same engine has made it.
var ensureTemplate = sync.OnceValue(func() error {
	engine, err := sharedEngine()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), Timeout)
	defer cancel()
	conn, err := pgx.Connect(ctx, engine.DatabaseURL)
	if err != nil {
		return err
	}
	// Closing the connection releases the lock.
	defer conn.Close(ctx)
	if _, err := conn.Exec(ctx, "SELECT pg_advisory_lock(hashtext($1))", templateName); err != nil {
		return err
	}
	var complete bool
	const isComplete = "SELECT EXISTS (SELECT FROM pg_database WHERE datname = $1 AND datistemplate)"
	if err := conn.QueryRow(ctx, isComplete, templateName).Scan(&complete); err != nil || complete {
		return err
	}
	if _, err := conn.Exec(ctx, "CREATE DATABASE "+templateName); err != nil {
		return err
	}
	if err := migrateTemplate(ctx, engine.DatabaseURL); err != nil {
		return err
	}
	// Postgres refuses to copy a database that has a session.
	_, err = conn.Exec(ctx, "ALTER DATABASE "+templateName+" IS_TEMPLATE true ALLOW_CONNECTIONS false")
	return err
})

func migrateTemplate(ctx context.Context, server string) error {
	address, err := withDatabase(server, templateName)
	if err != nil {
		return err
	}
	migrated, err := store.Open(ctx, address, slog.New(slog.DiscardHandler))
	if err != nil {
		return fmt.Errorf("migrate: %w", err)
	}
	migrated.Close()
	return nil
}

// withDatabase returns the URL of another database on the same server.
func withDatabase(server, name string) (string, error) {
	address, err := url.Parse(server)
	if err != nil {
		// The parser's error would quote the password.
		return "", errors.New("the engine reported a database URL that does not parse")
	}
	address.Path = "/" + name
	return address.String(), nil
}

// execute has a context of its own because a test's is cancelled before its cleanups run.
func execute(databaseURL, statement string) error {
	ctx, cancel := context.WithTimeout(context.Background(), Timeout)
	defer cancel()
	conn, err := pgx.Connect(ctx, databaseURL)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, statement)
	return err
}
