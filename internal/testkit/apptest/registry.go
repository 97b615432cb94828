package apptest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"
)

const officialMeta = "io.modelcontextprotocol.registry/official"

// RegistryRecord is the latest, active version of a server in a registry. Nothing dials its address unless a test says where.
func RegistryRecord(name string, server Object, meta ...Object) json.RawMessage {
	return json.RawMessage(Encode(Object{
		"server": Merge(Object{"name": name, "description": "A server.", "version": "1.0.0", "remotes": Remotes("https://mcp.invalid/" + name)}, server),
		"_meta":  Object{officialMeta: Merge(Object{"status": "active", "isLatest": true, "updatedAt": "2025-01-01T00:00:00Z"}, meta...)},
	}))
}

// Remotes is the field of a RegistryRecord that says where its server is.
func Remotes(url string, more ...Object) []Object {
	return []Object{Merge(Object{"type": "streamable-http", "url": url}, more...)}
}

// RegistryRecords returns count ordinary records.
func RegistryRecords(count int) (all []json.RawMessage) {
	for i := range count {
		all = append(all, RegistryRecord(fmt.Sprintf("com.example%d/notes", i), nil))
	}
	return all
}

// OddRegistryRecords returns two records to keep, and a record of each kind that a sync leaves out.
func OddRegistryRecords() []json.RawMessage {
	return []json.RawMessage{
		RegistryRecord("com.example/plain", nil),
		RegistryRecord("com.example/capital", nil, Object{"status": "Active"}),
		RegistryRecord("com.example/misspelled", nil, Object{"status": "actve"}),
		RegistryRecord("com.example/retired", nil, Object{"status": "deprecated"}),
		RegistryRecord("com.example/local", Object{"remotes": nil}),
		RegistryRecord("com.example/socket", Object{"remotes": Remotes("https://mcp.invalid/", Object{"type": "<b>websocket</b>"})}),
	}
}

// Registry stands in for the official MCP registry.
type Registry struct {
	URL string

	mu      sync.Mutex
	Records []json.RawMessage
	Queries []url.Values
	// Intercept sees each request with its number, from 1, and reports whether it has answered it.
	Intercept func(n int, w http.ResponseWriter, r *http.Request) bool
}

// NewRegistry serves the records until the test ends.
func NewRegistry(t testing.TB, all []json.RawMessage) *Registry {
	r, mux := &Registry{Records: all}, http.NewServeMux()
	mux.HandleFunc("GET /v0.1/servers", r.list)
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	r.URL = server.URL
	return r
}

// Change runs edit under the registry's lock.
func (r *Registry) Change(edit func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	edit()
}

// Asked returns one parameter of each request since the last call of Asked.
func (r *Registry) Asked(parameter string) (values []string) {
	r.Change(func() {
		for _, query := range r.Queries {
			values = append(values, query.Get(parameter))
		}
		r.Queries = nil
	})
	return values
}

func (r *Registry) list(w http.ResponseWriter, request *http.Request) {
	query := request.URL.Query()
	r.mu.Lock()
	r.Queries = append(r.Queries, query)
	all, intercept, n := slices.Clone(r.Records), r.Intercept, len(r.Queries)
	r.mu.Unlock()
	if intercept != nil && intercept(n, w, request) {
		return
	}
	since, _ := time.Parse(time.RFC3339, query.Get("updated_since"))
	all = slices.DeleteFunc(all, func(raw json.RawMessage) bool {
		var item struct {
			Meta map[string]struct {
				Status    string
				IsLatest  bool
				UpdatedAt time.Time
			} `json:"_meta"`
		}
		if json.Unmarshal(raw, &item) != nil || item.Meta == nil {
			return false
		}
		meta := item.Meta[officialMeta]
		return (query.Get("version") == "latest" && !meta.IsLatest) || !meta.UpdatedAt.After(since) || (meta.Status == "deleted" && since.IsZero())
	})
	from, _ := strconv.Atoi(query.Get("cursor"))
	limit, _ := strconv.Atoi(query.Get("limit"))
	to, metadata := min(from+min(limit, 100), len(all)), Object{}
	if to < len(all) {
		metadata["nextCursor"] = strconv.Itoa(to)
	}
	_, _ = fmt.Fprint(w, Encode(Object{"servers": all[from:to], "metadata": metadata}))
}
