package store

import (
	"context"
	"errors"
	"io"
	"net"
	"strings"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgproto3"
	"github.com/jackc/pgx/v5/pgxpool"
)

// outageCodes are the prefixes of the SQLSTATE codes that say nothing against the statement.
var outageCodes = []string{
	"08",    // the connection broke
	"53",    // the server lacks disk, memory or connections
	"57P",   // the server is stopping or starting
	"25P03", // a lost connection ran into the idle timeout in beginStatement
	"55P03", // a lost connection's lock made this one run into the lock timeout in beginStatement
}

// Unreachable reports whether an error means that Postgres is away or does not answer in time, rather than that a
// query is wrong. Only an error that came from the database counts: the same network error or timeout from an MCP
// server, a mail server or a client's body does not.
func Unreachable(err error) bool {
	_, cannotConnect := errors.AsType[*pgconn.ConnectError](err)
	if cannotConnect || errors.Is(err, errMaintenance) || errors.Is(err, ErrRekeyed) {
		return true
	}
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		return isOutageCode(failure.Code)
	}
	_, connectionFailed := errors.AsType[*connectionError](err)
	return connectionFailed || errors.Is(err, pgconn.ErrConnClosed) || pgconn.Timeout(err) || pgconn.SafeToRetry(err)
}

// DiskFull reports whether Postgres is [Unreachable] because its disk is full.
func DiskFull(err error) bool {
	const diskFull = "53100"
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		return failure.Code == diskFull
	}
	return Unreachable(err) && errors.Is(err, syscall.ENOSPC)
}

// RefuseDuring is for the process that runs Postgres, and so knows when and why it is down. While outage returns an
// error, pings and new connections fail with that error. Every failure then names the cause, and the password is not
// offered to another program that has taken the port. The error of a full disk must wrap [syscall.ENOSPC].
func (d *DB) RefuseDuring(outage func() error) { d.knownOutage.Store(&outage) }

func (d *DB) outage() error {
	known := d.knownOutage.Load()
	if known == nil {
		return nil
	}
	if cause := (*known)(); cause != nil {
		return &connectionError{cause}
	}
	return nil
}

func (d *DB) unlessKnownOutage(dial pgconn.DialFunc) pgconn.DialFunc {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		if err := d.outage(); err != nil {
			return nil, err
		}
		return dial(ctx, network, address)
	}
}

func isOutageCode(code string) bool {
	for _, prefix := range outageCodes {
		if strings.HasPrefix(code, prefix) {
			return true
		}
	}
	return false
}

// RetryWhileDatabaseDown repeats a write for as long as Postgres is away, or until giveUp is closed. It is for data
// that only this process has, such as the result of a call.
func RetryWhileDatabaseDown(ctx context.Context, giveUp <-chan struct{}, write func(context.Context) error) error {
	for {
		attempt, cancel := context.WithTimeout(ctx, loadTimeout)
		err := write(attempt)
		// An attempt can also run out of time while it waits for memory, and a later attempt may find room.
		timedOut := errors.Is(err, context.DeadlineExceeded) && attempt.Err() != nil && ctx.Err() == nil
		cancel()
		if err == nil || (!timedOut && !Unreachable(err)) {
			return err
		}
		select {
		case <-giveUp:
			return err
		case <-time.After(time.Second):
		}
	}
}

// connectionError marks an error as one of a connection to Postgres. pgx returns a socket's errors and the pool's
// timeout as they are, and further up they look like those of any other peer.
type connectionError struct{ cause error }

func (e *connectionError) Error() string { return e.cause.Error() }
func (e *connectionError) Unwrap() error { return e.cause }

// newMarkingFrontend marks the errors of all that pgx reads and writes on a connection. It sits above TLS, so it also
// sees a peer that ends the TLS session in good order.
func newMarkingFrontend(r io.Reader, w io.Writer) *pgproto3.Frontend {
	stream := markingStream{r, w}
	return pgproto3.NewFrontend(stream, stream)
}

type markingStream struct {
	r io.Reader
	w io.Writer
}

func (s markingStream) Read(p []byte) (int, error) {
	count, err := s.r.Read(p)
	if errors.Is(err, io.EOF) {
		// pgx reads only while it expects a message.
		err = io.ErrUnexpectedEOF
	}
	if err != nil {
		return count, &connectionError{err}
	}
	return count, nil
}

func (s markingStream) Write(p []byte) (int, error) {
	count, err := s.w.Write(p)
	if err != nil {
		return count, &connectionError{err}
	}
	return count, nil
}

// markingPool marks the error of a caller whose deadline passes while it waits for a connection. That is how an outage
// looks once every connection is stuck.
type markingPool struct{ *pgxpool.Pool }

func markTimeout(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return &connectionError{err}
	}
	return err
}

func (p markingPool) Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error) {
	tag, err := p.Pool.Exec(ctx, sql, args...)
	return tag, markTimeout(err)
}

func (p markingPool) Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error) {
	rows, err := p.Pool.Query(ctx, sql, args...)
	return rows, markTimeout(err)
}

func (p markingPool) QueryRow(ctx context.Context, sql string, args ...any) pgx.Row {
	return markingRow{p.Pool.QueryRow(ctx, sql, args...)}
}

func (p markingPool) CopyFrom(
	ctx context.Context, table pgx.Identifier, columns []string, rows pgx.CopyFromSource,
) (int64, error) {
	count, err := p.Pool.CopyFrom(ctx, table, columns, rows)
	return count, markTimeout(err)
}

func (p markingPool) BeginTx(ctx context.Context, options pgx.TxOptions) (pgx.Tx, error) {
	tx, err := p.Pool.BeginTx(ctx, options)
	return tx, markTimeout(err)
}

func (p markingPool) Ping(ctx context.Context) error { return markTimeout(p.Pool.Ping(ctx)) }

type markingRow struct{ pgx.Row }

func (r markingRow) Scan(into ...any) error { return markTimeout(r.Row.Scan(into...)) }
