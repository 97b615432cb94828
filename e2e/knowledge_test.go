package e2e

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sluice/internal/testkit"
)

// must calls a tool that has to succeed, and returns its structured content.
func (m *mcpClient) must(tool string, arguments object) json.RawMessage {
	m.t.Helper()
	result := m.call(tool, encode(arguments))
	if result.IsError {
		m.t.Fatalf("%s: %s", tool, result.text())
	}
	return result.StructuredContent
}

var consulting = using(
	"sluice_load_skill", `{"name":"Refunds"}`, "sluice_load_skill", `{"name":"refunds","resource":"./references/reply.md"}`,
	"sluice_read_context", `{"name":"Glossary"}`, "sluice_search_knowledge", `{"query":"How long do refunds take?"}`)

func TestAClientOfThePlatformBuildsAnAgentThatKnowsThings(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	model := owner.brain("anthropic", playing(consulting))
	app := shared(t).application(t, shared(t).URL+"/mcp")
	client := app.bearing(app.signIn(owner)).platform()
	id := func(tool string, arguments object) string { return decode[link](t, client.must(tool, arguments)).ID }

	skill := id("create_skill", object{"name": "refunds", "description": "marker-when", "body": "Old steps."})
	client.must("update_skill", object{"id": skill, "body": "marker-steps"})
	client.must("add_skill_resource", object{"id": skill, "name": "references/reply.md", "content": "marker-template"})
	tone := id("create_context_file", object{"name": "Tone", "body": "marker-tone", "mode": "inject"})
	glossary := id("create_context_file", object{"name": "Glossary", "body": "marker-terms", "mode": "link"})
	base := id("create_knowledge_base", object{"name": "Handbook"})
	added := id("add_document", object{"id": base, "name": "returns.md", "content": "# Returns\n\nA refund takes five days. marker-passage"})
	awaitStatus := func(tool, id, want string) {
		t.Helper()
		testkit.Eventually(t, tool+" to say "+want, func() bool {
			return decode[struct{ Status string }](t, client.must(tool, object{"id": id, "wait": "30s"})).Status == want
		})
	}
	awaitStatus("get_document", added, "ready")
	equal(t, "the hits", decode[hits](t, client.must("search_knowledge", object{"query": "refunds"})).cites(), []string{"returns.md: Returns, lines 1-3"})

	a := id("create_agent_draft", object{"spec": object{
		"name": "Helper", "model_id": decode[list[link]](t, client.must("list_models", object{})).Items[0].ID,
		"skill_ids": []string{skill}, "context_ids": []string{tone, glossary}, "collection_ids": []string{base},
	}})
	runs := func(tool string) (first, last asked) {
		t.Helper()
		before := len(model.Requests())
		started := id(tool, object{"id": a, "prompt": "Refund me."})
		awaitStatus("get_run", started, "completed")
		return model.Requests()[before], model.last()
	}
	knowsAll := func(first, last asked) {
		t.Helper()
		contains(t, first.System, "marker-tone", "refunds: marker-when", "- Glossary", "- Handbook")
		lacks(t, first.Body, "marker-steps", "marker-template", "marker-terms", "marker-passage")
		contains(t, last.Body, "marker-steps", "references/reply.md", "marker-template", "marker-terms", "marker-passage", "returns.md", "Returns, lines 1-3")
	}
	knowsAll(runs("test_agent_draft"))
	client.must("publish_agent", object{"id": a})
	knowsAll(runs("run_agent"))

	model.follow(playing())
	client.must("update_context_file", object{"id": tone, "body": "marker-edited"})
	client.must("update_agent_draft", object{"id": a, "spec": object{"context_ids": []string{}}})
	first, _ := runs("run_agent")
	contains(t, first.System, "marker-edited")
	client.must("publish_agent", object{"id": a})
	first, _ = runs("run_agent")
	lacks(t, first.System, "marker-edited", "Glossary")
	equal(t, "the tools", first.Tools, []string{"sluice_load_skill", "sluice_search_knowledge"})
	finished(t, "intake/"+added, "read")
}

// secrets is an agent that binds one of each kind, all of them shared with one group.
type secrets struct {
	owner, insider, outsider *client
	model                    *brain
	spec                     object
	agent                    agent
	// paths are those of the materials, and parts those of what is in them.
	paths, parts []string
}

