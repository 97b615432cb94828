package call

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/google/uuid"

	"sluice/internal/client/mcp"
	"sluice/internal/core/i18n"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/core/telemetry"
	"sluice/internal/gateway/agent"
	"sluice/internal/servers/connection"
)

const storeTimeout = 10 * time.Second

// outcome is what became of one attempt to reach a server.
type outcome struct {
	status Status
	result json.RawMessage
	// cause is Sluice's own sentence, never the server's.
	cause i18n.Message
	// notRun is set only where that is provable. passing adds that a later attempt may fare better.
	notRun, retryable bool
	retryAfter        time.Duration
	cancelled         bool
	failure           *mcp.RPCError
	// One of these is set if the server has not finished.
	questions *mcp.Questions
	task      *mcp.Task
}

func (o outcome) finished() bool { return o.questions == nil && o.task == nil }

// unless is a failure if there is a reason for one.
func (o outcome) unless(why i18n.Message) outcome {
	if !why.IsZero() {
		return outcome{status: Failed, cause: why}
	}
	return o
}

// withServerMessage adds the server's words. They may help the model mend its call, so they travel as a result does.
func (o outcome) withServerMessage() outcome {
	if o.failure != nil {
		o.result = ErrorResult(fmt.Sprintf("%s It said: %.4000s", o.cause, o.failure.Message))
	}
	return o
}

// send makes one attempt. It ends early if ctx does, or the service.
func (s *Service) send(ctx context.Context, from sender, route *agent.Route, r mcp.Request) outcome {
	if s.lifetime.Err() != nil {
		return outcome{status: Failed, cause: i18n.New("call.shutting_down"), notRun: true, retryable: true}
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.lifetime, cancel)()
	if route.Account.Side == connection.Platform {
		return s.callPlatform(ctx, from, route, r.Arguments)
	}
	began := time.Now()
	ctx, span := telemetry.Sending(ctx, route.Tool.Name, route.Account.Host)
	r.Tool, r.Caller, r.Traceparent = route.Tool, from.id, telemetry.Traceparent(ctx)
	result, err := s.connections.Call(ctx, route.Account, r)
	o := outcomeOf(route, result, err)
	telemetry.Sends.WithLabelValues(string(o.status)).Observe(time.Since(began).Seconds())
	if o.status == Succeeded || o.status == Running {
		span.End("")
	} else {
		span.End(string(o.status))
	}
	return o
}

func outcomeOf(route *agent.Route, result mcp.Result, err error) outcome {
	switch {
	case err != nil:
		return outcomeOfError(err)
	case result.Questions != nil, result.Task != nil:
		return outcome{status: Running, questions: result.Questions, task: result.Task}
	case result.IsError && !result.Unheard.IsZero():
		return outcome{status: Failed, cause: result.Unheard, result: prependText(result.Unheard.String(), route.Relink(result.Raw))}
	case result.IsError:
		return outcome{status: Failed, result: route.Relink(result.Raw), cause: i18n.New("call.tool_error")}
	}
	return outcome{status: Succeeded, result: route.Relink(result.Raw)}
}

// outcomeOfError judges an error of the connection package.
func outcomeOfError(err error) outcome {
	o := outcome{status: Failed, cause: i18n.FromError(err)}
	failure, ok := errors.AsType[*mcp.Error](err)
	if !ok {
		o.notRun = true
		if unusable, ok := errors.AsType[*connection.Unusable](err); ok {
			o.retryable, o.retryAfter = unusable.Passing, unusable.RetryAfter
		}
		return o
	}
	o.cancelled = failure.Kind == mcp.Cancelled
	switch failure.Delivery {
	case mcp.NotRun:
		o.notRun, o.retryable, o.retryAfter = true, isTemporary(failure), failure.RetryAfter
	case mcp.Answered:
		o.failure = failure.RPC
	default:
		o.status = OutcomeUnknown
	}
	return o.withServerMessage()
}

// isTemporary tells a server that is away, busy or being deployed from a refusal that the same request would meet again.
func isTemporary(failure *mcp.Error) bool {
	switch failure.Kind {
	case mcp.Blocked, mcp.Forbidden, mcp.Invalid:
		return false
	case mcp.Protocol:
		return failure.Status < http.StatusBadRequest || failure.Status == http.StatusNotFound
	}
	return true
}

// forRead is the outcome for a call that has no effect to be unsure about.
func (o outcome) forRead() outcome {
	switch {
	case o.cancelled:
		o.status = Cancelled
	case o.status == OutcomeUnknown:
		o.status = Failed
	}
	return o
}

// reason is the sentence that is logged, and shown to the caller.
func (o outcome) reason() i18n.Message {
	switch {
	case o.notRun:
		return i18n.Join(o.cause, didNotRun)
	case o.status == OutcomeUnknown:
		return i18n.New("call.in_doubt", "Cause", o.cause)
	}
	return o.cause
}

func (o outcome) endParams(id, attempt uuid.UUID) db.EndSentCallParams {
	return db.EndSentCallParams{ID: id, AttemptID: attempt, Status: o.status, Error: o.reason(), Ran: !o.notRun}
}

// renewMark renews the lease of a mark until it is released.
func (s *Service) renewMark(id, attempt uuid.UUID) (release func()) {
	return store.KeepAlive(s.db.RenewInterval(), func(ctx context.Context) {
		if err := s.db.RenewMark(ctx, s.db.Lease, id, attempt); err != nil && !errors.Is(err, context.Canceled) {
			s.log.Warn("a call's lease could not be renewed", "call", id, "error", err)
		}
	})
}

// prependText puts Sluice's words before the content of a tool's result.
func prependText(text string, result json.RawMessage) json.RawMessage {
	return rawjson.Member("content", func(content json.RawMessage) json.RawMessage {
		var blocks []json.RawMessage
		_ = rawjson.Unmarshal(content, &blocks) // Content that is no list is of no use to a client.
		own, _ := rawjson.Marshal(map[string]string{"type": "text", "text": text})
		joined, _ := rawjson.Marshal(append([]json.RawMessage{own}, blocks...)) // They were read from JSON.
		return joined
	})(result)
}

// ErrorResult is a tool result that reports a failure in the given words.
func ErrorResult(text string) json.RawMessage {
	quoted, _ := rawjson.Marshal(text) // Any string can be encoded.
	return fmt.Appendf(nil, `{"content":[{"type":"text","text":%s}],"isError":true}`, quoted)
}
