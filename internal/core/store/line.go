package store

import (
	"context"
	"errors"
	"net"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// maxSilence is how long Postgres may take over a ping or a new connection before it is taken for gone.
const maxSilence = 10 * time.Second

var errSilent = errors.New("the database has stopped answering")

// line carries the pool's connections, so that they can all be ended at once. A network that drops packets, or a
// failover, breaks no connection: each query would wait for as long as TCP does, and keep its place in the pool. A
// deadline on every query would not do, since it cannot tell a slow query from a lost server.
type line struct {
	connect pgconn.DialFunc

	mu sync.Mutex
	// up ends when the line is cut.
	up  context.Context
	end context.CancelFunc
}

func newLine(connect pgconn.DialFunc) *line {
	l := &line{connect: connect}
	l.mend()
	return l
}

// cut closes every connection and refuses new ones. It reports whether the line was up.
func (l *line) cut() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	defer l.end()
	return l.up.Err() == nil
}

func (l *line) mend() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.up == nil || l.up.Err() != nil {
		l.up, l.end = context.WithCancel(context.Background())
	}
}

func (l *line) dial(ctx context.Context, network, address string) (net.Conn, error) {
	l.mu.Lock()
	up := l.up
	l.mu.Unlock()
	if up.Err() != nil {
		return nil, errSilent
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(up, cancel)()
	conn, err := l.connect(ctx, network, address)
	if err != nil {
		return nil, err
	}
	return lineConn{conn, context.AfterFunc(up, func() { _ = conn.Close() })}, nil
}

type lineConn struct {
	net.Conn
	forget func() bool
}

func (c lineConn) Close() error {
	c.forget()
	return c.Conn.Close()
}
