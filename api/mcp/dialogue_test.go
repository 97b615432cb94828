package mcp_test

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/peers"
)

func TestAContinuationBelongsToTheSameCallAndApproval(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", apptest.NewEraServer)
	s.AskTwice()
	client := s.Bot.MCP(s.Agent, apptest.NewEra).Declaring(apptest.ElicitationCapability)
	elsewhere := s.Bot.On(apptest.SharedReplica(t)).MCP(s.Agent, apptest.NewEra).Declaring(apptest.ElicitationCapability)
	smuggled := object{"inputResponses": object{"name": object{"action": "accept", "content": object{"name": "smuggled"}}}}
	held := client.Begin("notes_write", `{"n":1}`, smuggled).Meta.Call
	s.Owner.Approve(held)

	first := elsewhere.Begin("notes_write", `{"n":1}`)
	assert.Equal(t, "the first round", []string{first.ResultType, first.Meta.Call.ID, string(first.InputRequests["name"])},
		[]string{"input_required", held.ID, mcpserver.Question})
	refused := func(by *apptest.MCPClient, arguments string, asked apptest.InterimResult, why string) {
		t.Helper()
		problem := by.Request("tools/call",
			apptest.Merge(apptest.ToolCall("notes_write", arguments), apptest.Answering(asked, "refused"))).RPC().Error
		if problem == nil || problem.Code != -32602 {
			t.Fatalf("got %+v, want a refusal about %s", problem, why)
		}
		assert.Contains(t, problem.Message, why)
	}
	refused(client, `{"n":2}`, first, "arguments must stay")
	refused(s.Owner.NewKey("agents:run").MCP(s.Agent, apptest.NewEra).Declaring(apptest.ElicitationCapability),
		`{"n":1}`, first, "another caller")

	second := client.Begin("notes_write", `{ "n": 1 }`, apptest.Answering(first, "marker-ada"))
	assert.Equal(t, "the second round", second.ResultType, "input_required")
	refused(client, `{"n":1}`, first, "answered already")
	last := elsewhere.Begin("notes_write", `{"n":1}`, apptest.Answering(second, "marker-ada"))
	assert.Equal(t, "the end", []string{last.Meta.Call.ID, last.Meta.Call.Status}, []string{held.ID, "succeeded"})
	refused(client, `{"n":1}`, second, "answered already")

	s.WantEffects(`{"n":1}`)
	assert.Equal(t, "calls in the log, and requests to the server", []int{len(s.Calls()), s.Server.Count("tools/call")}, []int{1, 3})
	for _, request := range s.Server.Requests("tools/call") {
		assert.NotContains(t, string(request.Body), "smuggled", "refused")
	}
	assert.NotContains(t, first.RequestState+apptest.Shared(t).Dump(t),
		"marker-first", apptest.Hex("marker-first"), apptest.Hex("marker-ada"))
	apptest.AwaitWorkflow(t, "call/"+held.ID, "asked")
}

func TestAHeldTaskAsksUnderKeysThatNeverRepeat(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", apptest.NewEraServer)
	s.AskTwice()
	client := s.Bot.MCP(s.Agent, apptest.NewEra).Declaring(apptest.Merge(apptest.TasksCapability, apptest.ElicitationCapability))
	id := client.Begin("notes_write", `{}`).TaskID
	s.Owner.Approve(apptest.Call{ID: id})
	first := client.AwaitTask(id, "input_required")
	client.Request("tasks/update", object{"taskId": id, "inputResponses": apptest.AcceptAll(first, "Ada")}).Want(200)
	second := client.AwaitTask(id, "input_required")
	client.Request("tasks/update", object{"taskId": id, "inputResponses": apptest.AcceptAll(first, "Ada")}).Want(200)
	assert.Equal(t, "what is asked after a stale update", client.AwaitTask(id, "input_required").InputRequests, second.InputRequests)
	client.Request("tasks/update", object{"taskId": id, "inputResponses": apptest.AcceptAll(second, "Ada")}).Want(200)
	client.AwaitTask(id, "completed")
	s.WantEffects(`{}`)
}

func TestAContinuationIsCheckedLikeTheCall(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", apptest.NewEraServer)
	s.AskTwice()
	client := s.Bot.MCP(s.Agent, apptest.NewEra).Declaring(apptest.ElicitationCapability)
	lapsing, asked := client.Begin("notes_read", `{}`), client.Begin("notes_write", `{}`)
	apptest.Shared(t).Query(t, "UPDATE calls SET due_at = now() WHERE id = $1", lapsing.Meta.Call.ID)
	assert.Contains(t, s.Bot.AwaitCall(lapsing.Meta.Call, "failed").Error, "none in time")

	s.Owner.Republish(s.Agent, apptest.Spec(apptest.Bind(s.Connection, "writes"))).Want(200)
	assert.Contains(t, client.Begin("notes_write", `{}`, apptest.Answering(asked, "Ada")).Text(), "now needs approval")
	s.WantEffects()
}

