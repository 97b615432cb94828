package store

import (
	"context"
	"errors"
	"net"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// maxSilence is how long Postgres may take over a ping or a new connection before it counts as gone.
const maxSilence = 10 * time.Second

var errSilent = errors.New("the database has stopped answering")

// breaker is a circuit breaker for the pool's connections: tripping it closes them all, and refuses new ones.
//
// A network that drops packets, or a failover, breaks no connection. Each query would wait for as long as TCP does, and
// keep its place in the pool. A deadline on every query would not do, since it cannot tell a slow query from a lost
// server. So [DB.listen] watches one idle connection, and trips the breaker when that goes silent.
type breaker struct {
	// connect dials past the breaker.
	connect pgconn.DialFunc

	mu sync.Mutex
	// connected ends when the breaker trips.
	connected  context.Context
	disconnect context.CancelFunc
}

func newBreaker(connect pgconn.DialFunc) *breaker {
	b := &breaker{connect: connect}
	b.reset()
	return b
}

// trip closes every connection and refuses new ones. It returns false if the breaker had already tripped.
func (b *breaker) trip() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	wasConnected := b.connected.Err() == nil
	b.disconnect()
	return wasConnected
}

// reset allows new connections.
func (b *breaker) reset() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.connected == nil || b.connected.Err() != nil {
		b.connected, b.disconnect = context.WithCancel(context.Background())
	}
}

// dial opens a connection that lasts until the breaker trips.
func (b *breaker) dial(ctx context.Context, network, address string) (net.Conn, error) {
	b.mu.Lock()
	connected := b.connected
	b.mu.Unlock()
	if connected.Err() != nil {
		return nil, errSilent
	}

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stopCancelling := context.AfterFunc(connected, cancel)
	defer stopCancelling()
	conn, err := b.connect(ctx, network, address)
	if err != nil {
		return nil, err
	}
	unregister := context.AfterFunc(connected, func() { _ = conn.Close() })
	return breakerConn{conn, unregister}, nil
}

// breakerConn makes the breaker forget a connection that is closed.
type breakerConn struct {
	net.Conn
	unregister func() bool
}

func (c breakerConn) Close() error {
	c.unregister()
	return c.Conn.Close()
}
