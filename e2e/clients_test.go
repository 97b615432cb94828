package e2e

import (
	"slices"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/peers"
)

func typeScriptCall(t testing.TB, c *peers.Client, tool, arguments string) peers.Result {
	t.Helper()
	result, err := c.CallTool(tool, arguments)
	if err != nil {
		t.Fatalf("call %s: %v", tool, err)
	}
	return result
}

// realClient is an SDK's client. It gives the names of the tools, and each result as that SDK parsed it.
type realClient func(*client, agent) (tools []string, call func(tool, arguments string) toolResult)

var realClients = map[string]realClient{
	"TypeScript": func(c *client, a agent) (names []string, _ func(string, string) toolResult) {
		session := peers.TypeScriptClient(c.t, a.MCPURL, c.Key)
		tools, err := session.ListTools()
		if err != nil {
			c.t.Fatal(err)
		}
		for _, tool := range tools {
			names = append(names, tool.Name)
		}
		return names, func(tool, arguments string) toolResult {
			return decode[toolResult](c.t, encode(typeScriptCall(c.t, session, tool, arguments)))
		}
	},
	"Go": func(c *client, a agent) (names []string, _ func(string, string) toolResult) {
		session := c.goSDK(a, nil)
		equal(c.t, "the revision agreed on", session.InitializeResult().ProtocolVersion, string(newEra))
		for tool, err := range session.Tools(c.t.Context(), nil) {
			if err != nil {
				c.t.Fatal(err)
			}
			names = append(names, tool.Name)
		}
		return names, func(tool, arguments string) toolResult {
			result, err := session.CallTool(c.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: decode[object](c.t, arguments)})
			if err != nil {
				c.t.Fatalf("call %s: %v", tool, err)
			}
			return decode[toolResult](c.t, encode(result))
		}
	},
}

func TestRealClientsReachARealServer(t *testing.T) {
	t.Parallel()
	for _, transport := range []peers.Transport{peers.Streamable, peers.SSE} {
		t.Run(string(transport), func(t *testing.T) {
			t.Parallel()
			owner := shared(t).organization(t)
			everything := owner.connect("everything", peers.Everything(t, transport).URL)
			equal(t, "the server's status", everything.LastStatus, "ok")
			open, gated := owner.publish(bind(everything, "writes")), owner.publish(bind(everything, "all"))

			for name, connect := range realClients {
				t.Run(name, func(t *testing.T) {
					owner := owner.in(t)
					bot := owner.key("agents:view", "agents:run")
					tools, callTool := connect(bot, open)
					equal(t, "the number of tools, with Sluice's own", len(tools), len(everything.LastTools)+3)
					equal(t, "an echo", callTool("everything_echo", `{"message":"zażółć <b>"}`).text(), "Echo: zażółć <b>")
					contains(t, callTool("everything_get-sum", `{"a":2,"b":3}`).text(), "5")
					equal(t, "whether bad arguments fail", callTool("everything_get-sum", `{"a":"two"}`).IsError, true)

					// The TypeScript client checks this tool's results against its output schema.
					_, callTool = connect(bot, gated)
					notYet := callTool("everything_get-structured-content", `{"location":"Chicago"}`)
					held := notYet.Meta.Call
					contains(t, notYet.text(), "has not run yet", held.ApprovalURL, "sluice_wait", held.ID)
					owner.approve(held)
					owner.await(held, "succeeded")
					contains(t, string(callTool("sluice_wait", callID(held)).StructuredContent), "temperature")
				})
			}
		})
	}
}

func TestARealServersProgressReachesARealClient(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	a := owner.publish(bind(owner.connect("everything", peers.Everything(t, peers.Streamable).URL), "none"))
	client := peers.TypeScriptClient(t, a.MCPURL, owner.key("agents:run").Key)

	result := typeScriptCall(t, client, "everything_trigger-long-running-operation", `{"duration":1,"steps":4}`)

	if len(result.Progress) == 0 || result.Progress[0] != (peers.Progress{Progress: 1, Total: 4}) {
		t.Errorf("the client saw the progress %+v", result.Progress)
	}
}

func TestOneOddToolLeavesTheOthersWorkingInEveryClient(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{Tools: []string{mcpserver.OddTool, mcpserver.ReadTool, mcpserver.RefsTool}})
	for name, connect := range realClients {
		t.Run(name, func(t *testing.T) {
			tools, callTool := connect(s.bot.in(t), s.agent)
			if !slices.Contains(tools, "notes_read") || !slices.Contains(tools, "notes_refs") {
				t.Errorf("the client sees %v", tools)
			}
			equal(t, "a read", callTool("notes_read", `{"n":1}`).text(), `read {"n":1}`)
		})
	}
}
