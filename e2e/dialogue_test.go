package e2e

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/peers"
)

// accept is the responses to all of a result's requests.
func accept(asked unfinished, name string) object {
	responses := object{}
	for key := range asked.InputRequests {
		responses[key] = object{"action": "accept", "content": object{"name": name}}
	}
	return responses
}

func answering(asked unfinished, name string) object {
	return object{"requestState": asked.RequestState, "inputResponses": accept(asked, name)}
}

// askTwice has the server want a name in two rounds, under one key, before it runs the tool.
func (s *scene) askTwice() {
	s.server.OnCall(func(c *mcpserver.Call) {
		switch responses, state := c.Responses(); {
		case responses["name"] == nil:
			c.NeedInput("marker-first", "name")
		case state == "marker-first":
			c.NeedInput("marker-second", "name")
		}
	})
}

func TestAContinuationBelongsToTheSameCallAndApproval(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", modern)
	s.askTwice()
	client := s.bot.mcp(s.agent, newEra).declaring(withElicitation)
	elsewhere := s.bot.on(sharedReplica(t)).mcp(s.agent, newEra).declaring(withElicitation)
	smuggled := object{"inputResponses": object{"name": object{"action": "accept", "content": object{"name": "smuggled"}}}}
	held := client.begin("notes_write", `{"n":1}`, smuggled).Meta.Call
	s.owner.approve(held)

	first := elsewhere.begin("notes_write", `{"n":1}`)
	equal(t, "the first round", []string{first.ResultType, first.Meta.Call.ID, string(first.InputRequests["name"])}, []string{"input_required", held.ID, mcpserver.Question})
	refused := func(by *mcpClient, arguments string, asked unfinished, why string) {
		t.Helper()
		problem := by.request("tools/call", merge(toolCall("notes_write", arguments), answering(asked, "refused"))).rpc().Error
		if problem == nil || problem.Code != -32602 {
			t.Fatalf("got %+v, want a refusal about %s", problem, why)
		}
		contains(t, problem.Message, why)
	}
	refused(client, `{"n":2}`, first, "arguments must stay")
	refused(s.owner.key("agents:run").mcp(s.agent, newEra).declaring(withElicitation), `{"n":1}`, first, "another caller")

	second := client.begin("notes_write", `{ "n": 1 }`, answering(first, "marker-ada"))
	equal(t, "the second round", second.ResultType, "input_required")
	refused(client, `{"n":1}`, first, "answered already")
	last := elsewhere.begin("notes_write", `{"n":1}`, answering(second, "marker-ada"))
	equal(t, "the end", []string{last.Meta.Call.ID, last.Meta.Call.Status}, []string{held.ID, "succeeded"})
	refused(client, `{"n":1}`, second, "answered already")

	s.effects(`{"n":1}`)
	equal(t, "calls in the log, and requests to the server", []int{len(s.calls()), s.server.Count("tools/call")}, []int{1, 3})
	for _, request := range s.server.Requests("tools/call") {
		lacks(t, string(request.Body), "smuggled", "refused")
	}
	lacks(t, first.RequestState+shared(t).dump(t), "marker-first", hexOf("marker-first"), hexOf("marker-ada"))
	finished(t, "call/"+held.ID, "asked")
}

func TestAHeldTaskAsksUnderKeysThatNeverRepeat(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", modern)
	s.askTwice()
	client := s.bot.mcp(s.agent, newEra).declaring(merge(withTasks, withElicitation))
	id := client.begin("notes_write", `{}`).TaskID
	s.owner.approve(call{ID: id})
	first := client.taskReaches(id, "input_required")
	client.request("tasks/update", object{"taskId": id, "inputResponses": accept(first, "Ada")}).want(200)
	second := client.taskReaches(id, "input_required")
	client.request("tasks/update", object{"taskId": id, "inputResponses": accept(first, "Ada")}).want(200)
	equal(t, "what is asked after a stale update", client.taskReaches(id, "input_required").InputRequests, second.InputRequests)
	client.request("tasks/update", object{"taskId": id, "inputResponses": accept(second, "Ada")}).want(200)
	client.taskReaches(id, "completed")
	s.effects(`{}`)
}

func TestAContinuationIsCheckedLikeTheCall(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", modern)
	s.askTwice()
	client := s.bot.mcp(s.agent, newEra).declaring(withElicitation)
	lapsing, asked := client.begin("notes_read", `{}`), client.begin("notes_write", `{}`)
	shared(t).query(t, "UPDATE calls SET due_at = now() WHERE id = $1", lapsing.Meta.Call.ID)
	contains(t, s.bot.await(lapsing.Meta.Call, "failed").Error, "none in time")

	s.owner.republish(s.agent, spec(bind(s.connection, "writes"))).want(200)
	contains(t, client.begin("notes_write", `{}`, answering(asked, "Ada")).text(), "now needs approval")
	s.effects()
}

