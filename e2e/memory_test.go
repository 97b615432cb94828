package e2e

import (
	"context"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
)

// largeText is more than the sockets between Sluice and a client hold, and more than a tightScene has room for.
var largeText = strings.Repeat("x", 2*mebibyte)

// narrowConnections have a receive buffer of a fixed size. Left to itself, the kernel may grow one to hold a whole reply.
var narrowConnections = &http.Transport{
	DisableKeepAlives: true,
	DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return conn, conn.(*net.TCPConn).SetReadBuffer(128 << 10)
	},
}

// unreadReply is a reply of which only the headers have been read.
type unreadReply struct {
	StatusCode int
	Body       io.ReadCloser
}

// leaveUnread sends a request, and returns when its reply's headers have come. Nothing reads the body until the caller does.
// It may be called from any goroutine.
func (c *client) leaveUnread(method, path, body string) unreadReply {
	c.t.Helper()
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.instance.URL+path, strings.NewReader(body))
	if err != nil {
		panic(err)
	}
	request.Header.Set("Content-Type", "application/json")
	maps.Copy(request.Header, c.header)
	response, err := narrowConnections.RoundTrip(request) //nolint:bodyclose // The caller closes it.
	if err != nil {
		c.t.Errorf("%s %s: %v", method, path, err)
		return unreadReply{Body: http.NoBody}
	}
	return unreadReply{response.StatusCode, response.Body}
}

func (m *mcpClient) leaveUnread(method string, params object) unreadReply {
	m.t.Helper()
	c, body := m.message(method, params)
	return c.leaveUnread("POST", m.path, body)
}

// throughSDK is the bot as a client whose calls are odd enough to be left to the SDK's handler.
func (s *scene) throughSDK() *mcpClient {
	return s.bot.with("Content-Type", "application/json; charset=utf-8").mcp(s.agent, oldEra)
}

// tightScene is a Sluice with room for one large reply. Its server answers with largeText where the arguments say "large".
type tightScene struct {
	*scene
	t      *testing.T
	sluice *instance
}

func newTightScene(t *testing.T) tightScene {
	sluice := start(t, "SLUICE_IN_FLIGHT_MIB=3", "SLUICE_SEND_TIMEOUT=1h", fmt.Sprint("SLUICE_METRICS_LISTEN=127.0.0.1:", testkit.FreePort(t)))
	s := sluice.administrator(t).scene("none", mcpserver.Options{OnCall: func(c *mcpserver.Call) {
		if c.Run(); strings.Contains(c.Arguments, "large") {
			c.Progress(1, 2, "")
			c.Result(`{"content":[{"type":"text","text":"` + largeText + `"}]}`)
		}
	}})
	return tightScene{s, t, sluice}
}

func (s tightScene) awaitMetric(series string, want float64) {
	s.t.Helper()
	testkit.Eventually(s.t, fmt.Sprint(series, " to be ", want), func() bool { return s.sluice.metric(s.t, series) == want })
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
	response := s.bot.leaveUnread("POST", "/api/v1/agents/"+s.agent.ID+"/calls", `{"tool":"notes_read","arguments":{"text":"large"}}`)
	return func() { _ = response.Body.Close() }
}

