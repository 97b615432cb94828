package mcpserver

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
)

// Call is one tools/call, as its hook sees it. Answer it at most once, from the hook's goroutine.
type Call struct {
	Tool      string
	Arguments string // as received
	Header    http.Header

	x        *exchange
	ctx      context.Context
	ran      bool
	answered bool
}

func (x *exchange) call() {
	ctx, cancel := context.WithCancel(x.life)
	defer cancel()
	if x.options.Transport == Streamable {
		defer context.AfterFunc(x.HTTP.Context(), cancel)()
	} else {
		key := x.session + string(x.ID)
		x.server.locked(func() { x.server.cancels[key] = cancel })
		defer x.server.locked(func() { delete(x.server.cancels, key) })
	}

	c := &Call{Tool: x.Params.Name, Arguments: cmp.Or(string(x.Params.Arguments), "{}"), Header: x.HTTP.Header, x: x, ctx: ctx}
	if x.options.OnCall != nil {
		x.options.OnCall(c)
	}
	switch known, _ := c.definition(); {
	case c.answered:
	case ctx.Err() != nil:
		// A cancelled call gets no answer, and has no effect unless its hook ran it.
	case !known:
		c.Error(-32602, "Unknown tool")
	default:
		c.Run()
		x.succeed(`"content":[{"type":"text","text":` + quote(c.Tool+" "+c.Arguments) + `}],"structuredContent":` + c.Arguments)
	}
}

func (c *Call) definition() (known, readOnly bool) {
	for _, definition := range c.x.options.Tools {
		var tool struct {
			Name        string
			Annotations struct{ ReadOnlyHint bool }
		}
		_ = json.Unmarshal([]byte(definition), &tool) // an odd definition still yields its name
		if tool.Name == c.Tool {
			return true, tool.Annotations.ReadOnlyHint
		}
	}
	return false, false
}

// Cancelled is closed when the client cancels the call in the way of its era, or the server stops.
func (c *Call) Cancelled() <-chan struct{} { return c.ctx.Done() }

// Wait blocks until release is closed or yields a value, and reports false if the call is cancelled first.
func (c *Call) Wait(release <-chan struct{}) bool {
	select {
	case <-release:
		return true
	case <-c.Cancelled():
		return false
	}
}

// Run records the tool's effect now, so that it precedes whatever the hook does next.
func (c *Call) Run() {
	if _, readOnly := c.definition(); !readOnly && !c.ran {
		c.ran = true
		c.x.server.locked(func() { c.x.server.effects = append(c.x.server.effects, c.Arguments) })
	}
}

// Progress sends a progress notification, if the client asked for them.
func (c *Call) Progress(progress, total float64, message string) {
	if token := c.x.Params.Meta["progressToken"]; token != nil {
		c.x.emit(fmt.Sprintf(`{"jsonrpc":"2.0","method":"notifications/progress","params":{"progressToken":%s,"progress":%g,"total":%g,"message":%s}}`,
			token, progress, total, quote(message)))
	}
}

// Ask sends the client a request and returns its whole response, or "" if the call is cancelled first.
func (c *Call) Ask(method string) string {
	s, id, responses := c.x.server, quote(rand.Text()), make(chan *Request, 1)
	s.locked(func() { s.asked[id] = responses })
	defer s.locked(func() { delete(s.asked, id) })
	c.x.emit(`{"jsonrpc":"2.0","id":` + id + `,"method":` + quote(method) + `}`)
	select {
	case response := <-responses:
		return string(response.Body)
	case <-c.Cancelled():
		return ""
	}
}

// Result answers with the given result, byte for byte.
func (c *Call) Result(result string) {
	c.answered = true
	c.x.answer(`"result":` + result)
}

// Fail answers with a result whose isError is true.
func (c *Call) Fail(text string) {
	c.answered = true
	c.x.succeed(`"content":[{"type":"text","text":` + quote(text) + `}],"isError":true`)
}

// Error answers with a JSON-RPC error.
func (c *Call) Error(code int, message string) {
	c.answered = true
	c.x.answer(errorMember(code, message))
}

// Status answers with an HTTP status, and headers given as name, value, name, value.
func (c *Call) Status(status int, headers ...string) {
	for i := 0; i+1 < len(headers); i += 2 {
		c.x.w.Header().Add(headers[i], headers[i+1])
	}
	c.answered = true
	c.x.refuse(Refusal{Status: status})
}

// Drop breaks the connection that the answer was due on. It does not return.
func (c *Call) Drop() {
	if c.x.stream != nil {
		c.x.stream.end()
	}
	panic(http.ErrAbortHandler)
}

// RunThenDrop is a hook for a server that runs the tool and loses the connection before it answers.
func RunThenDrop(c *Call) {
	c.Run()
	c.Drop()
}
