package llm

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptrace"
	"sync/atomic"
	"time"
)

const maxErrorBytes = 64 << 10

// limits keep a server from holding a worker or its memory.
type limits struct {
	bytes          int64
	silence, total time.Duration
}

// exchange is an SDK's HTTP client for one request. It enforces the limits, and takes over the answers that are not
// streams, which the SDKs read only in their own provider's shape.
type exchange struct {
	client  *http.Client
	limits  limits
	silence *time.Timer

	// sent is set once the whole request has been written to the server.
	sent atomic.Bool
	body io.ReadCloser
	read int64
	// whole is the answer of a server that ignored "stream". The SDK then sees a stream without events.
	whole []byte
}

func newExchange(client *http.Client, l limits, cancel context.CancelCauseFunc) *exchange {
	return &exchange{client: client, limits: l, silence: time.AfterFunc(l.silence, func() {
		cancel(&Error{Kind: Passing, Reason: "The model's server went silent."})
	})}
}

// at makes the requests of an SDK carry an endpoint's query.
func (x *exchange) at(e endpoint) doer {
	return func(request *http.Request) (*http.Response, error) {
		request.URL.RawQuery = e.query
		return x.do(request)
	}
}

type doer func(*http.Request) (*http.Response, error)

func (d doer) Do(request *http.Request) (*http.Response, error) { return d(request) }

func (x *exchange) do(request *http.Request) (*http.Response, error) {
	trace := &httptrace.ClientTrace{WroteRequest: func(wrote httptrace.WroteRequestInfo) { x.sent.Store(wrote.Err == nil) }}
	request = request.WithContext(httptrace.WithClientTrace(request.Context(), trace))
	response, err := x.client.Do(request) //nolint:gosec // The client is the address guard's.
	if err != nil {
		return nil, err
	}
	x.body = response.Body
	if response.Body, err = x.open(response); err != nil {
		_ = x.body.Close()
		return nil, err
	}
	return response, nil
}

// billable reports whether the provider may charge for a request that ended with err: it got the request, and did not
// turn it down.
func (x *exchange) billable(err error) bool {
	_, rejected := errors.AsType[*rejection](err)
	return x.sent.Load() && !rejected && !errors.Is(err, errNotAModel)
}

// open tells a stream from other answers by its first character, since servers and proxies mislabel both.
func (x *exchange) open(response *http.Response) (io.ReadCloser, error) {
	if response.StatusCode/100 != 2 {
		body, _ := io.ReadAll(io.LimitReader(x, maxErrorBytes)) // The status says enough without it.
		return nil, readRejection(response.StatusCode, response.Header, body)
	}
	reader := bufio.NewReader(x)
	first, err := skipSpace(reader)
	switch {
	case errors.Is(err, io.EOF):
		err = nil
	case first == '<':
		err = errNotAModel
	case first == '{':
		x.whole, err = io.ReadAll(reader)
	}
	return struct {
		io.Reader
		io.Closer
	}{reader, x.body}, err
}

func skipSpace(reader *bufio.Reader) (next byte, err error) {
	for {
		if next, err = reader.ReadByte(); err != nil {
			return 0, err
		}
		if next > ' ' {
			return next, reader.UnreadByte()
		}
	}
}

func (x *exchange) Read(p []byte) (int, error) {
	n, err := x.body.Read(p)
	if n > 0 {
		x.silence.Reset(x.limits.silence)
	}
	if x.read += int64(n); x.read > x.limits.bytes {
		return 0, &Error{Reason: "The model's answer is too large. Set a lower max_output_tokens."}
	}
	return n, err
}
