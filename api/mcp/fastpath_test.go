package mcp_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

// oddResults are what a tool may answer, by the number in its arguments.
var oddResults = []string{
	`{"content":[{"type":"text","text":"<a&b> \u2028 \ud83d"}],"structuredContent":{"n":9007199254740993,"x":1.10},"unknown":[null]}`,
	"{\n  \"content\": [\n {\"type\": \"text\", \"text\": \"spaced\"}\n ],\n \"isError\": true\n}",
	`{"content":null,"structuredContent":[1,2],"_meta":{"theirs":1,"sluice/call":{"id":"forged"},"io.modelcontextprotocol/serverInfo":{"name":"x"}}}`,
	`{"_meta":7,"ttlMs":5,"\u0063acheScope":"public","a\"b":1,"twice":1,"twice":2}`,
	`{}`,
}

var whatDiffers = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\d{4}-\d\d-\d\dT[\d:.]+Z`)

// messagesIn are those of a reply in either framing, without the ids and times that two calls never share.
func messagesIn(r apptest.Reply) (all []any) {
	body := whatDiffers.ReplaceAllString(r.Body, "…")
	switch kind := r.Header.Get("Content-Type"); {
	case strings.HasPrefix(kind, "application/json"):
		return []any{apptest.Decode[any](r.T, body)}
	case !strings.HasPrefix(kind, "text/event-stream"):
		return []any{body}
	}
	for line := range strings.Lines(body) {
		if data, is := strings.CutPrefix(line, "data: "); is {
			all = append(all, apptest.Decode[any](r.T, data))
		}
	}
	return all
}

// A parameter on the content type is one of the oddities that leave a request to the SDK's handler.
func TestTheFastPathAndTheSDKAnswerACallAlike(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{
		Transport: mcpserver.Streamable, Tools: []string{mcpserver.ReadTool, mcpserver.WriteTool, mcpserver.RefsTool},
		OnCall: func(c *mcpserver.Call) {
			var in struct{ N int }
			_ = json.Unmarshal([]byte(c.Arguments), &in)
			// After progress, the SDK writes the last of these errors outside any event, where no client finds it.
			if in.N <= len(oddResults) {
				c.Progress(1, 2, "half\nway")
			}
			switch {
			case in.N < len(oddResults):
				c.Result(oddResults[in.N])
			case in.N == len(oddResults):
				c.Error(-32602, "No.")
			default:
				c.Error(-32021, "It needs more.")
			}
		},
	})
	s.Rebind(apptest.Rules(apptest.Rule("tool == 'refs'", "allow"), apptest.Rule("has(args.deny)", "deny"))).Want(200)
	random := rand.New(rand.NewPCG(8, 8))
	// Most requests are ordinary in any one respect.
	pick := func(usual any, odd ...any) any {
		if random.IntN(8) > 0 {
			return usual
		}
		return odd[random.IntN(len(odd))]
	}
	type absent struct{}
	present := func(o object) object {
		for name, value := range o {
			if value == (absent{}) {
				delete(o, name)
			}
		}
		return o
	}
	const own, requests = "io.modelcontextprotocol/", 400
	answeredFast := 0
	for i := range requests {
		e := apptest.Eras[i%2]
		tool := []string{"notes_read", "notes_read", "notes_refs", "notes_write", "sluice_wait", "no_such", "sluice_call"}[random.IntN(7)]
		meta := object{
			"progressToken":         []any{absent{}, "token", 7}[random.IntN(3)],
			"sluice/idempotencyKey": pick(absent{}, 5, " ", nil),
			own + "protocolVersion": pick(absent{}, string(apptest.OldEra), string(apptest.NewEra), 5),
		}
		if e == apptest.NewEra {
			meta[own+"protocolVersion"] = pick(string(apptest.NewEra), absent{}, "2030-01-01")
			meta[own+"clientInfo"] = pick(object{"name": "e2e", "version": "1"}, absent{}, nil, "me", object{"name": 5})
			meta[own+"clientCapabilities"] = pick(object{}, absent{}, nil, object{"elicitation": object{"form": object{}}}, object{"roots": true},
				object{"roots": object{"listChanged": "yes"}}, object{"experimental": 1}, object{"extensions": object{own + "tasks": object{}}})
		}
		body := apptest.Encode(present(object{
			"jsonrpc": pick("2.0", "1.0", absent{}), "id": pick(i, "a\"b", "", -1, 1.5, json.Number("9007199254740993"), true),
			"method": "tools/call",
			"error":  pick(absent{}, 5),
			"params": present(object{
				"name": pick(tool, "", 5), "_meta": pick(present(meta), absent{}, nil, 5), "requestState": pick(absent{}, "forged", 5),
				"inputResponses": pick(absent{}, 5),
				"arguments":      pick(object{"n": random.IntN(len(oddResults) + 2), "i": i}, absent{}, nil, []int{}, object{"deny": true}),
			}),
		}))
		c := s.Bot.WithHeader("Accept",
			fmt.Sprint(pick("application/json, text/event-stream", "text/event-stream, application/json", "application/json"))).
			WithHeader("Mcp-Protocol-Version", fmt.Sprint(pick(e, "2025-03-26", "1999-01-01"))).
			WithHeader("Mcp-Method", fmt.Sprint(pick("tools/call", "ping"))).WithHeader("Mcp-Name", fmt.Sprint(pick(tool, "other", "")))
		fast := c.Send("POST", "/mcp/agents/"+s.Agent.Slug, body)
		sdk := c.WithHeader("Content-Type", "application/json; charset=utf-8").Send("POST", "/mcp/agents/"+s.Agent.Slug, body)
		assert.Equal(t, fmt.Sprint("the answer to ", body, c.Header),
			[]any{fast.Status, messagesIn(fast)}, []any{sdk.Status, messagesIn(sdk)})
		if fast.Header.Get("Cache-Control") != sdk.Header.Get("Cache-Control") {
			answeredFast++
		}
	}
	if answeredFast < requests/5 {
		t.Errorf("only %d requests took the fast path", answeredFast)
	}
}
