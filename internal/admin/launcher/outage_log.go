package launcher

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// outageHandler passes each warning on at most once a minute while the engine is down. Every poller, activity and lease
// warns of each try that fails then, and together they would bury the cause. Errors always pass.
type outageHandler struct {
	slog.Handler
	outage func() error
	// limits holds a *rate.Sometimes for each message.
	limits *sync.Map
}

func newOutageHandler(next slog.Handler, outage func() error) outageHandler {
	return outageHandler{Handler: next, outage: outage, limits: &sync.Map{}}
}

func (h outageHandler) Handle(ctx context.Context, record slog.Record) (err error) {
	isLimited := record.Level == slog.LevelWarn && h.outage() != nil
	if !isLimited {
		return h.Handler.Handle(ctx, record)
	}
	limit, _ := h.limits.LoadOrStore(record.Message, &rate.Sometimes{Interval: time.Minute})
	limit.(*rate.Sometimes).Do(func() { err = h.Handler.Handle(ctx, record) })
	return err
}

func (h outageHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	h.Handler = h.Handler.WithAttrs(attrs)
	return h
}

func (h outageHandler) WithGroup(name string) slog.Handler {
	h.Handler = h.Handler.WithGroup(name)
	return h
}
