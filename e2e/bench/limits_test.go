package bench

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

// BenchmarkLimits tries each limit, at it and past it, on a new Sluice under a memory cap, and reports that process's peak.
func BenchmarkLimits(b *testing.B) {
	if runtime.GOOS != "linux" {
		b.Skip("the cap and the peak are Linux's")
	}
	for _, trial := range []struct {
		name string
		try  func(*testing.B, *apptest.Scene)
	}{
		{"idle", func(*testing.B, *apptest.Scene) {}},
		{"request/tool-call", tryToolCallSize},
		{"request/tool-call-of-tiny-values", tryDenseArguments},
		{"request/rest", tryRESTSize},
		{"request/endless", tryEndlessRequests},
		{"request/many-tool-calls", tryManyLargeCalls},
		{"request/many-documents", tryManyDocuments},
		{"request/many-forms-of-documents", tryManyDocumentForms},
		{"request/document-of-tiny-values", tryDenseDocument},
		{"request/nesting", tryNesting},
		{"request/rate", tryAllowance},
		{"reply/one-text", tryReplySize(`{"content":[{"type":"text","text":"`, "x", `"}]}`)},
		{"reply/tiny-blocks", tryReplySize(`{"content":[`, `{"type":"text","text":""},`, `{"type":"text","text":""}]}`)},
		{"reply/endless", tryEndlessReplies},
		{"reply/slow", trySlowReplies},
		{"oauth-document", tryOAuthDocument},
		{"tools", tryToolCount},
		{"pending-approvals", tryPendingApprovals},
	} {
		b.Run(trial.name, func(b *testing.B) {
			sluice := startUnderCap(b, apptest.MemoryCap)
			s := sluice.Administrator(b).NewScene("writes", mcpserver.Options{Transport: mcpserver.Streamable})
			trial.try(b, s)
			s.Bot.Get("/agents/" + s.Agent.ID + "/tools").Want(200)
			b.ReportMetric(0, "ns/op")
			_, peak := residentMB(b, sluice.Process.Cmd.Process.Pid)
			b.ReportMetric(peak, "peak-MB")
		})
	}
}

// startUnderCap runs a Sluice whose RLIMIT_DATA is so many bytes. Zero sets no cap.
func startUnderCap(b *testing.B, limit int) *apptest.Instance {
	sluice := apptest.NewInstance(b, apptest.UsualSettings,
		apptest.StoreSettings(b, testkit.MigratedDatabase(b)), []string{"SLUICE_API_RATE="})
	if limit > 0 {
		sluice.Adjust = func(cmd *exec.Cmd) {
			cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", fmt.Sprintf(`ulimit -d %d && exec "$@"`, limit>>10), "sh"},
				cmd.Args...)
		}
	}
	return sluice.StartForTest(b)
}

// BenchmarkLimitsOfManyReplies has 40 writes answered with 30 MiB each at the same moment, and reports the peak of a new
// Sluice that has 1 GiB, and of one that has no cap. Every caller must get its whole result, and every write run once.
func BenchmarkLimitsOfManyReplies(b *testing.B) {
	if runtime.GOOS != "linux" {
		b.Skip("the cap and the peak are Linux's")
	}
	for _, route := range []struct {
		name string
		call func(s *apptest.Scene, key string) apptest.UnreadReply
	}{
		{"direct-mcp", func(s *apptest.Scene, _ string) apptest.UnreadReply {
			return s.Bot.MCP(s.Agent, apptest.NewEra).LeaveUnread("tools/call", apptest.ToolCall("notes_write", `{}`))
		}},
		{"direct-mcp-sdk", func(s *apptest.Scene, _ string) apptest.UnreadReply {
			return s.ThroughSDK().LeaveUnread("tools/call", apptest.ToolCall("notes_write", `{}`))
		}},
		{"direct-rest", func(s *apptest.Scene, _ string) apptest.UnreadReply {
			return s.Bot.LeaveUnread("POST", "/api/v1/agents/"+s.Agent.ID+"/calls", `{"tool":"notes_write"}`)
		}},
		{"keyed-rest", keyedWriteToItsEnd},
	} {
		for _, limit := range []int{1024 * apptest.Mebibyte, 0} {
			b.Run(fmt.Sprintf("%s/cap=%dMiB", route.name, limit/apptest.Mebibyte), func(b *testing.B) {
				tryManyReplies(b, startUnderCap(b, limit), route.call)
			})
		}
	}
}

