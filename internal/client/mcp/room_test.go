package mcp_test

import (
	"compress/gzip"
	"context"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"sluice/internal/client/egress"
	"sluice/internal/client/mcp"
	"sluice/internal/core/inflight"
	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
)

var largeResult = `{"text":"` + strings.Repeat("x", 1<<20) + `"}`

// replyForms are the ways in which a server can send largeResult in answer to the tool "write".
var replyForms = map[string]mcpserver.Options{
	"chunked":      {OnCall: answerWritesAtLength},
	"event stream": {OnCall: answerWritesAtLength, EventReplies: true},
	"old SSE":      {OnCall: answerWritesAtLength, Transport: mcpserver.SSE},
	"with a length": {Intercept: intercept("tools/call", func(w http.ResponseWriter, r *mcpserver.Request) {
		body := r.Response(`"result":` + largeResult)
		w.Header().Set("Content-Length", strconv.Itoa(len(body)))
		_, _ = io.WriteString(w, body)
	})},
	"compressed": {Intercept: intercept("tools/call", func(w http.ResponseWriter, r *mcpserver.Request) {
		w.Header().Set("Content-Encoding", "gzip")
		packer := gzip.NewWriter(w)
		_, _ = io.WriteString(packer, r.Response(`"result":`+largeResult))
		_ = packer.Close()
	})},
}

func answerWritesAtLength(c *mcpserver.Call) {
	if c.Tool == "write" {
		c.Run()
		c.Result(largeResult)
	}
}

// tightClient has a budget with room for one largeResult at a time.
type tightClient struct {
	client
	server *mcpserver.Server
	budget *inflight.Budget
}

func startTight(t *testing.T, options mcpserver.Options) tightClient {
	server, budget := mcpserver.New(t, options), inflight.NewBudgets(3<<20).Replies
	return tightClient{connectWithin(t, budget, egress.Config{LoopbackPorts: portsOf(t, server.URL)}, server.URL), server, budget}
}

// occupy takes the room for large replies, as a client would that does not read its own.
func (c tightClient) occupy() (leave func()) {
	account := c.budget.NewAccount()
	account.TryTake(1 << 20)
	return account.Close
}

func (c tightClient) awaitWaitingReply() {
	c.t.Helper()
	testkit.Eventually(c.t, "a reply to wait for room", func() bool { return c.budget.Usage().Waiting == 1 })
}

func (c tightClient) awaitEmptyBudget() {
	c.t.Helper()
	testkit.Eventually(c.t, "all room to be given back", func() bool { return c.budget.Usage().Bytes == 0 })
}

func onEachReplyForm(t *testing.T, test func(*testing.T, tightClient)) {
	t.Parallel()
	for name, options := range replyForms {
		t.Run(name, func(t *testing.T) { test(t, startTight(t, options)) })
	}
}

func TestAReplyWaitsForRoomAndStaysCountedUntilItsCallerIsDone(t *testing.T) {
	onEachReplyForm(t, func(t *testing.T, c tightClient) {
		leave := c.occupy()
		ctx, account := c.budget.Open(t.Context())
		done := c.beginWrite(ctx, `{}`)
		c.awaitWaitingReply()
		leave()
		if err := <-done; err != nil {
			t.Fatal(err)
		}
		if envelope := account.Held() - int64(len(largeResult)); envelope < 0 || envelope > 100 {
			t.Errorf("%d bytes are counted for a result of %d", account.Held(), len(largeResult))
		}
		account.Close()
		c.awaitEmptyBudget()
	})
}

func TestManyLargeRepliesPassThroughRoomForOne(t *testing.T) {
	onEachReplyForm(t, func(t *testing.T, c tightClient) {
		write := request("write", `{}`)
		write.QueueFor = time.Hour
		var callers sync.WaitGroup
		for range 8 {
			callers.Go(func() {
				ctx, account := c.budget.Open(t.Context())
				defer account.Close()
				if result, err := c.Call(ctx, c.Target, write); err != nil || string(result.Raw) != largeResult {
					t.Errorf("the result has %d bytes, and the error is %v", len(result.Raw), err)
				}
			})
		}
		callers.Wait()
		c.awaitEmptyBudget()
	})
}

func TestACallerThatLeavesWhileItsReplyWaitsKeepsNoRoom(t *testing.T) {
	onEachReplyForm(t, func(t *testing.T, c tightClient) {
		leave := c.occupy()
		ctx, cancel := context.WithCancel(t.Context())
		done := c.beginWrite(ctx, `{}`)
		c.awaitWaitingReply()
		cancel()
		wantFailure(t, <-done, mcp.Cancelled, mcp.Unknown)
		leave()
		c.awaitEmptyBudget()
	})
}

