package knowledge_test

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
)

// mustCall calls a tool that has to succeed, and returns its structured content.
func mustCall(m *apptest.MCPClient, tool string, arguments object) json.RawMessage {
	m.T.Helper()
	result := m.Call(tool, apptest.Encode(arguments))
	if result.IsError {
		m.T.Fatalf("%s: %s", tool, result.Text())
	}
	return result.StructuredContent
}

var consulting = apptest.UseTools(
	"sluice_load_skill", `{"name":"Refunds"}`, "sluice_load_skill", `{"name":"refunds","resource":"./references/reply.md"}`,
	"sluice_read_context", `{"name":"Glossary"}`, "sluice_search_knowledge", `{"query":"How long do refunds take?"}`)

func TestAClientOfThePlatformBuildsAnAgentThatKnowsThings(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t)
	model := owner.NewModel("anthropic", apptest.Play(consulting))
	app := apptest.Shared(t).RegisterClient(t, apptest.Shared(t).URL+"/mcp")
	client := app.WithToken(app.SignIn(owner)).PlatformMCP()
	id := func(tool string, arguments object) string {
		return apptest.Decode[apptest.Created](t, mustCall(client, tool, arguments)).ID
	}

	skill := id("create_skill", object{"name": "refunds", "description": "marker-when", "body": "Old steps."})
	mustCall(client, "update_skill", object{"id": skill, "body": "marker-steps"})
	mustCall(client, "add_skill_resource", object{"id": skill, "name": "references/reply.md", "content": "marker-template"})
	tone := id("create_context_file", object{"name": "Tone", "body": "marker-tone", "mode": "inject"})
	glossary := id("create_context_file", object{"name": "Glossary", "body": "marker-terms", "mode": "link"})
	base := id("create_knowledge_base", object{"name": "Handbook"})
	added := id("add_document",
		object{"id": base, "name": "returns.md", "content": "# Returns\n\nA refund takes five days. marker-passage"})
	awaitStatus := func(tool, id, want string) {
		t.Helper()
		testkit.Eventually(t, tool+" to say "+want, func() bool {
			return apptest.Decode[struct{ Status string }](t, mustCall(client, tool, object{"id": id, "wait": "30s"})).Status == want
		})
	}
	awaitStatus("get_document", added, "ready")
	assert.Equal(t, "the hits", apptest.Decode[apptest.Hits](t, mustCall(client, "search_knowledge",
		object{"query": "refunds"})).Citations(), []string{"returns.md: Returns, lines 1-3"})

	a := id("create_agent_draft", object{"spec": object{
		"name": "Helper", "model_id": apptest.Decode[apptest.List[apptest.Created]](t, mustCall(client, "list_models",
			object{})).Items[0].ID,
		"skill_ids": []string{skill}, "context_ids": []string{tone, glossary}, "collection_ids": []string{base},
	}})
	runs := func(tool string) (first, last apptest.ModelRequest) {
		t.Helper()
		before := len(model.Requests())
		started := id(tool, object{"id": a, "prompt": "Refund me."})
		awaitStatus("get_run", started, "completed")
		return model.Requests()[before], model.LastRequest()
	}
	knowsAll := func(first, last apptest.ModelRequest) {
		t.Helper()
		assert.Contains(t, first.System, "marker-tone", "refunds: marker-when", "- Glossary", "- Handbook")
		assert.NotContains(t, first.Body, "marker-steps", "marker-template", "marker-terms", "marker-passage")
		assert.Contains(t, last.Body, "marker-steps", "references/reply.md",
			"marker-template", "marker-terms", "marker-passage", "returns.md", "Returns, lines 1-3")
	}
	knowsAll(runs("test_agent_draft"))
	mustCall(client, "publish_agent", object{"id": a})
	knowsAll(runs("run_agent"))

	model.Follow(apptest.Play())
	mustCall(client, "update_context_file", object{"id": tone, "body": "marker-edited"})
	mustCall(client, "update_agent_draft", object{"id": a, "spec": object{"context_ids": []string{}}})
	first, _ := runs("run_agent")
	assert.Contains(t, first.System, "marker-edited")
	mustCall(client, "publish_agent", object{"id": a})
	first, _ = runs("run_agent")
	assert.NotContains(t, first.System, "marker-edited", "Glossary")
	assert.Equal(t, "the tools", first.Tools, []string{"sluice_load_skill", "sluice_search_knowledge"})
	apptest.AwaitWorkflow(t, "intake/"+added, "read")
}