func tryManyReplies(b *testing.B, sluice *apptest.Instance, call func(s *apptest.Scene, key string) apptest.UnreadReply) {
	const callers, size = 40, 30 * apptest.Mebibyte
	s := sluice.Administrator(b).NewScene("none", mcpserver.Options{Transport: mcpserver.Streamable})
	result := []byte(ofSize(size, `{"content":[{"type":"text","text":"`, "x", `"}]}`))
	var arrived atomic.Int32
	allArrived := make(chan struct{})
	answerCalls(s, "application/json", func(w http.ResponseWriter, r *mcpserver.Request) {
		if arrived.Add(1) == callers {
			close(allArrived)
		}
		select {
		case <-allArrived:
		case <-r.HTTP.Context().Done():
		}
		before, after, _ := strings.Cut(r.Response(`"result":FILL`), "FILL")
		_, _ = io.Copy(w, io.MultiReader(strings.NewReader(before), bytes.NewReader(result), strings.NewReader(after)))
	})
	began := time.Now()
	testkit.Together(callers, func(i int) bool {
		response := call(s, strconv.Itoa(i))
		defer response.Body.Close()
		if got, err := io.Copy(io.Discard, response.Body); got < size {
			b.Errorf("a caller got %d and %d bytes: %v", response.StatusCode, got, err)
		}
		return true
	})
	assert.Equal(b, "the writes that were sent", arrived.Load(), callers)
	_, peak := residentMB(b, sluice.Process.Cmd.Process.Pid)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(peak, "peak-MB")
	b.ReportMetric(time.Since(began).Seconds(), "s")
}

// keyedWriteToItsEnd repeats a keyed write for as long as it is answered with "running".
func keyedWriteToItsEnd(s *apptest.Scene, key string) apptest.UnreadReply {
	for {
		response := s.Bot.WithHeader("Idempotency-Key", key).LeaveUnread("POST",
			"/api/v1/agents/"+s.Agent.ID+"/calls", `{"tool":"notes_write"}`)
		if response.StatusCode != http.StatusAccepted {
			return response
		}
		_ = response.Body.Close()
	}
}

// ofSize repeats the filler between two ends, and makes up the size with spaces after them.
func ofSize(size int, start, filler, end string) string {
	text := start + strings.Repeat(filler, (size-len(start)-len(end))/len(filler)) + end
	return text + strings.Repeat(" ", size-len(text))
}

// callsOfSize sends a call of exactly so many bytes over REST and in each era. Its one argument is filled to fit.
func callsOfSize(s *apptest.Scene, size int, tool, start, filler, end string) []apptest.Reply {
	fill := func(body string) string {
		before, after, _ := strings.Cut(body, `"FILL"`)
		return ofSize(size, before+start, filler, end+after)
	}
	replies := []apptest.Reply{s.Bot.Post("/agents/"+s.Agent.ID+"/calls", fill(`{"tool":"`+tool+`","arguments":{"text":"FILL"}}`))}
	for _, e := range apptest.Eras {
		m := s.Bot.MCP(s.Agent, e)
		as, body := m.Message("tools/call", apptest.ToolCall(tool, `{"text":"FILL"}`))
		replies = append(replies, as.Send("POST", m.Path, fill(body)))
	}
	return replies
}

func answerBriefly(c *mcpserver.Call) { c.Result(`{"content":[{"type":"text","text":"arrived"}]}`) }