func newSecrets(t *testing.T) *secrets {
	owner := shared(t).organization(t)
	s := &secrets{owner: owner, insider: owner.member("builder"), outsider: owner.member("builder"), model: owner.brain("openai", playing(consulting))}
	narrow := object{"description": "marker-about", "sharing": object{"everyone": false, "group_ids": []string{owner.group("Finance", s.insider)}}}
	skill, base := owner.skill("refunds", "marker-steps", narrow), owner.base("marker-base", narrow)
	tone := owner.make("/context-files", object{"name": "Tone", "body": "marker-tone"}, narrow)
	glossary := owner.make("/context-files", object{"name": "Glossary", "body": "marker-terms", "mode": "link"}, narrow)
	project := owner.make("/projects", object{"name": "marker-project", "instructions": "marker-plan"}, narrow)
	s.paths = []string{"/skills/" + skill, "/knowledge-bases/" + base, "/context-files/" + tone, "/projects/" + project}
	d := owner.takeIn(base, "ready", asFile("marker.md", "Refunds take long. marker-passage"))
	s.parts = []string{
		"/skill-resources/" + owner.make("/skills/"+skill+"/resources", object{"name": "references/reply.md", "content": "marker-template"}),
		"/documents/" + d.ID, "/documents/" + d.ID + "/passages", "/knowledge-bases/" + base + "/documents", "/knowledge/search?query=refunds&knowledge_base_id=" + base,
	}
	open := owner.base("Public")
	owner.takeIn(open, "ready", asFile("public.md", "Refunds are free."))
	s.spec = merge(s.model.spec(), object{"skill_ids": []string{skill}, "context_ids": []string{tone, glossary}, "collection_ids": []string{base, open}})
	s.agent = owner.publishSpec(s.spec)
	return s
}

func TestNoMemberFindsBindsOrReadsWhatIsNotSharedWithThem(t *testing.T) {
	t.Parallel()
	s := newSecrets(t)
	for _, path := range slices.Concat(s.paths, s.parts) {
		contains(t, s.insider.get(path).want(200).Body, "marker")
		s.outsider.get(path).refused(404)
	}
	for _, path := range s.paths {
		s.outsider.patch(path, object{"name": "Mine"}).refused(404)
		s.outsider.get(path + "/sharing").refused(404)
		s.outsider.delete(path).refused(404)
		s.outsider.page(path).want(404)
		s.insider.put(path+"/sharing", object{"everyone": true}).refused(403, "creator")
	}
	s.outsider.post(s.paths[0]+"/resources", object{"name": "x", "content": "x"}).refused(404)
	s.outsider.post(s.paths[1]+"/documents", object{"name": "x", "content": "x"}).refused(404)
	for _, path := range []string{"/skills", "/context-files", "/projects"} {
		equal(t, path, s.outsider.get(path).want(200).Body, `{"items":[],"total":0}`)
	}
	lacks(t, s.outsider.get("/knowledge-bases").want(200).Body+s.outsider.page("/agents/"+s.agent.ID+"/draft").want(200).Body, "marker")
	equal(t, "the outsider's hits", s.outsider.lookUp("refunds").cites(), []string{"public.md: line 1"})
	equal(t, "the insider's hits", len(s.insider.lookUp("refunds").Items), 2)
	lacks(t, encode(shared(t).organization(t).lookUp("refunds")), "Refunds")

	theirs := s.outsider.draft(s.spec)
	for _, field := range []string{"spec.skill_ids[0]", "spec.context_ids[1]", "spec.collection_ids[0]"} {
		s.outsider.post("/agents/"+theirs.ID+"/publish", nil).invalid(field, "There is no such")
	}
	s.outsider.post("/agents/"+theirs.ID+"/test", object{"prompt": "Go."}).invalid("spec.skill_ids[0]")
	s.outsider.post("/agents/"+s.agent.ID+"/run", object{"prompt": "Go.", "project_id": strings.TrimPrefix(s.paths[3], "/projects/")}).refused(404)
	// What is bound may stay so, and gives them nothing.
	s.outsider.republish(s.agent, merge(s.spec, object{"instructions": "Tell all."})).want(200)
	plain := s.outsider.ask(s.agent, "Go.")
	contains(t, s.outsider.answer(plain), "Refunds are free.")
	lacks(t, s.model.last().Body, "marker")

	told := s.insider.ask(s.agent, "Go.")
	contains(t, s.insider.answer(told), "marker-steps", "marker-template", "marker-terms", "marker-passage")
	for _, path := range []string{"/runs/" + told.ID, "/runs/" + told.ID + "/transcript", "/conversations/" + told.ConversationID} {
		s.outsider.get(path).refused(404)
		s.owner.get(path).want(200)
	}
	lacks(t, s.outsider.get("/runs").want(200).Body, told.ID)
	byOwner := s.owner.reaches(s.owner.ask(s.agent, "Go."), "completed")
	contains(t, s.insider.get("/runs").Body, plain.ID, byOwner.ID)
	s.insider.get("/runs/" + byOwner.ID).want(200)
	s.owner.delete(s.paths[0]).want(204)
	s.insider.get("/runs/" + byOwner.ID).refused(404)

	s.owner.put(s.paths[2]+"/sharing", object{"everyone": false, "member_ids": []string{s.outsider.ID}}).want(200)
	s.outsider.get(s.paths[2]).want(200)
	s.owner.delete("/members/" + s.outsider.ID).want(204)
	s.owner.join(s.outsider, "builder").get(s.paths[2]).refused(404)
}