// restrictedMaterials is an agent that binds a material of each kind, all of them shared with one group.
type restrictedMaterials struct {
	owner, insider, outsider *apptest.Client
	model                    *apptest.Model
	spec                     object
	agent                    apptest.Agent
	// paths are those of the materials, and parts those of what is in them.
	paths, parts []string
}

func newRestrictedMaterials(t *testing.T) *restrictedMaterials {
	owner := apptest.Shared(t).NewOrganization(t)
	s := &restrictedMaterials{owner: owner, insider: owner.NewMember("builder"), outsider: owner.NewMember("builder"), model: owner.NewModel("openai", apptest.Play(consulting))}
	narrow := object{"description": "marker-about", "sharing": object{"everyone": false, "group_ids": []string{owner.NewGroup("Finance", s.insider)}}}
	skill, base := owner.NewSkill("refunds", "marker-steps", narrow), owner.NewKnowledgeBase("marker-base", narrow)
	tone := owner.Create("/context-files", object{"name": "Tone", "body": "marker-tone"}, narrow)
	glossary := owner.Create("/context-files", object{"name": "Glossary", "body": "marker-terms", "mode": "link"}, narrow)
	project := owner.Create("/projects", object{"name": "marker-project", "instructions": "marker-plan"}, narrow)
	s.paths = []string{"/skills/" + skill, "/knowledge-bases/" + base, "/context-files/" + tone, "/projects/" + project}
	d := owner.AddDocument(base, "ready", apptest.FileFields("marker.md", "Refunds take long. marker-passage"))
	s.parts = []string{
		"/skill-resources/" + owner.Create("/skills/"+skill+"/resources",
			object{"name": "references/reply.md", "content": "marker-template"}),
		"/documents/" + d.ID, "/documents/" + d.ID + "/passages", "/knowledge-bases/" + base + "/documents",
		"/knowledge/search?query=refunds&knowledge_base_id=" + base,
	}
	open := owner.NewKnowledgeBase("Public")
	owner.AddDocument(open, "ready", apptest.FileFields("public.md", "Refunds are free."))
	s.spec = apptest.Merge(s.model.Spec(),
		object{"skill_ids": []string{skill}, "context_ids": []string{tone, glossary}, "collection_ids": []string{base, open}})
	s.agent = owner.PublishSpec(s.spec)
	return s
}

