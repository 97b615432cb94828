package mcp

import (
	"encoding/json"
	"fmt"

	"sluice/internal/core/fault"
	"sluice/internal/gateway/call"
)

// canAnswer reports whether a call has questions, and this client has declared the capabilities to answer them.
func (v *visit) canAnswer(c call.Call) bool {
	return c.Questions != nil && v.canAnswerAll(c.Questions.Requests)
}

func (v *visit) canAnswerAll(requests map[string]json.RawMessage) bool {
	for _, request := range requests {
		if !v.message.capabilities().Cover(request) {
			return false
		}
	}
	return true
}

// askForInput has the client send this request again, with its responses and the state.
func (g *Gateway) askForInput(v *visit, requests map[string]json.RawMessage, state call.State) (*result, error) {
	sealed := g.Calls.SealState(v.actor, v.message.digest(v), state)
	members := map[string]any{"resultType": "input_required", "requestState": sealed}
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
	answers := call.Answers{Round: state.Round, Responses: v.message.Params.InputResponses, Final: true}
	c, err := g.Calls.Answer(v.connected, v.actor, v.agentID, state.Call, answers)
	if fault.Is(err, fault.Conflict) {
		return reply{}, invalidParams(fmt.Sprintf(`%s To learn how the call stands, call sluice_wait with {"call_id": "%s"}.`, err, state.Call))
	}
	if err != nil {
		return reply{}, err
	}
	return g.await(v, c, g.runningWait())
}
