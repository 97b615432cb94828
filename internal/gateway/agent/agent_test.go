package agent_test

import (
	"net/http"
	"sync"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

func TestOnlyWhatIsPublishedIsServedAndAVersionNeverChanges(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	client := s.Bot.MCP(s.Agent, apptest.NewEra)
	path := "/agents/" + s.Agent.ID
	s.Bot.Submit(s.Owner.Draft(apptest.Spec(apptest.Bind(s.Connection, "none"))),
		"notes_read", `{}`).Refused(404, "Publish it first")

	s.Owner.Put(path+"/draft", object{"spec": apptest.Spec()}).Want(200)
	client.WantTools("notes_read", "notes_write")
	s.Owner.Post(path+"/publish", object{"revision": 1}).Refused(409, "changed")
	s.Owner.Post(path+"/publish", object{}).Want(200)
	client.WantTools()

	s.Owner.Post(path+"/rollback", object{"version": 7}).Refused(404)
	s.Owner.Post(path+"/rollback", object{"version": 1}).Want(200)
	client.WantTools("notes_read", "notes_write")
	var history [][2]int
	for _, v := range apptest.As[apptest.List[struct {
		Version int
		Spec    struct {
			Bindings []object `json:"mcp_servers"`
		}
	}]](s.Owner.Get(path+"/versions"), 200).Items {
		history = append(history, [2]int{v.Version, len(v.Spec.Bindings)})
	}
	assert.Equal(t, "each version and its number of bindings", history, [][2]int{{3, 1}, {2, 0}, {1, 1}})
}

func TestPublishingNamesEveryProblem(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	foreign := apptest.Shared(t).NewOrganization(t).Connect("theirs", s.Server.URL)
	bare := object{"prefix": false}

	r := s.Owner.Republish(s.Agent, apptest.Spec(apptest.Bind(s.Connection, "all", bare),
		apptest.Bind(s.Connection, "none", bare), apptest.Bind(foreign, "all")))

	r.Invalid("spec.mcp_servers[1].connection_id", "bound twice")
	r.Invalid("spec.mcp_servers[1].prefix")
	r.Invalid("spec.mcp_servers[2].connection_id", "no such connection")
	assert.NotContains(t, r.Body, "theirs")
	s.Hold(`{}`)
}

func TestTheTwoAllowlistsIntersect(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes",
		mcpserver.Options{Tools: []string{apptest.ReadTool("a"), apptest.ReadTool("b"), apptest.ReadTool("c")}})
	client := s.Bot.MCP(s.Agent, apptest.OldEra)
	s.ChangeConnection(object{"allowed_tools": []string{"a", " b "}})
	client.WantTools("notes_a", "notes_b")
	s.Owner.Republish(s.Agent,
		apptest.Spec(apptest.Bind(s.Connection, "writes", object{"allowed_tools": []string{"b", "c"}}))).Want(200)
	client.WantTools("notes_b")
	for _, tool := range []string{"notes_a", "notes_c", "b"} {
		s.Bot.Submit(s.Agent, tool, `{}`).Invalid("tool")
	}

	s.ChangeConnection(object{"allowed_tools": []string{}})
	client.WantTools()
	s.ChangeConnection(object{"allowed_tools": nil})
	client.WantTools("notes_b", "notes_c")
}

func TestAFittedNameLeadsToItsTool(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes",
		mcpserver.Options{Transport: mcpserver.Streamable, Tools: []string{apptest.ReadTool("pages.search")}})
	client := s.Bot.MCP(s.Agent, apptest.NewEra)
	assert.Equal(t, "the result", client.Call("notes_pages_search_b579d9c2", `{}`).Text(), "pages.search {}")

	s.Owner.Republish(s.Agent, apptest.Spec(apptest.Bind(s.Connection, "writes", object{"prefix": false}))).Want(200)
	client.WantTools("pages.search")
}