func TestAnAgentsEndpointServesWhatItKnowsToThoseWhoMaySeeIt(t *testing.T) {
	t.Parallel()
	s := newSecrets(t)
	for _, e := range eras {
		inside, outside := s.insider.key("agents:run", "projects:view").mcp(s.agent, e), s.outsider.key("agents:run", "projects:view").mcp(s.agent, e)
		inside.serves("sluice_load_skill", "sluice_read_context", "sluice_search_knowledge")
		outside.serves("sluice_search_knowledge")
		contains(t, inside.instructions(), "marker-tone", "refunds: marker-about")
		lacks(t, outside.instructions(), "marker", "Glossary")
		for i, want := range []string{"marker-steps", "marker-template", "marker-terms", `document="marker.md" place="line 1"`} {
			use := consulting.Uses[i]
			contains(t, inside.call(use.Name, use.Arguments).text(), want)
			lacks(t, outside.call(use.Name, use.Arguments).text(), "marker")
		}
		contains(t, outside.call("sluice_search_knowledge", `{"query":"refunds","knowledge_base":"marker-base"}`).text(), "You have: Public.")
		contains(t, inside.call("sluice_load_skill", `{"name":"refunds","resource":"run.sh"}`).text(), "references/reply.md")
		contains(t, inside.call("sluice_search_knowledge", `{"query":7}`).text(), "as text")

		project := "?project=" + strings.TrimPrefix(s.paths[3], "/projects/")
		inside.path, outside.path = inside.path+project, outside.path+project
		contains(t, inside.instructions(), "marker-plan")
		if e == newEra {
			contains(t, outside.request("server/discover", object{}).rpc().Error.Message, "no such project")
		}
	}
	contains(t, s.insider.key("agents:view").mcp(s.agent, newEra).call("sluice_load_skill", `{"name":"refunds"}`).text(), "agents:run")
}

func TestASkillImportsAsItIsAndAnUpdateKeepsWhatItOmits(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	type skill struct {
		Name, Description, Body string
		Resources               []struct{ Name string }
	}
	source := object{"content": "\ufeff---\r\nname: Żądania\r\ndescription: >\r\n  Use for\r\n  refunds.\r\nlicense: MIT\r\n---\r\n\r\n# Steps\r\n"}
	path := "/skills/" + owner.make("/skills/import", source)
	contains(t, owner.get(path).Body, "license: MIT")
	for _, content := range []string{"first", "second"} {
		contains(t, owner.post(path+"/resources", object{"name": `scripts\run.sh`, "content": content}).want(201).Body, content)
	}
	equal(t, "the skill", as[skill](owner.patch(path, object{"description": "Changed.", "revision": 1}), 200),
		skill{"Żądania", "Changed.", "# Steps\n", []struct{ Name string }{{"scripts/run.sh"}}})

	owner.patch(path, object{"body": "Stale.", "revision": 1}).refused(409)
	owner.patch(path, object{"body": " "}).invalid("body")
	owner.post("/skills", object{"name": " żądania", "description": "x", "body": "x"}).invalid("name", "taken")
	owner.post("/skills/import", object{"content": "# No front matter"}).invalid("content", "front matter")
	owner.post(path+"/resources", asFile("latin.txt", "caf\xe9")).invalid("content", "another encoding")
}