// tryAtFourMiB has calls of the largest size pass, and be held, shown, approved and sent.
func tryAtFourMiB(b *testing.B, s *apptest.Scene, start, filler, end string) {
	s.Server.OnCall(answerBriefly)
	for _, r := range callsOfSize(s, 4*apptest.Mebibyte, "notes_read", start, filler, end) {
		assert.Contains(b, r.Want(200).Body, "arrived")
	}
	held := apptest.As[apptest.Call](callsOfSize(s, 4*apptest.Mebibyte, "notes_write", start, filler, end)[0], 202)
	s.Owner.Send("GET", "/approvals/"+held.ID, nil).Want(200)
	s.Owner.Approve(held)
	s.Bot.AwaitCall(held, "succeeded")
}

func tryToolCallSize(b *testing.B, s *apptest.Scene) {
	tryAtFourMiB(b, s, `"`, "x", `"`)
	for _, r := range callsOfSize(s, 4*apptest.Mebibyte+1, "notes_read", `"`, "x", `"`) {
		r.Refused(413, "limit of 4 MiB")
	}
}

// tryDenseArguments has a rule read arguments of the shape that costs most for its size.
func tryDenseArguments(b *testing.B, s *apptest.Scene) {
	s.Agent = s.Owner.Publish(apptest.Bind(s.Connection, "writes",
		object{"rules": []object{{"when": "has(args.amount)", "then": "deny"}}}))
	tryAtFourMiB(b, s, "[", "{},", "{}]")
}

// tryManyLargeCalls sends 100 calls of the largest size at once.
func tryManyLargeCalls(b *testing.B, s *apptest.Scene) {
	s.Server.OnCall(answerBriefly)
	body := ofSize(4*apptest.Mebibyte, `{"tool":"notes_read","arguments":{"text":"`, "x", `"}}`)
	for _, r := range testkit.Together(100, func(int) apptest.Reply { return s.Bot.Post("/agents/"+s.Agent.ID+"/calls", body) }) {
		assert.Contains(b, r.Want(200).Body, "arrived")
	}
}

// unreadableFile has the largest size. It is stored, and its NUL spares the trial the indexing.
func unreadableFile() string { return strings.Repeat("\x00", 10*apptest.Mebibyte) }

// uploadAtOnce makes so many uploads at the same time. Each is taken or told that there is no room.
func uploadAtOnce(b *testing.B, count, taken int, upload func(name string) apptest.Reply) {
	accepted := 0
	for _, r := range testkit.Together(count, func(i int) apptest.Reply { return upload(strconv.Itoa(i)) }) {
		if r.Status == taken {
			accepted++
			continue
		}
		assert.Contains(b, r.Want(503).Body, "no room")
	}
	within(b, "the uploads that were taken", float64(accepted), 1, float64(count))
	b.ReportMetric(float64(accepted), "taken")
}

func tryManyDocuments(b *testing.B, s *apptest.Scene) {
	path, file := "/api/v1/knowledge-bases/"+s.Owner.NewKnowledgeBase("Handbook")+"/documents", unreadableFile()
	uploadAtOnce(b, 20, 201, func(name string) apptest.Reply { return s.Owner.Upload(path, "file", name, file) })
}

func tryManyDocumentForms(b *testing.B, s *apptest.Scene) {
	path, file := "/knowledge-bases/"+s.Owner.NewKnowledgeBase("Handbook")+"/documents", unreadableFile()
	uploadAtOnce(b, 5, 303, func(name string) apptest.Reply {
		// The last file leaves room for the form's own bytes.
		return s.Owner.Upload(path, "upload", name+"a", file, name+"b", file, name+"c", file, name+"d", file, name+"e", file[2000:])
	})
}

func tryDenseDocument(_ *testing.B, s *apptest.Scene) {
	path := "/knowledge-bases/" + s.Owner.NewKnowledgeBase("Handbook") + "/documents"
	s.Owner.Post(path, ofSize(14*apptest.Mebibyte, `{"name":"notes.txt","content":[`, `{"":0},`, "{}]}")).Refused(400)
}

func tryRESTSize(_ *testing.B, s *apptest.Scene) {
	s.Owner.Post("/agents", ofSize(apptest.Mebibyte, `{"spec":{"name":"Support"}}`, " ", "")).Want(201)
	s.Owner.Post("/agents", ofSize(apptest.Mebibyte+1, `{"spec":{"name":"Support"}}`, " ", "")).Refused(413, "limit of 1 MiB")
	s.Owner.Post("/agents", ofSize(apptest.Mebibyte, `{"spec":{"name":"Support","mcp_servers":[`, "{},", "{}]}}")).Refused(400)
}

