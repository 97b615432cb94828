package protocol

import (
	"slices"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/peers"
)

// realClient is an SDK's client. It gives the names of the tools, and each result as that SDK parsed it.
type realClient func(*apptest.Client, apptest.Agent) (tools []string, call func(tool, arguments string) apptest.ToolResult)

var realClients = map[string]realClient{
	"TypeScript": func(c *apptest.Client, a apptest.Agent) (names []string, _ func(string, string) apptest.ToolResult) {
		session := peers.TypeScriptClient(c.T, a.MCPURL, c.Key)
		tools, err := session.ListTools()
		if err != nil {
			c.T.Fatal(err)
		}
		for _, tool := range tools {
			names = append(names, tool.Name)
		}
		return names, func(tool, arguments string) apptest.ToolResult {
			return apptest.Decode[apptest.ToolResult](c.T, apptest.Encode(peers.MustCall(c.T, session, tool, arguments)))
		}
	},
	"Go": func(c *apptest.Client, a apptest.Agent) (names []string, _ func(string, string) apptest.ToolResult) {
		session := c.GoSDK(a, nil)
		assert.Equal(c.T, "the revision agreed on", session.InitializeResult().ProtocolVersion, string(apptest.NewEra))
		for tool, err := range session.Tools(c.T.Context(), nil) {
			if err != nil {
				c.T.Fatal(err)
			}
			names = append(names, tool.Name)
		}
		return names, func(tool, arguments string) apptest.ToolResult {
			result, err := session.CallTool(c.T.Context(),
				&mcp.CallToolParams{Name: tool, Arguments: apptest.Decode[object](c.T, arguments)})
			if err != nil {
				c.T.Fatalf("call %s: %v", tool, err)
			}
			return apptest.Decode[apptest.ToolResult](c.T, apptest.Encode(result))
		}
	},
}

func TestRealClientsReachARealServer(t *testing.T) {
	t.Parallel()
	for _, transport := range []peers.Transport{peers.Streamable, peers.SSE} {
		t.Run(string(transport), func(t *testing.T) {
			t.Parallel()
			owner := apptest.Shared(t).NewOrganization(t)
			everything := owner.Connect("everything", peers.Everything(t, transport).URL)
			assert.Equal(t, "the server's status", everything.LastStatus, "ok")
			open, gated := owner.Publish(apptest.Bind(everything, "writes")), owner.Publish(apptest.Bind(everything, "all"))

			for name, connect := range realClients {
				t.Run(name, func(t *testing.T) {
					owner := owner.In(t)
					bot := owner.NewKey("agents:view", "agents:run")
					tools, callTool := connect(bot, open)
					assert.Equal(t, "the number of tools, with Sluice's own", len(tools), len(everything.LastTools)+3)
					assert.Equal(t, "an echo", callTool("everything_echo", `{"message":"zażółć <b>"}`).Text(), "Echo: zażółć <b>")
					assert.Contains(t, callTool("everything_get-sum", `{"a":2,"b":3}`).Text(), "5")
					assert.Equal(t, "whether bad arguments fail", callTool("everything_get-sum", `{"a":"two"}`).IsError, true)

					// The TypeScript client checks this tool's results against its output schema.
					_, callTool = connect(bot, gated)
					notYet := callTool("everything_get-structured-content", `{"location":"Chicago"}`)
					held := notYet.Meta.Call
					assert.Contains(t, notYet.Text(), "has not run yet", held.ApprovalURL, "sluice_wait", held.ID)
					owner.Approve(held)
					owner.AwaitCall(held, "succeeded")
					assert.Contains(t, string(callTool("sluice_wait", apptest.CallID(held)).StructuredContent), "temperature")
				})
			}
		})
	}
}

func TestARealServersProgressReachesARealClient(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t)
	a := owner.Publish(apptest.Bind(owner.Connect("everything", peers.Everything(t, peers.Streamable).URL), "none"))
	client := peers.TypeScriptClient(t, a.MCPURL, owner.NewKey("agents:run").Key)

	result := peers.MustCall(t, client, "everything_trigger-long-running-operation", `{"duration":1,"steps":4}`)

	if len(result.Progress) == 0 || result.Progress[0] != (peers.Progress{Progress: 1, Total: 4}) {
		t.Errorf("the client saw the progress %+v", result.Progress)
	}
}

func TestOneOddToolLeavesTheOthersWorkingInEveryClient(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none",
		mcpserver.Options{Tools: []string{mcpserver.OddTool, mcpserver.ReadTool, mcpserver.RefsTool}})
	for name, connect := range realClients {
		t.Run(name, func(t *testing.T) {
			tools, callTool := connect(s.Bot.In(t), s.Agent)
			if !slices.Contains(tools, "notes_read") || !slices.Contains(tools, "notes_refs") {
				t.Errorf("the client sees %v", tools)
			}
			assert.Equal(t, "a read", callTool("notes_read", `{"n":1}`).Text(), `read {"n":1}`)
		})
	}
}