// largeReplies are the routes by which a large reply reaches a client. Each begins a request.
func (s tightScene) largeReplies() map[string]func() unreadReply {
	const large = `{"text":"large"}`
	stored := s.bot.await(decode[call](s.t, s.bot.with("Idempotency-Key", "stored").submit(s.agent, "notes_write", large).Body), "succeeded")
	plain := s.bot.mcp(s.agent, newEra)
	withTasks := plain.declaring(object{"extensions": object{"io.modelcontextprotocol/tasks": object{}}})
	withProgress := merge(toolCall("notes_read", large), object{"_meta": object{"progressToken": 1}})

	library := s.owner.publish(bind(s.connection, "none", object{"resources": true, "prompts": true}))
	s.server.Change(func(o *mcpserver.Options) {
		o.Intercept = func(w http.ResponseWriter, r *mcpserver.Request) bool {
			if r.Method != "prompts/get" {
				return false
			}
			_, _ = io.WriteString(w, r.Response(`"result":{"messages":[],"description":"`+largeText+`"}`))
			return true
		}
	})
	wordy := mcpserver.New(s.t, mcpserver.Options{Tools: []string{`{"name":"wordy","inputSchema":{"type":"object"},"description":"` + largeText + `"}`}})
	wordyAgent := s.owner.publish(bind(s.owner.connect("wordy", wordy.URL), "none"))

	gated := s.owner.publish(bind(s.connection, "all"))
	held := as[call](s.bot.submit(gated, "notes_write", `{"text":"`+largeText+`"}`), 202)

	return map[string]func() unreadReply{
		"MCP":                 func() unreadReply { return plain.leaveUnread("tools/call", toolCall("notes_read", large)) },
		"MCP with progress":   func() unreadReply { return plain.leaveUnread("tools/call", withProgress) },
		"MCP through the SDK": func() unreadReply { return s.throughSDK().leaveUnread("tools/call", toolCall("notes_read", large)) },
		"sluice_wait":         func() unreadReply { return plain.leaveUnread("tools/call", toolCall("sluice_wait", callID(stored))) },
		"tasks/get":           func() unreadReply { return withTasks.leaveUnread("tasks/get", object{"taskId": stored.ID}) },
		"prompts/get": func() unreadReply {
			return s.bot.mcp(library, newEra).leaveUnread("prompts/get", object{"name": "notes_essay"})
		},
		"tools/list": func() unreadReply { return s.bot.mcp(wordyAgent, newEra).leaveUnread("tools/list", object{}) },
		"REST": func() unreadReply {
			return s.bot.leaveUnread("POST", "/api/v1/agents/"+s.agent.ID+"/calls", `{"tool":"notes_read","arguments":`+large+`}`)
		},
		"a stored result over REST": func() unreadReply { return s.bot.leaveUnread("GET", "/api/v1/calls/"+stored.ID, "") },
		"an approval over REST":     func() unreadReply { return s.owner.leaveUnread("GET", "/api/v1/approvals/"+held.ID, "") },
	}
}

func readToEnd(response unreadReply) (string, error) {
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
	contains(t, s.bot.mcp(s.agent, newEra).call("notes_read", `{"text":"small"}`).text(), "small")
	equal(t, "a small write", as[call](s.bot.submit(s.agent, "notes_write", `{}`), 200).Status, "succeeded")

	leave()
	for range routes {
		receive(t, "a large reply", done)
	}
	s.awaitEmptyBudgets()
}

func TestAWriteWithoutRoomIsRefusedOrPostponedAndASentOneKeepsItsResult(t *testing.T) {
	t.Parallel()
	s := newTightScene(t)
	// The sent write waits for room for longer than this.
	s.change(object{"timeout_seconds": 9})
	leave := s.occupy()
	sent := make(chan reply)
	go func() { sent <- s.bot.submit(s.agent, "notes_write", `{"text":"large"}`) }()
	s.awaitWaitingReplies(1)

	keyed := s.bot.mcp(s.agent, newEra).request("tools/call", merge(toolCall("notes_write", `{"text":"large, keyed"}`), object{"_meta": object{"sluice/idempotencyKey": "k"}}))
	postponed := resultOf[toolResult](keyed).Meta.Call
	testkit.Eventually(t, "the keyed write to be postponed", func() bool { return strings.Contains(s.bot.read(postponed.ID).Error, "no room") })

	refused := as[call](s.bot.submit(s.agent, "notes_write", `{"text":"refused"}`), 200)
	equal(t, "the direct write", refused.Status, "failed")
	contains(t, refused.Error, "no room", "did not run")
	s.effects(`{"text":"large"}`)

	leave()
	contains(t, string(as[call](receive(t, "the sent write", sent), 200).Result), largeText)
	contains(t, string(s.bot.await(postponed, "succeeded").Result), largeText)
	s.effects(`{"text":"large"}`, `{"text":"large, keyed"}`)
	s.awaitEmptyBudgets()
}

