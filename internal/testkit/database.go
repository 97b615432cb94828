package testkit

import (
	"context"
	"crypto/rand"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// Database returns the URL of a new, empty database on the shared engine. It is dropped when the test ends.
func Database(t testing.TB) string {
	t.Helper()
	server := Engine(t).DatabaseURL
	address, err := url.Parse(server)
	if err != nil {
		t.Fatal("the engine reported a database URL that does not parse")
	}
	name := "test_" + strings.ToLower(rand.Text())
	if err := execute(server, "CREATE DATABASE "+name); err != nil {
		t.Fatalf("create a database: %v", err)
	}
	t.Cleanup(func() {
		// FORCE ends the sessions that a killed process left open.
		if err := execute(server, "DROP DATABASE "+name+" WITH (FORCE)"); err != nil {
			t.Errorf("drop the test's database: %v", err)
		}
	})
	address.Path = "/" + name
	return address.String()
}

// execute has a context of its own because a test's is cancelled before its cleanups run.
func execute(databaseURL, statement string) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	conn, err := pgx.Connect(ctx, databaseURL)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, statement)
	return err
}
