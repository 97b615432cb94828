package mcp

import (
	"context"
	"net/http"
	"sync"

	"sluice/internal/core/inflight"
)

// batchWriter counts each answer of a batch against the memory budget on its own. If they shared the request's account,
// the results of all 50 calls could be in memory at once.
//
// The SDK writes each answer as an event some time after its handler has returned, and flushes after each event. So every
// flush gives back the room of one answer.
type batchWriter struct {
	http.ResponseWriter
	replies *inflight.Budget

	mu     sync.Mutex
	unsent []*inflight.Account // oldest first
	// over is set when the client has gone or has been answered.
	over bool
}

// newBatchWriter returns the writer for a batch's reply. The batch is over when clientCtx ends.
func newBatchWriter(clientCtx context.Context, w http.ResponseWriter, replies *inflight.Budget) *batchWriter {
	b := &batchWriter{ResponseWriter: w, replies: replies}
	context.AfterFunc(clientCtx, b.end)
	return b
}

// beginMessage gives one message of a batch an account of its own. Its handler must call answered.
func (req *clientRequest) beginMessage(ctx context.Context) (_ context.Context, _ *clientRequest, answered func()) {
	if req.batchWriter == nil {
		return ctx, req, func() {}
	}
	account := req.batchWriter.replies.NewAccount()
	own := *req
	own.clientCtx = account.Attach(req.clientCtx)
	return account.Attach(ctx), &own, func() { req.batchWriter.keepUntilSent(account) }
}

func (b *batchWriter) keepUntilSent(account *inflight.Account) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.over || account.Held() <= inflight.Free {
		account.Close()
		return
	}
	b.unsent = append(b.unsent, account)
}

// FlushError is what [http.ResponseController] looks for.
func (b *batchWriter) FlushError() error {
	err := http.NewResponseController(b.ResponseWriter).Flush()
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.unsent) > 0 {
		b.unsent[0].Close()
		b.unsent = b.unsent[1:]
	}
	return err
}

func (b *batchWriter) end() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.over = true
	for _, account := range b.unsent {
		account.Close()
	}
	b.unsent = nil
}