func TestTheCallsOfABatchTakeTurnsAtTheRoom(t *testing.T) {
	t.Parallel()
	s := newTightScene(t)
	var batch []object
	for id := range 4 {
		batch = append(batch, object{"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": toolCall("notes_read", `{"text":"large"}`)})
	}
	caller := s.bot.with("Accept", "application/json, text/event-stream").with("Mcp-Protocol-Version", "2025-03-26")
	begin := func() unreadReply { return caller.leaveUnread("POST", "/mcp/agents/"+s.agent.Slug, encode(batch)) }

	response := begin()
	s.awaitWaitingReplies(3)
	body, err := readToEnd(response)
	must(t, err)
	equal(t, "the results", strings.Count(body, largeText), 4)

	abandoned := begin()
	s.awaitWaitingReplies(3)
	must(t, abandoned.Body.Close())
	s.awaitEmptyBudgets()
}

func TestAClientThatStopsReadingIsDroppedOnEveryRoute(t *testing.T) {
	t.Parallel()
	s := newTightScene(t)
	routes := s.largeReplies()
	// Only the clients that never read meet the short timeout.
	s.sluice.stop(t)
	s.sluice.settings = append(s.sluice.settings, "SLUICE_SEND_TIMEOUT=1s")
	s.sluice.run(t)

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

func TestNoStrangerAndNoEndlessRequestTakesRoom(t *testing.T) {
	t.Parallel()
	s := shared(t).organization(t).scene("none", mcpserver.Options{})
	stranger := s.owner.instance.nobody(t)
	padding := strings.Repeat("x", 100<<10)

	stranger.post("/auth/sso/start", object{"padding": padding}).refused(413, "60 KiB")
	for _, path := range []string{"/oauth/register", "/oauth/token", "/oauth/revoke"} {
		contains(t, stranger.send("POST", path, padding).Body, "60 KiB")
	}
	listen := object{"notifications": object{"resourceSubscriptions": []string{padding}}}
	subscription := s.bot.mcp(s.agent, newEra).leaveUnread("subscriptions/listen", listen)
	defer subscription.Body.Close()
	equal(t, "the status of a large subscription", subscription.StatusCode, 413)
}

func TestAStrangersFormIsAnsweredWithoutWaitingForTheSizeThatItAnnounced(t *testing.T) {
	t.Parallel()
	unsent, sender := io.Pipe()
	defer sender.Close()
	body := io.MultiReader(strings.NewReader("body="+strings.Repeat("x", 100<<10)), unsent)
	request, err := http.NewRequestWithContext(t.Context(), "POST", shared(t).URL+"/agents/new", body)
	must(t, err)
	request.ContentLength = 14 * mebibyte
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := narrowConnections.RoundTrip(request)
	must(t, err)
	defer response.Body.Close()
	equal(t, "the status", response.StatusCode, http.StatusSeeOther)
}

func TestAFormOfTooManyDocumentsAddsNone(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	path := "/knowledge-bases/" + owner.base("Handbook") + "/documents"
	files := slices.Repeat([]string{"notes.txt", "Notes."}, 1001)
	contains(t, owner.upload(path, "upload", files...).want(413).Body, "Add fewer files")
	equal(t, "the documents", len(as[list[document]](owner.get(path), 200).Items), 0)
}

func TestAnUploadOfTinyValuesIsRefusedBeforeItIsDecoded(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	base := owner.base("Handbook")
	dense := object{"name": "notes.txt", "content": make([]int, 2000)}
	owner.post("/knowledge-bases/"+base+"/documents", dense).refused(400, "too many values")
	overMCP := owner.key("collections:edit").platform().call("add_document", encode(merge(dense, object{"id": base})))
	contains(t, overMCP.text(), "too many values")
}
