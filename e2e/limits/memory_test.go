package limits

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

// largeText is more than the sockets between Sluice and a client hold, and more than a tightScene has room for.
var largeText = strings.Repeat("x", 2*apptest.Mebibyte)

// tightScene is a Sluice with room for one large reply. Its server answers with largeText where the arguments say "large".
type tightScene struct {
	*apptest.Scene
	t      *testing.T
	sluice *apptest.Instance
}

func newTightScene(t *testing.T) tightScene {
	sluice := apptest.Start(t, "SLUICE_IN_FLIGHT_MIB=3", "SLUICE_SEND_TIMEOUT=1h",
		fmt.Sprint("SLUICE_METRICS_LISTEN=127.0.0.1:", testkit.FreePort(t)))
	s := sluice.Administrator(t).NewScene("none", mcpserver.Options{OnCall: func(c *mcpserver.Call) {
		c.Run()
		if strings.Contains(c.Arguments, "large") {
			c.Progress(1, 2, "")
			c.Result(`{"content":[{"type":"text","text":"` + largeText + `"}]}`)
		}
	}})
	return tightScene{s, t, sluice}
}

func (s tightScene) awaitMetric(series string, want float64) {
	s.t.Helper()
	testkit.Eventually(s.t, fmt.Sprint(series, " to be ", want), func() bool { return s.sluice.Metric(s.t, series) == want })
}

func (s tightScene) awaitWaitingReplies(count float64) {
	s.t.Helper()
	s.awaitMetric(`sluice_in_flight_waiting{kind="replies"}`, count)
}

func (s tightScene) awaitEmptyBudgets() {
	s.t.Helper()
	for _, kind := range []string{"requests", "arguments", "replies"} {
		s.awaitMetric(`sluice_in_flight_bytes{kind="`+kind+`"}`, 0)
	}
}

// occupy has a client ask for a large reply and not read it, until the client leaves.
func (s tightScene) occupy() (leave func()) {
	response := s.Bot.LeaveUnread("POST", "/api/v1/agents/"+s.Agent.ID+"/calls",
		`{"tool":"notes_read","arguments":{"text":"large"}}`)
	return func() { _ = response.Body.Close() }
}

// largeReplies are the routes by which a large reply reaches a client. Each begins a request.
func (s tightScene) largeReplies() map[string]func() apptest.UnreadReply {
	const large = `{"text":"large"}`
	stored := s.Bot.AwaitCall(apptest.Decode[apptest.Call](s.t,
		s.Bot.WithHeader("Idempotency-Key", "stored").Submit(s.Agent, "notes_write", large).Body), "succeeded")
	plain := s.Bot.MCP(s.Agent, apptest.NewEra)
	withTasks := plain.Declaring(object{"extensions": object{"io.modelcontextprotocol/tasks": object{}}})
	withProgress := apptest.Merge(apptest.ToolCall("notes_read", large), object{"_meta": object{"progressToken": 1}})

	library := s.Owner.Publish(apptest.Bind(s.Connection, "none", object{"resources": true, "prompts": true}))
	s.Server.Change(func(o *mcpserver.Options) {
		o.Intercept = func(w http.ResponseWriter, r *mcpserver.Request) bool {
			if r.Method != "prompts/get" {
				return false
			}
			_, _ = io.WriteString(w, r.Response(`"result":{"messages":[],"description":"`+largeText+`"}`))
			return true
		}
	})
	wordy := mcpserver.New(s.t,
		mcpserver.Options{Tools: []string{`{"name":"wordy","inputSchema":{"type":"object"},"description":"` + largeText + `"}`}})
	wordyAgent := s.Owner.Publish(apptest.Bind(s.Owner.Connect("wordy", wordy.URL), "none"))

	gated := s.Owner.Publish(apptest.Bind(s.Connection, "all"))
	held := apptest.As[apptest.Call](s.Bot.Submit(gated, "notes_write", `{"text":"`+largeText+`"}`), 202)

	return map[string]func() apptest.UnreadReply{
		"MCP": func() apptest.UnreadReply {
			return plain.LeaveUnread("tools/call", apptest.ToolCall("notes_read", large))
		},
		"MCP with progress": func() apptest.UnreadReply { return plain.LeaveUnread("tools/call", withProgress) },
		"MCP through the SDK": func() apptest.UnreadReply {
			return s.ThroughSDK().LeaveUnread("tools/call", apptest.ToolCall("notes_read", large))
		},
		"sluice_wait": func() apptest.UnreadReply {
			return plain.LeaveUnread("tools/call", apptest.ToolCall("sluice_wait", apptest.CallID(stored)))
		},
		"tasks/get": func() apptest.UnreadReply { return withTasks.LeaveUnread("tasks/get", object{"taskId": stored.ID}) },
		"prompts/get": func() apptest.UnreadReply {
			return s.Bot.MCP(library, apptest.NewEra).LeaveUnread("prompts/get", object{"name": "notes_essay"})
		},
		"tools/list": func() apptest.UnreadReply {
			return s.Bot.MCP(wordyAgent, apptest.NewEra).LeaveUnread("tools/list", object{})
		},
		"REST": func() apptest.UnreadReply {
			return s.Bot.LeaveUnread("POST", "/api/v1/agents/"+s.Agent.ID+"/calls", `{"tool":"notes_read","arguments":`+large+`}`)
		},
		"a stored result over REST": func() apptest.UnreadReply { return s.Bot.LeaveUnread("GET", "/api/v1/calls/"+stored.ID, "") },
		"an approval over REST":     func() apptest.UnreadReply { return s.Owner.LeaveUnread("GET", "/api/v1/approvals/"+held.ID, "") },
	}
}

