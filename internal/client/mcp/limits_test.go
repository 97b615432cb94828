package mcp_test

import (
	"bytes"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"

	"sluice/internal/client/mcp"
	"sluice/internal/testkit/mcpserver"
)

const replyLimit = 32 << 20

// answerOfSize answers with a JSON body of exactly so many bytes.
func answerOfSize(size int, announced bool) func(http.ResponseWriter, *mcpserver.Request) bool {
	return intercept("tools/call", func(w http.ResponseWriter, r *mcpserver.Request) {
		if announced {
			w.Header().Set("Content-Length", strconv.Itoa(size))
		}
		written, _ := io.WriteString(w, r.Response(`"result":{}`))
		for padding := bytes.Repeat([]byte(" "), 1<<16); written < size; written += len(padding) {
			_, _ = w.Write(padding[:min(len(padding), size-written)])
		}
	})
}

func TestAReplyMayHave32MiBAndNoByteMore(t *testing.T) {
	t.Parallel()
	for _, announced := range []bool{true, false} {
		server, c := start(t, mcpserver.Options{Intercept: answerOfSize(replyLimit, announced)})
		c.mustWrite(`{}`)
		server.Change(func(o *mcpserver.Options) { o.Intercept = answerOfSize(replyLimit+1, announced) })
		_, err := c.write(`{}`)
		wantText(t, failureOf(t, err, mcp.Protocol, mcp.Answered).Error(), "limit of 32 MiB")
	}
}

func TestAnEventOver32MiBFailsItsCallAndNotTheNext(t *testing.T) {
	t.Parallel()
	huge := `{"text":"` + strings.Repeat("x", replyLimit) + `"}`
	onTransports(t, inSessions, func(t *testing.T, transport mcpserver.Transport) {
		server, c := start(t, mcpserver.Options{Transport: transport, EventReplies: true, OnCall: func(c *mcpserver.Call) { c.Result(huge) }})
		_, err := c.write(`{}`)
		wantText(t, failureOf(t, err, mcp.Protocol, mcp.Unknown).Error(), "limit of 32 MiB")
		server.OnCall(nil)
		c.mustWrite(`{}`)
	})
}

func TestAnSSESessionMayCarryMoreThan32MiBInAll(t *testing.T) {
	t.Parallel()
	large := `{"text":"` + strings.Repeat("x", replyLimit/32) + `"}`
	_, c := start(t, mcpserver.Options{Transport: mcpserver.SSE, OnCall: func(c *mcpserver.Call) { c.Result(large) }})
	for range 32 {
		if got := c.mustWrite(`{}`).Raw; string(got) != large {
			t.Fatalf("the result has %d bytes", len(got))
		}
	}
}

func TestThePagesOfAListShareThe32MiB(t *testing.T) {
	t.Parallel()
	fillers := slices.Repeat([]string{`"` + strings.Repeat("x", replyLimit/16) + `"`}, 16)
	_, c := start(t, mcpserver.Options{PageSize: 1, Tools: slices.Concat([]string{mcpserver.ReadTool}, fillers, []string{mcpserver.WriteTool})})
	described := c.mustDescribe()
	wantTools(t, described, "read")
	wantProblem(t, described, "limit of 32 MiB")
}

func TestAServerMayHave5000ToolsAndNoMore(t *testing.T) {
	t.Parallel()
	for count, problem := range map[int]string{5000: "", 7000: "limit of 5,000 tools"} {
		server, c := start(t, mcpserver.Options{Tools: numberedTools(count), PageSize: 1000})
		described := c.mustDescribe()
		wantProblem(t, described, problem)
		if len(described.Tools) != 5000 || server.Count("tools/list") > 6 {
			t.Errorf("%d of %d tools were read from %d pages", len(described.Tools), count, server.Count("tools/list"))
		}
	}
}

func nested(levels int) string {
	return strings.Repeat(`{"a":`, levels) + "0" + strings.Repeat("}", levels)
}

func TestAResultsContentMayNest200LevelsAndNoMore(t *testing.T) {
	server, c := start(t, mcpserver.Options{})
	c.mustWrite(nested(200))
	for _, levels := range []int{201, 20000} { // the second is past the JSON decoder's own limit
		server.OnCall(func(c *mcpserver.Call) { c.Result(`{"structuredContent":` + nested(levels) + `}`) })
		_, err := c.write(`{}`)
		wantText(t, failureOf(t, err, mcp.Protocol, mcp.Answered).Error(), "limit of 200 levels")
	}
}

func TestAToolNestedPast200LevelsIsLeftOut(t *testing.T) {
	_, c := start(t, mcpserver.Options{Tools: []string{
		`{"name":"too deep","inputSchema":` + nested(200) + `}`,
		`{"name":"deep","inputSchema":` + nested(199) + `}`,
	}})
	described := c.mustDescribe()
	wantTools(t, described, "deep")
	wantProblem(t, described, "limit of 200 levels")
}