// spaces is a body without an end.
type spaces struct{}

func (spaces) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = ' '
	}
	return len(p), nil
}

func tryEndlessRequests(b *testing.B, s *apptest.Scene) {
	for _, path := range []string{"/api/v1/agents/" + s.Agent.ID + "/calls", "/mcp/agents/" + s.Agent.Slug, "/mcp"} {
		request, err := http.NewRequest(http.MethodPost, s.Bot.Instance.URL+path, io.LimitReader(spaces{}, apptest.FloodSize))
		assert.NoError(b, err)
		response, err := s.Bot.RoundTrip(request)
		assert.NoError(b, err)
		assert.Equal(b, "the status at "+path, response.StatusCode, http.StatusRequestEntityTooLarge)
		_ = response.Body.Close()
	}
}

func tryNesting(b *testing.B, s *apptest.Scene) {
	// The request and its arguments are the first two levels.
	nested := func(levels int) string {
		return `{"a":` + strings.Repeat("[", levels-2) + strings.Repeat("]", levels-2) + "}"
	}
	assert.Equal(b, "a call of 200 levels",
		apptest.As[apptest.Call](s.Bot.Submit(s.Agent, "notes_read", nested(200)), 200).Status, "succeeded")
	s.Bot.Submit(s.Agent, "notes_read", nested(201)).Refused(400, "limit of 200 levels")
	for _, r := range callsOfSize(s, 4*apptest.Mebibyte, "notes_read", "", "[", "") {
		assert.Contains(b, r.Want(400).Body, "limit of 200 levels")
	}
	s.Server.OnCall(func(c *mcpserver.Call) { c.Result(`{"structuredContent":` + nested(15*apptest.Mebibyte) + "}") })
	assert.Contains(b, apptest.As[apptest.Call](s.Bot.Submit(s.Agent, "notes_read", `{}`), 200).Error, "limit of 200 levels")
}

func tryAllowance(b *testing.B, s *apptest.Scene) {
	for _, r := range testkit.Together(600, func(int) apptest.Reply { return s.Bot.Get("/me") }) {
		r.Want(200)
	}
	// The allowance refills by ten a second.
	for range 6000 {
		if r := s.Bot.Get("/me"); r.Status != http.StatusOK {
			r.Refused(429, "limit of 600 requests a minute")
			s.Bot = s.Owner.NewKey("agents:view")
			return
		}
	}
	b.Error("no request was refused")
}

// answerCalls has the scene's server write its own HTTP reply to each call.
func answerCalls(s *apptest.Scene, media string, write func(http.ResponseWriter, *mcpserver.Request)) {
	s.Server.Change(func(o *mcpserver.Options) {
		o.Intercept = func(w http.ResponseWriter, r *mcpserver.Request) (isCall bool) {
			isCall = r.Method == "tools/call"
			if isCall {
				w.Header().Set("Content-Type", media)
				write(w, r)
			}
			return isCall
		}
	})
}

func tryReplySize(start, filler, end string) func(*testing.B, *apptest.Scene) {
	return func(b *testing.B, s *apptest.Scene) {
		answer := func(size int) {
			answerCalls(s, "application/json", func(w http.ResponseWriter, r *mcpserver.Request) {
				before, after, _ := strings.Cut(r.Response(`"result":FILL`), "FILL")
				_, _ = io.WriteString(w, ofSize(size, before+start, filler, end+after))
			})
		}
		answer(32 * apptest.Mebibyte)
		whole := func(r apptest.Reply) {
			if len(r.Want(200).Body) < 32*apptest.Mebibyte-1000 {
				b.Errorf("%s answered with only %.500s", r.Request, r.Body)
			}
		}
		whole(s.Bot.Submit(s.Agent, "notes_read", `{}`))
		for _, e := range apptest.Eras {
			whole(s.Bot.MCP(s.Agent, e).Request("tools/call", apptest.ToolCall("notes_read", `{}`)))
		}
		held := s.Hold(`{}`)
		s.Owner.Approve(held)
		whole(s.Bot.Get("/calls/" + held.ID + "?wait=90s"))

		answer(32*apptest.Mebibyte + 1)
		assert.Contains(b, apptest.As[apptest.Call](s.Bot.Submit(s.Agent, "notes_read", `{}`), 200).Error, "limit of 32 MiB")
	}
}

