package mcpserver

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"maps"
	"strings"
)

// Question is a request for input that any client with elicitation can answer.
const Question = `{"method":"elicitation/create","params":{"message":"Who are you?","requestedSchema":{"type":"object","properties":{"name":{"type":"string"}}}}}`

// Responses are those that came with the call, and State its requestState.
func (c *Call) Responses() (responses map[string]json.RawMessage, state string) {
	return c.x.Params.InputResponses, c.x.Params.RequestState
}

// NeedInput turns the call back with a state, and a Question under each key.
func (c *Call) NeedInput(state string, keys ...string) {
	c.Result(`{"resultType":"input_required","requestState":` + quote(state) + `,"inputRequests":` + questions(keys) + `}`)
}

func questions(keys []string) string {
	requests := map[string]json.RawMessage{}
	for _, key := range keys {
		requests[key] = json.RawMessage(Question)
	}
	text, _ := json.Marshal(requests)
	return string(text)
}

// Task is a call that goes on after its answer. Its methods are safe for concurrent use.
type Task struct {
	server *Server
	id     string
	life   context.Context
	cancel context.CancelFunc

	// Guarded by Server.mu.
	end       string
	open      []string
	responses map[string]json.RawMessage
	answered  chan struct{}
}

// StartTask answers the call with a task, and runs work on a goroutine of its own.
func (c *Call) StartTask(work func(*Task)) {
	s := c.x.server
	t := &Task{server: s, id: rand.Text(), responses: map[string]json.RawMessage{}, answered: make(chan struct{}, 1)}
	t.life, t.cancel = context.WithCancel(c.x.life)
	s.locked(func() { s.tasks[t.id] = t })
	c.Run()
	c.Result(`{"resultType":"task",` + t.describe() + `}`)
	go work(t)
}

// Cancelled is closed when the client cancels the task, or the server stops.
func (t *Task) Cancelled() <-chan struct{} { return t.life.Done() }

// Ask puts a Question under each key, and returns the responses once all have come or the task is cancelled.
func (t *Task) Ask(keys ...string) map[string]json.RawMessage {
	t.server.locked(func() { t.open = keys })
	select {
	case <-t.answered:
	case <-t.Cancelled():
	}
	return read(t.server, func() map[string]json.RawMessage { return maps.Clone(t.responses) })
}

// Complete ends the task with a tool's result.
func (t *Task) Complete(text string, isError bool) {
	flag, _ := json.Marshal(isError)
	t.finish(`"status":"completed","result":{"content":[{"type":"text","text":` + quote(text) + `}],"isError":` + string(flag) + `}`)
}

// Fail ends the task with a JSON-RPC error.
func (t *Task) Fail(code int, message string) {
	t.finish(`"status":"failed",` + errorMember(code, message))
}

func (t *Task) finish(end string) {
	t.server.locked(func() {
		if t.end == "" {
			t.end = end
		}
	})
}

func (t *Task) describe() string {
	return `"taskId":"` + t.id + `","createdAt":"2026-01-01T00:00:00Z","lastUpdatedAt":"2026-01-01T00:00:00Z","ttlMs":null,"pollIntervalMs":100,` +
		read(t.server, func() string {
			if t.end != "" {
				return t.end
			} else if len(t.open) > 0 {
				return `"status":"input_required","inputRequests":` + questions(t.open)
			}
			return `"status":"working"`
		})
}

func (t *Task) update(responses map[string]json.RawMessage) {
	t.server.locked(func() {
		var left []string
		for _, key := range t.open {
			t.responses[key] = responses[key]
			if responses[key] == nil {
				left = append(left, key)
			}
		}
		if len(left) == 0 && len(t.open) > 0 {
			t.answered <- struct{}{}
		}
		t.open = left
	})
}

func (x *exchange) aboutTask() {
	t := read(x.server, func() *Task { return x.server.tasks[x.Params.TaskID] })
	switch {
	case t == nil || x.HTTP.Header.Get("Mcp-Name") != t.id:
		x.answer(errorMember(-32602, "No such task"))
		return
	case strings.HasSuffix(x.Method, "/cancel"):
		t.finish(`"status":"cancelled"`)
		t.cancel()
	case strings.HasSuffix(x.Method, "/update"):
		t.update(x.Params.InputResponses)
	}
	x.succeed(t.describe())
}