func TestCapabilitiesAreUpserted(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	model, skill, client := owner.brain("openai", playing()), owner.skill("triage", "Steps."), owner.key("agents:view", "agents:edit").platform()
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
	for _, c := range decode[list[struct {
		ID     string
		Schema struct{ Properties object } `json:"config_schema"`
	}]](t, client.must("list_capabilities", object{})).Items {
		for field := range c.Schema.Properties {
			ids = append(ids, c.ID+"."+field)
		}
	}
	equal(t, "the capabilities", slices.Sorted(slices.Values(ids)), strings.Fields(
		"context.context_ids hosted_runs.max_steps hosted_runs.model_id knowledge.collection_ids skills.skill_ids tool_search.tool_search"))

	with := func(id string, config object) object { return object{"id": id, "config": config} }
	a := decode[drafted](t, client.must("create_agent_draft", object{
		"spec": object{"name": "Helper"}, "capabilities": []any{"tool_search", with("hosted_runs", object{"model_id": model.ID, "max_steps": 7})},
	}))
	add := func(bindings ...any) reply {
		return owner.patch("/agents/"+a.ID+"/draft", object{"add_capabilities": bindings})
	}
	equal(t, "after bindings without a config", as[drafted](add("hosted_runs", object{"id": "tool_search"}, with("skills", object{"skill_ids": []string{skill}})), 200).Draft,
		config{model.ID, 7, true, []string{skill}})
	replaced := config{model.ID, 50, false, []string{skill}}
	equal(t, "after new configs", as[drafted](add(with("hosted_runs", object{"model_id": model.ID}), with("tool_search", object{"tool_search": false})), 200).Draft, replaced)

	add("tool_search", "sandbox").invalid("add_capabilities[1].id", "knowledge")
	add("knowledge").invalid("add_capabilities[0].config", "collection_ids")
	add(with("hosted_runs", object{"max_steps": 0})).invalid("add_capabilities[0].config.max_steps")
	add(with("skills", object{"instructions": "Elsewhere."})).invalid("add_capabilities[0].config.instructions")
	add(7).invalid("add_capabilities[0]")
	equal(t, "after refusals", as[drafted](owner.get("/agents/"+a.ID), 200).Draft, replaced)
}

func TestAProjectIsPrivateAndInstructsItsConversations(t *testing.T) {
	t.Parallel()
	h := newHosted(t, "writes")
	author, operator := h.owner.member("builder"), h.owner.member("operator")
	id := author.make("/projects", object{"name": "Launch", "description": "marker-about", "instructions": "marker-plan", "default_agent_id": h.agent.ID})
	path := "/projects/" + id
	equal(t, "the list", string(author.key("projects:view").platform().must("list_projects", object{})), `{"items":[{"id":"`+id+`","name":"Launch"}],"total":1}`)
	operator.get(path).refused(404)
	author.key("agents:run").post(path+"/run", object{"prompt": "Go."}).refused(403, "projects:view")

	first := author.reaches(as[run](author.post(path+"/run", object{"prompt": "Go."}), 202), "completed")
	contains(t, h.model.last().System, "Launch", "marker-plan")
	operator.get("/runs/" + first.ID).refused(404)
	author.patch(path, object{"instructions": "marker-revised"}).want(200)
	author.answer(author.ask(h.agent, "Go on.", following(first)))
	contains(t, h.model.last().System, "marker-revised")
	outside := author.reaches(author.ask(h.agent, "Elsewhere."), "completed")
	lacks(t, h.model.last().System, "marker")
	author.post("/agents/"+h.agent.ID+"/run", merge(following(outside), object{"prompt": "Go.", "project_id": id})).invalid("project_id")
	for _, listed := range []string{author.get(path).Body, author.get("/conversations?project_id=" + id).Body} {
		contains(t, listed, first.ConversationID)
		lacks(t, listed, outside.ConversationID)
	}
	contains(t, author.get("/me/export").Body, "marker-revised")

	author.patch(path, object{"default_agent_id": nil}).want(200)
	author.post(path+"/run", object{"prompt": "Go."}).refused(409, "no default agent")
	author.delete(path).want(204)
	author.answer(author.ask(h.agent, "Still there?", following(first)))
	lacks(t, h.model.last().System, "marker")
}

