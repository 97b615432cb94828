package temporal

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"go.temporal.io/server/common/log/tag"
	"golang.org/x/time/rate"
)

// logger passes Temporal's errors to slog, as warnings since Temporal retries them. Lower levels describe the
// workings of a cluster, and would bury Sluice's own log.
type logger struct {
	log *slog.Logger
	// serving is false while the services start and miss each other, and once they are about to lose their database.
	// Their errors are no news then.
	serving atomic.Bool
	fail    func(error)
	// limits holds a *rate.Sometimes for each message. Temporal repeats an error for every task that meets it.
	limits sync.Map
}

func (*logger) Debug(string, ...tag.Tag) {}
func (*logger) Info(string, ...tag.Tag)  {}
func (*logger) Warn(string, ...tag.Tag)  {}

func (l *logger) Error(msg string, tags ...tag.Tag) {
	if !l.serving.Load() {
		return
	}
	limit, _ := l.limits.LoadOrStore(msg, &rate.Sometimes{Interval: time.Minute})
	limit.(*rate.Sometimes).Do(func() {
		l.log.LogAttrs(context.Background(), slog.LevelWarn, "Temporal: "+msg, attrs(tags)...)
	})
}

func (l *logger) DPanic(msg string, tags ...tag.Tag) { l.Error(msg, tags...) }

func (l *logger) Panic(msg string, tags ...tag.Tag) { l.Fatal(msg, tags...) }

// Fatal must not return, and exiting here would leave Postgres running.
func (l *logger) Fatal(msg string, tags ...tag.Tag) {
	l.fail(fmt.Errorf("the Temporal server failed (%s)", describe(msg, tags)))
	select {}
}

func attrs(tags []tag.Tag) []slog.Attr {
	converted := make([]slog.Attr, len(tags))
	for i, t := range tags {
		converted[i] = slog.String(t.Key(), fmt.Sprint(t.Value()))
	}
	return converted
}

func describe(msg string, tags []tag.Tag) string {
	parts := []string{msg}
	for _, attr := range attrs(tags) {
		parts = append(parts, attr.String())
	}
	return strings.Join(parts, " ")
}
