package e2e

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/peers"
)

// platform is this caller at /mcp.
func (c *client) platform() *mcpClient { return &mcpClient{client: c, era: newEra, path: "/mcp"} }

type platformTool struct {
	Annotations struct{ ReadOnlyHint bool }
	Meta        struct {
		Route string `json:"sluice/route"`
	} `json:"_meta"`
}

func (m *mcpClient) platformTools() map[string]platformTool {
	tools := map[string]platformTool{}
	for name, definition := range m.definitions() {
		tools[name] = decode[platformTool](m.t, definition)
	}
	return tools
}

type envelope struct {
	Error struct {
		Status        int
		Code, Message string
	}
}

func (c *client) auditActions() (lines []string) {
	c.t.Helper()
	for _, event := range as[list[struct{ Action, Outcome, Actor string }]](c.get("/audit-events?limit=200"), 200).Items {
		lines = append(lines, event.Action+" "+event.Outcome+" by "+event.Actor)
	}
	return lines
}

func TestRESTAndThePlatformAllowRefuseAndAuditEachOperationAlike(t *testing.T) {
	t.Parallel()
	for _, role := range strings.Fields(holders[anyMember]) {
		t.Run(role, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			// A viewer can make no key, so each key is an admin's who then gets the role.
			person := w.owner.member("admin")
			scopes := slices.DeleteFunc(as[struct{ Permissions []string }](person.get("/me"), 200).Permissions, func(p string) bool {
				return p == "approvals:decide" || strings.HasPrefix(p, "pipelines:")
			})
			keys := []*client{person.key(scopes...), person.key("approvals:decide")}
			w.owner.patch("/members/"+person.ID, object{"role": role}).want(200)
			owner := person
			if role == "viewer" {
				owner = w.owner
			}
			for name, tool := range keys[0].platform().platformTools() {
				equal(t, name+" only reads", tool.Annotations.ReadOnlyHint, strings.HasPrefix(tool.Meta.Route, "GET "))
				statuses := []int{w.compare(keys[0], name, tool.Meta.Route, owner), w.compare(keys[1], name, tool.Meta.Route, owner)}
				if role == "owner" && !slices.Contains(statuses, 0) {
					t.Errorf("no key of an owner's can use %s: %v", name, statuses)
				}
			}
		})
	}
}

// compare has a key try an operation by REST and as a tool, each on a thing of its own. It returns the status of a refusal.
func (w *world) compare(key *client, tool, operation string, owner *client) int {
	method, path, _ := strings.Cut(operation, " ")
	try := func(send func(id string, fields object) envelope) (outcome envelope, audited []string) {
		id, fields := "", object{}
		if strings.Contains(path, "{id}") {
			id = w.thing(path, owner)
		}
		w.subject = owner
		if body := rules[operation].body; body != nil {
			fields = body(w)
		}
		latest := as[list[link]](w.owner.get("/audit-events?limit=1"), 200).Items[0].ID
		outcome = send(id, fields)
		return outcome, shared(key.t).query(key.t, "SELECT concat_ws(' ', action, outcome, actor) FROM audit_events WHERE organization_id = $1 AND id > $2", key.OrganizationID, latest)
	}
	byREST, auditedByREST := try(func(id string, fields object) (e envelope) {
		if r := key.rest(method, strings.Replace(path, "{id}", id, 1), fields); r.Status >= 400 {
			e = decode[envelope](key.t, r.Body)
			e.Error.Status = r.Status
		}
		return e
	})
	byTool, auditedByTool := try(func(id string, fields object) (e envelope) {
		if id != "" {
			fields = merge(fields, object{"id": id})
		}
		result := key.platform().call(tool, encode(fields))
		if equal(key.t, "the text of "+tool, result.text(), string(result.StructuredContent)); result.IsError {
			e = decode[envelope](key.t, result.StructuredContent)
		}
		return e
	})
	equal(key.t, "the outcome of "+tool, byTool, byREST)
	equal(key.t, "the audit of "+tool, auditedByTool, auditedByREST)
	if status := byREST.Error.Status; status != 0 && status != 403 && status != 404 {
		key.t.Errorf("%s shows nothing about permissions: %+v", tool, byREST)
	}
	return byREST.Error.Status
}

func TestThePlatformHasNoToolForCredentialsOrDecisions(t *testing.T) {
	t.Parallel()
	key := shared(t).organization(t).key("agents:view")
	var changes []string
	tools := key.platform().platformTools()
	for name, tool := range tools {
		if !tool.Annotations.ReadOnlyHint {
			changes = append(changes, name)
		}
	}
	slices.Sort(changes)
	equal(t, "the tools that change something", changes, strings.Fields(
		`add_document add_skill_resource create_agent_draft create_context_file create_knowledge_base create_project create_routine create_skill
		create_watch delete_routine delete_watch discard_agent_draft import_skill invite_member publish_agent run_agent run_routine_now
		set_my_language set_my_profile test_agent_draft update_agent_draft update_context_file update_routine update_skill update_watch`))
	equal(t, "the error for any other", key.platform().request("tools/call", toolCall("decide_approval", `{}`)).rpc().Error.Code, -32602)

	listed, err := peers.TypeScriptClient(t, shared(t).URL+"/mcp", key.Key).ListTools()
	must(t, err)
	equal(t, "the tools that the TypeScript client reads", len(listed), len(tools))
	lacks(t, encode(slices.Collect(maps.Values(key.platform().definitions()))), "$ref")
}

