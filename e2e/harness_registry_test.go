package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"sluice/internal/testkit"
)

const official = "io.modelcontextprotocol.registry/official"

// record is the latest, active version of a server in a registry. Nothing dials its address unless a test says where.
func record(name string, server object, meta ...object) json.RawMessage {
	return json.RawMessage(encode(object{
		"server": merge(object{"name": name, "description": "A server.", "version": "1.0.0", "remotes": remotes("https://mcp.invalid/" + name)}, server),
		"_meta":  object{official: merge(object{"status": "active", "isLatest": true, "updatedAt": "2025-01-01T00:00:00Z"}, meta...)},
	}))
}

func remotes(url string, more ...object) []object {
	return []object{merge(object{"type": "streamable-http", "url": url}, more...)}
}

func records(count int) (all []json.RawMessage) {
	for i := range count {
		all = append(all, record(fmt.Sprintf("com.example%d/notes", i), nil))
	}
	return all
}

// justNow marks a record as changed since any sync that has run.
func justNow(more ...object) object {
	return merge(object{"updatedAt": time.Now().UTC().Format(time.RFC3339)}, more...)
}

// registry stands for the official one.
type registry struct {
	URL string

	mu      sync.Mutex
	records []json.RawMessage
	queries []url.Values
	// intercept sees each request with its number, from 1, and reports whether it has answered it.
	intercept func(n int, w http.ResponseWriter, r *http.Request) bool
}

func newRegistry(t testing.TB, all []json.RawMessage) *registry {
	r, mux := &registry{records: all}, http.NewServeMux()
	mux.HandleFunc("GET /v0.1/servers", r.list)
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	r.URL = server.URL
	return r
}

func (r *registry) change(edit func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	edit()
}

// asked returns one parameter of each request since the last time.
func (r *registry) asked(parameter string) (values []string) {
	r.change(func() {
		for _, query := range r.queries {
			values = append(values, query.Get(parameter))
		}
		r.queries = nil
	})
	return values
}

func (r *registry) list(w http.ResponseWriter, request *http.Request) {
	query := request.URL.Query()
	r.mu.Lock()
	r.queries = append(r.queries, query)
	all, intercept, n := slices.Clone(r.records), r.intercept, len(r.queries)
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
		meta := item.Meta[official]
		return (query.Get("version") == "latest" && !meta.IsLatest) || !meta.UpdatedAt.After(since) || (meta.Status == "deleted" && since.IsZero())
	})
	from, _ := strconv.Atoi(query.Get("cursor"))
	limit, _ := strconv.Atoi(query.Get("limit"))
	to, metadata := min(from+min(limit, 100), len(all)), object{}
	if to < len(all) {
		metadata["nextCursor"] = strconv.Itoa(to)
	}
	_, _ = fmt.Fprint(w, encode(object{"servers": all[from:to], "metadata": metadata}))
}

type (
	syncState struct {
		ID, Status, Error             string
		Full                          bool
		Pages, Kept, Skipped, Removed int
	}
	listing struct {
		Key, Name, Source, Category, Auth, Transport string
		Connected                                    bool
		Inputs                                       []struct {
			Name, Header string
			Required     bool
		}
		Check *struct {
			Outcome       string
			Passed        bool
			Tools         int
			ReadOnlyTools int `json:"read_only_tools"`
		}
	}
	catalogPage struct {
		Items         []listing
		Total         int
		RegistryTotal int `json:"registry_total"`
	}
)

// synced waits for the latest sync to end.
func (c *client) synced() (state syncState) {
	c.t.Helper()
	testkit.Eventually(c.t, "the sync to end", func() bool {
		state = as[syncState](c.get("/mcp-registry/sync"), 200)
		return state.Status != "running"
	})
	return state
}

func (c *client) sync(request object) syncState {
	c.t.Helper()
	c.post("/mcp-registry/sync", request).want(202)
	return c.synced()
}

func (c *client) search(query string) catalogPage {
	c.t.Helper()
	return as[catalogPage](c.get("/mcp-catalog?"+query), 200)
}

// keys are those on every page of a search.
func (c *client) keys(query string) (keys []string) {
	c.t.Helper()
	for page := 1; ; page++ {
		found := c.search(query + "&page=" + strconv.Itoa(page))
		for _, item := range found.Items {
			keys = append(keys, item.Key)
		}
		if len(found.Items) < 50 {
			equal(c.t, "the total of "+query, found.Total, len(keys))
			return keys
		}
	}
}

func (c *client) entry(key string) listing {
	c.t.Helper()
	return as[listing](c.get("/mcp-catalog/"+url.PathEscape(key)), 200)
}

// command runs one of sluice's against the deployment, which must end with the code.
func (s *instance) command(t testing.TB, code int, args ...string) string {
	t.Helper()
	printed, got := finish(t, command(t, s.settings, args...))
	if got != code {
		t.Fatalf("sluice %v exited with %d, want %d: %s", args, got, code, printed)
	}
	return printed
}

func writeFile(t testing.TB, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "registry.json")
	must(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// mirror makes the mirror hold the records, by way of a file.
func (s *instance) mirror(t testing.TB, all ...json.RawMessage) {
	t.Helper()
	s.command(t, 0, "registry", "sync", "--file", writeFile(t, encode(object{"servers": all})))
}
