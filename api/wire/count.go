package wire

import (
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"sluice/internal/core/fault"
	"sluice/internal/core/inflight"
	"sluice/internal/core/telemetry"
)

// bodyQueueTimeout is how long a request's body waits for room. It leaves half of the server's read timeout for reading.
const bodyQueueTimeout = 30 * time.Second

// CountBytes counts each request's body, and the replies that are read for it, until the client has been answered.
func CountBytes(budgets inflight.Budgets, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, reply := budgets.Replies.Open(r.Context())
		defer reply.Close()
		r = r.WithContext(ctx)
		mayBeLarge := r.ContentLength < 0 || r.ContentLength > inflight.Free
		if mayBeLarge {
			account := budgets.Requests.NewAccount()
			defer account.Close()
			r.Body = &countedBody{ReadCloser: r.Body, ctx: ctx, account: account, length: r.ContentLength}
		}
		next.ServeHTTP(w, r)
	})
}

// countedBody takes room in the budget as it is read, so a request that is refused unread takes none.
type countedBody struct {
	io.ReadCloser
	ctx     context.Context
	account *inflight.Account
	// length is negative if the client did not announce it.
	length int64
	read   int64
	// deadline is set by the first wait, and bounds all waits together.
	deadline time.Time
}

func (b *countedBody) Read(p []byte) (int, error) {
	count, err := b.ReadCloser.Read(p[:min(len(p), inflight.Free)])
	b.read += int64(count)
	if refusal := b.takeRoom(); refusal != nil {
		return 0, refusal
	}
	return count, err
}

func (b *countedBody) takeRoom() error {
	if b.read <= max(b.account.Held(), inflight.Free) {
		return nil
	}
	// Once a body has begun to arrive, it takes all the room that it announced, so that it need not wait again.
	missing := max(b.read, min(b.length, MaxUpload)) - b.account.Held()
	if b.account.TryTake(missing) {
		return nil
	}
	if b.deadline.IsZero() {
		b.deadline = time.Now().Add(bodyQueueTimeout)
	}
	ctx, cancel := context.WithDeadline(b.ctx, b.deadline)
	defer cancel()
	if err := b.account.Take(ctx, missing); err != nil {
		telemetry.RefusedForRoom.WithLabelValues("request").Inc()
		return inflight.RefuseRequest()
	}
	return nil
}

// NoRoom takes an error from reading a request's body. It returns the refusal in that error if the budget had no room for
// the body, and otherwise nil.
func NoRoom(err error) *fault.Error {
	if refusal, found := errors.AsType[*fault.Error](err); found && refusal.Reason == inflight.ReasonNoRoom {
		return refusal
	}
	return nil
}

// withoutCounting returns a body that takes no room in the budget, for a caller that discards what it reads.
func withoutCounting(body io.ReadCloser) io.Reader {
	if counted, ok := body.(*countedBody); ok {
		return counted.ReadCloser
	}
	return body
}