func readToEnd(response apptest.UnreadReply) (string, error) {
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return string(body), err
}

func TestLargeRepliesWaitForRoomOnEveryRouteWhileSmallOnesPass(t *testing.T) {
	t.Parallel()
	s := newTightScene(t)
	routes := s.largeReplies()
	leave := s.occupy()
	done := make(chan bool)
	for name, begin := range routes {
		go func() {
			if body, err := readToEnd(begin()); err != nil || !strings.Contains(body, largeText) {
				t.Errorf("%s answered with %.300s: %v", name, body, err)
			}
			done <- true
		}()
	}
	s.awaitWaitingReplies(float64(len(routes)))
	assert.Contains(t, s.Bot.MCP(s.Agent, apptest.NewEra).Call("notes_read", `{"text":"small"}`).Text(), "small")
	assert.Equal(t, "a small write", apptest.As[apptest.Call](s.Bot.Submit(s.Agent, "notes_write", `{}`), 200).Status, "succeeded")

	leave()
	for range routes {
		testkit.Receive(t, "a large reply", done)
	}
	s.awaitEmptyBudgets()
}

func TestAWriteWithoutRoomIsRefusedOrPostponedAndASentOneKeepsItsResult(t *testing.T) {
	t.Parallel()
	s := newTightScene(t)
	// The sent write waits for room for longer than this.
	s.ChangeConnection(object{"timeout_seconds": 9})
	leave := s.occupy()
	sent := make(chan apptest.Reply)
	go func() { sent <- s.Bot.Submit(s.Agent, "notes_write", `{"text":"large"}`) }()
	s.awaitWaitingReplies(1)

	keyed := s.Bot.MCP(s.Agent, apptest.NewEra).Request("tools/call", apptest.Merge(apptest.ToolCall("notes_write",
		`{"text":"large, keyed"}`), object{"_meta": object{"sluice/idempotencyKey": "k"}}))
	postponed := apptest.ResultOf[apptest.ToolResult](keyed).Meta.Call
	testkit.Eventually(t, "the keyed write to be postponed",
		func() bool { return strings.Contains(s.Bot.ReadCall(postponed.ID).Error, "no room") })

	refused := apptest.As[apptest.Call](s.Bot.Submit(s.Agent, "notes_write", `{"text":"refused"}`), 200)
	assert.Equal(t, "the direct write", refused.Status, "failed")
	assert.Contains(t, refused.Error, "no room", "did not run")
	s.WantEffects(`{"text":"large"}`)

	leave()
	assert.Contains(t, string(apptest.As[apptest.Call](testkit.Receive(t, "the sent write", sent), 200).Result), largeText)
	assert.Contains(t, string(s.Bot.AwaitCall(postponed, "succeeded").Result), largeText)
	s.WantEffects(`{"text":"large"}`, `{"text":"large, keyed"}`)
	s.awaitEmptyBudgets()
}

func TestTheCallsOfABatchTakeTurnsAtTheRoom(t *testing.T) {
	t.Parallel()
	s := newTightScene(t)
	var batch []object
	for id := range 4 {
		batch = append(batch, object{"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": apptest.ToolCall("notes_read", `{"text":"large"}`)})
	}
	caller := s.Bot.WithHeader("Accept", "application/json, text/event-stream").WithHeader("Mcp-Protocol-Version", "2025-03-26")
	begin := func() apptest.UnreadReply {
		return caller.LeaveUnread("POST", "/mcp/agents/"+s.Agent.Slug, apptest.Encode(batch))
	}

	response := begin()
	s.awaitWaitingReplies(3)
	body, err := readToEnd(response)
	assert.NoError(t, err)
	assert.Equal(t, "the results", strings.Count(body, largeText), 4)

	abandoned := begin()
	s.awaitWaitingReplies(3)
	assert.NoError(t, abandoned.Body.Close())
	s.awaitEmptyBudgets()
}

func TestAClientThatStopsReadingIsDroppedOnEveryRoute(t *testing.T) {
	t.Parallel()
	s := newTightScene(t)
	routes := s.largeReplies()
	// Only the clients that never read meet the short timeout.
	s.sluice.Stop(t)
	s.sluice.Settings = append(s.sluice.Settings, "SLUICE_SEND_TIMEOUT=1s")
	s.sluice.Start(t)

	dropped := 0.0
	for name, begin := range routes {
		response := begin()
		dropped++
		s.awaitMetric("sluice_stalled_clients_total", dropped)
		s.awaitEmptyBudgets()
		if body, err := readToEnd(response); err == nil {
			t.Errorf("%s: %d bytes pass for a whole reply", name, len(body))
		}
	}
}
