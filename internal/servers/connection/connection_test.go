package connection_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

func TestEachKindOfCredentialWorksOnEachTransportAsItIsPasted(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t)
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
			c := owner.Connect(authType+"-"+string(transport), " "+server.URL+"\n", kind.given)
			assert.Equal(t, c.Name, []string{c.URL, c.AuthType, c.LastStatus}, []string{server.URL, authType, "ok"})
			assert.Equal(t, c.Name+": the tools", c.LastTools,
				[]apptest.ServerTool{{Name: "read", Description: "Looks something up.", ReadOnly: true}, {Name: "write", Description: "Changes something.", ReadOnly: false}})
		}
	}
}

func TestAServerThatFailsItsCheckIsKeptWithTheCause(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t)
	website := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprint(w, "<html>the site's own words</html>")
	}))
	defer website.Close()
	for name, server := range map[string]struct{ url, status, cause string }{
		"website": {website.URL + "/?key=marker", "error", "MCP"},
		"absent":  {fmt.Sprintf("http://127.0.0.1:%d/?key=marker", apptest.StoppedServer(t).Port), "error", "connect"},
		"locked":  {mcpserver.New(t, mcpserver.Options{Token: "t"}).URL, "needs_authorization", "credential"},
	} {
		c := owner.Connect(name, server.url)
		assert.Equal(t, name+": the status", c.LastStatus, server.status)
		assert.Contains(t, c.LastError, server.cause)
		assert.NotContains(t, c.LastError, "own words", "marker")
		assert.Equal(t, name+": a test", owner.Check(c), apptest.CheckResult{Error: c.LastError, Tools: []apptest.ServerTool{}})
	}
}

func TestATestAlwaysContactsTheServer(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	client := s.Bot.MCP(s.Agent, apptest.NewEra)
	client.WantTools("notes_read", "notes_write")
	s.Server.SetTools(mcpserver.ReadTool)
	client.WantTools("notes_read", "notes_write")

	assert.Equal(t, "the number of tools", len(s.Owner.Check(s.Connection).Tools), 1)
	client.WantTools("notes_read")
}

func TestACredentialNeverFollowsAChangedURL(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{Token: "the-token"})
	s.ChangeConnection(object{"headers": object{"X-Api-Key": "the-key"}})
	other := mcpserver.New(t, mcpserver.Options{})

	assert.Equal(t, "the credential", s.ChangeConnection(object{"url": other.URL}).AuthType, "none")
	s.Bot.Submit(s.Agent, "notes_write", `{}`).Want(200)

	assert.Equal(t, "the writes at the new server", other.Effects(), []string{`{}`})
	for _, r := range other.Requests() {
		assert.NotContains(t, fmt.Sprint(r.HTTP.Header), "the-token", "the-key")
	}
}

func TestADisabledConnectionSendsNothing(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{Token: "the-token", Transport: mcpserver.Streamable})
	client := s.Bot.MCP(s.Agent, apptest.NewEra)
	s.ChangeConnection(object{"is_enabled": false})
	before := s.Server.Count()

	client.WantTools()
	assert.Contains(t, client.Instructions(), "notes is unavailable", "switched off")
	s.Bot.Submit(s.Agent, "notes_read", `{}`).Invalid("tool", "switched off")
	assert.Contains(t, s.Owner.Check(s.Connection).Error, "switched off")
	assert.Equal(t, "the requests that the server got", s.Server.Count()-before, 0)

	s.ChangeConnection(object{"is_enabled": true})
	assert.Equal(t, "a read, once it is on again", client.Call("notes_read", `{}`).Text(), "read {}")
}

func TestAConnectionNamesTheAgentsThatUseIt(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	s.Owner.Draft(apptest.Merge(apptest.Spec(apptest.Bind(s.Connection, "all")), object{"name": "Drafted"}))
	s.Owner.Publish()

	var names []string
	for _, a := range s.ChangeConnection(object{}).UsedBy {
		names = append(names, a.Name)
	}
	assert.Equal(t, "the agents", names, []string{"Drafted", "Support"})
}

// Every address here is a literal that is refused before any connection is made.
func TestARefusedAddressIsNamedByItsHostAndNothingIsStored(t *testing.T) {
	t.Parallel()
	sluice := apptest.Shared(t)
	s := sluice.NewScene(t, "writes", mcpserver.Options{})
	database, err := url.Parse(sluice.Setting("SLUICE_DATABASE_URL"))
	if err != nil {
		t.Fatal(err)
	}
	for _, host := range []string{sluice.URL[len("http://"):], database.Host, testkit.Engine(t).TemporalAddress} {
		address := "http://" + host + "/private-path?key=marker"
		for _, r := range []apptest.Reply{
			s.Owner.Post("/mcp-connections", object{"name": "x", "url": address}),
			s.Owner.Patch("/mcp-connections/"+s.Connection.ID, object{"url": address}),
		} {
			r.Invalid("url", "127.0.0.1")
			assert.NotContains(t, r.Body, "private-path", "marker")
		}
	}
	stored := apptest.As[apptest.List[apptest.Connection]](s.Owner.Get("/mcp-connections"), 200)
	assert.Equal(t, "what is stored", []any{stored.Total, stored.Items[0].URL}, []any{1, s.Server.URL})
}

func TestTheGuardJudgesAStoredAddressOnEveryUse(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t)
	s := sluice.Administrator(t).NewScene("none", mcpserver.Options{Transport: mcpserver.Streamable})
	sluice.Stop(t)
	sluice.Settings = append(sluice.Settings, "OUTBOUND_LOOPBACK_PORTS=")
	sluice.Start(t)
	before := s.Server.Count()

	assert.Contains(t, apptest.As[apptest.Call](s.Bot.Submit(s.Agent, "notes_write", `{}`), 200).Error,
		"OUTBOUND_LOOPBACK_PORTS", "did not run")
	s.Owner.Post("/mcp-connections", object{"name": "x", "url": s.Server.URL}).Invalid("url", "OUTBOUND_LOOPBACK_PORTS")
	assert.Equal(t, "the requests that the server got", s.Server.Count()-before, 0)
}