func TestARequestForInputThatCannotBeDeliveredFailsTheCallAtOnce(t *testing.T) {
	t.Parallel()
	for _, transport := range mcpserver.Transports {
		s := shared(t).scene(t, "none", mcpserver.Options{Transport: transport})
		if s.askTwice(); transport != mcpserver.Streamable {
			s.server.OnCall(func(c *mcpserver.Call) { c.Fail(c.Ask("elicitation/create")) })
		}
		for _, client := range []*mcpClient{s.bot.mcp(s.agent, oldEra), s.bot.mcp(s.agent, newEra).declaring(object{"sampling": object{}})} {
			contains(t, client.call("notes_write", `{}`).text(), "input that this caller cannot give")
		}
		contains(t, as[call](s.bot.submit(s.agent, "notes_read", `{}`), 200).Error, "input that this caller cannot give")
	}
}

func TestAServerThatAsksWithoutEndIsGivenUp(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", modern)
	s.server.OnCall(func(c *mcpserver.Call) { c.NeedInput("again") })
	contains(t, s.bot.mcp(s.agent, oldEra).callToEnd("notes_read", `{}`).text(), "too many times")
}

func TestAnOldServersQuestionReachesANewClientAtAnyProcess(t *testing.T) {
	t.Parallel()
	for _, transport := range []mcpserver.Transport{mcpserver.StreamableLegacy, mcpserver.SSE} {
		for _, policy := range []string{"none", "writes"} {
			s := shared(t).scene(t, policy, mcpserver.Options{Transport: transport})
			s.server.OnCall(func(c *mcpserver.Call) {
				c.Run()
				c.Result(encode(object{"content": []object{{"type": "text", "text": c.Ask("elicitation/create") + c.Ask("elicitation/create")}}}))
			})
			client := s.bot.mcp(s.agent, newEra).declaring(withElicitation)
			elsewhere := s.bot.on(sharedReplica(t)).mcp(s.agent, newEra).declaring(withElicitation)
			asked := client.begin("notes_write", `{}`)
			if policy == "writes" {
				s.owner.approve(asked.Meta.Call)
				asked = elsewhere.begin("notes_write", `{}`)
			}
			asked = elsewhere.begin("notes_write", `{}`, answering(asked, "Ada"))
			contains(t, client.begin("notes_write", `{}`, answering(asked, "Grace")).text(), `"Ada"`, `"Grace"`)
			s.effects(`{}`)
		}
	}
}

func TestAQuestionThatCannotBeTiedToOneCallIsRefused(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{Transport: mcpserver.SSE})
	client, released := s.bot.mcp(s.agent, newEra).declaring(withElicitation), make(chan struct{})
	s.server.OnCall(func(c *mcpserver.Call) {
		if c.Tool == "read" {
			c.Wait(released)
		} else {
			c.Fail(c.Ask("elicitation/create"))
		}
	})
	results := together(2, func(i int) unfinished {
		if i == 0 {
			return client.begin("notes_read", `{}`)
		}
		defer close(released)
		testkit.Eventually(t, "the first call to arrive", func() bool { return s.server.Count("tools/call") == 1 })
		return client.begin("notes_write", `{}`)
	})
	equal(t, "whether the bystander failed, and what it was asked", []any{results[0].IsError, slices.Collect(maps.Keys(results[0].InputRequests))}, []any{false, []string(nil)})
	contains(t, results[1].text(), "without saying for which call")
}

func TestTheGoClientAnswersARealServerOfEitherEra(t *testing.T) {
	t.Parallel()
	for stateful, wanted := range map[bool]*mcp.CallToolParams{
		true:  {Name: "real_test_elicitation", Arguments: json.RawMessage(`{"message":"Who?"}`)},
		false: {Name: "real_test_input_required_result_elicitation"},
	} {
		owner := shared(t).organization(t)
		a := owner.publish(bind(owner.connect("real", peers.GoFixture(t, stateful).URL), "none"))
		session := owner.key("agents:run").goSDK(a, &mcp.ClientOptions{ElicitationHandler: func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			if stateful {
				return &mcp.ElicitResult{Action: "accept", Content: object{"username": "Ada"}}, nil
			}
			return &mcp.ElicitResult{Action: "accept", Content: object{"name": "Ada"}}, nil
		}})
		result, err := session.CallTool(t.Context(), wanted)
		must(t, err)
		contains(t, encode(result), "Ada")
	}
}

func TestACallerCannotMultiplyItsSessionsAtAnOldServer(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{Transport: mcpserver.StreamableLegacy})
	before := s.server.Count("initialize")
	for i := range 5 {
		s.bot.mcp(s.agent, newEra).declaring(object{"elicitation": object{"x": i}}).call("notes_read", `{}`)
	}
	equal(t, "the new sessions", s.server.Count("initialize")-before, 1)
}
