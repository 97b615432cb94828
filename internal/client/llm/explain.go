package llm

import (
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"sluice/internal/client/egress"
)

var (
	errNotAModel = &Error{Reason: "The server's answer is not a model's. Check the model's base URL and provider."}
	errNotJSON   = &Error{Kind: Passing, Reason: "The model's server sent an answer that is not valid JSON."}
)

// explain words any failure of a request without quoting the provider, the key or the URL.
func explain(err error, key string) *Error {
	if own, ok := errors.AsType[*Error](err); ok {
		return new(*own)
	}
	if no, ok := errors.AsType[*rejection](err); ok {
		kind, what, advice := no.judge()
		failure := &Error{Kind: kind, Reason: strings.TrimSpace(fmt.Sprintf("%s (%s). %s", what, no.label(key), advice))}
		if kind == Passing {
			failure.RetryAfter = no.retryAfter()
		}
		return failure
	}
	// A name that does not resolve is the guard's refusal too, but it is also what a moment without DNS looks like.
	if refusal, ok := errors.AsType[*egress.Refusal](err); ok && refusal.Kind != egress.Unresolved {
		return &Error{Reason: egress.Explain(err)}
	}
	return &Error{Kind: Passing, Reason: egress.Explain(err)}
}

var (
	lacksTools = regexp.MustCompile(`(?i)not support tools|enable-auto-tool-choice|--jinja|support tool use`)
	aboutLimit = regexp.MustCompile(`max_(completion_)?tokens`)
)

func (r *rejection) judge() (kind Kind, what, advice string) {
	switch {
	case r.spent():
		return Final, "The model's account is out of credit or over its spend limit", "Check its billing at the provider."
	case r.tooLong():
		return TooLong, "The conversation is too long for the model", "Start a new one, or give the agent fewer tools."
	case r.says(lacksTools):
		return Final, "The model cannot use tools", "Choose another, or switch tool calling on at its server."
	case r.status == http.StatusUnauthorized:
		return Final, "The model's provider did not accept the API key", "Check the model's key."
	case r.status == http.StatusForbidden:
		return Final, "The model's provider denied access", "Check that the key may use this model, and from this region."
	case r.status == http.StatusNotFound, r.status == http.StatusMethodNotAllowed, r.status < 400:
		return Final, "The provider has no such model at that address", "Check the model's name and base URL."
	case r.header.Get("X-Should-Retry") == "false" && !r.invalid():
		return Final, "The model's provider says that asking again will not help", "Check the account at the provider."
	case r.status == http.StatusTooManyRequests:
		return Passing, "The model's provider is limiting the rate of requests", ""
	case r.status == http.StatusServiceUnavailable, r.status == 529:
		return Passing, "The model's provider is overloaded or unavailable", ""
	case r.status == http.StatusRequestTimeout, r.status == http.StatusConflict, r.status >= 500:
		return Passing, "The model's provider failed to answer", ""
	case r.says(aboutLimit):
		return Final, "The model's provider refused the limit of output tokens", "Check the model's max_output_tokens."
	default:
		return Final, "The model's provider refused the request", "Check the model's name, provider and base URL."
	}
}

// machineCode has no digits or capitals, so it has no room for a key or an id.
var machineCode = regexp.MustCompile(`^[a-z]{2,16}(_[a-z]{1,16}){1,5}$`)

func (r *rejection) label(key string) string {
	label := fmt.Sprintf("HTTP %d", r.status)
	if r.inStream {
		label = "during its answer"
	}
	for _, code := range r.codes {
		if machineCode.MatchString(code) && (key == "" || !strings.Contains(code, key)) {
			return label + ", " + code
		}
	}
	return label
}