// flood repeats a text until its reader leaves, which it must before the flood is over.
func flood(b *testing.B, to io.Writer, start, filler string) {
	chunk := []byte(strings.Repeat(filler, 64<<10/len(filler)))
	_, err := io.WriteString(to, start)
	for sent := 0; err == nil; sent += len(chunk) {
		_, err = to.Write(chunk)
		if sent > apptest.FloodSize {
			b.Errorf("Sluice has read %d MiB of a reply", sent/apptest.Mebibyte)
			return
		}
	}
}

func tryEndlessReplies(b *testing.B, s *apptest.Scene) {
	refused := func() {
		assert.Contains(b, apptest.As[apptest.Call](s.Bot.Submit(s.Agent, "notes_read", `{}`), 200).Error, "limit of 32 MiB")
	}
	for _, endless := range [][3]string{
		{"application/json", `{"result":{"text":"`, "x"},
		{"text/event-stream", "data: ", "x"},
		{"text/event-stream", "", "data: x\n"},
		{"text/event-stream", "", ": still here\n\n"},
		{"text/event-stream", "", `data: {"jsonrpc":"2.0","method":"notifications/message","params":{}}` + "\n\n"},
	} {
		answerCalls(s, endless[0], func(w http.ResponseWriter, _ *mcpserver.Request) { flood(b, w, endless[1], endless[2]) })
		refused()
	}
	// This one is small on the wire, so the server cannot tell when Sluice stops.
	answerCalls(s, "application/json", func(w http.ResponseWriter, _ *mcpserver.Request) {
		w.Header().Set("Content-Encoding", "gzip")
		packer, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
		_, _ = io.CopyN(packer, spaces{}, apptest.FloodSize)
		_ = packer.Close()
	})
	assert.Equal(b, "a call whose reply unpacks to a flood",
		apptest.As[apptest.Call](s.Bot.Submit(s.Agent, "notes_read", `{}`), 200).Status, "failed")
}

// drip writes a text ten times a second until its reader leaves.
func drip(w http.ResponseWriter, r *mcpserver.Request, text string) {
	for ; r.HTTP.Context().Err() == nil; time.Sleep(100 * time.Millisecond) {
		if text != "" {
			_, _ = io.WriteString(w, text)
			_ = http.NewResponseController(w).Flush()
		}
	}
}

func trySlowReplies(b *testing.B, s *apptest.Scene) {
	path := apptest.OrganizationConnections + "/" + s.Connection.ID
	assert.Contains(b, s.Owner.Get(path).Body, `"timeout_seconds":300`)
	s.Owner.Patch(path, object{"timeout_seconds": 3601}).Invalid("timeout_seconds", "3600")
	s.ChangeConnection(object{"timeout_seconds": 3600})
	s.ChangeConnection(object{"timeout_seconds": 3})
	ungated := s.Owner.Publish(apptest.Bind(s.Connection, "none"))
	for _, slow := range [][2]string{{"application/json", ""}, {"application/json", " "}, {"text/event-stream", ": still here\n\n"}} {
		answerCalls(s, slow[0], func(w http.ResponseWriter, r *mcpserver.Request) { drip(w, r, slow[1]) })
		began := time.Now()
		for _, r := range testkit.Together(200, func(int) apptest.Reply { return s.Bot.Submit(ungated, "notes_write", `{}`) }) {
			if c := apptest.As[apptest.Call](r, 200); c.Status != "outcome_unknown" || !strings.Contains(c.Error, "limit is 3 s") {
				b.Fatalf("a call to a server that sends %q is %s: %s", slow[1], c.Status, c.Error)
			}
		}
		if took := time.Since(began); took > 30*time.Second {
			b.Errorf("calls with a limit of 3 seconds took %s", took)
		}
	}
}

