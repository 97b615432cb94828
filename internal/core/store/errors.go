package store

import (
	"context"
	"errors"
	"io"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"sluice/internal/core/fault"
)

// NoRows reports whether a query for one row found none.
func NoRows(err error) bool { return errors.Is(err, pgx.ErrNoRows) }

// OrMissing turns "no rows" into the refusal that there is no such thing, and passes any other error on.
func OrMissing(err error, thing string) error {
	if NoRows(err) {
		return fault.Missing(thing)
	}
	return err
}

// Duplicate reports whether a write broke a unique constraint.
func Duplicate(err error) bool {
	failure, ok := errors.AsType[*pgconn.PgError](err)
	return ok && failure.Code == "23505"
}

// Unreachable reports whether an error means that Postgres is away, rather than that a query is wrong.
func Unreachable(err error) bool {
	if _, ok := errors.AsType[*pgconn.ConnectError](err); ok || errors.Is(err, errTaken) || errors.Is(err, ErrRekeyed) {
		return true
	}
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		// Class 08 is a broken connection, 53 a lack of resources, and 57P a server that is stopping or starting.
		// 25P03 and 55P03 are the limits in begin, which a lost connection runs into.
		return slices.ContainsFunc([]string{"08", "53", "57P", "25P03", "55P03"}, func(class string) bool { return strings.HasPrefix(failure.Code, class) })
	}
	_, network := errors.AsType[net.Error](err)
	return network || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, pgconn.ErrConnClosed) || pgconn.SafeToRetry(err)
}

// Insist repeats a write for as long as Postgres is away, or until giveUp is closed. It is for what only this process knows.
func Insist(ctx context.Context, giveUp <-chan struct{}, write func(context.Context) error) error {
	for {
		try, cancel := context.WithTimeout(ctx, loadTimeout)
		err := write(try)
		cancel()
		if err == nil || !Unreachable(err) {
			return err
		}
		select {
		case <-giveUp:
			return err
		case <-time.After(time.Second):
		}
	}
}
