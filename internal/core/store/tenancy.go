package store

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"

	"sluice/internal/core/store/db"
)

// lingering is how long the connections of a process that has just ended get to go.
const lingering = 2 * time.Second

var (
	// ErrRekeyed means that the master key was rotated while this process had no connection to Postgres.
	ErrRekeyed = errors.New("the master key has been rotated: start Sluice again with the new one")
	// ErrInUse means that another process has the database open.
	ErrInUse = errors.New("another Sluice process is using this database: stop every one of them first")

	errTaken = errors.New("sluice restore or sluice vault rotate is at work on this database: wait until it has ended")
)

// tenancy keeps a process and a command that works Alone apart. Every connection of the pool holds a shared lock, and
// every new one checks the master key, so nothing is ever read or written under a key that is not the database's.
type tenancy struct {
	keyID   atomic.Pointer[string]
	once    sync.Once
	rekeyed chan struct{}
}

func (t *tenancy) admit(ctx context.Context, conn *pgx.Conn) error {
	q := db.New(conn)
	if shared, err := q.ShareDatabase(ctx); err != nil {
		return err
	} else if !shared {
		return errTaken
	}
	ours := t.keyID.Load()
	if ours == nil {
		return nil
	}
	theirs, err := q.MasterKeyID(ctx)
	if err != nil || theirs == *ours {
		return err
	}
	t.once.Do(func() { close(t.rekeyed) })
	return ErrRekeyed
}

// RequireKey has the database refuse this process from the moment that it has another master key.
func (d *DB) RequireKey(id string) { d.tenancy.keyID.Store(&id) }

// Rekeyed is closed once that has happened.
func (d *DB) Rekeyed() <-chan struct{} { return d.tenancy.rekeyed }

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

// Alone runs change in a transaction during which no other Sluice process can use the database. If one does, the error
// is ErrInUse.
func Alone(ctx context.Context, conn *pgx.Conn, change func(pgx.Tx) error) error {
	return pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error {
		// Queueing for the lock would turn away the new connections of a process that is serving.
		for deadline := time.Now().Add(lingering); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
			if taken, err := db.New(tx).TakeDatabase(ctx); err != nil {
				return err
			} else if taken {
				return change(tx)
			}
		}
		return ErrInUse
	})
}
