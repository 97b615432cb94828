package optool_test

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/optest"
	"sluice/internal/testkit/peers"
)

type platformTool struct {
	Annotations struct{ ReadOnlyHint bool }
	Meta        struct {
		Route string `json:"sluice/route"`
	} `json:"_meta"`
}

func platformTools(m *apptest.MCPClient) map[string]platformTool {
	tools := map[string]platformTool{}
	for name, definition := range m.Definitions() {
		tools[name] = apptest.Decode[platformTool](m.T, definition)
	}
	return tools
}

type envelope struct {
	Error struct {
		Status        int
		Code, Message string
	}
}

func TestRESTAndThePlatformAllowRefuseAndAuditEachOperationAlike(t *testing.T) {
	t.Parallel()
	for _, role := range strings.Fields(optest.Holders[optest.AnyMember]) {
		t.Run(role, func(t *testing.T) {
			t.Parallel()
			w := optest.NewWorld(t)
			// A viewer can make no key, so each key is an admin's who then gets the role.
			person := w.Owner.NewMember("admin")
			scopes := slices.DeleteFunc(apptest.As[struct{ Permissions []string }](person.Get("/me"), 200).Permissions, func(p string) bool {
				return p == "approvals:decide" || strings.HasPrefix(p, "pipelines:")
			})
			keys := []*apptest.Client{person.NewKey(scopes...), person.NewKey("approvals:decide")}
			w.Owner.Patch("/members/"+person.ID, object{"role": role}).Want(200)
			owner := person
			if role == "viewer" {
				owner = w.Owner
			}
			for name, tool := range platformTools(keys[0].PlatformMCP()) {
				assert.Equal(t, name+" only reads", tool.Annotations.ReadOnlyHint, strings.HasPrefix(tool.Meta.Route, "GET "))
				statuses := []int{compareSurfaces(w, keys[0], name, tool.Meta.Route, owner), compareSurfaces(w, keys[1], name, tool.Meta.Route, owner)}
				if role == "owner" && !slices.Contains(statuses, 0) {
					t.Errorf("no key of an owner's can use %s: %v", name, statuses)
				}
			}
		})
	}
}

// compareSurfaces has a key try an operation by REST and as a tool, each on a thing of its own. It returns the status of a refusal.
func compareSurfaces(w *optest.World, key *apptest.Client, tool, operation string, owner *apptest.Client) int {
	method, path, _ := strings.Cut(operation, " ")
	try := func(send func(id string, fields object) envelope) (outcome envelope, audited []string) {
		id, fields := "", object{}
		if strings.Contains(path, "{id}") {
			id = w.Thing(path, owner)
		}
		w.Subject = owner
		if body := optest.Rules[operation].Body; body != nil {
			fields = body(w)
		}
		latest := apptest.As[apptest.List[apptest.Created]](w.Owner.Get("/audit-events?limit=1"), 200).Items[0].ID
		outcome = send(id, fields)
		return outcome, apptest.Shared(key.T).Query(key.T, "SELECT concat_ws(' ', action, outcome, actor) FROM audit_events WHERE organization_id = $1 AND id > $2", key.OrganizationID, latest)
	}
	byREST, auditedByREST := try(func(id string, fields object) (e envelope) {
		if r := key.REST(method, strings.Replace(path, "{id}", id, 1), fields); r.Status >= 400 {
			e = apptest.Decode[envelope](key.T, r.Body)
			e.Error.Status = r.Status
		}
		return e
	})
	byTool, auditedByTool := try(func(id string, fields object) (e envelope) {
		if id != "" {
			fields = apptest.Merge(fields, object{"id": id})
		}
		result := key.PlatformMCP().Call(tool, apptest.Encode(fields))
		assert.Equal(key.T, "the text of "+tool, result.Text(), string(result.StructuredContent))
		if result.IsError {
			e = apptest.Decode[envelope](key.T, result.StructuredContent)
		}
		return e
	})
	assert.Equal(key.T, "the outcome of "+tool, byTool, byREST)
	assert.Equal(key.T, "the audit of "+tool, auditedByTool, auditedByREST)
	if status := byREST.Error.Status; status != 0 && status != 403 && status != 404 {
		key.T.Errorf("%s shows nothing about permissions: %+v", tool, byREST)
	}
	return byREST.Error.Status
}

