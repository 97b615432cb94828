package chaos

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"sluice/internal/testkit/apptest"
)

// stream begins scenarios at a steady pace, with at most atOnce under way.
type stream struct {
	interval time.Duration
	atOnce   int64
	play     func(*scenario)
	// open counts the scenarios under way.
	open atomic.Int64
}

// workload sends its streams of scenarios to a stage, whatever is happening to it.
type workload struct {
	*stage
	streams   []*stream
	random    *rand.Rand
	scenarios sync.WaitGroup
	// answered counts the tool calls that Sluice has answered, which are fewer than those that clients tried.
	answered, reads, runs atomic.Int64
}

func newWorkload(st *stage, seed uint64, streams []*stream) *workload {
	load := &workload{stage: st, streams: streams, random: rand.New(rand.NewPCG(seed, 2))}
	st.t.Cleanup(load.scenarios.Wait)
	return load
}

// start begins scenarios until it is stopped. A scenario that has begun goes on.
func (load *workload) start() (stop func()) {
	ctx, cancel := context.WithCancel(load.t.Context())
	var running sync.WaitGroup
	for _, str := range load.streams {
		random := rand.New(rand.NewPCG(load.random.Uint64(), 3))
		running.Add(1)
		load.scenarios.Go(func() {
			defer running.Done()
			load.feed(ctx, str, random)
		})
	}
	return func() {
		cancel()
		running.Wait()
	}
}

// feed begins the scenarios of one stream until ctx ends.
func (load *workload) feed(ctx context.Context, str *stream, random *rand.Rand) {
	for ticks := time.Tick(str.interval); ctx.Err() == nil; <-ticks {
		if str.open.Load() >= str.atOnce {
			continue
		}
		s := &scenario{workload: load, random: rand.New(rand.NewPCG(random.Uint64(), 4))}
		str.open.Add(1)
		load.scenarios.Go(func() {
			defer str.open.Add(-1)
			str.play(s)
		})
	}
}

// underWay counts the scenarios that have begun and not ended.
func (load *workload) underWay() (open int64) {
	for _, str := range load.streams {
		open += str.open.Load()
	}
	return open
}

// scenario is what one careful client does: it repeats a request only where Sluice says that is safe.
type scenario struct {
	*workload
	random *rand.Rand
}

// anyKind plays one of all the kinds of work.
func (s *scenario) anyKind() {
	overMCP := s.random.IntN(2) == 0
	switch draw := s.random.IntN(100); {
	case draw < 12:
		s.heldWrite("notes_write", "approve", overMCP)
	case draw < 22:
		s.heldWrite("wiki_write", "approve", overMCP)
	case draw < 30:
		s.heldWrite("notes_write", "reject", overMCP)
	case draw < 33:
		s.heldWrite("notes_write", "ignore", overMCP)
	case draw < 38:
		s.keyedWrite(write{}, "notes_write", overMCP)
	case draw < 43:
		s.writeThatTakesAKey(overMCP)
	case draw < 48:
		s.keyedWrite(write{needsSignIn: true}, "mail_write", overMCP)
	case draw < 58:
		s.keyedWrite(write{}, "billing_write", overMCP)
	case draw < 63:
		s.keyedWrite(write{turnedAwayFirst: true}, "billing_write", overMCP)
	case draw < 83:
		s.directWrite(overMCP)
	case draw < 96:
		s.read("mail_read")
	default:
		s.hostedRun()
	}
}

// cheapKind plays one of the kinds of work that need no workflow unless a fault strikes them.
func (s *scenario) cheapKind() {
	overMCP := s.random.IntN(2) == 0
	switch draw := s.random.IntN(100); {
	case draw < 25:
		s.keyedWrite(write{}, "notes_write", overMCP)
	case draw < 35:
		s.keyedWrite(write{}, "billing_write", overMCP)
	case draw < 55:
		s.writeThatTakesAKey(overMCP)
	case draw < 80:
		s.directWrite(overMCP)
	default:
		s.read("notes_read")
	}
}