func tryOAuthDocument(b *testing.B, s *apptest.Scene) {
	probe := func(write func(http.ResponseWriter, *mcpserver.Request)) string {
		server := mcpserver.New(b, mcpserver.Options{Token: "unknown", Intercept: func(w http.ResponseWriter, r *mcpserver.Request) (isDocument bool) {
			isDocument = strings.HasPrefix(r.HTTP.URL.Path, "/.well-known/")
			if isDocument {
				write(w, r)
			}
			return isDocument
		}})
		return s.Owner.Post(apptest.PersonalConnections+"/probe", object{"url": server.URL}).Want(200).Body
	}
	sized := func(size int) string {
		return probe(func(w http.ResponseWriter, r *mcpserver.Request) {
			origin := "http://" + r.HTTP.Host
			_, _ = io.WriteString(w, ofSize(size, apptest.Encode(object{
				"resource": origin + "/mcp", "authorization_servers": []string{origin}, "issuer": origin,
				"authorization_endpoint": origin + "/authorize",
				"token_endpoint":         origin + "/token", "code_challenge_methods_supported": []string{"S256"},
				"response_types_supported": []string{"code"},
			}), " ", ""))
		})
	}
	assert.Contains(b, sized(apptest.Mebibyte), `"sign_in":true`)
	assert.Contains(b, sized(apptest.Mebibyte+1), `"sign_in":false`, "larger than 1 MiB")
	assert.Contains(b, probe(func(w http.ResponseWriter, _ *mcpserver.Request) { flood(b, w, `{"a":"`, "x") }), "larger than 1 MiB")
	assert.Contains(b, probe(func(w http.ResponseWriter, r *mcpserver.Request) { drip(w, r, " ") }), `"sign_in":false`, "no reply")
}

func tryToolCount(b *testing.B, s *apptest.Scene) {
	// Each page has 500 new tools of 1 KiB, and names another page.
	s.Server.Change(func(o *mcpserver.Options) {
		o.Intercept = func(w http.ResponseWriter, r *mcpserver.Request) bool {
			if r.Method != "tools/list" {
				return false
			}
			page, tools := 0, make([]object, 500)
			if r.Params.Cursor != nil {
				page, _ = strconv.Atoi(*r.Params.Cursor)
			}
			for i := range tools {
				tools[i] = object{"name": fmt.Sprint("tool_", page*len(tools)+i), "description": strings.Repeat("word ", 200), "inputSchema": object{"type": "object"}}
			}
			w.Header().Set("Content-Type", "application/json")
			_, _ = io.WriteString(w, r.Response(`"result":`+apptest.Encode(object{"tools": tools, "nextCursor": strconv.Itoa(page + 1)})))
			return true
		}
	})
	endless := s.Owner.Connect("endless", s.Server.URL)
	assert.Equal(b, "the tools that were kept", len(endless.LastTools), 5000)
	assert.Contains(b, s.Owner.Get(apptest.OrganizationConnections+"/"+endless.ID).Body, "limit of 5,000 tools")
	s.Bot.MCP(s.Owner.Publish(apptest.Bind(endless, "writes")), apptest.NewEra).Hold("endless_tool_4999", `{}`)
}

func tryPendingApprovals(b *testing.B, s *apptest.Scene) {
	arguments := ofSize(64<<10, `{"text":"`, "x", `"}`)
	for range 100 {
		for _, r := range testkit.Together(10, func(int) apptest.Reply { return s.Bot.Submit(s.Agent, "notes_write", arguments) }) {
			r.Want(202)
		}
	}
	s.Bot.Submit(s.Agent, "notes_write", arguments).Refused(429, "limit of 1,000 calls")
	assert.Equal(b, "the approvals",
		apptest.As[apptest.List[apptest.Approval]](s.Owner.Get("/approvals?limit=200"), 200).Total, 1000)
}
