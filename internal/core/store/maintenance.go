package store

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"

	"sluice/internal/core/store/db"
)

// exclusiveLockWait is how long the connections of a process that has just ended get to close.
const exclusiveLockWait = 2 * time.Second

var (
	// ErrRekeyed means that the master key was rotated while this process had no connection to Postgres.
	ErrRekeyed = errors.New("the master key has been rotated: start Sluice again with the new one")
	// ErrInUse means that another process has the database open.
	ErrInUse = errors.New("another Sluice process is using this database: stop every one of them first")

	errMaintenance = errors.New("sluice restore or sluice vault rotate is at work on this database: wait until it has ended")
)

// connectionGate keeps serving processes apart from maintenance, such as a restore or a rotation of the master key.
//
// Every connection of the pool holds a shared advisory lock, and [TransactExclusively] takes the same lock exclusively.
// Every new connection also checks the master key, so nothing is read or written under a key that is not the database's.
type connectionGate struct {
	// keyID is this process's master key, once it is known.
	keyID   atomic.Pointer[string]
	once    sync.Once
	rekeyed chan struct{}
}

func (g *connectionGate) admitConnection(ctx context.Context, conn *pgx.Conn) error {
	queries := db.New(conn)
	locked, err := queries.ShareDatabase(ctx)
	if err != nil {
		return fmt.Errorf("take the database's shared lock: %w", err)
	}
	if !locked {
		return errMaintenance
	}

	ownKey := g.keyID.Load()
	if ownKey == nil {
		return nil
	}
	storedKey, err := queries.MasterKeyID(ctx)
	if err != nil {
		return fmt.Errorf("read the master key's id: %w", err)
	}
	if storedKey != *ownKey {
		g.once.Do(func() { close(g.rekeyed) })
		return ErrRekeyed
	}
	return nil
}

// RequireKey names this process's master key. If the database ever has another, new connections fail with
// [ErrRekeyed].
func (d *DB) RequireKey(id string) { d.gate.keyID.Store(&id) }

// Rekeyed is closed once a connection has found another master key than the required one.
func (d *DB) Rekeyed() <-chan struct{} { return d.gate.rekeyed }

// Connect opens one connection for a command that may work for hours. Unlike Open, it changes nothing.
func Connect(ctx context.Context, url string) (*pgx.Conn, error) {
	config, err := parseURL(url)
	if err != nil {
		return nil, err
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = loadTimeout
	}
	conn, err := pgx.ConnectConfig(ctx, config.ConnConfig)
	if err != nil {
		return nil, err
	}
	if _, err := conn.Exec(ctx, "SET statement_timeout = 0; SET idle_in_transaction_session_timeout = 0"); err != nil {
		return nil, errors.Join(err, conn.Close(ctx))
	}
	return conn, nil
}

// TransactExclusively runs change in a transaction during which no other Sluice process can use the database. If one
// is using it, the error is [ErrInUse].
func TransactExclusively(ctx context.Context, conn *pgx.Conn, change func(pgx.Tx) error) error {
	return pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error {
		// It polls, because queueing for the lock would turn away the new connections of a process that is serving.
		deadline := time.Now().Add(exclusiveLockWait)
		for time.Now().Before(deadline) {
			locked, err := db.New(tx).TakeDatabase(ctx)
			if err != nil {
				return fmt.Errorf("take the database's exclusive lock: %w", err)
			}
			if locked {
				return change(tx)
			}
			time.Sleep(100 * time.Millisecond)
		}
		return ErrInUse
	})
}
