package api

import (
	"context"
	"io"
	"net/http"
	"sync/atomic"
	"time"

	"sluice/api/wire"
	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
)

const readyTimeout = 2 * time.Second

// Door is the server's outermost handler. It answers the health checks from the moment that the port is bound, and
// refuses all other requests until Open gives it the real handler.
type Door struct {
	open atomic.Pointer[openDoor]
}

type openDoor struct {
	handler http.Handler
	ready   func(context.Context) error
}

// Open starts passing requests to handler. From now on, /readyz answers 200 whenever ready succeeds.
func (d *Door) Open(handler http.Handler, ready func(context.Context) error) {
	d.open.Store(&openDoor{handler: handler, ready: ready})
}

func (d *Door) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	unavailable := func(why string) {
		wire.Refuse(w, r, &fault.Error{Code: fault.Unavailable, Message: i18n.Verbatim(why), RetryAfter: time.Second})
	}
	opened := d.open.Load()
	switch {
	case r.URL.Path == "/healthz":
		_, _ = io.WriteString(w, "ok\n")
	case opened == nil:
		unavailable("Sluice is starting.")
	case r.URL.Path != "/readyz":
		opened.handler.ServeHTTP(w, r)
	default:
		ctx, cancel := context.WithTimeout(r.Context(), readyTimeout)
		defer cancel()
		switch err := opened.ready(ctx); {
		case err == nil:
			_, _ = io.WriteString(w, "ok\n")
		case store.DiskFull(err):
			unavailable("The disk of Sluice's database is full.")
		default:
			unavailable("Sluice cannot reach its database.")
		}
	}
}