func TestNoMemberFindsBindsOrReadsWhatIsNotSharedWithThem(t *testing.T) {
	t.Parallel()
	s := newRestrictedMaterials(t)
	for _, path := range slices.Concat(s.paths, s.parts) {
		assert.Contains(t, s.insider.Get(path).Want(200).Body, "marker")
		s.outsider.Get(path).Refused(404)
	}
	for _, path := range s.paths {
		s.outsider.Patch(path, object{"name": "Mine"}).Refused(404)
		s.outsider.Get(path + "/sharing").Refused(404)
		s.outsider.Delete(path).Refused(404)
		s.outsider.Page(path).Want(404)
		s.insider.Put(path+"/sharing", object{"everyone": true}).Refused(403, "creator")
	}
	s.outsider.Post(s.paths[0]+"/resources", object{"name": "x", "content": "x"}).Refused(404)
	s.outsider.Post(s.paths[1]+"/documents", object{"name": "x", "content": "x"}).Refused(404)
	for _, path := range []string{"/skills", "/context-files", "/projects"} {
		assert.Equal(t, path, s.outsider.Get(path).Want(200).Body, `{"items":[],"total":0}`)
	}
	assert.NotContains(t, s.outsider.Get("/knowledge-bases").Want(200).Body+s.outsider.Page("/agents/"+s.agent.ID+"/draft").Want(200).Body, "marker")
	assert.Equal(t, "the outsider's hits", s.outsider.SearchKnowledge("refunds").Citations(), []string{"public.md: line 1"})
	assert.Equal(t, "the insider's hits", len(s.insider.SearchKnowledge("refunds").Items), 2)
	assert.NotContains(t, apptest.Encode(apptest.Shared(t).NewOrganization(t).SearchKnowledge("refunds")), "Refunds")

	theirs := s.outsider.Draft(s.spec)
	for _, field := range []string{"spec.skill_ids[0]", "spec.context_ids[1]", "spec.collection_ids[0]"} {
		s.outsider.Post("/agents/"+theirs.ID+"/publish", nil).Invalid(field, "There is no such")
	}
	s.outsider.Post("/agents/"+theirs.ID+"/test", object{"prompt": "Go."}).Invalid("spec.skill_ids[0]")
	s.outsider.Post("/agents/"+s.agent.ID+"/run",
		object{"prompt": "Go.", "project_id": strings.TrimPrefix(s.paths[3], "/projects/")}).Refused(404)
	// What is bound may stay so, and gives them nothing.
	s.outsider.Republish(s.agent, apptest.Merge(s.spec, object{"instructions": "Tell all."})).Want(200)
	plain := s.outsider.StartRun(s.agent, "Go.")
	assert.Contains(t, s.outsider.AwaitAnswer(plain), "Refunds are free.")
	assert.NotContains(t, s.model.LastRequest().Body, "marker")

	told := s.insider.StartRun(s.agent, "Go.")
	assert.Contains(t, s.insider.AwaitAnswer(told), "marker-steps", "marker-template", "marker-terms", "marker-passage")
	for _, path := range []string{"/runs/" + told.ID, "/runs/" + told.ID + "/transcript", "/conversations/" + told.ConversationID} {
		s.outsider.Get(path).Refused(404)
		s.owner.Get(path).Want(200)
	}
	assert.NotContains(t, s.outsider.Get("/runs").Want(200).Body, told.ID)
	byOwner := s.owner.AwaitRun(s.owner.StartRun(s.agent, "Go."), "completed")
	assert.Contains(t, s.insider.Get("/runs").Body, plain.ID, byOwner.ID)
	s.insider.Get("/runs/" + byOwner.ID).Want(200)
	s.owner.Delete(s.paths[0]).Want(204)
	s.insider.Get("/runs/" + byOwner.ID).Refused(404)

	s.owner.Put(s.paths[2]+"/sharing", object{"everyone": false, "member_ids": []string{s.outsider.ID}}).Want(200)
	s.outsider.Get(s.paths[2]).Want(200)
	s.owner.Delete("/members/" + s.outsider.ID).Want(204)
	s.owner.AddMember(s.outsider, "builder").Get(s.paths[2]).Refused(404)
}

func TestAnAgentsEndpointServesWhatItKnowsToThoseWhoMaySeeIt(t *testing.T) {
	t.Parallel()
	s := newRestrictedMaterials(t)
	for _, e := range apptest.Eras {
		inside, outside := s.insider.NewKey("agents:run", "projects:view").MCP(s.agent,
			e), s.outsider.NewKey("agents:run", "projects:view").MCP(s.agent, e)
		inside.WantTools("sluice_load_skill", "sluice_read_context", "sluice_search_knowledge")
		outside.WantTools("sluice_search_knowledge")
		assert.Contains(t, inside.Instructions(), "marker-tone", "refunds: marker-about")
		assert.NotContains(t, outside.Instructions(), "marker", "Glossary")
		for i, want := range []string{"marker-steps", "marker-template", "marker-terms", `document="marker.md" place="line 1"`} {
			use := consulting.Uses[i]
			assert.Contains(t, inside.Call(use.Name, use.Arguments).Text(), want)
			assert.NotContains(t, outside.Call(use.Name, use.Arguments).Text(), "marker")
		}
		assert.Contains(t, outside.Call("sluice_search_knowledge", `{"query":"refunds","knowledge_base":"marker-base"}`).Text(),
			"You have: Public.")
		assert.Contains(t, inside.Call("sluice_load_skill", `{"name":"refunds","resource":"run.sh"}`).Text(), "references/reply.md")
		assert.Contains(t, inside.Call("sluice_search_knowledge", `{"query":7}`).Text(), "as text")

		project := "?project=" + strings.TrimPrefix(s.paths[3], "/projects/")
		inside.Path, outside.Path = inside.Path+project, outside.Path+project
		assert.Contains(t, inside.Instructions(), "marker-plan")
		if e == apptest.NewEra {
			assert.Contains(t, outside.Request("server/discover", object{}).RPC().Error.Message, "no such project")
		}
	}
	assert.Contains(t, s.insider.NewKey("agents:view").MCP(s.agent, apptest.NewEra).Call("sluice_load_skill",
		`{"name":"refunds"}`).Text(), "agents:run")
}

