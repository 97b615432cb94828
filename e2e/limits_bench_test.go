package e2e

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
	"sluice/internal/testkit/mcpserver"
)

const (
	mebibyte = 1 << 20
	// memoryCap is RLIMIT_DATA, past which Go ends the process. A flood is twice that, so whoever keeps one dies.
	memoryCap = 512 * mebibyte
	floodSize = 2 * memoryCap
)

// BenchmarkLimits tries each limit, at it and past it, on a new Sluice under a memory cap, and reports that process's peak.
func BenchmarkLimits(b *testing.B) {
	if runtime.GOOS != "linux" {
		b.Skip("the cap and the peak are Linux's")
	}
	for _, trial := range []struct {
		name string
		try  func(*testing.B, *scene)
	}{
		{"idle", func(*testing.B, *scene) {}},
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
			sluice := startUnderCap(b, memoryCap)
			s := sluice.administrator(b).scene("writes", mcpserver.Options{Transport: mcpserver.Streamable})
			trial.try(b, s)
			s.bot.get("/agents/" + s.agent.ID + "/tools").want(200)
			b.ReportMetric(0, "ns/op")
			_, peak := residentMB(b, sluice.process.cmd.Process.Pid)
			b.ReportMetric(peak, "peak-MB")
		})
	}
}

// startUnderCap runs a Sluice whose RLIMIT_DATA is so many bytes. Zero sets no cap.
func startUnderCap(b *testing.B, limit int) *instance {
	sluice := newInstance(b, usualSettings, outsideStores(b, testkit.Database(b)), []string{"SLUICE_API_RATE="})
	if limit > 0 {
		sluice.adjust = func(cmd *exec.Cmd) {
			cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", fmt.Sprintf(`ulimit -d %d && exec "$@"`, limit>>10), "sh"}, cmd.Args...)
		}
	}
	return sluice.runFor(b)
}

// BenchmarkLimitsOfManyReplies has 40 writes answered with 30 MiB each at the same moment, and reports the peak of a new
// Sluice that has 1 GiB, and of one that has no cap. Every caller must get its whole result, and every write run once.
func BenchmarkLimitsOfManyReplies(b *testing.B) {
	if runtime.GOOS != "linux" {
		b.Skip("the cap and the peak are Linux's")
	}
	for _, route := range []struct {
		name string
		call func(s *scene, key string) unreadReply
	}{
		{"direct-mcp", func(s *scene, _ string) unreadReply {
			return s.bot.mcp(s.agent, newEra).leaveUnread("tools/call", toolCall("notes_write", `{}`))
		}},
		{"direct-mcp-sdk", func(s *scene, _ string) unreadReply {
			return s.throughSDK().leaveUnread("tools/call", toolCall("notes_write", `{}`))
		}},
		{"direct-rest", func(s *scene, _ string) unreadReply {
			return s.bot.leaveUnread("POST", "/api/v1/agents/"+s.agent.ID+"/calls", `{"tool":"notes_write"}`)
		}},
		{"keyed-rest", (*scene).keyedWriteToItsEnd},
	} {
		for _, limit := range []int{1024 * mebibyte, 0} {
			b.Run(fmt.Sprintf("%s/cap=%dMiB", route.name, limit/mebibyte), func(b *testing.B) {
				tryManyReplies(b, startUnderCap(b, limit), route.call)
			})
		}
	}
}

