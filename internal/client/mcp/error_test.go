package mcp_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"sluice/internal/testkit/mcpserver"
)

// marker stands for a secret, and must appear in no error's text.
const marker = "s3cr3t-marker"

func wantNoMarker(t *testing.T, err error) {
	t.Helper()
	if err == nil {
		t.Fatal("there was no error")
	}
	for ; err != nil; err = errors.Unwrap(err) {
		if text := fmt.Sprintf("%+v", err); strings.Contains(text, marker) {
			t.Errorf("the error says %q", text)
		}
	}
}

func TestErrorsQuoteNeitherTheURLNorAHeaderNorTheServer(t *testing.T) {
	const rpcError = `{"id":$id,"error":{"code":-32000,"message":"` + marker + `","data":"` + marker + `"}}`
	redirect := func(status int, to string) func(http.ResponseWriter, *mcpserver.Request) {
		return func(w http.ResponseWriter, _ *mcpserver.Request) {
			w.Header().Set("Location", to)
			w.WriteHeader(status)
		}
	}
	faults := map[string]func(http.ResponseWriter, *mcpserver.Request){
		"a JSON-RPC error":     reply{200, asJSON, rpcError}.answer,
		"a 400":                reply{400, asJSON, rpcError}.answer,
		"a 500":                reply{500, asHTML, marker}.answer,
		"a web page":           reply{200, marker, marker}.answer,
		"broken JSON":          reply{200, asJSON, `{"id":$id,"result":{"` + marker + `":` + marker}.answer,
		"an odd result":        reply{200, asJSON, `{"id":$id,"result":{"resultType":"` + marker + `","tools":"` + marker + `"}}`}.answer,
		"an endpoint event":    reply{200, asEvents, "event: endpoint\ndata: ftp://" + marker + "\n\n"}.answer,
		"a 302":                redirect(302, "/"+marker),
		"a redirect loop":      redirect(307, "/"+marker+"?"+marker),
		"a malformed redirect": redirect(307, "/%zz"+marker),
		"a dropped connection": func(http.ResponseWriter, *mcpserver.Request) { panic(http.ErrAbortHandler) },
		"a challenge": func(w http.ResponseWriter, _ *mcpserver.Request) {
			w.Header().Set("WWW-Authenticate", "Bearer realm="+marker)
			http.Error(w, marker, http.StatusUnauthorized)
		},
		"no HTTP": func(w http.ResponseWriter, _ *mcpserver.Request) {
			if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
				_, _ = io.WriteString(conn, marker+"\r\n\r\n")
				_ = conn.Close()
			}
		},
	}
	for name, fault := range faults {
		t.Run(name, func(t *testing.T) {
			server, c := start(t, mcpserver.Options{Intercept: func(w http.ResponseWriter, r *mcpserver.Request) bool {
				r.HTTP.URL.Path = "/mcp"
				return intercept("tools/call", fault)(w, r) || intercept("tools/list", fault)(w, r)
			}})
			c = c.withToken(marker)
			c.URL += "/" + marker + "?key=" + marker
			_, err := c.write(`{"password":"` + marker + `"}`)
			wantNoMarker(t, err)
			_, err = c.describe()
			wantNoMarker(t, err)
			if server.Count("tools/call") == 0 || server.Count("tools/list") == 0 {
				t.Fatalf("the fault was not met: %s", methodsSeen(server))
			}

			server.Change(func(o *mcpserver.Options) {
				o.Intercept = func(w http.ResponseWriter, r *mcpserver.Request) bool { return intercept(r.Method, fault)(w, r) }
			})
			_, err = c.as("someone without a session").describe()
			wantNoMarker(t, err)
		})
	}
}