func TestASkillImportsAsItIsAndAnUpdateKeepsWhatItOmits(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t)
	type skill struct {
		Name, Description, Body string
		Resources               []struct{ Name string }
	}
	source := object{"content": "\ufeff---\r\nname: Żądania\r\ndescription: >\r\n  Use for\r\n  refunds.\r\nlicense: MIT\r\n---\r\n\r\n# Steps\r\n"}
	path := "/skills/" + owner.Create("/skills/import", source)
	assert.Contains(t, owner.Get(path).Body, "license: MIT")
	for _, content := range []string{"first", "second"} {
		assert.Contains(t, owner.Post(path+"/resources", object{"name": `scripts\run.sh`, "content": content}).Want(201).Body, content)
	}
	assert.Equal(t, "the skill", apptest.As[skill](owner.Patch(path, object{"description": "Changed.", "revision": 1}), 200),
		skill{"Żądania", "Changed.", "# Steps\n", []struct{ Name string }{{"scripts/run.sh"}}})

	owner.Patch(path, object{"body": "Stale.", "revision": 1}).Refused(409)
	owner.Patch(path, object{"body": " "}).Invalid("body")
	owner.Post("/skills", object{"name": " żądania", "description": "x", "body": "x"}).Invalid("name", "taken")
	owner.Post("/skills/import", object{"content": "# No front matter"}).Invalid("content", "front matter")
	owner.Post(path+"/resources", apptest.FileFields("latin.txt", "caf\xe9")).Invalid("content", "another encoding")
}

func TestCapabilitiesAreUpserted(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t)
	model, skill, client := owner.NewModel("openai", apptest.Play()), owner.NewSkill("triage",
		"Steps."), owner.NewKey("agents:view", "agents:edit").PlatformMCP()
	type config struct {
		ModelID    string   `json:"model_id"`
		MaxSteps   int      `json:"max_steps"`
		ToolSearch bool     `json:"tool_search"`
		SkillIDs   []string `json:"skill_ids"`
	}
	type drafted struct {
		ID    string
		Draft config
	}
	var ids []string
	for _, c := range apptest.Decode[apptest.List[struct {
		ID     string
		Schema struct{ Properties object } `json:"config_schema"`
	}]](t, mustCall(client, "list_capabilities", object{})).Items {
		for field := range c.Schema.Properties {
			ids = append(ids, c.ID+"."+field)
		}
	}
	assert.Equal(t, "the capabilities", slices.Sorted(slices.Values(ids)), strings.Fields(
		"context.context_ids hosted_runs.max_steps hosted_runs.model_id knowledge.collection_ids skills.skill_ids tool_search.tool_search"))

	with := func(id string, config object) object { return object{"id": id, "config": config} }
	a := apptest.Decode[drafted](t, mustCall(client, "create_agent_draft", object{
		"spec":         object{"name": "Helper"},
		"capabilities": []any{"tool_search", with("hosted_runs", object{"model_id": model.ID, "max_steps": 7})},
	}))
	add := func(bindings ...any) apptest.Reply {
		return owner.Patch("/agents/"+a.ID+"/draft", object{"add_capabilities": bindings})
	}
	assert.Equal(t, "after bindings without a config", apptest.As[drafted](add("hosted_runs", object{"id": "tool_search"}, with("skills", object{"skill_ids": []string{skill}})), 200).Draft,
		config{model.ID, 7, true, []string{skill}})
	replaced := config{model.ID, 50, false, []string{skill}}
	assert.Equal(t, "after new configs", apptest.As[drafted](add(with("hosted_runs", object{"model_id": model.ID}),
		with("tool_search", object{"tool_search": false})), 200).Draft, replaced)

	add("tool_search", "sandbox").Invalid("add_capabilities[1].id", "knowledge")
	add("knowledge").Invalid("add_capabilities[0].config", "collection_ids")
	add(with("hosted_runs", object{"max_steps": 0})).Invalid("add_capabilities[0].config.max_steps")
	add(with("skills", object{"instructions": "Elsewhere."})).Invalid("add_capabilities[0].config.instructions")
	add(7).Invalid("add_capabilities[0]")
	assert.Equal(t, "after refusals", apptest.As[drafted](owner.Get("/agents/"+a.ID), 200).Draft, replaced)
}