func (s *scenario) read(tool string) {
	s.reads.Add(1)
	if _, answered := s.tryOnce(s.bot, "POST", "/api/v1/agents/"+s.agent.ID+"/calls", object{"tool": tool}); answered {
		s.answered.Add(1)
	}
}

// tryOnce makes a request of either API process, and reports whether it got an answer other than 503.
func (s *scenario) tryOnce(as *apptest.Client, method, path string, body any) (apptest.Reply, bool) {
	r, err := as.On(s.apis[s.random.IntN(len(s.apis))].Instance).Try(method, path, body)
	return r, err == nil && r.Status != http.StatusServiceUnavailable
}

// retryUntil repeats a step, and reports false if the test has ended first.
func (s *scenario) retryUntil(done func() bool) bool {
	for !done() {
		select {
		case <-s.t.Context().Done():
			return false
		case <-time.After(250 * time.Millisecond):
		}
	}
	return true
}

// requestUntilAnswered repeats a request until it has an answer, which must be a success, and decodes the answer.
func (s *scenario) requestUntilAnswered(as *apptest.Client, method, path string, body, into any) bool {
	var r apptest.Reply
	send := func() (answered bool) {
		r, answered = s.tryOnce(as, method, path, body)
		return answered
	}
	if !s.retryUntil(send) {
		return false
	}
	if r.Status/100 != 2 || json.Unmarshal([]byte(r.Body), into) != nil {
		s.t.Errorf("lost: %s answered %d: %.300s", r.Request, r.Status, r.Body)
		return false
	}
	return true
}

// submit sends a write once. Without a call, the caller cannot tell whether it was accepted.
func (s *scenario) submit(w *write, tool, key string, overMCP bool) (c apptest.Call, answered bool) {
	if !overMCP {
		r, answered := s.tryOnce(s.bot.WithHeader("Idempotency-Key", key), "POST",
			"/api/v1/agents/"+s.agent.ID+"/calls", object{"tool": tool, "arguments": json.RawMessage(w.arguments)})
		if answered && (r.Status/100 != 2 || json.Unmarshal([]byte(r.Body), &c) != nil) {
			s.t.Errorf("%s was refused with %d: %.300s", w.arguments, r.Status, r.Body)
		}
		return c, answered
	}
	era := apptest.Eras[s.random.IntN(len(apptest.Eras))]
	m := s.bot.MCP(s.agent, era)
	params := apptest.ToolCall(tool, w.arguments)
	if key != "" {
		params["_meta"] = object{"sluice/idempotencyKey": key}
	}
	as, body := m.Message("tools/call", params)
	r, answered := s.tryOnce(as, "POST", m.Path, body)
	var response struct{ Result *apptest.ToolResult }
	if _, data, isStream := strings.Cut(r.Body, "data: "); isStream {
		r.Body = data
	}
	if !answered || json.Unmarshal([]byte(r.Body), &response) != nil || response.Result == nil {
		return c, false
	}
	c = response.Result.Meta.Call
	if c.ID == "" && !response.Result.IsError {
		c.Status = "succeeded"
	}
	return c, c.Status != ""
}

func (s *scenario) directWrite(overMCP bool) {
	s.submitOnce(s.ledger.add(write{direct: true, triedOnce: true}), "notes_write", overMCP)
}

// submitOnce sends a write that has no key of the caller's, and so is not safe for the caller to repeat.
func (s *scenario) submitOnce(w *write, tool string, overMCP bool) apptest.Call {
	c, answered := s.submit(w, tool, "", overMCP)
	if answered {
		s.answered.Add(1)
	}
	s.ledger.note(func() { w.told = c })
	return c
}

