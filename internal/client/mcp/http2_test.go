package mcp_test

import (
	"bytes"
	"crypto/tls"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"golang.org/x/net/http2"

	"sluice/internal/client/egress"
	"sluice/internal/client/mcp"
)

// frameServer is a new-era MCP server in bare HTTP/2 frames, which meets its first calls with a fault.
type frameServer struct {
	fault  func(f *http2.Framer, stream uint32) error
	faults int32
	calls  atomic.Int32
}

func (s *frameServer) connect(t *testing.T) client {
	server := httptest.NewUnstartedServer(nil)
	server.EnableHTTP2 = true
	server.Config.TLSNextProto = map[string]func(*http.Server, *tls.Conn, http.Handler){
		"h2": func(_ *http.Server, conn *tls.Conn, _ http.Handler) { _ = s.serve(conn) },
	}
	server.StartTLS()
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	authority := filepath.Join(t.TempDir(), "ca.pem")
	if err := os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	return connectThrough(t, egress.Config{LoopbackPorts: portsOf(t, server.URL), CAFile: authority}, server.URL)
}

func (s *frameServer) serve(conn *tls.Conn) error {
	if _, err := io.CopyN(io.Discard, conn, int64(len(http2.ClientPreface))); err != nil {
		return err
	}
	f := http2.NewFramer(conn, conn)
	for err := f.WriteSettings(); err == nil; {
		var frame http2.Frame
		if frame, err = f.ReadFrame(); err != nil {
			return err
		}
		if data, ok := frame.(*http2.DataFrame); ok && len(data.Data()) > 0 {
			err = s.answer(f, data.StreamID, data.Data())
		}
	}
	return nil
}

func (s *frameServer) answer(f *http2.Framer, stream uint32, body []byte) error {
	if bytes.Contains(body, []byte("tools/call")) && s.calls.Add(1) <= s.faults {
		return s.fault(f, stream)
	}
	var message struct{ ID int }
	if err := json.Unmarshal(body, &message); err != nil {
		return err
	}
	const status200 = 0x88 // in HPACK's static table
	if err := f.WriteHeaders(http2.HeadersFrameParam{StreamID: stream, BlockFragment: []byte{status200}, EndHeaders: true}); err != nil {
		return err
	}
	return f.WriteData(stream, true, fmt.Appendf(nil, `{"id":%d,"result":{"supportedVersions":["2026-07-28"]}}`, message.ID))
}

func reset(code http2.ErrCode) func(*http2.Framer, uint32) error {
	return func(f *http2.Framer, stream uint32) error { return f.WriteRSTStream(stream, code) }
}

func TestACallThatHTTP2RefusedUnreadIsSentAgain(t *testing.T) {
	for name, fault := range map[string]func(*http2.Framer, uint32) error{
		"REFUSED_STREAM": reset(http2.ErrCodeRefusedStream),
		"GOAWAY":         func(f *http2.Framer, stream uint32) error { return f.WriteGoAway(stream-2, http2.ErrCodeNo, nil) },
	} {
		t.Run(name, func(t *testing.T) {
			server := &frameServer{fault: fault, faults: 1}
			server.connect(t).mustWrite(`{}`)
			if got := server.calls.Load(); got != 2 {
				t.Errorf("the call was sent %d times", got)
			}
		})
	}
}

func TestACallThatHTTP2KeepsRefusingDidNotRun(t *testing.T) {
	server := &frameServer{fault: reset(http2.ErrCodeRefusedStream), faults: 100}
	_, err := server.connect(t).write(`{}`)
	wantFailure(t, err, mcp.Unreachable, mcp.NotRun)
}

func TestACallWhoseHTTP2StreamIsResetIsNotSentAgain(t *testing.T) {
	// Left to itself, net/http replays a request after PROTOCOL_ERROR.
	for _, code := range []http2.ErrCode{http2.ErrCodeProtocol, http2.ErrCodeInternal, http2.ErrCodeCancel} {
		t.Run(code.String(), func(t *testing.T) {
			server := &frameServer{fault: reset(code), faults: 1}
			_, err := server.connect(t).write(`{}`)
			wantFailure(t, err, mcp.Unreachable, mcp.Unknown)
			if got := server.calls.Load(); got != 1 {
				t.Errorf("the call was sent %d times", got)
			}
		})
	}
}
