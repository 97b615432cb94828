package mcpserver

import (
	"cmp"
	"context"
	"encoding/json"
	"net"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"sluice/internal/testkit"
)

// Server is a running stand-in. Its methods are safe for concurrent use.
type Server struct {
	// URL is the MCP endpoint. Its path is /mcp on every transport, so it gives no transport away.
	URL  string
	Port int

	t testing.TB

	mu          sync.Mutex
	options     Options
	stop        func()
	sessions    map[string]*session
	cancels     map[string]context.CancelFunc
	asked       map[string]chan *Request
	tasks       map[string]*Task
	requests    []*Request
	effects     []string
	connections int
}

// Request is an HTTP request that the server received.
type Request struct {
	HTTP *http.Request
	Body []byte
	// Method is the JSON-RPC method, or else the HTTP method.
	Method string
	ID     json.RawMessage
	Params Params
}

// Params holds the parameters that the server reads.
type Params struct {
	Name           string                     `json:"name"`
	Arguments      json.RawMessage            `json:"arguments"`
	Cursor         *string                    `json:"cursor"`
	RequestID      json.RawMessage            `json:"requestId"`
	TaskID         string                     `json:"taskId"`
	InputResponses map[string]json.RawMessage `json:"inputResponses"`
	RequestState   string                     `json:"requestState"`
	Meta           map[string]json.RawMessage `json:"_meta"`
}

// New starts a server that stops when the test ends.
func New(t testing.TB, options Options) *Server {
	t.Helper()
	options.Transport = cmp.Or(options.Transport, StreamableLegacy)
	if options.Tools == nil {
		options.Tools = []string{ReadTool, WriteTool}
	}
	s := &Server{t: t, options: options, cancels: map[string]context.CancelFunc{}, asked: map[string]chan *Request{}}
	// The port stays the server's own while it is stopped.
	s.Port = testkit.FreePort(t)
	s.URL = "http://" + s.listen().String() + "/mcp"
	t.Cleanup(s.Stop)
	return s
}

func (s *Server) listen() *net.TCPAddr {
	s.t.Helper()
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: s.Port})
	if err != nil {
		s.t.Fatalf("start the stand-in MCP server: %v", err)
	}
	life, end := context.WithCancel(context.Background())
	server := &http.Server{
		Handler:           http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { s.serve(life, w, r) }),
		ReadHeaderTimeout: time.Minute,
		ConnState: func(_ net.Conn, state http.ConnState) {
			if state == http.StateNew {
				s.locked(func() { s.connections++ })
			}
		},
	}
	s.locked(func() {
		s.sessions, s.tasks = map[string]*session{}, map[string]*Task{}
		s.stop = func() {
			_ = server.Close()
			_ = listener.Close() // Close knows the listener only once Serve has begun
			end()
		}
	})
	go func() { _ = server.Serve(listener) }()
	return listener.Addr().(*net.TCPAddr)
}

// Stop closes the port and every connection, as a crash would.
func (s *Server) Stop() { read(s, func() func() { return s.stop })() }

// Restart stops the server if it runs, and starts it on the same port with no sessions. Its records remain.
func (s *Server) Restart() {
	s.t.Helper()
	s.Stop()
	s.listen()
}

// ForgetSessions is a restart that leaves connections open, as behind a load balancer.
func (s *Server) ForgetSessions() { s.locked(func() { clear(s.sessions) }) }

// Change edits the options for the requests that follow.
func (s *Server) Change(edit func(*Options)) { s.locked(func() { edit(&s.options) }) }

// SetTools replaces the tool definitions.
func (s *Server) SetTools(tools ...string) { s.Change(func(o *Options) { o.Tools = tools }) }

// OnCall replaces the hook for calls.
func (s *Server) OnCall(hook func(*Call)) { s.Change(func(o *Options) { o.OnCall = hook }) }

// Effects gives the raw arguments of each run of a tool that is not read-only.
func (s *Server) Effects() []string {
	return read(s, func() []string { return slices.Clone(s.effects) })
}

// Requests gives the requests received with one of the methods, or all if none is named. Refused ones count too.
func (s *Server) Requests(methods ...string) []*Request {
	all := read(s, func() []*Request { return slices.Clone(s.requests) })
	return slices.DeleteFunc(all, func(r *Request) bool { return len(methods) > 0 && !slices.Contains(methods, r.Method) })
}

// Count is the number of Requests.
func (s *Server) Count(methods ...string) int { return len(s.Requests(methods...)) }

// Connections is the number of connections accepted so far.
func (s *Server) Connections() int { return read(s, func() int { return s.connections }) }

// Sessions is the number of sessions now open.
func (s *Server) Sessions() int { return read(s, func() int { return len(s.sessions) }) }

func (s *Server) locked(do func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	do()
}

func read[T any](s *Server, get func() T) (value T) {
	s.locked(func() { value = get() })
	return value
}
