package store

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
)

// pingAfter is how long the listening connection may be quiet before it is pinged.
const pingAfter = time.Second

// watchers are the goroutines of this process that wait for an announcement, by topic.
type watchers struct {
	mu      sync.Mutex
	byTopic map[string]map[chan struct{}]bool
}

// Watch returns a channel that receives when any process commits an Announce of the topic. Announcements can be lost
// in silence, so a watcher must also poll: they only wake it early.
func (d *DB) Watch(topic string) (announced <-chan struct{}, stop func()) {
	wake := make(chan struct{}, 1)
	d.watchers.add(topic, wake)
	return wake, func() { d.watchers.remove(topic, wake) }
}

func (w *watchers) add(topic string, wake chan struct{}) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.byTopic == nil {
		w.byTopic = map[string]map[chan struct{}]bool{}
	}
	if w.byTopic[topic] == nil {
		w.byTopic[topic] = map[chan struct{}]bool{}
	}
	w.byTopic[topic][wake] = true
}

func (w *watchers) remove(topic string, wake chan struct{}) {
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.byTopic[topic], wake)
	if len(w.byTopic[topic]) == 0 {
		delete(w.byTopic, topic)
	}
}

func (w *watchers) wake(topic string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for wake := range w.byTopic[topic] {
		signal(wake)
	}
}

// listen keeps one connection outside the pool, for announcements. That connection never waits for a lock or for a
// place in the pool, so if it goes silent, Postgres has. It therefore also trips and resets the breaker.
func (d *DB) listen(ctx context.Context) {
	config := d.pool.Config().ConnConfig
	config.DialFunc = d.breaker.connect
	for {
		err := d.relayAnnouncements(ctx, config)
		wentSilent := errors.Is(err, context.DeadlineExceeded)
		if !wentSilent {
			// A refused connection fails quickly, so the pool's callers need no protection from it.
			d.breaker.reset()
		} else if d.breaker.trip() {
			d.log.Warn("Postgres has stopped answering, so its connections are closed and made anew", "after", maxSilence)
			d.pool.Reset()
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
			d.log.Debug("listening to Postgres again", "error", err)
		}
	}
}

// relayAnnouncements connects, and wakes watchers until the connection fails.
func (d *DB) relayAnnouncements(ctx context.Context, config *pgx.ConnConfig) error {
	var conn *pgx.Conn
	err := runWithTimeout(ctx, config.ConnectTimeout, func(ctx context.Context) (err error) {
		conn, err = pgx.ConnectConfig(ctx, config)
		if err != nil {
			return err
		}
		_, err = conn.Exec(ctx, "LISTEN sluice")
		return err
	})
	if conn != nil {
		defer func() { _ = conn.Close(ctx) }()
	}
	if err != nil {
		return err
	}
	d.breaker.reset()

	relayNext := func(ctx context.Context) error {
		announcement, err := conn.WaitForNotification(ctx)
		if err != nil {
			return err
		}
		d.watchers.wake(announcement.Payload)
		return nil
	}
	for {
		err := runWithTimeout(ctx, pingAfter, relayNext)
		if errors.Is(err, context.DeadlineExceeded) {
			err = runWithTimeout(ctx, maxSilence, conn.Ping)
		}
		if err != nil {
			return err
		}
	}
}

// runWithTimeout returns [context.DeadlineExceeded] for a step that fails once its time is up, whichever error the
// driver gives.
func runWithTimeout(ctx context.Context, timeout time.Duration, step func(context.Context) error) error {
	deadline := time.Now().Add(timeout)
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	err := step(ctx)
	if err != nil && !time.Now().Before(deadline) {
		return context.DeadlineExceeded
	}
	return err
}