func tryManyReplies(b *testing.B, sluice *instance, call func(s *scene, key string) unreadReply) {
	const callers, size = 40, 30 * mebibyte
	s := sluice.administrator(b).scene("none", mcpserver.Options{Transport: mcpserver.Streamable})
	result := []byte(ofSize(size, `{"content":[{"type":"text","text":"`, "x", `"}]}`))
	var arrived atomic.Int32
	allArrived := make(chan struct{})
	s.answerCalls("application/json", func(w http.ResponseWriter, r *mcpserver.Request) {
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
	together(callers, func(i int) bool {
		response := call(s, strconv.Itoa(i))
		defer response.Body.Close()
		if got, err := io.Copy(io.Discard, response.Body); got < size {
			b.Errorf("a caller got %d and %d bytes: %v", response.StatusCode, got, err)
		}
		return true
	})
	equal(b, "the writes that were sent", arrived.Load(), callers)
	_, peak := residentMB(b, sluice.process.cmd.Process.Pid)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(peak, "peak-MB")
	b.ReportMetric(time.Since(began).Seconds(), "s")
}

// keyedWriteToItsEnd repeats a keyed write for as long as it is answered with "running".
func (s *scene) keyedWriteToItsEnd(key string) unreadReply {
	for {
		response := s.bot.with("Idempotency-Key", key).leaveUnread("POST", "/api/v1/agents/"+s.agent.ID+"/calls", `{"tool":"notes_write"}`)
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
func (s *scene) callsOfSize(size int, tool, start, filler, end string) []reply {
	fill := func(body string) string {
		before, after, _ := strings.Cut(body, `"FILL"`)
		return ofSize(size, before+start, filler, end+after)
	}
	replies := []reply{s.bot.post("/agents/"+s.agent.ID+"/calls", fill(`{"tool":"`+tool+`","arguments":{"text":"FILL"}}`))}
	for _, e := range eras {
		m := s.bot.mcp(s.agent, e)
		as, body := m.message("tools/call", toolCall(tool, `{"text":"FILL"}`))
		replies = append(replies, as.send("POST", m.path, fill(body)))
	}
	return replies
}

func answerBriefly(c *mcpserver.Call) { c.Result(`{"content":[{"type":"text","text":"arrived"}]}`) }

// tryAtFourMiB has calls of the largest size pass, and be held, shown, approved and sent.
func tryAtFourMiB(b *testing.B, s *scene, start, filler, end string) {
	s.server.OnCall(answerBriefly)
	for _, r := range s.callsOfSize(4*mebibyte, "notes_read", start, filler, end) {
		contains(b, r.want(200).Body, "arrived")
	}
	held := as[call](s.callsOfSize(4*mebibyte, "notes_write", start, filler, end)[0], 202)
	s.owner.send("GET", "/approvals/"+held.ID, nil).want(200)
	s.owner.approve(held)
	s.bot.await(held, "succeeded")
}

func tryToolCallSize(b *testing.B, s *scene) {
	tryAtFourMiB(b, s, `"`, "x", `"`)
	for _, r := range s.callsOfSize(4*mebibyte+1, "notes_read", `"`, "x", `"`) {
		r.refused(413, "limit of 4 MiB")
	}
}

// tryDenseArguments has a rule read arguments of the shape that costs most for its size.
func tryDenseArguments(b *testing.B, s *scene) {
	s.agent = s.owner.publish(bind(s.connection, "writes", object{"rules": []object{{"when": "has(args.amount)", "then": "deny"}}}))
	tryAtFourMiB(b, s, "[", "{},", "{}]")
}

// tryManyLargeCalls sends 100 calls of the largest size at once.
func tryManyLargeCalls(b *testing.B, s *scene) {
	s.server.OnCall(answerBriefly)
	body := ofSize(4*mebibyte, `{"tool":"notes_read","arguments":{"text":"`, "x", `"}}`)
	for _, r := range together(100, func(int) reply { return s.bot.post("/agents/"+s.agent.ID+"/calls", body) }) {
		contains(b, r.want(200).Body, "arrived")
	}
}

// unreadableFile has the largest size. It is stored, and its NUL spares the trial the indexing.
func unreadableFile() string { return strings.Repeat("\x00", 10*mebibyte) }

// uploadAtOnce makes so many uploads at the same time. Each is taken or told that there is no room.
func uploadAtOnce(b *testing.B, count, taken int, upload func(name string) reply) {
	accepted := 0
	for _, r := range together(count, func(i int) reply { return upload(strconv.Itoa(i)) }) {
		if r.Status == taken {
			accepted++
			continue
		}
		contains(b, r.want(503).Body, "no room")
	}
	within(b, "the uploads that were taken", float64(accepted), 1, float64(count))
	b.ReportMetric(float64(accepted), "taken")
}

func tryManyDocuments(b *testing.B, s *scene) {
	path, file := "/api/v1/knowledge-bases/"+s.owner.base("Handbook")+"/documents", unreadableFile()
	uploadAtOnce(b, 20, 201, func(name string) reply { return s.owner.upload(path, "file", name, file) })
}

func tryManyDocumentForms(b *testing.B, s *scene) {
	path, file := "/knowledge-bases/"+s.owner.base("Handbook")+"/documents", unreadableFile()
	uploadAtOnce(b, 5, 303, func(name string) reply {
		// The last file leaves room for the form's own bytes.
		return s.owner.upload(path, "upload", name+"a", file, name+"b", file, name+"c", file, name+"d", file, name+"e", file[2000:])
	})
}

func tryDenseDocument(_ *testing.B, s *scene) {
	path := "/knowledge-bases/" + s.owner.base("Handbook") + "/documents"
	s.owner.post(path, ofSize(14*mebibyte, `{"name":"notes.txt","content":[`, `{"":0},`, "{}]}")).refused(400)
}

func tryRESTSize(_ *testing.B, s *scene) {
	s.owner.post("/agents", ofSize(mebibyte, `{"spec":{"name":"Support"}}`, " ", "")).want(201)
	s.owner.post("/agents", ofSize(mebibyte+1, `{"spec":{"name":"Support"}}`, " ", "")).refused(413, "limit of 1 MiB")
	s.owner.post("/agents", ofSize(mebibyte, `{"spec":{"name":"Support","mcp_servers":[`, "{},", "{}]}}")).refused(400)
}

// spaces is a body without an end.
type spaces struct{}

func (spaces) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = ' '
	}
	return len(p), nil
}

func tryEndlessRequests(b *testing.B, s *scene) {
	for _, path := range []string{"/api/v1/agents/" + s.agent.ID + "/calls", "/mcp/agents/" + s.agent.Slug, "/mcp"} {
		request, err := http.NewRequest(http.MethodPost, s.bot.instance.URL+path, io.LimitReader(spaces{}, floodSize))
		must(b, err)
		response, err := s.bot.RoundTrip(request)
		must(b, err)
		equal(b, "the status at "+path, response.StatusCode, http.StatusRequestEntityTooLarge)
		_ = response.Body.Close()
	}
}

func tryNesting(b *testing.B, s *scene) {
	// The request and its arguments are the first two levels.
	nested := func(levels int) string {
		return `{"a":` + strings.Repeat("[", levels-2) + strings.Repeat("]", levels-2) + "}"
	}
	equal(b, "a call of 200 levels", as[call](s.bot.submit(s.agent, "notes_read", nested(200)), 200).Status, "succeeded")
	s.bot.submit(s.agent, "notes_read", nested(201)).refused(400, "limit of 200 levels")
	for _, r := range s.callsOfSize(4*mebibyte, "notes_read", "", "[", "") {
		contains(b, r.want(400).Body, "limit of 200 levels")
	}
	s.server.OnCall(func(c *mcpserver.Call) { c.Result(`{"structuredContent":` + nested(15*mebibyte) + "}") })
	contains(b, as[call](s.bot.submit(s.agent, "notes_read", `{}`), 200).Error, "limit of 200 levels")
}

func tryAllowance(b *testing.B, s *scene) {
	for _, r := range together(600, func(int) reply { return s.bot.get("/me") }) {
		r.want(200)
	}
	// The allowance refills by ten a second.
	for range 6000 {
		if r := s.bot.get("/me"); r.Status != http.StatusOK {
			r.refused(429, "limit of 600 requests a minute")
			s.bot = s.owner.key("agents:view")
			return
		}
	}
	b.Error("no request was refused")
}

// answerCalls has the scene's server write its own HTTP reply to each call.
func (s *scene) answerCalls(media string, write func(http.ResponseWriter, *mcpserver.Request)) {
	s.server.Change(func(o *mcpserver.Options) {
		o.Intercept = func(w http.ResponseWriter, r *mcpserver.Request) (isCall bool) {
			if isCall = r.Method == "tools/call"; isCall {
				w.Header().Set("Content-Type", media)
				write(w, r)
			}
			return isCall
		}
	})
}

func tryReplySize(start, filler, end string) func(*testing.B, *scene) {
	return func(b *testing.B, s *scene) {
		answer := func(size int) {
			s.answerCalls("application/json", func(w http.ResponseWriter, r *mcpserver.Request) {
				before, after, _ := strings.Cut(r.Response(`"result":FILL`), "FILL")
				_, _ = io.WriteString(w, ofSize(size, before+start, filler, end+after))
			})
		}
		answer(32 * mebibyte)
		whole := func(r reply) {
			if len(r.want(200).Body) < 32*mebibyte-1000 {
				b.Errorf("%s answered with only %.500s", r.request, r.Body)
			}
		}
		whole(s.bot.submit(s.agent, "notes_read", `{}`))
		for _, e := range eras {
			whole(s.bot.mcp(s.agent, e).request("tools/call", toolCall("notes_read", `{}`)))
		}
		held := s.hold(`{}`)
		s.owner.approve(held)
		whole(s.bot.get("/calls/" + held.ID + "?wait=90s"))

		answer(32*mebibyte + 1)
		contains(b, as[call](s.bot.submit(s.agent, "notes_read", `{}`), 200).Error, "limit of 32 MiB")
	}
}

// flood repeats a text until its reader leaves, which it must before the flood is over.
func flood(b *testing.B, to io.Writer, start, filler string) {
	chunk := []byte(strings.Repeat(filler, 64<<10/len(filler)))
	_, err := io.WriteString(to, start)
	for sent := 0; err == nil; sent += len(chunk) {
		if _, err = to.Write(chunk); sent > floodSize {
			b.Errorf("Sluice has read %d MiB of a reply", sent/mebibyte)
			return
		}
	}
}

func tryEndlessReplies(b *testing.B, s *scene) {
	refused := func() {
		contains(b, as[call](s.bot.submit(s.agent, "notes_read", `{}`), 200).Error, "limit of 32 MiB")
	}
	for _, endless := range [][3]string{
		{"application/json", `{"result":{"text":"`, "x"},
		{"text/event-stream", "data: ", "x"},
		{"text/event-stream", "", "data: x\n"},
		{"text/event-stream", "", ": still here\n\n"},
		{"text/event-stream", "", `data: {"jsonrpc":"2.0","method":"notifications/message","params":{}}` + "\n\n"},
	} {
		s.answerCalls(endless[0], func(w http.ResponseWriter, _ *mcpserver.Request) { flood(b, w, endless[1], endless[2]) })
		refused()
	}
	// This one is small on the wire, so the server cannot tell when Sluice stops.
	s.answerCalls("application/json", func(w http.ResponseWriter, _ *mcpserver.Request) {
		w.Header().Set("Content-Encoding", "gzip")
		packer, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
		_, _ = io.CopyN(packer, spaces{}, floodSize)
		_ = packer.Close()
	})
	equal(b, "a call whose reply unpacks to a flood", as[call](s.bot.submit(s.agent, "notes_read", `{}`), 200).Status, "failed")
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

func trySlowReplies(b *testing.B, s *scene) {
	path := organization + "/" + s.connection.ID
	contains(b, s.owner.get(path).Body, `"timeout_seconds":300`)
	s.owner.patch(path, object{"timeout_seconds": 3601}).invalid("timeout_seconds", "3600")
	s.change(object{"timeout_seconds": 3600})
	s.change(object{"timeout_seconds": 3})
	ungated := s.owner.publish(bind(s.connection, "none"))
	for _, slow := range [][2]string{{"application/json", ""}, {"application/json", " "}, {"text/event-stream", ": still here\n\n"}} {
		s.answerCalls(slow[0], func(w http.ResponseWriter, r *mcpserver.Request) { drip(w, r, slow[1]) })
		began := time.Now()
		for _, r := range together(200, func(int) reply { return s.bot.submit(ungated, "notes_write", `{}`) }) {
			if c := as[call](r, 200); c.Status != "outcome_unknown" || !strings.Contains(c.Error, "limit is 3 s") {
				b.Fatalf("a call to a server that sends %q is %s: %s", slow[1], c.Status, c.Error)
			}
		}
		if took := time.Since(began); took > 30*time.Second {
			b.Errorf("calls with a limit of 3 seconds took %s", took)
		}
	}
}

func tryOAuthDocument(b *testing.B, s *scene) {
	probe := func(write func(http.ResponseWriter, *mcpserver.Request)) string {
		server := mcpserver.New(b, mcpserver.Options{Token: "unknown", Intercept: func(w http.ResponseWriter, r *mcpserver.Request) (isDocument bool) {
			if isDocument = strings.HasPrefix(r.HTTP.URL.Path, "/.well-known/"); isDocument {
				write(w, r)
			}
			return isDocument
		}})
		return s.owner.post(mine+"/probe", object{"url": server.URL}).want(200).Body
	}
	sized := func(size int) string {
		return probe(func(w http.ResponseWriter, r *mcpserver.Request) {
			origin := "http://" + r.HTTP.Host
			_, _ = io.WriteString(w, ofSize(size, encode(object{
				"resource": origin + "/mcp", "authorization_servers": []string{origin}, "issuer": origin, "authorization_endpoint": origin + "/authorize",
				"token_endpoint": origin + "/token", "code_challenge_methods_supported": []string{"S256"}, "response_types_supported": []string{"code"},
			}), " ", ""))
		})
	}
	contains(b, sized(mebibyte), `"sign_in":true`)
	contains(b, sized(mebibyte+1), `"sign_in":false`, "larger than 1 MiB")
	contains(b, probe(func(w http.ResponseWriter, _ *mcpserver.Request) { flood(b, w, `{"a":"`, "x") }), "larger than 1 MiB")
	contains(b, probe(func(w http.ResponseWriter, r *mcpserver.Request) { drip(w, r, " ") }), `"sign_in":false`, "no reply")
}

func tryToolCount(b *testing.B, s *scene) {
	// Each page has 500 new tools of 1 KiB, and names another page.
	s.server.Change(func(o *mcpserver.Options) {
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
			_, _ = io.WriteString(w, r.Response(`"result":`+encode(object{"tools": tools, "nextCursor": strconv.Itoa(page + 1)})))
			return true
		}
	})
	endless := s.owner.connect("endless", s.server.URL)
	equal(b, "the tools that were kept", len(endless.LastTools), 5000)
	contains(b, s.owner.get(organization+"/"+endless.ID).Body, "limit of 5,000 tools")
	s.bot.mcp(s.owner.publish(bind(endless, "writes")), newEra).hold("endless_tool_4999", `{}`)
}

func tryPendingApprovals(b *testing.B, s *scene) {
	arguments := ofSize(64<<10, `{"text":"`, "x", `"}`)
	for range 100 {
		for _, r := range together(10, func(int) reply { return s.bot.submit(s.agent, "notes_write", arguments) }) {
			r.want(202)
		}
	}
	s.bot.submit(s.agent, "notes_write", arguments).refused(429, "limit of 1,000 calls")
	equal(b, "the approvals", as[list[approval]](s.owner.get("/approvals?limit=200"), 200).Total, 1000)
}
