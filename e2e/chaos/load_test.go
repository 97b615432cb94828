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

const errandEvery = 60 * time.Millisecond

// workload sends errands to a stage at a steady pace, whatever is happening to it.
type workload struct {
	*stage
	random  *rand.Rand
	errands sync.WaitGroup
	// open counts the errands under way.
	open, reads, runs atomic.Int64
}

func newWorkload(g *stage, seed uint64) *workload {
	l := &workload{stage: g, random: rand.New(rand.NewPCG(seed, 2))}
	g.t.Cleanup(l.errands.Wait)
	return l
}

// flow begins errands until it is stopped, with at most so many under way. Those that have begun go on.
func (l *workload) flow(atOnce int64) (stop func()) {
	ctx, cancel := context.WithCancel(l.t.Context())
	stopped := make(chan struct{})
	l.errands.Go(func() {
		defer close(stopped)
		for ticks := time.Tick(errandEvery); ctx.Err() == nil; <-ticks {
			if l.open.Load() >= atOnce {
				continue
			}
			e := &errand{workload: l, random: rand.New(rand.NewPCG(l.random.Uint64(), 3))}
			l.open.Add(1)
			l.errands.Go(func() {
				defer l.open.Add(-1)
				e.do()
			})
		}
	})
	return func() {
		cancel()
		<-stopped
	}
}

// errand is what one careful client does: it repeats a request only where Sluice says that is safe.
type errand struct {
	*workload
	random *rand.Rand
}

func (e *errand) do() {
	overMCP := e.random.IntN(2) == 0
	switch draw := e.random.IntN(100); {
	case draw < 12:
		e.held("notes_write", "approve", overMCP)
	case draw < 22:
		e.held("wiki_write", "approve", overMCP)
	case draw < 30:
		e.held("notes_write", "reject", overMCP)
	case draw < 33:
		e.held("notes_write", "ignore", overMCP)
	case draw < 43:
		e.keyed(write{}, "notes_write", overMCP)
	case draw < 48:
		e.keyed(write{needsSignIn: true}, "mail_write", overMCP)
	case draw < 83:
		e.direct(overMCP)
	case draw < 96:
		e.reads.Add(1)
		e.once(e.bot, "POST", "/api/v1/agents/"+e.agent.ID+"/calls", object{"tool": "mail_read"})
	default:
		e.hostedRun()
	}
}

// once makes a request of either API process, and reports whether that gave a verdict on it.
func (e *errand) once(as *apptest.Client, method, path string, body any) (apptest.Reply, bool) {
	r, err := as.On(e.apis[e.random.IntN(len(e.apis))].Instance).Try(method, path, body)
	return r, err == nil && r.Status != http.StatusServiceUnavailable
}

// until repeats a step, and reports false if the test has ended first.
func (e *errand) until(done func() bool) bool {
	for !done() {
		select {
		case <-e.t.Context().Done():
			return false
		case <-time.After(250 * time.Millisecond):
		}
	}
	return true
}

// insist repeats a request until it has a verdict, which must be a success, and reads that.
func (e *errand) insist(as *apptest.Client, method, path string, body, into any) bool {
	var r apptest.Reply
	if !e.until(func() (answered bool) { r, answered = e.once(as, method, path, body); return answered }) {
		return false
	}
	if r.Status/100 != 2 || json.Unmarshal([]byte(r.Body), into) != nil {
		e.t.Errorf("lost: %s answered %d: %.300s", r.Request, r.Status, r.Body)
		return false
	}
	return true
}

// submit sends a write once. Without a call, the caller cannot tell whether it was accepted.
func (e *errand) submit(w *write, tool, key string, overMCP bool) (c apptest.Call, answered bool) {
	if !overMCP {
		r, answered := e.once(e.bot.WithHeader("Idempotency-Key", key), "POST",
			"/api/v1/agents/"+e.agent.ID+"/calls", object{"tool": tool, "arguments": json.RawMessage(w.arguments)})
		if answered && (r.Status/100 != 2 || json.Unmarshal([]byte(r.Body), &c) != nil) {
			e.t.Errorf("%s was refused with %d: %.300s", w.arguments, r.Status, r.Body)
		}
		return c, answered
	}
	m, params := e.bot.MCP(e.agent, apptest.Eras[e.random.IntN(len(apptest.Eras))]), apptest.ToolCall(tool, w.arguments)
	if key != "" {
		params["_meta"] = object{"sluice/idempotencyKey": key}
	}
	as, body := m.Message("tools/call", params)
	r, answered := e.once(as, "POST", m.Path, body)
	var response struct{ Result *apptest.ToolResult }
	if _, data, isStream := strings.Cut(r.Body, "data: "); isStream {
		r.Body = data
	}
	if !answered || json.Unmarshal([]byte(r.Body), &response) != nil || response.Result == nil {
		return c, false
	}
	if c = response.Result.Meta.Call; c.ID == "" && !response.Result.IsError {
		c.Status = "succeeded"
	}
	return c, c.Status != ""
}