func TestTheLongerPrefixKeepsANameEvenWhileItsServerIsDown(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{Tools: []string{apptest.ReadTool("admin_search")}})
	adminServer := mcpserver.New(t, mcpserver.Options{Tools: []string{apptest.ReadTool("search")}})
	admin := s.Owner.Connect("notes-admin", adminServer.URL)
	s.Owner.Republish(s.Agent,
		apptest.Spec(apptest.Bind(s.Connection, "writes"), apptest.Bind(admin, "writes"))).Want(200)
	client := s.Bot.MCP(s.Agent, apptest.NewEra)

	assert.Equal(t, "the result", client.Call("notes_admin_search", `{}`).Text(), "search {}")
	assert.Contains(t, s.Owner.Get("/agents/"+s.Agent.ID+"/tools").Body,
		`"server_tool":"admin_search"`, "A tool of notes-admin has this name")

	adminServer.Stop()
	s.Owner.Check(admin)
	client.WantTools()
	assert.Equal(t, "whether the call fails", client.Call("notes_admin_search", `{}`).IsError, true)
	assert.Equal(t, "the calls that reached the other server", s.Server.Count("tools/call"), 0)
}

func TestADeadServerCostsOnlyItsOwnTools(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{Instructions: "Search before you write."})
	dead := apptest.StoppedServer(t)
	s.Owner.Republish(s.Agent, apptest.Merge(apptest.Spec(apptest.Bind(s.Owner.Connect("crm", dead.URL), "writes"),
		apptest.Bind(s.Connection, "writes")),
		object{"instructions": "Be brief."})).Want(200)

	for _, era := range apptest.Eras {
		client := s.Bot.MCP(s.Agent, era)
		client.WantTools("notes_read", "notes_write")
		assert.Contains(t, client.Instructions(), "Be brief.", "The server crm is unavailable", "sluice_wait")
		assert.NotContains(t, client.Instructions(), "Search before")
	}
	client := s.Bot.MCP(s.Agent, apptest.NewEra)
	s.ChangeConnection(object{"include_instructions": true})
	assert.Contains(t, client.Instructions(), "From the server notes:\nSearch before you write.")

	dead.Restart()
	testkit.Eventually(t, "the server's tools", func() bool { return client.Definitions()["crm_read"] != nil })
	assert.NotContains(t, client.Instructions(), "unavailable")
}

func TestServersAreProbedSideBySideAndRemembered(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t)
	servers := []*mcpserver.Server{mcpserver.New(t, mcpserver.Options{}), mcpserver.New(t, mcpserver.Options{})}
	a := owner.Publish(apptest.Bind(owner.Connect("one", servers[0].URL), "all"),
		apptest.Bind(owner.Connect("two", servers[1].URL), "all"))
	// Neither lists its tools until the other has been asked too.
	var asked sync.WaitGroup
	asked.Add(len(servers))
	for _, server := range servers {
		arrive := sync.OnceFunc(asked.Done)
		server.Change(func(o *mcpserver.Options) {
			o.Intercept = func(_ http.ResponseWriter, r *mcpserver.Request) bool {
				if r.Method == "tools/list" {
					arrive()
					asked.Wait()
				}
				return false
			}
		})
	}

	// That process has not met these servers yet.
	client := owner.NewKey("agents:run").On(apptest.SharedReplica(t)).MCP(a, apptest.NewEra)
	for range 3 {
		client.WantTools("one_read", "one_write", "two_read", "two_write")
	}
	assert.Equal(t, "the listings, one by each process", servers[0].Count("tools/list"), 2)
}

