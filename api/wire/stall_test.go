package wire_test

import (
	"context"
	"io"
	"net"
	"net/http"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"sluice/api/wire"
)

const replySize = 1 << 20

// pipeListener connects a server and a client in memory, where synctest's clock can run.
type pipeListener struct {
	conns  chan net.Conn
	closed chan struct{}
	// unplugged makes the client stop reading its connection.
	unplugged atomic.Bool
}

func (l *pipeListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.conns:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *pipeListener) Close() error {
	close(l.closed)
	return nil
}

func (l *pipeListener) Addr() net.Addr { return &net.TCPAddr{} }

func (l *pipeListener) dial(context.Context, string, string) (net.Conn, error) {
	server, client := net.Pipe()
	l.conns <- server
	return clientConn{client, l}, nil
}

type clientConn struct {
	net.Conn
	listener *pipeListener
}

func (c clientConn) Read(p []byte) (int, error) {
	if c.listener.unplugged.Load() {
		<-c.listener.closed
	}
	return c.Conn.Read(p)
}

// download is a reply under way. Its handler flushes the headers, is silent for an hour, and then writes replySize bytes.
type download struct {
	body     io.Reader
	listener *pipeListener
	// written has the handler's error.
	written chan error
}

func inEachProtocol(t *testing.T, test func(*testing.T, download)) {
	var http1, http2 http.Protocols
	http1.SetHTTP1(true)
	http2.SetUnencryptedHTTP2(true)
	for name, protocols := range map[string]*http.Protocols{"HTTP/1.1": &http1, "HTTP/2": &http2} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { test(t, beginDownload(t, protocols)) })
		})
	}
}

func beginDownload(t *testing.T, protocols *http.Protocols) download {
	d := download{listener: &pipeListener{conns: make(chan net.Conn), closed: make(chan struct{})}, written: make(chan error, 1)}
	server := &http.Server{Protocols: protocols, Handler: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_ = http.NewResponseController(w).Flush()
		time.Sleep(time.Hour)
		_, err := w.Write(make([]byte, replySize))
		d.written <- err
	})}
	wire.DropStalledClients(server, time.Minute)
	go func() { _ = server.Serve(d.listener) }()
	transport := &http.Transport{Protocols: protocols, DialContext: d.listener.dial, HTTP2: &http.HTTP2Config{MaxReceiveBufferPerStream: 64 << 10}}
	reply, err := (&http.Client{Transport: transport}).Get("http://sluice.example.com/")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = server.Close()
		_ = reply.Body.Close()
		transport.CloseIdleConnections()
	})
	d.body = reply.Body
	return d
}

func (d download) wantDroppedBetween(t *testing.T, earliest, latest time.Duration) {
	t.Helper()
	time.Sleep(time.Hour)
	began := time.Now()
	err := <-d.written
	if took := time.Since(began); err == nil || took < earliest || took > latest {
		t.Errorf("after %s, the write returned %v", took, err)
	}
}

func TestAClientThatStopsReadingItsReplyIsDropped(t *testing.T) {
	inEachProtocol(t, func(t *testing.T, d download) {
		d.wantDroppedBetween(t, time.Minute, time.Minute)
		if _, err := io.Copy(io.Discard, d.body); err == nil {
			t.Error("the part of the reply that arrived passes for the whole")
		}
	})
}

func TestAClientThatStopsReadingItsConnectionIsDropped(t *testing.T) {
	inEachProtocol(t, func(t *testing.T, d download) {
		d.listener.unplugged.Store(true)
		// HTTP/2 gives up on a connection at the end of the first whole minute in which it took nothing.
		d.wantDroppedBetween(t, time.Minute, 2*time.Minute)
	})
}

func TestASlowClientThatKeepsReadingIsKept(t *testing.T) {
	inEachProtocol(t, func(t *testing.T, d download) {
		for read := 0; read < replySize; read += 32 << 10 {
			if _, err := io.CopyN(io.Discard, d.body, 32<<10); err != nil {
				t.Fatalf("after %d bytes: %v", read, err)
			}
			time.Sleep(15 * time.Second)
		}
		if err := <-d.written; err != nil {
			t.Error(err)
		}
	})
}
