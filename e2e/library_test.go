package e2e

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/peers"
)

var withEverything = object{"resources": true, "prompts": true}

// listed is one member of each item on every page of a list.
func (m *mcpClient) listed(method, list, member string) (values []string) {
	m.t.Helper()
	for params := (object{}); ; {
		page := resultOf[object](m.request(method, params))
		for _, item := range page[list].([]any) {
			values = append(values, item.(object)[member].(string))
		}
		if params["cursor"] = page["nextCursor"]; page["nextCursor"] == nil {
			return values
		}
	}
}

func TestResourcesAndPromptsAreNamespacedAndSwitchedOnPerBinding(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	typescript, golang := owner.connect("ts", peers.Everything(t, peers.Streamable).URL), owner.connect("go-sdk", peers.GoFixture(t, false).URL)
	down := mcpserver.New(t, mcpserver.Options{})
	gone := owner.connect("gone", down.URL)
	down.Stop()
	bot, a := owner.key("agents:run"), owner.publish(bind(typescript, "none"), bind(golang, "none"))
	equal(t, "the error while they are off", bot.mcp(a, oldEra).request("resources/list", object{}).rpc().Error.Code, -32601)
	owner.republish(a, spec(bind(golang, "all", withEverything))).invalid("spec.mcp_servers[0].approval")
	owner.republish(a, spec(bind(typescript, "none", withEverything), bind(golang, "none", object{"resources": true}), bind(gone, "none", withEverything))).want(200)

	for e, missing := range map[era]int{oldEra: -32002, newEra: -32602} {
		client := bot.mcp(a, e)
		prompts := strings.Join(client.listed("prompts/list", "prompts", "name"), " ")
		contains(t, prompts, "ts_simple-prompt")
		lacks(t, prompts, "go_sdk_")
		contains(t, client.request("prompts/get", object{"name": "ts_args-prompt", "arguments": object{"city": "Łódź"}}).Body, "Łódź")
		equal(t, "the error for a prompt that is off", client.request("prompts/get", object{"name": "go_sdk_test_simple_prompt"}).rpc().Error.Code, -32602)
		contains(t, client.request("completion/complete", object{
			"ref": object{"type": "ref/prompt", "name": "ts_completable-prompt"}, "argument": object{"name": "department", "value": "Eng"},
		}).Body, "Engineering")

		contains(t, strings.Join(client.listed("resources/list", "resources", "uri"), " "), "sluice://go-sdk/test://static-text", "sluice://ts/demo://")
		contains(t, strings.Join(client.listed("resources/templates/list", "resourceTemplates", "uriTemplate"), " "), "sluice://go-sdk/test://template/{id}/data")
		read := func(uri string) reply { return client.request("resources/read", object{"uri": uri}) }
		contains(t, read("sluice://go-sdk/test://template/7/data").want(200).Body, `"uri":"sluice://go-sdk/test://template/7/data"`)
		for _, uri := range []string{"test://static-text", "sluice://go-sdk/test://nothing"} {
			equal(t, "the error for "+uri, read(uri).rpc().Error.Code, missing)
		}

		links := resultOf[struct{ Content []struct{ URI string } }](client.request("tools/call", toolCall("ts_get-resource-links", `{"count":1}`))).Content
		contains(t, read(links[len(links)-1].URI).want(200).Body, `"contents"`)
	}
	contains(t, owner.key("agents:view").mcp(a, oldEra).request("resources/read", object{"uri": "sluice://go-sdk/test://static-text"}).Body, "agents:run")
	log := as[list[call]](owner.get("/mcp-connections/"+golang.ID+"/calls"), 200).Items
	equal(t, "whether reads are logged", slices.ContainsFunc(log, func(c call) bool { return c.Tool == "resources/read" }), true)
}

func TestANewClientHearsOfChangedLists(t *testing.T) {
	t.Parallel()
	for _, stateful := range []bool{false, true} {
		owner := shared(t).organization(t)
		fixture := owner.connect("real", peers.GoFixture(t, stateful).URL)
		a, heard := owner.publish(bind(fixture, "none", withEverything)), make(chan string, 100)
		session := owner.key("agents:run").on(sharedReplica(t)).goSDK(a, &mcp.ClientOptions{
			ToolListChangedHandler:   func(context.Context, *mcp.ToolListChangedRequest) { heard <- "tools" },
			PromptListChangedHandler: func(context.Context, *mcp.PromptListChangedRequest) { heard <- "prompts" },
		})
		hear := func(list string) {
			t.Helper()
			for receive(t, "a notice about "+list, heard) != list {
				continue
			}
		}
		// Sluice waits only briefly for a server's stream to open, so a change may come before it listens.
		trigger := func(tool, list string) {
			testkit.Eventually(t, "a notice about "+list, func() bool {
				_, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool})
				must(t, err)
				for again := time.After(5 * time.Second); ; {
					select {
					case changed := <-heard:
						if changed == list {
							return true
						}
					case <-again:
						return false
					}
				}
			})
		}
		trigger("real_test_trigger_tool_change", "tools")
		tools, err := session.ListTools(t.Context(), nil)
		must(t, err)
		contains(t, encode(tools), "transient_tool")
		trigger("real_test_trigger_prompt_change", "prompts")
		owner.republish(a, spec()).want(200)
		hear("tools")
	}
}

func TestAStreamEndsWithItsCredential(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{})
	stream := s.bot.mcp(s.agent, newEra).listen(object{"toolsListChanged": true, "resourceSubscriptions": []string{"x"}})
	first := receive(t, "the acknowledgement", stream)
	contains(t, first, "subscriptions/acknowledged", `"toolsListChanged":true`)
	lacks(t, first, "resourceSubscriptions")
	s.owner.delete("/api-keys/" + s.bot.ID).want(204)
	equal(t, "what follows", receive(t, "the stream's end", stream), "")
}
