package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
)

type checkResult struct {
	OK    bool
	Error string
	Tools []serverTool
}

func (c *client) check(of connection) checkResult {
	c.t.Helper()
	return as[checkResult](c.post("/mcp-connections/"+of.ID+"/test", object{}), 200)
}

func TestEachKindOfCredentialWorksOnEachTransportAsItIsPasted(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	for _, transport := range mcpserver.Transports {
		for authType, kind := range map[string]struct {
			server mcpserver.Options
			given  object
		}{
			"none":    {given: object{"auth_token": " "}},
			"bearer":  {mcpserver.Options{Token: "t0ken"}, object{"auth_token": "\u00a0Bearer  t0ken\r\n"}},
			"headers": {mcpserver.Options{Headers: map[string]string{"X-Api-Key": "k3y"}}, object{"headers": object{"x-api-key ": " k3y\n"}}},
		} {
			kind.server.Transport = transport
			server := mcpserver.New(t, kind.server)
			c := owner.connect(authType+"-"+string(transport), " "+server.URL+"\n", kind.given)
			equal(t, c.Name, []string{c.URL, c.AuthType, c.LastStatus}, []string{server.URL, authType, "ok"})
			equal(t, c.Name+": the tools", c.LastTools, []serverTool{{"read", "Looks something up.", true}, {"write", "Changes something.", false}})
		}
	}
}

func TestAServerThatFailsItsCheckIsKeptWithTheCause(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	website := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprint(w, "<html>the site's own words</html>")
	}))
	defer website.Close()
	for name, server := range map[string]struct{ url, status, cause string }{
		"website": {website.URL + "/?key=marker", "error", "MCP"},
		"absent":  {fmt.Sprintf("http://127.0.0.1:%d/?key=marker", mcpserverThatStopped(t).Port), "error", "connect"},
		"locked":  {mcpserver.New(t, mcpserver.Options{Token: "t"}).URL, "needs_authorization", "credential"},
	} {
		c := owner.connect(name, server.url)
		equal(t, name+": the status", c.LastStatus, server.status)
		contains(t, c.LastError, server.cause)
		lacks(t, c.LastError, "own words", "marker")
		equal(t, name+": a test", owner.check(c), checkResult{Error: c.LastError, Tools: []serverTool{}})
	}
}

func mcpserverThatStopped(t testing.TB) *mcpserver.Server {
	server := mcpserver.New(t, mcpserver.Options{})
	server.Stop()
	return server
}

func TestATestAlwaysContactsTheServer(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	client := s.bot.mcp(s.agent, newEra)
	client.serves("notes_read", "notes_write")
	s.server.SetTools(mcpserver.ReadTool)
	client.serves("notes_read", "notes_write")

	equal(t, "the number of tools", len(s.owner.check(s.connection).Tools), 1)
	client.serves("notes_read")
}

func TestACredentialNeverFollowsAChangedURL(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{Token: "the-token"})
	s.change(object{"headers": object{"X-Api-Key": "the-key"}})
	other := mcpserver.New(t, mcpserver.Options{})

	equal(t, "the credential", s.change(object{"url": other.URL}).AuthType, "none")
	s.bot.submit(s.agent, "notes_write", `{}`).want(200)

	equal(t, "the writes at the new server", other.Effects(), []string{`{}`})
	for _, r := range other.Requests() {
		lacks(t, fmt.Sprint(r.HTTP.Header), "the-token", "the-key")
	}
}

func TestADisabledConnectionSendsNothing(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{Token: "the-token", Transport: mcpserver.Streamable})
	client := s.bot.mcp(s.agent, newEra)
	s.change(object{"is_enabled": false})
	before := s.server.Count()

	client.serves()
	contains(t, client.instructions(), "notes is unavailable", "switched off")
	s.bot.submit(s.agent, "notes_read", `{}`).invalid("tool", "switched off")
	contains(t, s.owner.check(s.connection).Error, "switched off")
	equal(t, "the requests that the server got", s.server.Count()-before, 0)

	s.change(object{"is_enabled": true})
	equal(t, "a read, once it is on again", client.call("notes_read", `{}`).text(), "read {}")
}

func TestAConnectionNamesTheAgentsThatUseIt(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	s.owner.draft(merge(spec(bind(s.connection, "all")), object{"name": "Drafted"}))
	s.owner.publish()

	var names []string
	for _, a := range s.change(object{}).UsedBy {
		names = append(names, a.Name)
	}
	equal(t, "the agents", names, []string{"Drafted", "Support"})
}

// Every address here is a literal that is refused before any connection is made.
func TestARefusedAddressIsNamedByItsHostAndNothingIsStored(t *testing.T) {
	t.Parallel()
	sluice := shared(t)
	s := sluice.scene(t, "writes", mcpserver.Options{})
	database, err := url.Parse(sluice.setting("SLUICE_DATABASE_URL"))
	if err != nil {
		t.Fatal(err)
	}
	for _, host := range []string{sluice.URL[len("http://"):], database.Host, testkit.Engine(t).TemporalAddress} {
		address := "http://" + host + "/private-path?key=marker"
		for _, r := range []reply{
			s.owner.post("/mcp-connections", object{"name": "x", "url": address}),
			s.owner.patch("/mcp-connections/"+s.connection.ID, object{"url": address}),
		} {
			r.invalid("url", "127.0.0.1")
			lacks(t, r.Body, "private-path", "marker")
		}
	}
	stored := as[list[connection]](s.owner.get("/mcp-connections"), 200)
	equal(t, "what is stored", []any{stored.Total, stored.Items[0].URL}, []any{1, s.server.URL})
}

func TestTheGuardJudgesAStoredAddressOnEveryUse(t *testing.T) {
	t.Parallel()
	sluice := start(t)
	s := sluice.administrator(t).scene("none", mcpserver.Options{Transport: mcpserver.Streamable})
	sluice.stop(t)
	sluice.settings = append(sluice.settings, "OUTBOUND_LOOPBACK_PORTS=")
	sluice.run(t)
	before := s.server.Count()

	contains(t, as[call](s.bot.submit(s.agent, "notes_write", `{}`), 200).Error, "OUTBOUND_LOOPBACK_PORTS", "did not run")
	s.owner.post("/mcp-connections", object{"name": "x", "url": s.server.URL}).invalid("url", "OUTBOUND_LOOPBACK_PORTS")
	equal(t, "the requests that the server got", s.server.Count()-before, 0)
}
