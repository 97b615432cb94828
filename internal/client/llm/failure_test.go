package llm

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"sluice/internal/testkit/modelserver"
)

func TestAStatusIsJudgedOnceAndNeverQuoted(t *testing.T) {
	eachProvider(t, func(t *testing.T, p Provider) {
		for status, want := range map[int]Kind{
			400: Final, 401: Final, 402: Final, 403: Final, 404: Final, 413: TooLong,
			408: Passing, 409: Passing, 429: Passing, 500: Passing, 503: Passing, 529: Passing,
		} {
			r := replying(t, p, modelserver.Reply{Status: status, Code: testKey, Message: "private words"})
			reply, failure := r.fail(hello, want, "HTTP "+strconv.Itoa(status))
			contains(t, failure.Reason.String(), "private", false)
			contains(t, failure.Reason.String(), testKey, false)
			equal(t, reply.Usage, Usage{})
			equal(t, len(r.server.Requests()), 1)
		}
	})
}

func TestAWrongKeyIsNamedButNotShown(t *testing.T) {
	eachProvider(t, func(t *testing.T, p Provider) {
		r := replying(t, p, modelserver.Reply{})
		r.model.APIKey = "sk-wrong"
		_, failure := r.fail(hello, Final, "(HTTP 401, invalid_api_key). Check the model's key.")
		contains(t, failure.Reason.String(), "sk-wrong", false)
	})
}

func TestRetryAfterIsPassedOn(t *testing.T) {
	eachProvider(t, func(t *testing.T, p Provider) {
		retryAfter := func(header string) time.Duration {
			_, failure := replying(t, p, modelserver.Reply{Status: 429, RetryAfter: header}).fail(hello, Passing, "rate")
			return failure.RetryAfter
		}
		for header, want := range map[string]time.Duration{"120": 2 * time.Minute, "-1": 0, "soon": 0, "NaN": 0, "1e99": 24 * time.Hour} {
			equal(t, retryAfter(header), want)
		}
		date := time.Now().Add(time.Hour).Truncate(time.Second)
		if got := retryAfter(date.UTC().Format(http.TimeFormat)); got > time.Hour || got < time.Until(date) {
			t.Errorf("a date an hour ahead gives %s", got)
		}
	})
}

func TestEachServersWordsForAFailureAreUnderstood(t *testing.T) {
	for name, c := range map[string]struct {
		provider Provider
		status   int
		body     string
		want     Kind
		words    string
	}{
		"OpenAI's quota":        {OpenAI, 429, `{"error":{"type":"insufficient_quota","code":null,"message":"x"}}`, Final, "billing"},
		"OpenAI's spend limit":  {OpenAI, 429, `{"error":{"code":"project_spend_limit_exceeded","message":"x"}}`, Final, "billing"},
		"Anthropic's spend cap": {Anthropic, 429, `{"error":{"type":"rate_limit_error","details":{"error_code":"enforced_spend_limit_reached"}}}`, Final, "billing"},
		"OpenAI's overflow":     {OpenAI, 400, `{"error":{"code":"context_length_exceeded","message":"x"}}`, TooLong, "too long"},
		"a minute's allowance":  {OpenAI, 429, `{"error":{"code":"rate_limit_exceeded","message":"Request too large for m on tokens per min"}}`, TooLong, "too long"},
		"Anthropic's overflow":  {Anthropic, 400, `{"error":{"message":"prompt is too long: 9 tokens > 8 maximum"}}`, TooLong, "too long"},
		"vLLM's overflow":       {OpenAI, 400, `{"object":"error","message":"This model's maximum context length is 8 tokens.","code":400}`, TooLong, "too long"},
		"llama.cpp's overflow":  {OpenAI, 500, `{"error":{"code":500,"message":"the request exceeds the available context size"}}`, TooLong, "too long"},
		"OpenRouter's overflow": {OpenAI, 400, `{"error":{"code":400,"message":"Provider returned error","metadata":{"raw":"prompt is too long"}}}`, TooLong, "too long"},
		"Ollama without tools":  {OpenAI, 400, `{"error":"m does not support tools"}`, Final, "cannot use tools"},
		"a proxy's page":        {Anthropic, 502, `<html>Bad gateway</html>`, Passing, "HTTP 502"},
		"a web site":            {OpenAI, 200, `<!doctype html>`, Final, "base URL"},
		"another API":           {Anthropic, 200, `{"ok":true}`, Final, "base URL"},
		"an error under 200":    {OpenAI, 200, `{"error":{"code":402,"message":"x"}}`, Final, "billing"},
		"an error as a finish":  {OpenAI, 200, events(delta(`{"content":"a"}`), finish("error")), Passing, "during its answer"},
		"an event's bad status": {OpenAI, 200, events(`{"error":{"code":400,"message":"x"}}`), Final, "refused"},
		"a garbled event":       {OpenAI, 200, events(`{"choices":`), Passing, "not valid JSON"},
		"a cut in an event":     {OpenAI, 200, `data: {"choices":`, Passing, "ended before"},
		"no answer":             {Anthropic, 200, ``, Passing, "ended before"},
	} {
		t.Run(name, func(t *testing.T) { verbatim(t, c.provider, c.status, c.body).fail(hello, c.want, c.words) })
	}
}