func TestAProjectIsPrivateAndInstructsItsConversations(t *testing.T) {
	t.Parallel()
	h := apptest.NewHostedScene(t, "writes")
	author, operator := h.Owner.NewMember("builder"), h.Owner.NewMember("operator")
	id := author.Create("/projects",
		object{"name": "Launch", "description": "marker-about", "instructions": "marker-plan", "default_agent_id": h.Agent.ID})
	path := "/projects/" + id
	assert.Equal(t, "the list", string(mustCall(author.NewKey("projects:view").PlatformMCP(), "list_projects", object{})),
		`{"items":[{"id":"`+id+`","name":"Launch"}],"total":1}`)
	operator.Get(path).Refused(404)
	author.NewKey("agents:run").Post(path+"/run", object{"prompt": "Go."}).Refused(403, "projects:view")

	first := author.AwaitRun(apptest.As[apptest.Run](author.Post(path+"/run", object{"prompt": "Go."}), 202), "completed")
	assert.Contains(t, h.Model.LastRequest().System, "Launch", "marker-plan")
	operator.Get("/runs/" + first.ID).Refused(404)
	author.Patch(path, object{"instructions": "marker-revised"}).Want(200)
	author.AwaitAnswer(author.StartRun(h.Agent, "Go on.", apptest.Following(first)))
	assert.Contains(t, h.Model.LastRequest().System, "marker-revised")
	outside := author.AwaitRun(author.StartRun(h.Agent, "Elsewhere."), "completed")
	assert.NotContains(t, h.Model.LastRequest().System, "marker")
	author.Post("/agents/"+h.Agent.ID+"/run",
		apptest.Merge(apptest.Following(outside), object{"prompt": "Go.", "project_id": id})).Invalid("project_id")
	for _, listed := range []string{author.Get(path).Body, author.Get("/conversations?project_id=" + id).Body} {
		assert.Contains(t, listed, first.ConversationID)
		assert.NotContains(t, listed, outside.ConversationID)
	}
	assert.Contains(t, author.Get("/me/export").Body, "marker-revised")

	author.Patch(path, object{"default_agent_id": nil}).Want(200)
	author.Post(path+"/run", object{"prompt": "Go."}).Refused(409, "no default agent")
	author.Delete(path).Want(204)
	author.AwaitAnswer(author.StartRun(h.Agent, "Still there?", apptest.Following(first)))
	assert.NotContains(t, h.Model.LastRequest().System, "marker")
}