func TestAKeyThatCanRunAgentsCannotOpenItsOwnGate(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{})
	building := []string{"agents:view", "agents:edit", "agents:publish", "mcp:manage"}
	runner := s.Owner.NewKey(append(building, "agents:run")...)
	path := "/mcp-connections/" + s.Connection.ID

	runner.Republish(s.Agent,
		apptest.Merge(apptest.Spec(apptest.Bind(s.Connection, "none")),
			object{"instructions": "The same gates."})).Want(200)
	runner.Patch(path, object{"url": s.Server.URL + "?other"}).Refused(403, "without approval")
	runner.Republish(s.Agent, apptest.Spec(apptest.Bind(s.Connection, "writes"))).Want(200)
	runner.Republish(s.Agent, apptest.Spec(apptest.Bind(s.Connection, "none"))).Refused(403, "agents:run")
	runner.Post("/agents/"+s.Agent.ID+"/rollback", object{"version": 1}).Refused(403, "agents:run")

	runner.Patch(path, object{"allowed_tools": []string{"read"}, "is_enabled": false}).Want(200)
	runner.Patch(path, object{"allowed_tools": nil}).Refused(403, "more tools")
	runner.Patch(path, object{"is_enabled": true}).Refused(403, "back on")
	s.Owner.NewKey(building...).Republish(s.Agent, apptest.Spec(apptest.Bind(s.Connection, "none"))).Want(200)
}

func TestAKeyLimitedToSomeAgentsReachesNoOther(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{})
	other := s.Owner.Publish(apptest.Bind(s.Connection, "none"))
	limited := s.Owner.NewKeyWith(object{
		"scopes":    []string{"agents:view", "agents:run"},
		"agent_ids": []string{s.Agent.ID},
	})

	limited.Submit(s.Agent, "notes_read", `{}`).Want(200)
	limited.Submit(other, "notes_write", `{}`).Refused(403, "limited")
	limited.MCP(other, apptest.NewEra).Request("tools/list", object{}).Refused(403, "limited")
	assert.Contains(t, s.Owner.Get("/audit-events?limit=1").Body, "list_agent_tools", "limited")
	assert.Equal(t, "the number of agents that it sees",
		apptest.As[apptest.List[apptest.Agent]](limited.Get("/agents"), 200).Total, 1)
	s.WantEffects()
}

func TestAnEndpointTakesOnlyAKeyOfItsOrganization(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{})
	write := func(c *apptest.Client) apptest.Reply {
		return c.MCP(s.Agent, apptest.NewEra).Request("tools/call", apptest.ToolCall("notes_write", `{}`))
	}

	for _, stranger := range []*apptest.Client{apptest.Shared(t).Anonymous(t), s.Owner, s.Bot.WithHeader("Authorization", "Bearer "+s.Bot.Key+"x")} {
		r := write(stranger)
		r.Refused(401)
		assert.Contains(t, r.Header.Get("WWW-Authenticate"), "Bearer")
	}
	write(apptest.Shared(t).NewOrganization(t).NewKey("agents:run")).Refused(404)
	write(s.Owner.NewKey("members:view")).Refused(403, "agents:run")
	assert.Contains(t, apptest.ResultOf[apptest.ToolResult](write(s.Owner.NewKey("agents:view"))).Text(), "agents:run")
	write(s.Bot.WithHeader("Host", "rebound.example")).Refused(403, "SLUICE_PUBLIC_URL")
	write(s.Bot.WithHeader("Origin", "https://elsewhere.example")).Refused(403)
	s.WantEffects()
}

func TestACallToAServerThatWasNeverListedNamesTheCause(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t)
	a := owner.Publish(apptest.Bind(owner.Connect("crm", apptest.StoppedServer(t).URL), "none"))
	owner.Submit(a, "crm_read", `{}`).Refused(503, "crm are not known yet", "connect")
	owner.Submit(a, "other_read", `{}`).Invalid("tool")
}

func TestBadArgumentsCostNoNewListing(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none",
		mcpserver.Options{OnCall: func(c *mcpserver.Call) { c.Error(-32602, "bad") }})
	for range 3 {
		assert.Equal(t, "the call", apptest.As[apptest.Call](s.Bot.Submit(s.Agent, "notes_read", `{}`), 200).Status,
			"failed")
	}
	assert.Equal(t, "the number of listings", s.Server.Count("tools/list"), 1)
}
