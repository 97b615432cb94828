// Package wire reads request bodies and writes JSON replies, for REST and the MCP endpoints alike.
package wire

import (
	"bytes"
	"cmp"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/inflight"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/retryafter"
)

// The limits on a request's body.
const (
	MaxOperation = 1 << 20
	MaxToolCall  = 4 << 20
	MaxResearch  = 32 << 10
	// MaxUpload has room for op.MaxFile in base64.
	MaxUpload = 14 << 20
	// MaxUncounted is below [inflight.Free]. It is for requests that must not take the room of others: those that need no
	// credential, and those that stay open without end.
	MaxUncounted = 60 << 10
)

// drainTimeout is how long the rest of a refused body is read and dropped after the refusal has been sent.
const drainTimeout = 2 * time.Second

// ErrorReply is the body of every refusal.
type ErrorReply struct {
	Error *fault.Error `json:"error"`
}

// Body reads a request's body, up to a limit in whole KiB or MiB.
func Body(r *http.Request, limit int64) ([]byte, *fault.Error) {
	var body bytes.Buffer
	if r.ContentLength <= limit {
		if _, err := body.ReadFrom(io.LimitReader(r.Body, limit+1)); err != nil {
			return nil, cmp.Or(NoRoom(err), fault.NewFrom(fault.InvalidInput, i18n.Verbatim("The request's body ended early.")))
		}
	}
	isTooLarge := r.ContentLength > limit || int64(body.Len()) > limit
	if isTooLarge {
		if limit < 1<<20 {
			return nil, fault.NewFrom(fault.TooLarge, i18n.Verbatimf("The request is larger than the limit of %d KiB.", limit>>10))
		}
		return nil, fault.NewFrom(fault.TooLarge, i18n.Verbatimf("The request is larger than the limit of %d MiB.", limit>>20))
	}
	// Editors on Windows start a file with a byte order mark.
	return bytes.TrimPrefix(body.Bytes(), []byte("\uFEFF")), nil
}

// JSON writes a reply.
func JSON(w http.ResponseWriter, status int, v any) error {
	body, err := rawjson.Marshal(v)
	if err != nil {
		return err
	}
	Encoded(w, status, body)
	return nil
}

// Encoded writes a reply that is JSON already.
func Encoded(w http.ResponseWriter, status int, body []byte) {
	header := w.Header()
	header.Set("Content-Type", "application/json")
	header.Set("Content-Length", strconv.Itoa(len(body)))
	header.Set("Cache-Control", "no-store")
	header.Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(status)
	_, _ = w.Write(body) // A client that has gone needs no other reply.
}

// Refuse writes a refusal.
func Refuse(w http.ResponseWriter, r *http.Request, refusal *fault.Error) {
	retryafter.Set(w.Header(), refusal.RetryAfter)
	switch {
	case refusal.Code == fault.Unauthenticated:
		w.Header().Set("WWW-Authenticate", `Bearer realm="sluice"`)
	case refusal.Code == fault.TooLarge, refusal.Reason == inflight.ReasonNoRoom:
		connection := http.NewResponseController(w)
		_ = connection.EnableFullDuplex()
		w.Header().Set("Connection", "close")
		defer drainBody(connection, r)
	}
	_ = JSON(w, refusal.Code.Status(), ErrorReply{refusal}) // A refusal can always be encoded.
}

// drainBody sends the reply, and then discards the rest of the request's body for a while. Many clients read no reply
// until they have sent everything, and would otherwise see only a broken connection.
func drainBody(connection *http.ResponseController, r *http.Request) {
	if err := connection.Flush(); err != nil {
		return
	}
	if err := connection.SetReadDeadline(time.Now().Add(drainTimeout)); err != nil {
		return
	}
	_, _ = io.Copy(io.Discard, withoutCounting(r.Body))
}

// PathValue returns a parameter of the route, unescaped. Echo leaves parameters escaped if the path holds an escaped
// slash.
func PathValue(c echo.Context, name string) string {
	value := c.Param(name)
	if c.Request().URL.RawPath == "" {
		return value
	}
	unescaped, err := url.PathUnescape(value)
	if err != nil {
		return value
	}
	return unescaped
}