func (e *errand) direct(overMCP bool) {
	w := e.ledger.add(write{direct: true})
	c, _ := e.submit(w, "notes_write", "", overMCP)
	e.ledger.note(func() { w.told = c })
}

// accept repeats a request until Sluice has answered with its call.
func (e *errand) accept(w *write, tool, key string, overMCP bool) bool {
	var c apptest.Call
	e.until(func() (answered bool) { c, answered = e.submit(w, tool, key, overMCP); return answered })
	e.ledger.note(func() { w.told = c })
	return c.ID != ""
}

func (e *errand) keyed(kind write, tool string, overMCP bool) {
	if w := e.ledger.add(kind); e.accept(w, tool, strconv.Itoa(w.n), overMCP) {
		e.follow(w, w.told.ID)
	}
}

func (e *errand) held(tool, verdict string, overMCP bool) {
	w := e.ledger.add(write{verdict: verdict})
	key := strconv.Itoa(w.n)
	if overMCP {
		key = "" // A repeat joins the first.
	}
	if e.accept(w, tool, key, overMCP) && verdict != "ignore" && e.decide(w, w.told.ID) {
		e.follow(w, w.told.ID)
	}
}

func (e *errand) decide(w *write, id string) bool {
	// A call that does not wait for its approval has the time to show it.
	time.Sleep(time.Duration(e.random.IntN(1000)) * time.Millisecond)
	e.ledger.note(func() { w.approved = w.verdict == "approve" })
	var r apptest.Reply
	tries := 0
	decided := e.until(func() (answered bool) {
		tries++
		r, answered = e.once(e.owner, "POST", "/api/v1/approvals/"+id, object{"approved": w.verdict == "approve"})
		return answered
	})
	// A conflict is an earlier try that counted, and whose answer was lost.
	if decided && r.Status != http.StatusOK && (r.Status != http.StatusConflict || tries == 1) {
		e.t.Errorf("lost: the decision on %s was answered with %d: %.300s", w.arguments, r.Status, r.Body)
		return false
	}
	return decided
}

func (e *errand) follow(w *write, id string) {
	e.until(func() bool {
		var c apptest.Call
		if !e.insist(e.bot, "GET", "/api/v1/calls/"+id+"?wait=10s", nil, &c) {
			return true
		}
		e.ledger.note(func() { w.told = c })
		return c.Status != "running"
	})
}

// hostedRun has a model make one write that passes and one that is held.
func (e *errand) hostedRun() {
	passing, held := e.ledger.add(write{inRun: true}), e.ledger.add(write{inRun: true, verdict: "approve"})
	var r apptest.Run
	prompt := object{"prompt": fmt.Sprintf("[%s,%s]", passing.arguments, held.arguments)}
	if !e.insist(e.bot.WithHeader("Idempotency-Key", strconv.Itoa(held.n)), "POST", "/api/v1/agents/"+e.agent.ID+"/run", prompt, &r) {
		return
	}
	e.runs.Add(1)
	for path, decided := "/api/v1/runs/"+r.ID+"?wait=10s", false; e.t.Context().Err() == nil && e.insist(e.bot, "GET", path, nil, &r); {
		switch {
		case r.Status == "running":
		case r.Status == "awaiting_approval" && !decided:
			if decided = e.decide(held, r.WaitingFor[0].CallID); !decided {
				return
			}
		case r.Status != "completed" || !decided:
			e.t.Errorf("lost: the run of %s is %s: %s", prompt["prompt"], r.Status, r.Error)
			return
		default:
			return
		}
	}
}
