package e2e

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"sluice/internal/testkit/mcpserver"
)

func TestThePlatformBindingStaysWithinTheKeysScopesAndAgents(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	model := owner.brain("openai", playing())
	assistant := owner.publishSpec(model.spec(platformBinding))
	other := owner.publishSpec(merge(model.spec(), object{"instructions": "marker-instructions"}))
	var conversations []string
	for _, a := range []agent{assistant, other} {
		conversations = append(conversations, owner.reaches(owner.ask(a, "marker-prompt"), "completed").ConversationID)
	}
	limited := func(scopes ...string) *client {
		return owner.keyWith(object{"scopes": append(scopes, "agents:run", "accounts:use"), "agent_ids": []string{assistant.ID}})
	}

	bot := limited().mcp(assistant, newEra)
	contains(t, bot.call("platform_list_members", `{}`).text(), "members:view")
	contains(t, bot.call("platform_get_agent", encode(object{"id": other.ID})).text(), "agents:view")
	for _, id := range conversations {
		contains(t, bot.call("platform_read_conversation", encode(object{"id": id})).text(), `"status":404`)
	}
	contains(t, bot.call("platform_invite_member", encode(object{"email": newEmail("x"), "role": "viewer"})).text(), "members:manage")
	equal(t, "the calls that wait though they cannot run", len(owner.pending()), 0)
	lacks(t, bot.call("platform_list_runs", `{}`).text(), conversations...)

	viewer := limited("agents:view", "members:view").mcp(assistant, newEra)
	contains(t, viewer.call("platform_list_members", `{}`).text(), owner.Email)
	contains(t, viewer.call("platform_get_agent", encode(object{"id": other.ID})).text(), "limited to other agents")
	listed := viewer.call("platform_list_agents", `{}`).text()
	contains(t, listed, assistant.ID)
	lacks(t, listed, other.ID, "marker")

	contains(t, string(as[call](owner.submit(assistant, "platform_get_agent", encode(object{"id": other.ID})), 200).Result), "marker-instructions")
}

func TestWhatAnAgentStartsForAKeyKeepsTheKeysLimits(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	model := owner.brain("openai", playing(using("platform_list_members", `{}`)))
	assistant := owner.publishSpec(model.spec(platformBinding))
	key := owner.key("agents:run", "accounts:use")
	approved := func(tool string, arguments object) (id string) {
		held := as[call](key.submit(assistant, tool, encode(merge(arguments, object{"prompt": "Go."}))), 202)
		owner.approve(held)
		return decode[link](t, decode[toolResult](t, key.await(held, "succeeded").Result).StructuredContent).ID
	}

	direct := key.ask(assistant, "Go.")
	nested := run{ID: approved("platform_run_agent", object{"id": assistant.ID})}
	for _, r := range []run{direct, nested} {
		key.reaches(r, "completed")
		contains(t, key.get("/runs/"+r.ID+"/transcript").Body, "This needs the permission members:view")
	}

	routine := approved("platform_create_routine", object{"agent_id": assistant.ID, "name": "Tick", "interval": "24h"})
	owner.delete("/api-keys/" + key.ID).want(204)
	contains(t, owner.get("/routines/"+routine).Body, `"status":"disabled"`)
}

func TestAnEndpointGrantsOnlyTheScopesThatItNeeds(t *testing.T) {
	t.Parallel()
	sluice := shared(t)
	s := sluice.scene(t, "writes", mcpserver.Options{})
	s.owner.republish(s.agent, spec(platformBinding)).want(200)
	everything := parameters{"scope": strings.Join(as[struct{ Permissions []string }](s.owner.get("/me"), 200).Permissions, " ")}
	granted := func(resource string) []string {
		app := sluice.application(t, resource)
		code := s.owner.answerClient(app.ask(everything), object{"approved": true}).Query().Get("code")
		return strings.Fields(as[tokenPair](app.exchange(code), 200).Scope)
	}

	equal(t, "at an agent's endpoint", granted(s.agent.MCPURL), []string{"accounts:use", "agents:run", "agents:view"})
	equal(t, "at research", granted(sluice.URL+"/mcp/research"), strings.Fields(
		"account:read leads:cancel leads:read leads:search pipelines:approve pipelines:read pipelines:write"))

	var needed []string
	for _, definition := range s.bot.platform().definitions() {
		_, needs, _ := strings.Cut(decode[struct{ Description string }](t, definition).Description, " Needs ")
		needed = append(needed, regexp.MustCompile(`\w+:\w+`).FindAllString(needs, -1)...)
	}
	// Whatever holds approvals:decide is no model.
	needed = slices.DeleteFunc(needed, func(scope string) bool { return scope == "approvals:decide" })
	equal(t, "at the platform", granted(sluice.URL+"/mcp"), slices.Compact(slices.Sorted(slices.Values(needed))))

	refusal := parseURL(t, sluice.application(t, s.agent.MCPURL).authorize(parameters{"scope": "roles:manage"}).Header.Get("Location")).Query()
	equal(t, "a request for nothing of use", refusal.Get("error"), "invalid_scope")
}