func TestThePlatformHasNoToolForCredentialsOrDecisions(t *testing.T) {
	t.Parallel()
	key := apptest.Shared(t).NewOrganization(t).NewKey("agents:view")
	var changes []string
	tools := platformTools(key.PlatformMCP())
	for name, tool := range tools {
		if !tool.Annotations.ReadOnlyHint {
			changes = append(changes, name)
		}
	}
	slices.Sort(changes)
	assert.Equal(t, "the tools that change something", changes, strings.Fields(
		`add_document add_skill_resource create_agent_draft create_context_file create_knowledge_base create_project create_routine create_skill
		create_watch delete_routine delete_watch discard_agent_draft import_skill invite_member publish_agent run_agent run_routine_now
		set_my_language set_my_profile test_agent_draft update_agent_draft update_context_file update_routine update_skill update_watch`))
	assert.Equal(t, "the error for any other",
		key.PlatformMCP().Request("tools/call", apptest.ToolCall("decide_approval", `{}`)).RPC().Error.Code, -32602)

	listed, err := peers.TypeScriptClient(t, apptest.Shared(t).URL+"/mcp", key.Key).ListTools()
	assert.NoError(t, err)
	assert.Equal(t, "the tools that the TypeScript client reads", len(listed), len(tools))
	assert.NotContains(t, apptest.Encode(slices.Collect(maps.Values(key.PlatformMCP().Definitions()))), "$ref")
}

func TestASignedInClientBuildsAnAgentThroughThePlatform(t *testing.T) {
	t.Parallel()
	owner, server := apptest.Shared(t).NewOrganization(t), mcpserver.New(t, mcpserver.Options{})
	owner.Connect("notes", server.URL+"?key=marker-in-url")
	assert.Contains(t, apptest.Shared(t).Anonymous(t).PlatformMCP().Request("tools/list",
		object{}).Want(401).Header.Get("WWW-Authenticate"), "/.well-known/oauth-protected-resource/mcp")
	app := apptest.Shared(t).RegisterClient(t, apptest.Shared(t).URL+"/mcp")
	client := app.WithToken(app.SignIn(owner)).PlatformMCP()
	use := func(tool string, arguments object) json.RawMessage {
		t.Helper()
		result := client.Call(tool, apptest.Encode(arguments))
		if result.IsError {
			t.Fatalf("%s: %s", tool, result.Text())
		}
		return result.StructuredContent
	}

	use("set_my_profile", object{"job": " Support lead "})
	use("set_my_language", object{"language": "pl"})
	assert.Contains(t, string(use("whoami", object{})), owner.Email, `"job":"Support lead"`, `"language":"pl"`)
	connections := use("list_org_connections", object{})
	assert.NotContains(t, string(connections), "marker")
	notes := apptest.Decode[apptest.List[apptest.Connection]](t, connections).Items[0]
	a := apptest.Decode[apptest.Agent](t, use("create_agent_draft",
		object{"spec": object{"name": "Helper", "instructions": "Be kind."}}))
	assert.Contains(t, string(use("update_agent_draft",
		object{"id": a.ID, "spec": object{"mcp_servers": []object{apptest.Bind(notes, "none")}}})), "Be kind.")
	assert.Contains(t, client.Call("publish_agent", apptest.Encode(object{"id": a.ID})).Text(), `"status":403`, "without approval")
	use("update_agent_draft", object{"id": a.ID, "spec": object{"mcp_servers": []object{apptest.Bind(notes, "writes")}}})
	use("publish_agent", object{"id": a.ID})
	assert.Contains(t, client.Call("discard_agent_draft", apptest.Encode(object{"id": a.ID})).Text(), `"status":409`)
	assert.Contains(t, client.Call("get_agent", `{"agent":"Helper"}`).Text(), `"field":"id"`, `"field":"agent"`)

	held := apptest.As[apptest.Call](owner.Submit(a, "notes_write", `{"text":"marker-argument"}`), 202)
	waiting := string(use("list_approvals", object{}))
	assert.Contains(t, waiting, held.ApprovalURL)
	assert.NotContains(t, waiting+string(use("invite_member", object{"email": apptest.NewEmail("x"), "role": "viewer"})),
		"marker", "token")

	theirs, mistake := owner.NewMember("builder").Draft(apptest.Spec()), owner.Draft(apptest.Spec())
	assert.Contains(t, client.Call("discard_agent_draft", apptest.Encode(object{"id": theirs.ID})).Text(), `"status":403`)
	use("discard_agent_draft", object{"id": mistake.ID})
	owner.Get("/agents/" + mistake.ID).Refused(404)
}

