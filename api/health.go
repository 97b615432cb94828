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
)

const readyTimeout = 2 * time.Second

// Door answers the health checks from the moment that the port is bound, and passes other requests on once it is open.
type Door struct {
	open atomic.Pointer[behindDoor]
}

type behindDoor struct {
	handler http.Handler
	ready   func(context.Context) error
}

// Open starts passing requests to handler. From now on, /readyz answers 200 whenever ready succeeds.
func (d *Door) Open(handler http.Handler, ready func(context.Context) error) {
	d.open.Store(&behindDoor{handler, ready})
}

func (d *Door) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	unavailable := func(why string) {
		wire.Refuse(w, r, &fault.Error{Code: fault.Unavailable, Message: i18n.Verbatim(why), RetryAfter: time.Second})
	}
	switch behind := d.open.Load(); {
	case r.URL.Path == "/healthz":
		_, _ = io.WriteString(w, "ok\n")
	case behind == nil:
		unavailable("Sluice is starting.")
	case r.URL.Path != "/readyz":
		behind.handler.ServeHTTP(w, r)
	default:
		ctx, cancel := context.WithTimeout(r.Context(), readyTimeout)
		defer cancel()
		if behind.ready(ctx) != nil {
			unavailable("Sluice cannot reach its database.")
			return
		}
		_, _ = io.WriteString(w, "ok\n")
	}
}