func TestTheArchitectBuildsWithItsSkillAndAsksFirst(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t)
	model := owner.NewModel("openai", apptest.Play(
		apptest.UseTools("sluice_load_skill", `{"name":"building-agents"}`), apptest.UseTools("platform_create_skill", `{"name":"refunds","description":"For refunds.","body":"Steps."}`)))
	a := apptest.As[apptest.Agent](owner.Post("/agents/from-template", object{"template": "architect", "model_id": model.ID}), 201)
	owner.Post("/agents/"+a.ID+"/publish", nil).Want(200)
	started := owner.StartRun(a, "Build me one.")
	held := owner.AwaitHeldCall(started)
	assert.NotContains(t, owner.Get("/skills").Body, "refunds")
	owner.Approve(held)
	assert.Contains(t, owner.AwaitAnswer(started), `"name":"refunds"`)

	guide := model.Requests()[1]
	named := regexp.MustCompile(`platform_\w+`).FindAllString(guide.Results[0].Text, -1)
	if len(named) < 10 {
		t.Errorf("the skill names hardly any tool: %q", guide.Results[0].Text)
	}
	for _, tool := range named {
		if !slices.Contains(guide.Tools, tool) {
			t.Errorf("the skill names %s, which the Architect does not have", tool)
		}
	}
	owner.Post("/agents/from-template", object{"template": "architect"}).Want(201)
	assert.Equal(t, "the skills after a second Architect",
		apptest.As[apptest.List[apptest.Created]](owner.Get("/skills?limit=1"), 200).Total, 2)
	owner.NewKey("agents:edit").Post("/agents/from-template", object{"template": "architect"}).Refused(403, "skills:edit")
}

func TestAnEndpointsUsualGrantEntersAProjectThatIsSharedWithItsPerson(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t)
	a, project := owner.PublishSpec(apptest.Spec()), owner.Create("/projects",
		object{"name": "Launch", "instructions": "marker-plan"})
	app := apptest.Shared(t).RegisterClient(t, apptest.As[struct {
		URL string `json:"mcp_url"`
	}](owner.Get("/agents/"+a.ID), 200).URL)
	enter := func(person *apptest.Client, e apptest.Era) *apptest.MCPClient {
		m := app.WithToken(app.SignIn(person)).MCP(a, e)
		m.Path += "?project=" + project
		return m
	}
	for _, e := range apptest.Eras {
		assert.Contains(t, enter(owner, e).Instructions(), "marker-plan")
	}
	assert.Contains(t, enter(owner.NewMember("builder"), apptest.NewEra).Request("server/discover",
		object{}).RPC().Error.Message, "no such project")
}

func TestBindingAMaterialTakesThePermissionToViewIt(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t)
	model := owner.NewModel("openai", apptest.Play())
	for _, c := range [][3]string{
		{"skill_ids", owner.NewSkill("refunds", "Steps."), "skills:view"},
		{"context_ids", owner.Create("/context-files", object{"name": "Tone", "body": "Be kind."}), "context:view"},
		{"collection_ids", owner.NewKnowledgeBase("Handbook"), "collections:view"},
	} {
		bound, scopes := apptest.Merge(model.Spec(),
			object{c[0]: []string{c[1]}}), []string{"agents:view", "agents:edit", "agents:publish", "agents:run"}
		a, without := owner.Draft(bound), owner.NewKey(scopes...)
		without.Post("/agents/"+a.ID+"/test", object{"prompt": "Go."}).Refused(403, c[2])
		without.Post("/agents/"+a.ID+"/publish", nil).Refused(403, c[2])
		owner.NewKey(append(scopes, c[2])...).Post("/agents/"+a.ID+"/publish", nil).Want(200)
		without.Republish(a, apptest.Merge(bound, object{"instructions": "What is bound may stay."})).Want(200)
	}
}

func TestAnApproverOfThePlatformsCallsDoesNotReadTheirResults(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t)
	approver, bot := owner.NewMember("builder"), owner.NewKey("agents:run", "accounts:use", "projects:view")
	project := owner.Create("/projects", object{"name": "Launch", "instructions": "marker-plan"})
	a := owner.Publish(apptest.Merge(object{"account": "platform", "approval": "all"},
		apptest.Approvers(apptest.MemberIDs(approver))))
	held := apptest.As[apptest.Call](bot.Submit(a, "platform_get_project", apptest.Encode(object{"id": project})), 202)
	approver.Approve(held)
	owner.Approve(held)
	bot.AwaitCall(held, "succeeded")
	for _, path := range []string{"/calls/" + held.ID, "/calls/" + held.ID + "/timeline"} {
		assert.Contains(t, bot.Get(path).Want(200).Body, "marker-plan")
		assert.Contains(t, owner.Get(path).Want(200).Body, "marker-plan")
		assert.NotContains(t, approver.Get(path).Want(200).Body, "marker")
	}
}