func TestASignedInClientBuildsAnAgentThroughThePlatform(t *testing.T) {
	t.Parallel()
	owner, server := shared(t).organization(t), mcpserver.New(t, mcpserver.Options{})
	owner.connect("notes", server.URL+"?key=marker-in-url")
	contains(t, shared(t).nobody(t).platform().request("tools/list", object{}).want(401).Header.Get("WWW-Authenticate"), "/.well-known/oauth-protected-resource/mcp")
	app := shared(t).application(t, shared(t).URL+"/mcp")
	client := app.bearing(app.signIn(owner)).platform()
	use := func(tool string, arguments object) json.RawMessage {
		t.Helper()
		result := client.call(tool, encode(arguments))
		if result.IsError {
			t.Fatalf("%s: %s", tool, result.text())
		}
		return result.StructuredContent
	}

	use("set_my_profile", object{"job": " Support lead "})
	use("set_my_language", object{"language": "pl"})
	contains(t, string(use("whoami", object{})), owner.Email, `"job":"Support lead"`, `"language":"pl"`)
	connections := use("list_org_connections", object{})
	lacks(t, string(connections), "marker")
	notes := decode[list[connection]](t, connections).Items[0]
	a := decode[agent](t, use("create_agent_draft", object{"spec": object{"name": "Helper", "instructions": "Be kind."}}))
	contains(t, string(use("update_agent_draft", object{"id": a.ID, "spec": object{"mcp_servers": []object{bind(notes, "none")}}})), "Be kind.")
	contains(t, client.call("publish_agent", encode(object{"id": a.ID})).text(), `"status":403`, "without approval")
	use("update_agent_draft", object{"id": a.ID, "spec": object{"mcp_servers": []object{bind(notes, "writes")}}})
	use("publish_agent", object{"id": a.ID})
	contains(t, client.call("discard_agent_draft", encode(object{"id": a.ID})).text(), `"status":409`)
	contains(t, client.call("get_agent", `{"agent":"Helper"}`).text(), `"field":"id"`, `"field":"agent"`)

	held := as[call](owner.submit(a, "notes_write", `{"text":"marker-argument"}`), 202)
	waiting := string(use("list_approvals", object{}))
	contains(t, waiting, held.ApprovalURL)
	lacks(t, waiting+string(use("invite_member", object{"email": newEmail("x"), "role": "viewer"})), "marker", "token")

	theirs, mistake := owner.member("builder").draft(spec()), owner.draft(spec())
	contains(t, client.call("discard_agent_draft", encode(object{"id": theirs.ID})).text(), `"status":403`)
	use("discard_agent_draft", object{"id": mistake.ID})
	owner.get("/agents/" + mistake.ID).refused(404)
}

func TestThePlatformsToolsSpendTheAllowanceOfTheirRoutes(t *testing.T) {
	t.Parallel()
	owner, strict := shared(t).organization(t), shared(t).replica(t, "SLUICE_API_RATE=2")
	const refillEvery = 30 * time.Second
	var third string
	testkit.InTime(t, refillEvery, func() {
		key := owner.key("agents:view").on(strict)
		key.get("/me").want(200)
		equal(t, "whether the second request is refused", key.platform().call("whoami", `{}`).IsError, false)
		third = key.platform().call("whoami", `{}`).text()
	})
	contains(t, third, `"status":429`)

	bot := owner.key("agents:run", "accounts:use").on(strict).mcp(owner.publish(platformBinding), newEra)
	exhaust(t, 2, func() bool { return strings.Contains(bot.call("platform_whoami", `{}`).text(), `"status":429`) })
	owner.on(strict).get("/me").want(200)
}

func TestNoChoiceOfScopesGivesAClientMoreThanItHas(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	app := shared(t).application(t, shared(t).URL+"/mcp")
	narrow := app.bearing(app.signIn(s.owner, object{"scopes": []string{"agents:edit", "agents:publish", "members:manage"}})).platform()
	s.owner.put("/agents/"+s.agent.ID+"/draft", object{"spec": spec(bind(s.connection, "none"))}).want(200)
	contains(t, narrow.call("publish_agent", encode(object{"id": s.agent.ID})).text(), `"status":403`, "without approval")
	contains(t, narrow.call("invite_member", encode(object{"email": newEmail("x"), "role": "admin"})).text(), "roles:manage")

	held := as[call](s.owner.member("member").submit(s.agent, "notes_write", `{"text":"marker-argument"}`), 202)
	bot := s.owner.key("agents:run", "accounts:use", "runs:view").mcp(s.owner.publish(platformBinding), newEra)
	waiting := bot.call("platform_list_approvals", `{}`).text()
	contains(t, waiting, held.ID)
	lacks(t, waiting, "marker")
	contains(t, bot.call("platform_get_call", encode(object{"id": held.ID})).text(), `"status":404`)
}

