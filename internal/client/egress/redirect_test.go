package egress

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"testing"
)

// bounce redirects to the URL in the query, if there is one, and otherwise says what it received.
func bounce(w http.ResponseWriter, r *http.Request) {
	if to := r.URL.Query().Get("to"); to != "" {
		status, _ := strconv.Atoi(r.URL.Query().Get("status"))
		w.Header().Set("Location", to)
		w.WriteHeader(cmp.Or(status, http.StatusTemporaryRedirect))
		return
	}
	for _, name := range []string{"Accept-Encoding", "Content-Length", "User-Agent"} {
		r.Header.Del(name)
	}
	body, _ := io.ReadAll(r.Body)
	_, _ = fmt.Fprintf(w, "%s %s %s", r.Method, slices.Sorted(maps.Keys(r.Header)), body)
}

// through returns a URL at the first origin that bounce leads through the others.
func through(first string, rest ...string) string {
	if len(rest) == 0 {
		return first
	}
	return first + "/?key=" + marker + "&to=" + url.QueryEscape(through(rest[0], rest[1:]...))
}

const (
	mcpOrigin   = "https://mcp.example.com"
	otherOrigin = "https://auth.example.com"
)

func bouncingGuard(t *testing.T) (*network, *Guard) {
	t.Helper()
	n := newNetwork(t)
	n.answer("mcp.example.com", publicA)
	n.answer("sub.mcp.example.com", publicA)
	n.answer("auth.example.com", publicA)
	n.answer("wiki", "10.0.0.1")
	n.answer("sso", "10.0.0.1")
	n.answer("ranged", "10.1.2.3")
	n.answer("db", "10.0.0.2")
	for _, address := range []string{publicA + ":80", "10.0.0.1:80", "10.0.0.2:80", "10.1.2.3:80", "127.0.0.1:3001"} {
		n.serve(address, bounce)
	}
	n.serveTLS(publicA+":8443", bounce)
	return n, n.guard(Config{
		CAFile:          caFile(t, n.serveTLS(publicA+":443", bounce)),
		MCPAllowedHosts: setting[Allowlist](t, "wiki,sso,10.1.2.0/24"),
		LoopbackPorts:   setting[Ports](t, "3001"),
	})
}

func TestFiveRedirectsAreFollowedAndNoMore(t *testing.T) {
	_, g := bouncingGuard(t)
	wantReply(t, g.Client(MCP), through(mcpOrigin, slices.Repeat([]string{otherOrigin}, 5)...), "GET [] ")
	_, err := get(t.Context(), g.Client(MCP), through(mcpOrigin, slices.Repeat([]string{otherOrigin}, 6)...))
	wantRefusal(t, err, TooManyRedirects, "auth.example.com was still redirecting")
}

func TestEveryRedirectIsChecked(t *testing.T) {
	for to, kind := range map[string]RefusalKind{
		"http://db":                             Blocked,
		"http://169.254.169.254/" + marker:      Blocked,
		"http://nowhere.example":                Unresolved,
		"http://2130706433":                     Malformed,
		"ftp://mcp.example.com":                 Malformed,
		"http://" + marker + "@mcp.example.com": Malformed,
		"http://mcp.example.com:" + marker:      Malformed,
	} {
		t.Run(to, func(t *testing.T) {
			n, g := bouncingGuard(t)
			_, err := get(t.Context(), g.Client(MCP), through("http://wiki", to))
			if !wantRefusal(t, err, kind, "redirect").Redirected {
				t.Error("the refusal hides that a server got the request")
			}
			n.wantDials("10.0.0.1:80")
		})
	}
}

func TestOnlyListedHostsMayRedirectToListedHosts(t *testing.T) {
	_, g := bouncingGuard(t)
	for _, allowed := range []string{
		through("http://wiki", "http://sso"),
		through("http://localhost:3001", "http://wiki"),
		through("http://wiki", mcpOrigin),
		through("http://ranged", "/elsewhere"),
	} {
		wantReply(t, g.Client(MCP), allowed, "GET [] ")
	}
	for _, refused := range []string{
		through("http://mcp.example.com", "http://wiki"),
		through("http://mcp.example.com", "http://localhost:3001"),
		through("http://wiki", "http://mcp.example.com", "http://wiki"),
	} {
		_, err := get(t.Context(), g.Client(MCP), refused)
		wantRefusal(t, err, Blocked, "send Sluice there")
	}
}

func TestCredentialsStayWithTheirOrigin(t *testing.T) {
	const (
		kept     = "POST [Accept Authorization Content-Type Cookie Mcp-Session-Id X-Api-Key] {}"
		stripped = "POST [Accept Content-Type] {}"
	)
	_, g := bouncingGuard(t)
	for name, c := range map[string]struct{ url, want string }{
		"another path":           {through(mcpOrigin, "/mcp/"), kept},
		"another spelling":       {through(mcpOrigin, "https://MCP.example.com:443"), kept},
		"another host":           {through(mcpOrigin, otherOrigin), stripped},
		"a subdomain":            {through("http://mcp.example.com", "http://sub.mcp.example.com"), stripped},
		"another port":           {through(mcpOrigin, mcpOrigin+":8443"), stripped},
		"another scheme":         {through("http://mcp.example.com", mcpOrigin), stripped},
		"on within the other":    {through(mcpOrigin, otherOrigin, "/on"), stripped},
		"back from another host": {through(mcpOrigin, otherOrigin, mcpOrigin), stripped},
	} {
		header := http.Header{
			"Accept": {"application/json"}, "Content-Type": {"application/json"},
			"Authorization": {marker}, "Cookie": {marker}, "Mcp-Session-Id": {marker}, "x-api-key": {marker},
		}
		if got, err := send(t.Context(), g.Client(MCP), http.MethodPost, c.url, header, "{}"); err != nil || got != c.want {
			t.Errorf("%s: the server got %q, %v; want %q", name, got, err, c.want)
		}
	}
}

func TestFormIsNotForwardedToAnotherOrigin(t *testing.T) {
	n, g := bouncingGuard(t)
	header := http.Header{"Content-Type": {"Application/X-WWW-Form-Urlencoded; charset=utf-8"}}

	got, err := send(t.Context(), g.Client(MCP), http.MethodPost, through(mcpOrigin, "/token"), header, "code=1")
	if want := "POST [Content-Type] code=1"; err != nil || got != want {
		t.Errorf("within the origin: %q, %v; want %q", got, err, want)
	}
	_, err = send(t.Context(), g.Client(MCP), http.MethodPost, through(mcpOrigin, otherOrigin), header, "code=1")
	wantRefusal(t, err, UnsafeRedirect, "mcp.example.com points a form")
	n.wantDials(publicA + ":443")
}

func TestPostIsNeverTurnedIntoGet(t *testing.T) {
	_, g := bouncingGuard(t)
	for _, status := range []string{"301", "302", "303"} {
		moved := through(mcpOrigin, "/moved") + "&status=" + status
		wantReply(t, g.Client(MCP), moved, "GET [] ")
		_, err := send(t.Context(), g.Client(MCP), http.MethodPost, moved, nil, "{}")
		wantRefusal(t, err, UnsafeRedirect, "a POST to be repeated as a GET")
	}
}

func TestRedirectMayNotLeaveTLS(t *testing.T) {
	n, g := bouncingGuard(t)
	_, err := get(t.Context(), g.Client(MCP), through(mcpOrigin, "http://mcp.example.com"))
	wantRefusal(t, err, UnsafeRedirect, "from HTTPS to plain HTTP")
	n.wantDials(publicA + ":443")
}
