package llm

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"sluice/internal/testkit/modelserver"
)

func withTools(count int) Request {
	request := Request{Messages: hello.Messages}
	for i := range count {
		request.Tools = append(request.Tools, Tool{Name: fmt.Sprint("t", i)})
	}
	return request
}

func TestAToolThatIsKnownToBeRefusedIsLeftOutAndNamed(t *testing.T) {
	eachProvider(t, func(t *testing.T, p Provider) {
		r := replying(t, p, modelserver.Reply{})
		reply := r.ask(Request{System: "Be brief.", Messages: hello.Messages, Tools: []Tool{
			{Name: "union", Schema: json.RawMessage(`{"type":"object","anyOf":[{}]}`)},
			{Name: "bare", Schema: json.RawMessage(`{"type":"object"}`)},
			{Name: "bare"},
			{Name: "list", Schema: json.RawMessage(`{"type":"array"}`)},
			{Name: "broken", Schema: json.RawMessage(`{"type":`)},
			{Name: "a.b"},
		}})
		equal(t, reply.Dropped, []string{"union", "list", "broken", "a.b"})
		equal(t, r.last().Tools, []string{"bare"})
		equal(t, r.last().System, "Be brief.\n\nThese tools are missing because your provider cannot take their definitions: union, list, broken, a_b.")
		equal(t, len(r.server.Requests()), 1)
	})
}

func TestToolsBeyondOpenAIsLimitAreLeftOut(t *testing.T) {
	equal(t, replying(t, OpenAI, modelserver.Reply{}).ask(withTools(MaxTools+1)).Dropped, []string{"t128"})
}

func TestASchemaIsFixedWithoutChangingWhatItAllows(t *testing.T) {
	for schema, want := range map[string]string{
		`null`:                       `{"type":"object","properties":{}}`,
		`{"type":["object","null"]}`: `{"type":"object","properties":{}}`,
		`{"properties":{"type":{"anyOf":[{"type":"array","maxItems":9007199254740993}],"default":{"type":"array"}}}}`: `{"properties":{"type":{"anyOf":[{"type":"array","maxItems":9007199254740993,"items":{}}],"default":{"type":"array"}}},"type":"object"}`,
	} {
		got, _ := openAIRules.validSchema(json.RawMessage(schema))
		equal(t, string(got), want)
	}
}

func TestAToolThatTheProviderNamesIsDroppedAndTheTurnAskedAgain(t *testing.T) {
	eachProvider(t, func(t *testing.T, p Provider) {
		for _, message := range []string{
			"tools.1.custom.input_schema: JSON schema is invalid",
			"Invalid 'tools[1].function.description': string too long",
			"Invalid schema for function 't1': not a valid regex",
			"GenerateContentRequest.tools[0].function_declarations[1].parameters: unknown name",
		} {
			r := scripted(t, p, func(request modelserver.Request) modelserver.Reply {
				if slices.Contains(request.Tools, "t1") {
					return modelserver.Reply{Status: 400, Message: message}
				}
				return modelserver.Reply{Text: "Done."}
			})
			equal(t, r.ask(withTools(3)), Reply{Turn: Turn{Text: "Done."}, Stop: Finished, Usage: Usage{100, 10}, Dropped: []string{"t1"}})
			equal(t, r.last().Tools, []string{"t0", "t2"})
			contains(t, r.last().System, "t1", true)
		}
	})
}

func TestDroppingToolsHasAnEnd(t *testing.T) {
	r := replying(t, Anthropic, modelserver.Reply{Status: 400, Message: "tools.0.custom.input_schema: invalid"})
	reply, _ := r.fail(withTools(50), Final, "HTTP 400")
	equal(t, len(reply.Dropped), maxAmendments)
	equal(t, len(r.server.Requests()), maxAmendments+1)

	reply, _ = r.fail(withTools(1), Final, "HTTP 400")
	equal(t, reply.Dropped, []string{"t0"})
}
