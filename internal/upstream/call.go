package upstream

import (
	"context"
	"encoding/json"

	"github.com/go-json-experiment/json/jsontext"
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
}

// Call runs a tool. It sends the call a second time only if the first provably
// did not run. Cancelling ctx cancels the call at the server. Every error is an *Error.
func (p *Pool) Call(ctx context.Context, t Target, r Request) (Result, error) {
	arguments := jsontext.Value(r.Arguments)
	if len(arguments) == 0 || string(arguments) == "null" {
		arguments = jsontext.Value("{}")
	}
	// They are spliced into the request, where anything else could name another tool.
	if arguments.Kind() != '{' || !arguments.IsValid(lenient) {
		return Result{}, failure(Invalid, NotRun, "The arguments are not a JSON object.")
	}

	var answer result
	err := p.withSession(ctx, t, func(l *lease, _ bool) (err *Error) {
		s := l.session
		call := s.newRequest(t.Header, "tools/call", []byte(`"name":`), quote(r.Tool.Name), []byte(`,"arguments":`), arguments)
		call.onProgress, call.mode = r.OnProgress, once
		if r.FreshConnection {
			call.mode = onceOnFreshConnection
		}
		if s.transport == Streamable {
			call.mirrored = r.Tool.mirror(arguments)
		}
		answer, err = s.exchange(ctx, call)
		// In the new era, closing the reply has already cancelled the call.
		if err != nil && err.Delivery == Unknown && ctx.Err() != nil && s.transport != Streamable {
			p.cancelUpstream(l, t.Header, call.id)
		}
		return err
	})
	if err == nil {
		err = undeliverable(answer)
	}
	if err != nil {
		return Result{}, err
	}
	return Result{Raw: json.RawMessage(answer.raw), IsError: answer.isError}, nil
}

func undeliverable(r result) *Error {
	switch {
	case r.resultType == "input_required":
		return failure(Unsupported, Answered, "The tool asked for more input, which Sluice cannot give it.")
	case r.resultType == "task" || (r.resultType == "" && r.hasTask && !r.hasContent):
		return failure(Unsupported, Answered, "The tool started a background task, which Sluice cannot follow. It may still be running.")
	case r.resultType != "" && r.resultType != "complete":
		return failure(Protocol, Answered, "The tool's result is of a type that Sluice does not know.")
	case r.nesting > maxNesting:
		return tooDeep()
	}
	return nil
}