// writeThatTakesAKey calls the tool whose key Sluice fills in. Half of its callers bring no key of their own.
func (s *scenario) writeThatTakesAKey(overMCP bool) {
	if s.random.IntN(2) == 0 {
		s.keyedWrite(write{takesKey: true}, "notes_pay", overMCP)
		return
	}
	w := s.ledger.add(write{takesKey: true, triedOnce: true})
	if c := s.submitOnce(w, "notes_pay", overMCP); c.ID != "" {
		s.follow(w, c.ID)
	}
}

// accept repeats a request until Sluice has answered with its call.
func (s *scenario) accept(w *write, tool, key string, overMCP bool) bool {
	var c apptest.Call
	s.retryUntil(func() (answered bool) {
		c, answered = s.submit(w, tool, key, overMCP)
		return answered
	})
	s.answered.Add(1)
	s.ledger.note(func() { w.told = c })
	return c.ID != ""
}

func (s *scenario) keyedWrite(kind write, tool string, overMCP bool) {
	w := s.ledger.add(kind)
	if s.accept(w, tool, strconv.Itoa(w.n), overMCP) {
		s.follow(w, w.told.ID)
	}
}

func (s *scenario) heldWrite(tool, verdict string, overMCP bool) {
	w := s.ledger.add(write{verdict: verdict})
	key := strconv.Itoa(w.n)
	if overMCP {
		key = "" // A repeat joins the first.
	}
	if s.accept(w, tool, key, overMCP) && verdict != "ignore" && s.decide(w, w.told.ID) {
		s.follow(w, w.told.ID)
	}
}

func (s *scenario) decide(w *write, id string) bool {
	// A call that does not wait for its approval has the time to show it.
	time.Sleep(time.Duration(s.random.IntN(1000)) * time.Millisecond)
	s.ledger.note(func() { w.approved = w.verdict == "approve" })
	var r apptest.Reply
	tries := 0
	decided := s.retryUntil(func() (answered bool) {
		tries++
		r, answered = s.tryOnce(s.owner, "POST", "/api/v1/approvals/"+id, object{"approved": w.verdict == "approve"})
		return answered
	})
	// A conflict is an earlier try that counted, and whose answer was lost.
	if decided && r.Status != http.StatusOK && (r.Status != http.StatusConflict || tries == 1) {
		s.t.Errorf("lost: the decision on %s was answered with %d: %.300s", w.arguments, r.Status, r.Body)
		return false
	}
	return decided
}

func (s *scenario) follow(w *write, id string) {
	s.retryUntil(func() bool {
		var c apptest.Call
		if !s.requestUntilAnswered(s.bot, "GET", "/api/v1/calls/"+id+"?wait=10s", nil, &c) {
			return true
		}
		s.ledger.note(func() { w.told = c })
		return c.Status != "running"
	})
}

// hostedRun has a model make one write that passes and one that is held.
func (s *scenario) hostedRun() {
	passing := s.ledger.add(write{inRun: true})
	held := s.ledger.add(write{inRun: true, verdict: "approve"})
	var r apptest.Run
	prompt := object{"prompt": fmt.Sprintf("[%s,%s]", passing.arguments, held.arguments)}
	keyed := s.bot.WithHeader("Idempotency-Key", strconv.Itoa(held.n))
	if !s.requestUntilAnswered(keyed, "POST", "/api/v1/agents/"+s.agent.ID+"/run", prompt, &r) {
		return
	}
	s.runs.Add(1)
	path := "/api/v1/runs/" + r.ID + "?wait=10s"
	decided := false
	for s.t.Context().Err() == nil && s.requestUntilAnswered(s.bot, "GET", path, nil, &r) {
		switch {
		case r.Status == "running":
		case r.Status == "awaiting_approval" && !decided:
			decided = s.decide(held, r.WaitingFor[0].CallID)
			if !decided {
				return
			}
		case r.Status != "completed" || !decided:
			s.t.Errorf("lost: the run of %s is %s: %s", prompt["prompt"], r.Status, r.Error)
			return
		default:
			return
		}
	}
}
