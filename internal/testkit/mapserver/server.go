// Package mapserver has stand-ins on loopback for the text search of Google's Places API (New) and for an Overpass
// server. They follow the providers' documentation, and share no code with the package that asks them.
package mapserver

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
)

// Object is one of JSON.
type Object = map[string]any

// Hook sees a request's query first, and reports whether it has answered it.
type Hook func(w http.ResponseWriter, r *http.Request, query string) bool

// Server is a running stand-in. Its methods are safe for concurrent use.
type Server struct {
	URL string

	mu      sync.Mutex
	records []Object
	queries []string
	hook    Hook
}

func start(t testing.TB, records []Object, route string, queryOf func(*http.Request) string, serve func(http.ResponseWriter, *http.Request, string, []Object)) *Server {
	s, routes := &Server{records: records}, http.NewServeMux()
	routes.HandleFunc(route, func(w http.ResponseWriter, r *http.Request) {
		query := queryOf(r)
		s.mu.Lock()
		s.queries = append(s.queries, query)
		hook, records := s.hook, s.records
		s.mu.Unlock()
		if hook == nil || !hook(w, r, query) {
			serve(w, r, query, records)
		}
	})
	server := httptest.NewServer(routes)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.URL = server.URL
	return s
}

// Set replaces what the server knows.
func (s *Server) Set(records ...Object) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.records = records
}

// Intercept replaces the hook.
func (s *Server) Intercept(hook Hook) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hook = hook
}

// Queries are those received so far.
func (s *Server) Queries() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.queries)
}

// Answering is a hook that gives every request a literal reply, with headers as name, value, name, value.
func Answering(status int, body string, headers ...string) Hook {
	return func(w http.ResponseWriter, _ *http.Request, _ string) bool {
		for pair := range slices.Chunk(headers, 2) {
			w.Header().Set(pair[0], pair[1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
		return true
	}
}

func encode(v any) string {
	text, _ := json.Marshal(v) // The tests' records are plain values.
	return string(text)
}