func TestABrokenStreamYieldsNoTurnButIsPaidFor(t *testing.T) {
	text := strings.Repeat("a", 200)
	eachProvider(t, func(t *testing.T, p Provider) {
		for words, script := range map[string]modelserver.Reply{
			"during its answer": {Text: text, Status: 529, MidStream: true},
			"ended before":      {Text: text, Uses: []modelserver.Use{{Name: "f", Arguments: "{}"}}, Break: true},
		} {
			reply, _ := replying(t, p, script).fail(hello, Passing, words)
			equal(t, reply.Turn, Turn{})
			if reply.Usage.Input == 0 || reply.Usage.Output < 50 || reply.Usage.Output > 51 {
				t.Errorf("%s: got %+v, want some input and 50 of output", words, reply.Usage)
			}
		}
	})
}

func TestAFailedConnectionIsPassing(t *testing.T) {
	eachProvider(t, func(t *testing.T, p Provider) {
		r := newRig(t, p, "http://h.test/hidden")
		r.client = New(&http.Client{Transport: roundTripper(func(*http.Request) (*http.Response, error) { return nil, syscall.ECONNREFUSED })})
		_, failure := r.fail(hello, Passing, "h.test refused the connection")
		contains(t, failure.Reason.String(), "hidden", false)
	})
}

func TestAnAnswerIsBoundedInSizeAndTime(t *testing.T) {
	eachProvider(t, func(t *testing.T, p Provider) {
		r := replying(t, p, modelserver.Reply{Text: strings.Repeat("a", 9000), Pause: make(chan struct{})})
		r.client.limits = limits{bytes: 5000, silence: time.Minute, total: time.Minute}
		r.fail(hello, Final, "too large")
		r.client.limits = limits{bytes: 1 << 20, silence: 50 * time.Millisecond, total: time.Minute}
		r.fail(hello, Passing, "silent")
		r.client.limits = limits{bytes: 1 << 20, silence: time.Minute, total: 50 * time.Millisecond}
		r.fail(hello, Passing, "time limit")
	})
}

func TestCancellingEndsTheRequestAndCountsWhatCame(t *testing.T) {
	eachProvider(t, func(t *testing.T, p Provider) {
		r := replying(t, p, modelserver.Reply{Text: "Some text", Pause: make(chan struct{})})
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		reply, err := r.client.Ask(ctx, r.model, Request{Messages: hello.Messages, OnText: func(string) { cancel() }})
		if failure, ok := errors.AsType[*Error](err); !ok || !strings.Contains(failure.Reason.String(), "cancelled") || reply.Usage.Output == 0 {
			t.Errorf("got %+v and %#v", reply.Usage, err)
		}
	})
}
