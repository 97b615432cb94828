package e2e

import (
	"net/http"
	"sync"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
)

// readTool is the definition of a read-only tool.
func readTool(name string) string {
	return `{"name":` + encode(name) + `,"inputSchema":{"type":"object"},"annotations":{"readOnlyHint":true}}`
}

func TestOnlyWhatIsPublishedIsServedAndAVersionNeverChanges(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	client, path := s.bot.mcp(s.agent, newEra), "/agents/"+s.agent.ID
	s.bot.submit(s.owner.draft(spec(bind(s.connection, "none"))), "notes_read", `{}`).refused(404, "Publish it first")

	s.owner.put(path+"/draft", object{"spec": spec()}).want(200)
	client.serves("notes_read", "notes_write")
	s.owner.post(path+"/publish", object{"revision": 1}).refused(409, "changed")
	s.owner.post(path+"/publish", object{}).want(200)
	client.serves()

	s.owner.post(path+"/rollback", object{"version": 7}).refused(404)
	s.owner.post(path+"/rollback", object{"version": 1}).want(200)
	client.serves("notes_read", "notes_write")
	var history [][2]int
	for _, v := range as[list[struct {
		Version int
		Spec    struct {
			Bindings []object `json:"mcp_servers"`
		}
	}]](s.owner.get(path+"/versions"), 200).Items {
		history = append(history, [2]int{v.Version, len(v.Spec.Bindings)})
	}
	equal(t, "each version and its number of bindings", history, [][2]int{{3, 1}, {2, 0}, {1, 1}})
}

func TestPublishingNamesEveryProblem(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	foreign, bare := shared(t).organization(t).connect("theirs", s.server.URL), object{"prefix": false}

	r := s.owner.republish(s.agent, spec(bind(s.connection, "all", bare), bind(s.connection, "none", bare), bind(foreign, "all")))

	r.invalid("spec.mcp_servers[1].connection_id", "bound twice")
	r.invalid("spec.mcp_servers[1].prefix")
	r.invalid("spec.mcp_servers[2].connection_id", "no such connection")
	lacks(t, r.Body, "theirs")
	s.hold(`{}`)
}

func TestTheTwoAllowlistsIntersect(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{Tools: []string{readTool("a"), readTool("b"), readTool("c")}})
	client := s.bot.mcp(s.agent, oldEra)
	s.change(object{"allowed_tools": []string{"a", " b "}})
	client.serves("notes_a", "notes_b")
	s.owner.republish(s.agent, spec(bind(s.connection, "writes", object{"allowed_tools": []string{"b", "c"}}))).want(200)
	client.serves("notes_b")
	for _, tool := range []string{"notes_a", "notes_c", "b"} {
		s.bot.submit(s.agent, tool, `{}`).invalid("tool")
	}

	s.change(object{"allowed_tools": []string{}})
	client.serves()
	s.change(object{"allowed_tools": nil})
	client.serves("notes_b", "notes_c")
}

func TestAFittedNameLeadsToItsTool(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{Transport: mcpserver.Streamable, Tools: []string{readTool("pages.search")}})
	client := s.bot.mcp(s.agent, newEra)
	equal(t, "the result", client.call("notes_pages_search_b579d9c2", `{}`).text(), "pages.search {}")

	s.owner.republish(s.agent, spec(bind(s.connection, "writes", object{"prefix": false}))).want(200)
	client.serves("pages.search")
}

func TestTheLongerPrefixKeepsANameEvenWhileItsServerIsDown(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{Tools: []string{readTool("admin_search")}})
	adminServer := mcpserver.New(t, mcpserver.Options{Tools: []string{readTool("search")}})
	admin := s.owner.connect("notes-admin", adminServer.URL)
	s.owner.republish(s.agent, spec(bind(s.connection, "writes"), bind(admin, "writes"))).want(200)
	client := s.bot.mcp(s.agent, newEra)

	equal(t, "the result", client.call("notes_admin_search", `{}`).text(), "search {}")
	contains(t, s.owner.get("/agents/"+s.agent.ID+"/tools").Body, `"server_tool":"admin_search"`, "A tool of notes-admin has this name")

	adminServer.Stop()
	s.owner.check(admin)
	client.serves()
	equal(t, "whether the call fails", client.call("notes_admin_search", `{}`).IsError, true)
	equal(t, "the calls that reached the other server", s.server.Count("tools/call"), 0)
}

