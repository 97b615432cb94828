package mcp

import (
	"encoding/json"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"sluice/internal/core/fault"
	"sluice/internal/gateway/call"
)

// canAnswer reports whether a call has questions, and this client has declared what they take.
func (v *visit) canAnswer(c call.Call) bool {
	if c.Questions == nil {
		return false
	}
	for _, request := range c.Questions.Requests {
		if !v.message.capabilities().Cover(request) {
			return false
		}
	}
	return true
}

// askForInput has the client send this request again, with its responses and the state.
func (g *Gateway) askForInput(v *visit, requests map[string]json.RawMessage, state call.State) (*result, error) {
	members := map[string]any{"resultType": "input_required", "requestState": g.Calls.SealState(v.actor, v.message.digest(v), state)}
	if len(requests) > 0 {
		members["inputRequests"] = requests
	}
	return resultOf(newEra, members)
}

func (g *Gateway) state(v *visit) (call.State, error) {
	state, err := g.Calls.OpenState(v.actor, v.message.digest(v), v.message.Params.RequestState)
	if err != nil {
		return state, invalidParams(err.Error())
	}
	return state, nil
}

// resume gives a call the responses that its request has come back with.
func (g *Gateway) resume(v *visit) (reply, error) {
	state, err := g.state(v)
	if err != nil {
		return reply{}, err
	}
	c, err := g.Calls.Answer(v.connected, v.actor, v.agentID, state.Call, call.Answers{Round: state.Round, Responses: v.message.Params.InputResponses, Final: true})
	if fault.Is(err, fault.Conflict) {
		return reply{}, invalidParams(fmt.Sprintf(`%s To learn how the call stands, call sluice_wait with {"call_id": "%s"}.`, err, state.Call))
	} else if err != nil {
		return reply{}, err
	}
	return g.await(v, c, g.runningWait())
}

func invalidParams(why string) error {
	return &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: why}
}