var platformBinding = object{"account": "platform", "approval": "none"}

func TestThePlatformBindingActsAsThePersonAndHoldsEveryChange(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	owner.key("agents:run", "accounts:use").mcp(owner.publish(), oldEra).serves()
	a, member := owner.publish(platformBinding), owner.member("member")
	contains(t, owner.get("/agents/"+a.ID).Body, `"approval":"writes"`)
	for _, nobody := range []*client{member.key("agents:run"), owner.key("agents:run", "members:manage")} {
		nobody.mcp(a, oldEra).serves()
		nobody.submit(a, "platform_whoami", `{}`).invalid("tool", "accounts:use")
	}

	bot := member.key("agents:run", "accounts:use")
	client := bot.mcp(a, newEra)
	contains(t, client.call("platform_whoami", `{}`).text(), member.Email, `"role":"member"`)
	contains(t, client.call("platform_list_org_connections", `{}`).text(), "mcp:manage")
	contains(t, client.call("platform_set_my_language", `{"language":"de"}`).text(), `"language":"de"`)

	held := client.hold("platform_set_my_profile", `{"job":"Gardener"}`)
	equal(t, "what the owner may decide", len(owner.pending()), 0)
	member.approve(held)
	bot.await(held, "succeeded")
	contains(t, member.get("/me").Body, "Gardener")
	contains(t, strings.Join(owner.auditActions(), "\n"), "set_my_profile done by Support bot (key of "+member.Email+"), through the agent Support")

	invited := as[call](owner.submit(a, "platform_invite_member", encode(object{"email": newEmail("x"), "role": "admin"})), 202)
	owner.approve(invited)
	lacks(t, string(owner.await(invited, "succeeded").Result), "token")
}

func TestAnApprovalToPublishCoversOneRevision(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	builder, draft := owner.publish(platformBinding), owner.draft(object{"name": "Helper"})
	publish := func() call {
		return as[call](owner.submit(builder, "platform_publish_agent", encode(object{"id": draft.ID})), 202)
	}
	stale := publish()
	contains(t, owner.get("/approvals/"+stale.ID).Body, `"revision":1`, "Helper")
	owner.patch("/agents/"+draft.ID+"/draft", object{"spec": object{"instructions": "Something else."}}).want(200)
	owner.approve(stale)
	contains(t, owner.await(stale, "cancelled").Error, "changed since revision 1")

	fresh := publish()
	owner.approve(fresh)
	contains(t, string(owner.await(fresh, "succeeded").Result), `"published_version":1`)
}

func TestTheLogOfCallsShowsEachReaderTheirPart(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{})
	member, operator, assistant := s.owner.member("member"), s.owner.member("operator"), s.owner.publish(platformBinding)
	s.bot.submit(s.agent, "notes_write", `{}`).want(200)
	member.submit(s.agent, "notes_read", `{}`).want(200)
	member.submit(assistant, "platform_whoami", `{}`).want(200)
	sees := func(reader *client, query string, want ...string) {
		t.Helper()
		var tools []string
		for _, c := range as[list[call]](reader.get("/calls"+query), 200).Items {
			tools = append(tools, c.Tool)
		}
		equal(t, "the calls that are listed", tools, want)
	}
	sees(member, "", "platform_whoami", "notes_read")
	sees(member, "?agent_id="+s.agent.ID, "notes_read")
	sees(member, "?status=failed")
	sees(member.key("agents:run"), "", "notes_read")
	sees(operator, "", "notes_read", "notes_write")
	s.owner.put("/agents/"+s.agent.ID+"/sharing", object{"everyone": false}).want(200)
	sees(operator, "")
}

func TestConsoleBindsThePlatformAndDefersTools(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	b := shared(t).browser(t).become(s.owner)
	b.open("/agents/"+s.agent.ID+"/draft", 200)
	b.click("Let the model search for tools")
	b.click("More options")
	b.click("Serve its resources")
	b.click("Always list its tools")
	b.click("Sluice itself")
	b.photograph()
	b.publishDraft(2, "Sluice itself\nNew")
	b.sees("platform_publish_agent", "Found by search")
	contains(t, s.owner.get("/agents/"+s.agent.ID).Body, `"resources":true`)
	s.owner.key("agents:run", "accounts:use").mcp(s.agent, oldEra).serves("notes_read", "notes_write", "sluice_call", "sluice_search_tools")

	held := as[call](s.owner.submit(s.agent, "platform_set_my_profile", `{"job":"Gardener"}`), 202)
	b.open(held.ApprovalURL, 200)
	b.sees("changes something in Sluice")
	b.press("Approve", 200)
	s.owner.await(held, "succeeded")
	b.open("/account", 200)
	equal(t, "the job", b.value("Your job"), "Gardener")
	b.fill("What you work on", "Roses")
	b.press("Save the profile", 200)
	contains(t, s.owner.get("/me").Body, "Gardener", "Roses")
}
