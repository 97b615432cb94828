package mcp

import (
	"context"
	"encoding/json"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"sluice/internal/core/i18n"
	"sluice/internal/core/rawjson"
)

// Request is one call of a tool.
type Request struct {
	Tool Tool
	// Arguments is a JSON object, sent byte for byte. Empty or null means {}.
	Arguments json.RawMessage
	// OnProgress, if set, asks for progress. It runs on the goroutine of Call.
	OnProgress func(Progress)
	// FreshConnection avoids idle keep-alive connections. A server may be just
	// closing one, which would leave the call's delivery Unknown.
	FreshConnection bool
	// QueueFor is how long the call may be held back while earlier replies of its tool wait for room. After that it is
	// refused, and has not run.
	QueueFor time.Duration
	// Traceparent, if set, is well formed.
	Traceparent string
	// Input is for a new-era server, and Ask for an old-era one. Caller tells apart those who can be asked.
	Input  Input
	Ask    Asker
	Caller uuid.UUID
}

// Progress is a server's report on a running call. Total is zero where unknown.
type Progress struct {
	Progress, Total float64
	Message         string
}

// Result is a tool's own answer, even one that reports a failure.
type Result struct {
	Raw     json.RawMessage // the result object, untouched
	IsError bool
	// Questions or a Task stand in place of an answer, where the server has not finished.
	Questions *Questions
	Task      *Task
	// Unheard says why a request of the server's during the call got no answer, if one did not.
	Unheard i18n.Message
}

// Call runs a tool. It sends the call a second time only if the first provably
// did not run. Cancelling ctx cancels the call at the server. Every error is an *Error.
func (p *Pool) Call(ctx context.Context, t Target, r Request) (Result, error) {
	arguments := jsontext.Value(r.Arguments)
	if len(arguments) == 0 || string(arguments) == "null" {
		arguments = jsontext.Value("{}")
	}
	// They are spliced into the request, where anything else could name another tool.
	if arguments.Kind() != '{' || !arguments.IsValid(rawjson.Tolerant) {
		return Result{}, failure(Invalid, NotRun, i18n.New("mcp.arguments_not_object"))
	}

	from, backlogLength := source{account: t.Account, method: "tools/call", tool: r.Tool.Name}, writeBacklog
	if r.Tool.ReadOnly {
		backlogLength = readBacklog
	}
	if refusal := p.backlog.admit(ctx, from, backlogLength, r.QueueFor); refusal != nil {
		return Result{}, refusal
	}

	var answer result
	var unheard i18n.Message
	err := p.withSession(ctx, t.forCaller(r), func(l *lease, _ bool) (err *Error) {
		s := l.session
		call := s.newRequest(t.Header, "tools/call", []byte(`"name":`), quote(r.Tool.Name), []byte(`,"arguments":`), arguments)
		call.onProgress, call.mode, call.traceparent = r.OnProgress, once, r.Traceparent
		call.source = from
		if r.FreshConnection {
			call.mode = onceOnFreshConnection
		}
		if s.transport == Streamable {
			call.mirrored = r.Tool.mirroredHeaders(arguments)
			r.Input.addTo(call)
		} else {
			call.capabilities = r.Input.Capabilities
			leave := s.inputs.register(ctx, call, r.Ask)
			defer func() { unheard = leave() }()
		}
		answer, err = s.exchange(ctx, call)
		// In the new era, closing the reply has already cancelled the call.
		if err != nil && err.Delivery == Unknown && ctx.Err() != nil && s.transport != Streamable {
			p.cancelUpstream(l, t.Header, call.id)
		}
		return err
	})
	if err != nil {
		if !unheard.IsZero() {
			err.message = i18n.Join(unheard, err.message)
		}
		return Result{}, err
	}
	result, unreadable := answer.toResult()
	result.Unheard = unheard
	return result, unreadable
}

func (r result) toResult() (Result, error) {
	read := Result{Raw: json.RawMessage(r.raw), IsError: r.isError}
	switch {
	case r.nesting > maxNesting:
		return Result{}, tooDeep()
	case r.resultType == "input_required":
		if rawjson.Unmarshal(r.raw, &read.Questions) != nil || (len(read.Questions.Requests) == 0 && read.Questions.State == nil) {
			return Result{}, failure(Unsupported, Answered, i18n.New("mcp.input_unreadable"))
		}
	case r.resultType == "task" || (r.resultType == "" && r.hasTask && !r.hasContent):
		if rawjson.Unmarshal(r.raw, &read.Task) != nil || read.Task.ID == "" {
			return Result{}, failure(Unsupported, Answered, i18n.New("mcp.task_unreadable"))
		}
	case r.resultType != "" && r.resultType != "complete":
		return Result{}, failure(Protocol, Answered, i18n.New("mcp.unknown_result_type"))
	}
	return read, nil
}