func TestThePlatformsToolsSpendTheAllowanceOfTheirRoutes(t *testing.T) {
	t.Parallel()
	owner, strict := apptest.Shared(t).NewOrganization(t), apptest.Shared(t).StartReplica(t, "SLUICE_API_RATE=2")
	const refillEvery = 30 * time.Second
	var third string
	testkit.InTime(t, refillEvery, func() {
		key := owner.NewKey("agents:view").On(strict)
		key.Get("/me").Want(200)
		assert.Equal(t, "whether the second request is refused", key.PlatformMCP().Call("whoami", `{}`).IsError, false)
		third = key.PlatformMCP().Call("whoami", `{}`).Text()
	})
	assert.Contains(t, third, `"status":429`)

	bot := owner.NewKey("agents:run", "accounts:use").On(strict).MCP(owner.Publish(apptest.PlatformBinding), apptest.NewEra)
	apptest.ExhaustRate(t, 2, func() bool { return strings.Contains(bot.Call("platform_whoami", `{}`).Text(), `"status":429`) })
	owner.On(strict).Get("/me").Want(200)
}

func TestNoChoiceOfScopesGivesAClientMoreThanItHas(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	app := apptest.Shared(t).RegisterClient(t, apptest.Shared(t).URL+"/mcp")
	narrow := app.WithToken(app.SignIn(s.Owner,
		object{"scopes": []string{"agents:edit", "agents:publish", "members:manage"}})).PlatformMCP()
	s.Owner.Put("/agents/"+s.Agent.ID+"/draft", object{"spec": apptest.Spec(apptest.Bind(s.Connection, "none"))}).Want(200)
	assert.Contains(t, narrow.Call("publish_agent", apptest.Encode(object{"id": s.Agent.ID})).Text(),
		`"status":403`, "without approval")
	assert.Contains(t, narrow.Call("invite_member",
		apptest.Encode(object{"email": apptest.NewEmail("x"), "role": "admin"})).Text(), "roles:manage")

	held := apptest.As[apptest.Call](s.Owner.NewMember("member").Submit(s.Agent, "notes_write", `{"text":"marker-argument"}`), 202)
	bot := s.Owner.NewKey("agents:run", "accounts:use", "runs:view").MCP(s.Owner.Publish(apptest.PlatformBinding), apptest.NewEra)
	waiting := bot.Call("platform_list_approvals", `{}`).Text()
	assert.Contains(t, waiting, held.ID)
	assert.NotContains(t, waiting, "marker")
	assert.Contains(t, bot.Call("platform_get_call", apptest.Encode(object{"id": held.ID})).Text(), `"status":404`)
}

