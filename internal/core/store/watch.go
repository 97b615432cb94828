package store

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
)

// pingAfter is how long the listening connection may be quiet before it is tried.
const pingAfter = time.Second

// watchers are the goroutines of this process that wait for an announcement, by topic.
type watchers struct {
	mu      sync.Mutex
	byTopic map[string]map[chan struct{}]bool
}

// Watch returns a channel that receives when any process commits an Announce of the topic. Announcements can be lost
// in silence, so a watcher must also poll: they only wake it early.
func (d *DB) Watch(topic string) (announced <-chan struct{}, stop func()) {
	w, wake := &d.watchers, make(chan struct{}, 1)
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.byTopic == nil {
		w.byTopic = map[string]map[chan struct{}]bool{}
	}
	if w.byTopic[topic] == nil {
		w.byTopic[topic] = map[chan struct{}]bool{}
	}
	w.byTopic[topic][wake] = true
	return wake, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		delete(w.byTopic[topic], wake)
		if len(w.byTopic[topic]) == 0 {
			delete(w.byTopic, topic)
		}
	}
}

func (w *watchers) wake(topic string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for wake := range w.byTopic[topic] {
		select {
		case wake <- struct{}{}:
		default:
		}
	}
}

// listen keeps one connection outside the pool. Since that waits for no lock and no free place, its silence is
// Postgres's own, so it also decides whether the line is up.
func (d *DB) listen(ctx context.Context) {
	config := d.pool.Config().ConnConfig
	config.DialFunc = d.line.connect
	for {
		err := d.relayAnnouncements(ctx, config)
		if !errors.Is(err, context.DeadlineExceeded) {
			// A refusal comes quickly, and the pool may as well meet it for itself.
			d.line.mend()
		} else if d.line.cut() {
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

func (d *DB) relayAnnouncements(ctx context.Context, config *pgx.ConnConfig) error {
	var conn *pgx.Conn
	err := within(ctx, config.ConnectTimeout, func(ctx context.Context) (err error) {
		if conn, err = pgx.ConnectConfig(ctx, config); err == nil {
			_, err = conn.Exec(ctx, "LISTEN sluice")
		}
		return err
	})
	if conn != nil {
		defer func() { _ = conn.Close(ctx) }()
	}
	if err == nil {
		d.line.mend()
	}
	for err == nil {
		err = within(ctx, pingAfter, func(ctx context.Context) error {
			announcement, err := conn.WaitForNotification(ctx)
			if err == nil {
				d.watchers.wake(announcement.Payload)
			}
			return err
		})
		if errors.Is(err, context.DeadlineExceeded) {
			err = within(ctx, maxSilence, conn.Ping)
		}
	}
	return err
}

// within returns [context.DeadlineExceeded] for a step that fails once its time is up, however the driver words that.
func within(ctx context.Context, limit time.Duration, step func(context.Context) error) error {
	deadline := time.Now().Add(limit)
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	err := step(ctx)
	if err != nil && !time.Now().Before(deadline) {
		return context.DeadlineExceeded
	}
	return err
}