func TestARequestForInputThatCannotBeDeliveredFailsTheCallAtOnce(t *testing.T) {
	t.Parallel()
	for _, transport := range mcpserver.Transports {
		s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{Transport: transport})
		s.AskTwice()
		if transport != mcpserver.Streamable {
			s.Server.OnCall(func(c *mcpserver.Call) { c.Fail(c.Ask("elicitation/create")) })
		}
		for _, client := range []*apptest.MCPClient{s.Bot.MCP(s.Agent, apptest.OldEra), s.Bot.MCP(s.Agent, apptest.NewEra).Declaring(object{"sampling": object{}})} {
			assert.Contains(t, client.Call("notes_write", `{}`).Text(), "input that this caller cannot give")
		}
		assert.Contains(t, apptest.As[apptest.Call](s.Bot.Submit(s.Agent, "notes_read", `{}`), 200).Error,
			"input that this caller cannot give")
	}
}

func TestAServerThatAsksWithoutEndIsGivenUp(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", apptest.NewEraServer)
	s.Server.OnCall(func(c *mcpserver.Call) { c.NeedInput("again") })
	assert.Contains(t, callToEnd(s.Bot.MCP(s.Agent, apptest.OldEra), "notes_read", `{}`).Text(), "too many times")
}

func TestAnOldServersQuestionReachesANewClientAtAnyProcess(t *testing.T) {
	t.Parallel()
	for _, transport := range []mcpserver.Transport{mcpserver.StreamableLegacy, mcpserver.SSE} {
		for _, policy := range []string{"none", "writes"} {
			s := apptest.Shared(t).NewScene(t, policy, mcpserver.Options{Transport: transport})
			s.Server.OnCall(func(c *mcpserver.Call) {
				c.Run()
				c.Result(apptest.Encode(object{"content": []object{{"type": "text", "text": c.Ask("elicitation/create") + c.Ask("elicitation/create")}}}))
			})
			client := s.Bot.MCP(s.Agent, apptest.NewEra).Declaring(apptest.ElicitationCapability)
			elsewhere := s.Bot.On(apptest.SharedReplica(t)).MCP(s.Agent, apptest.NewEra).Declaring(apptest.ElicitationCapability)
			asked := client.Begin("notes_write", `{}`)
			if policy == "writes" {
				s.Owner.Approve(asked.Meta.Call)
				asked = elsewhere.Begin("notes_write", `{}`)
			}
			asked = elsewhere.Begin("notes_write", `{}`, apptest.Answering(asked, "Ada"))
			assert.Contains(t, client.Begin("notes_write", `{}`, apptest.Answering(asked, "Grace")).Text(), `"Ada"`, `"Grace"`)
			s.WantEffects(`{}`)
		}
	}
}

func TestAQuestionThatCannotBeTiedToOneCallIsRefused(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{Transport: mcpserver.SSE})
	client, released := s.Bot.MCP(s.Agent, apptest.NewEra).Declaring(apptest.ElicitationCapability), make(chan struct{})
	s.Server.OnCall(func(c *mcpserver.Call) {
		if c.Tool == "read" {
			c.Wait(released)
		} else {
			c.Fail(c.Ask("elicitation/create"))
		}
	})
	results := testkit.Together(2, func(i int) apptest.InterimResult {
		if i == 0 {
			return client.Begin("notes_read", `{}`)
		}
		defer close(released)
		testkit.Eventually(t, "the first call to arrive", func() bool { return s.Server.Count("tools/call") == 1 })
		return client.Begin("notes_write", `{}`)
	})
	assert.Equal(t, "whether the bystander failed, and what it was asked",
		[]any{results[0].IsError, slices.Collect(maps.Keys(results[0].InputRequests))}, []any{false, []string(nil)})
	assert.Contains(t, results[1].Text(), "without saying for which call")
}

func TestTheGoClientAnswersARealServerOfEitherEra(t *testing.T) {
	t.Parallel()
	for stateful, wanted := range map[bool]*mcp.CallToolParams{
		true:  {Name: "real_test_elicitation", Arguments: json.RawMessage(`{"message":"Who?"}`)},
		false: {Name: "real_test_input_required_result_elicitation"},
	} {
		owner := apptest.Shared(t).NewOrganization(t)
		a := owner.Publish(apptest.Bind(owner.Connect("real", peers.GoFixture(t, stateful).URL), "none"))
		session := owner.NewKey("agents:run").GoSDK(a, &mcp.ClientOptions{ElicitationHandler: func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			if stateful {
				return &mcp.ElicitResult{Action: "accept", Content: object{"username": "Ada"}}, nil
			}
			return &mcp.ElicitResult{Action: "accept", Content: object{"name": "Ada"}}, nil
		}})
		result, err := session.CallTool(t.Context(), wanted)
		assert.NoError(t, err)
		assert.Contains(t, apptest.Encode(result), "Ada")
	}
}

func TestACallerCannotMultiplyItsSessionsAtAnOldServer(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{Transport: mcpserver.StreamableLegacy})
	before := s.Server.Count("initialize")
	for i := range 5 {
		s.Bot.MCP(s.Agent, apptest.NewEra).Declaring(object{"elicitation": object{"x": i}}).Call("notes_read", `{}`)
	}
	assert.Equal(t, "the new sessions", s.Server.Count("initialize")-before, 1)
}