func TestThePlatformBindingActsAsThePersonAndHoldsEveryChange(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t)
	owner.NewKey("agents:run", "accounts:use").MCP(owner.Publish(), apptest.OldEra).WantTools()
	a, member := owner.Publish(apptest.PlatformBinding), owner.NewMember("member")
	assert.Contains(t, owner.Get("/agents/"+a.ID).Body, `"approval":"writes"`)
	for _, nobody := range []*apptest.Client{member.NewKey("agents:run"), owner.NewKey("agents:run", "members:manage")} {
		nobody.MCP(a, apptest.OldEra).WantTools()
		nobody.Submit(a, "platform_whoami", `{}`).Invalid("tool", "accounts:use")
	}

	bot := member.NewKey("agents:run", "accounts:use")
	client := bot.MCP(a, apptest.NewEra)
	assert.Contains(t, client.Call("platform_whoami", `{}`).Text(), member.Email, `"role":"member"`)
	assert.Contains(t, client.Call("platform_list_org_connections", `{}`).Text(), "mcp:manage")
	assert.Contains(t, client.Call("platform_set_my_language", `{"language":"de"}`).Text(), `"language":"de"`)

	held := client.Hold("platform_set_my_profile", `{"job":"Gardener"}`)
	assert.Equal(t, "what the owner may decide", len(owner.PendingApprovals()), 0)
	member.Approve(held)
	bot.AwaitCall(held, "succeeded")
	assert.Contains(t, member.Get("/me").Body, "Gardener")
	assert.Contains(t, strings.Join(owner.AuditActions(), "\n"),
		"set_my_profile done by Support bot (key of "+member.Email+"), through the agent Support")

	invited := apptest.As[apptest.Call](owner.Submit(a, "platform_invite_member",
		apptest.Encode(object{"email": apptest.NewEmail("x"), "role": "admin"})), 202)
	owner.Approve(invited)
	assert.NotContains(t, string(owner.AwaitCall(invited, "succeeded").Result), "token")
}

func TestAnApprovalToPublishCoversOneRevision(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t)
	builder, draft := owner.Publish(apptest.PlatformBinding), owner.Draft(object{"name": "Helper"})
	publish := func() apptest.Call {
		return apptest.As[apptest.Call](owner.Submit(builder, "platform_publish_agent", apptest.Encode(object{"id": draft.ID})), 202)
	}
	stale := publish()
	assert.Contains(t, owner.Get("/approvals/"+stale.ID).Body, `"revision":1`, "Helper")
	owner.Patch("/agents/"+draft.ID+"/draft", object{"spec": object{"instructions": "Something else."}}).Want(200)
	owner.Approve(stale)
	assert.Contains(t, owner.AwaitCall(stale, "cancelled").Error, "changed since revision 1")

	fresh := publish()
	owner.Approve(fresh)
	assert.Contains(t, string(owner.AwaitCall(fresh, "succeeded").Result), `"published_version":1`)
}

func TestTheLogOfCallsShowsEachReaderTheirPart(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{})
	member, operator, assistant := s.Owner.NewMember("member"), s.Owner.NewMember("operator"), s.Owner.Publish(apptest.PlatformBinding)
	s.Bot.Submit(s.Agent, "notes_write", `{}`).Want(200)
	member.Submit(s.Agent, "notes_read", `{}`).Want(200)
	member.Submit(assistant, "platform_whoami", `{}`).Want(200)
	sees := func(reader *apptest.Client, query string, want ...string) {
		t.Helper()
		var tools []string
		for _, c := range apptest.As[apptest.List[apptest.Call]](reader.Get("/calls"+query), 200).Items {
			tools = append(tools, c.Tool)
		}
		assert.Equal(t, "the calls that are listed", tools, want)
	}
	sees(member, "", "platform_whoami", "notes_read")
	sees(member, "?agent_id="+s.Agent.ID, "notes_read")
	sees(member, "?status=failed")
	sees(member.NewKey("agents:run"), "", "notes_read")
	sees(operator, "", "notes_read", "notes_write")
	s.Owner.Put("/agents/"+s.Agent.ID+"/sharing", object{"everyone": false}).Want(200)
	sees(operator, "")
}
