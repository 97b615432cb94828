package store

import (
	"context"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
)

// watchers are the goroutines of this process that wait for an announcement, by topic.
type watchers struct {
	mu      sync.Mutex
	byTopic map[string]map[chan struct{}]bool
}

// Watch returns a channel that receives when any process commits an Announce of the topic. Announcements can be lost
// in silence, so a watcher must also poll: they only wake it early.
func (db *DB) Watch(topic string) (announced <-chan struct{}, stop func()) {
	w, wake := &db.watchers, make(chan struct{}, 1)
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

func (db *DB) listen(ctx context.Context) {
	for {
		err := db.relayAnnouncements(ctx)
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
			db.log.Debug("listening to Postgres again", "error", err)
		}
	}
}

func (db *DB) relayAnnouncements(ctx context.Context) error {
	conn, err := pgx.ConnectConfig(ctx, db.pool.Config().ConnConfig)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(ctx) }()
	if _, err := conn.Exec(ctx, "LISTEN sluice"); err != nil {
		return err
	}
	for {
		announcement, err := conn.WaitForNotification(ctx)
		if err != nil {
			return err
		}
		db.watchers.wake(announcement.Payload)
	}
}