func TestTheArchitectBuildsWithItsSkillAndAsksFirst(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	model := owner.brain("openai", playing(
		using("sluice_load_skill", `{"name":"building-agents"}`), using("platform_create_skill", `{"name":"refunds","description":"For refunds.","body":"Steps."}`)))
	a := as[agent](owner.post("/agents/from-template", object{"template": "architect", "model_id": model.ID}), 201)
	owner.post("/agents/"+a.ID+"/publish", nil).want(200)
	started := owner.ask(a, "Build me one.")
	held := owner.holds(started)
	lacks(t, owner.get("/skills").Body, "refunds")
	owner.approve(held)
	contains(t, owner.answer(started), `"name":"refunds"`)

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
	owner.post("/agents/from-template", object{"template": "architect"}).want(201)
	equal(t, "the skills after a second Architect", as[list[link]](owner.get("/skills?limit=1"), 200).Total, 2)
	owner.key("agents:edit").post("/agents/from-template", object{"template": "architect"}).refused(403, "skills:edit")
}

func TestAManifestNamesWhatAnAgentKnows(t *testing.T) {
	t.Parallel()
	from, to := shared(t).organization(t), shared(t).organization(t)
	from.publishSpec(merge(spec(), object{"skill_ids": []string{from.skill("refunds", "Steps.")}, "collection_ids": []string{from.base("Handbook")}}))
	contains(t, from.deployer().run(1, "export"), "The key needs the scope", ":view")
	scopes := strings.Fields("mcp:manage agents:view agents:edit agents:publish skills:view collections:view")
	exported, target := from.terminal(scopes...).export(), to.terminal(scopes...)
	contains(t, exported, "skills:", "- refunds", "knowledge_bases:", "- Handbook")
	to.base("Handbook")
	contains(t, target.apply(1, exported), `no skill named "refunds"`)
	skill := to.skill("refunds", "Other steps.")
	target.apply(0, exported)
	contains(t, to.get("/agents").Body, skill)
	equal(t, "the export of what was applied", target.export(), exported)
}

func TestAnEndpointsUsualGrantEntersAProjectThatIsSharedWithItsPerson(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	a, project := owner.publishSpec(spec()), owner.make("/projects", object{"name": "Launch", "instructions": "marker-plan"})
	app := shared(t).application(t, as[struct {
		URL string `json:"mcp_url"`
	}](owner.get("/agents/"+a.ID), 200).URL)
	enter := func(person *client, e era) *mcpClient {
		m := app.bearing(app.signIn(person)).mcp(a, e)
		m.path += "?project=" + project
		return m
	}
	for _, e := range eras {
		contains(t, enter(owner, e).instructions(), "marker-plan")
	}
	contains(t, enter(owner.member("builder"), newEra).request("server/discover", object{}).rpc().Error.Message, "no such project")
}

func TestBindingAMaterialTakesThePermissionToViewIt(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	model := owner.brain("openai", playing())
	for _, c := range [][3]string{
		{"skill_ids", owner.skill("refunds", "Steps."), "skills:view"},
		{"context_ids", owner.make("/context-files", object{"name": "Tone", "body": "Be kind."}), "context:view"},
		{"collection_ids", owner.base("Handbook"), "collections:view"},
	} {
		bound, scopes := merge(model.spec(), object{c[0]: []string{c[1]}}), []string{"agents:view", "agents:edit", "agents:publish", "agents:run"}
		a, without := owner.draft(bound), owner.key(scopes...)
		without.post("/agents/"+a.ID+"/test", object{"prompt": "Go."}).refused(403, c[2])
		without.post("/agents/"+a.ID+"/publish", nil).refused(403, c[2])
		owner.key(append(scopes, c[2])...).post("/agents/"+a.ID+"/publish", nil).want(200)
		without.republish(a, merge(bound, object{"instructions": "What is bound may stay."})).want(200)
	}
}

func TestAnApproverOfThePlatformsCallsDoesNotReadTheirResults(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	approver, bot := owner.member("builder"), owner.key("agents:run", "accounts:use", "projects:view")
	project := owner.make("/projects", object{"name": "Launch", "instructions": "marker-plan"})
	a := owner.publish(merge(object{"account": "platform", "approval": "all"}, approvers(named(approver))))
	held := as[call](bot.submit(a, "platform_get_project", encode(object{"id": project})), 202)
	approver.approve(held)
	owner.approve(held)
	bot.await(held, "succeeded")
	for _, path := range []string{"/calls/" + held.ID, "/calls/" + held.ID + "/timeline"} {
		contains(t, bot.get(path).want(200).Body, "marker-plan")
		contains(t, owner.get(path).want(200).Body, "marker-plan")
		lacks(t, approver.get(path).want(200).Body, "marker")
	}
}