func TestADeadServerCostsOnlyItsOwnTools(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{Instructions: "Search before you write."})
	dead := mcpserverThatStopped(t)
	s.owner.republish(s.agent, merge(spec(bind(s.owner.connect("crm", dead.URL), "writes"), bind(s.connection, "writes")),
		object{"instructions": "Be brief."})).want(200)

	for _, era := range eras {
		client := s.bot.mcp(s.agent, era)
		client.serves("notes_read", "notes_write")
		contains(t, client.instructions(), "Be brief.", "The server crm is unavailable", "sluice_wait")
		lacks(t, client.instructions(), "Search before")
	}
	client := s.bot.mcp(s.agent, newEra)
	s.change(object{"include_instructions": true})
	contains(t, client.instructions(), "From the server notes:\nSearch before you write.")

	dead.Restart()
	testkit.Eventually(t, "the server's tools", func() bool { return client.definitions()["crm_read"] != nil })
	lacks(t, client.instructions(), "unavailable")
}

func TestServersAreProbedSideBySideAndRemembered(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	servers := []*mcpserver.Server{mcpserver.New(t, mcpserver.Options{}), mcpserver.New(t, mcpserver.Options{})}
	a := owner.publish(bind(owner.connect("one", servers[0].URL), "all"), bind(owner.connect("two", servers[1].URL), "all"))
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
	client := owner.key("agents:run").on(sharedReplica(t)).mcp(a, newEra)
	for range 3 {
		client.serves("one_read", "one_write", "two_read", "two_write")
	}
	equal(t, "the listings, one by each process", servers[0].Count("tools/list"), 2)
}

func TestAKeyThatCanRunAgentsCannotOpenItsOwnGate(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{})
	building := []string{"agents:view", "agents:edit", "agents:publish", "mcp:manage"}
	runner, path := s.owner.key(append(building, "agents:run")...), "/mcp-connections/"+s.connection.ID

	runner.republish(s.agent, merge(spec(bind(s.connection, "none")), object{"instructions": "The same gates."})).want(200)
	runner.patch(path, object{"url": s.server.URL + "?other"}).refused(403, "without approval")
	runner.republish(s.agent, spec(bind(s.connection, "writes"))).want(200)
	runner.republish(s.agent, spec(bind(s.connection, "none"))).refused(403, "agents:run")
	runner.post("/agents/"+s.agent.ID+"/rollback", object{"version": 1}).refused(403, "agents:run")

	runner.patch(path, object{"allowed_tools": []string{"read"}, "is_enabled": false}).want(200)
	runner.patch(path, object{"allowed_tools": nil}).refused(403, "more tools")
	runner.patch(path, object{"is_enabled": true}).refused(403, "back on")
	s.owner.key(building...).republish(s.agent, spec(bind(s.connection, "none"))).want(200)
}

func TestAKeyLimitedToSomeAgentsReachesNoOther(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{})
	other := s.owner.publish(bind(s.connection, "none"))
	limited := s.owner.keyWith(object{"scopes": []string{"agents:view", "agents:run"}, "agent_ids": []string{s.agent.ID}})

	limited.submit(s.agent, "notes_read", `{}`).want(200)
	limited.submit(other, "notes_write", `{}`).refused(403, "limited")
	limited.mcp(other, newEra).request("tools/list", object{}).refused(403, "limited")
	contains(t, s.owner.get("/audit-events?limit=1").Body, "list_agent_tools", "limited")
	equal(t, "the number of agents that it sees", as[list[agent]](limited.get("/agents"), 200).Total, 1)
	s.effects()
}

func TestAnEndpointTakesOnlyAKeyOfItsOrganization(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{})
	write := func(c *client) reply {
		return c.mcp(s.agent, newEra).request("tools/call", toolCall("notes_write", `{}`))
	}

	for _, stranger := range []*client{shared(t).nobody(t), s.owner, s.bot.with("Authorization", "Bearer "+s.bot.Key+"x")} {
		r := write(stranger)
		r.refused(401)
		contains(t, r.Header.Get("WWW-Authenticate"), "Bearer")
	}
	write(shared(t).organization(t).key("agents:run")).refused(404)
	write(s.owner.key("members:view")).refused(403, "agents:run")
	contains(t, resultOf[toolResult](write(s.owner.key("agents:view"))).text(), "agents:run")
	write(s.bot.with("Host", "rebound.example")).refused(403, "SLUICE_PUBLIC_URL")
	write(s.bot.with("Origin", "https://elsewhere.example")).refused(403)
	s.effects()
}

func TestACallToAServerThatWasNeverListedNamesTheCause(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	a := owner.publish(bind(owner.connect("crm", mcpserverThatStopped(t).URL), "none"))
	owner.submit(a, "crm_read", `{}`).refused(503, "crm are not known yet", "connect")
	owner.submit(a, "other_read", `{}`).invalid("tool")
}

func TestBadArgumentsCostNoNewListing(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{OnCall: func(c *mcpserver.Call) { c.Error(-32602, "bad") }})
	for range 3 {
		equal(t, "the call", as[call](s.bot.submit(s.agent, "notes_read", `{}`), 200).Status, "failed")
	}
	equal(t, "the number of listings", s.server.Count("tools/list"), 1)
}