func TestAWriteIsRefusedUnsentWhileItsToolsRepliesWaitAndOtherCallsPass(t *testing.T) {
	t.Parallel()
	c := startTight(t, replyForms["chunked"])
	leave := c.occupy()
	done := c.beginWrite(t.Context(), `{"n":1}`)
	c.awaitWaitingReply()

	_, err := c.write(`{"n":2}`)
	refusal := failureOf(t, err, mcp.RateLimited, mcp.NotRun)
	wantText(t, refusal.Error(), "no room")
	if refusal.CastsDoubt() {
		t.Error("Sluice's own refusal casts doubt on the server")
	}
	c.mustCall(request("read", `{}`))

	leave()
	if err := <-done; err != nil {
		t.Fatal(err)
	}
	c.mustWrite(`{"n":3}`)
	wantEffects(t, c.server, `{"n":1}`, `{"n":3}`)
}

func TestAListOfToolsThatFindsNoRoomIsNotBlamedOnItsServer(t *testing.T) {
	t.Parallel()
	tool := `{"name":"wordy","inputSchema":{"type":"object"},"description":"` + strings.Repeat("x", 1<<20) + `"}`
	onEachTransport(t, func(t *testing.T, transport mcpserver.Transport) {
		c := startTight(t, mcpserver.Options{Transport: transport, Tools: []string{tool}})
		leave := c.occupy()
		ctx, timeUp := context.WithCancelCause(t.Context())
		done := make(chan error, 1)
		go func() {
			_, err := c.Describe(ctx, c.Target)
			done <- err
		}()
		c.awaitWaitingReply()
		timeUp(context.DeadlineExceeded)
		wantText(t, failureOf(t, <-done, mcp.Cancelled, mcp.NotRun).Error(), "no room")

		leave()
		wantTools(t, c.mustDescribe(), "wordy")
		c.awaitEmptyBudget()
	})
}

// startAnnouncing has a server whose stream of notices is written by announce, and then stays open.
func startAnnouncing(t *testing.T, announce func(http.ResponseWriter)) tightClient {
	return startTight(t, mcpserver.Options{Transport: mcpserver.Streamable, Intercept: func(w http.ResponseWriter, r *mcpserver.Request) bool {
		switch r.Method {
		case "server/discover":
			_, _ = io.WriteString(w, r.Response(`"result":{"supportedVersions":["2026-07-28"],"capabilities":{"tools":{"listChanged":true}}}`))
		case "subscriptions/listen":
			w.Header().Set("Content-Type", "text/event-stream")
			announce(w)
			_ = http.NewResponseController(w).Flush()
			<-r.HTTP.Context().Done()
		}
		return true
	}})
}

func TestAStreamThatStopsInsideALargeMessageIsEnded(t *testing.T) {
	t.Parallel()
	c := startAnnouncing(t, func(w http.ResponseWriter) { _, _ = io.WriteString(w, "data: "+largeResult) })
	c.SetStallTimeout(10 * time.Millisecond)
	err := c.Listen(t.Context(), c.Target, func() {}, func(string) {})
	wantFailure(t, err, mcp.Unreachable, mcp.Unknown)
	c.awaitEmptyBudget()
}

func TestAStreamThatDripsInsideALargeMessageIsEnded(t *testing.T) {
	t.Parallel()
	c := startAnnouncing(t, func(w http.ResponseWriter) {
		_, _ = io.WriteString(w, "data: "+largeResult)
		for http.NewResponseController(w).Flush() == nil {
			time.Sleep(time.Millisecond)
			_, _ = io.WriteString(w, " ")
		}
	})
	c.SetStallTimeout(500 * time.Millisecond)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	wantFailure(t, c.Listen(ctx, c.Target, func() {}, func(string) {}), mcp.Unreachable, mcp.Unknown)
	c.awaitEmptyBudget()
}

func TestAStreamOfNoticesKeepsNoRoomForAMalformedMessage(t *testing.T) {
	t.Parallel()
	c := startAnnouncing(t, func(w http.ResponseWriter) {
		_, _ = io.WriteString(w, `data: {"result":`+largeResult+",]\n\n")
		_, _ = io.WriteString(w, `data: {"jsonrpc":"2.0","method":"notifications/tools/list_changed"}`+"\n\n")
	})
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	held := int64(-1)
	_ = c.Listen(ctx, c.Target, func() {}, func(string) {
		held = c.budget.Usage().Bytes
		stop()
	})
	if held != 0 {
		t.Errorf("at the next notice, the stream holds %d bytes", held)
	}
}
