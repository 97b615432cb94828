package llm

import (
	"bytes"
	"cmp"
	"encoding/json"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"sluice/internal/core/rawjson"
	"sluice/internal/core/retryafter"
)

// rejection is a provider's own report of a failure, as an HTTP status or as an event in a stream.
type rejection struct {
	// status is the one that an event's code stands for, if the failure came in a stream.
	status   int
	inStream bool
	// codes are machine-readable, the most specific first.
	codes []string
	// text is for matching only. It may quote the key or the conversation.
	text   string
	header http.Header
}

func (r *rejection) Error() string { return "the model's provider rejected the request" }

// wireError has the members that OpenAI, Anthropic, vLLM, llama.cpp and OpenRouter put in an error. Their types vary.
type wireError struct {
	Type    any `json:"type"`
	Code    any `json:"code"`
	Message any `json:"message"`
	Param   any `json:"param"`
	Details any `json:"details"`
	// Metadata is where OpenRouter passes on the error of the provider behind it.
	Metadata any `json:"metadata"`
}

var statusOfCode = map[string]int{
	"invalid_request_error": 400, "authentication_error": 401, "billing_error": 402, "permission_error": 403,
	"not_found_error": 404, "request_too_large": 413, "rate_limit_error": 429, "rate_limit_exceeded": 429,
	"overloaded_error": 529,
}

// readRejection reads a provider's report of a failure, in any of the shapes that providers use.
func readRejection(status int, header http.Header, body []byte) *rejection {
	// Gemini wraps its error in a list.
	var list []json.RawMessage
	if rawjson.Unmarshal(body, &list) == nil && len(list) > 0 {
		body = list[0]
	}
	if inner := errorIn(body); inner != nil {
		body = inner
	}
	var report wireError
	if rawjson.Unmarshal(body, &report) != nil || report.Message == nil {
		report.Message = string(body)
	}

	// Inside a stream there is no status, but some servers give one as the code.
	number, _ := report.Code.(float64)
	if status == 0 && number >= 400 && number < 600 {
		status = int(number)
	}
	texts := []string{asText(report.Param), asText(report.Message), stringMember(report.Metadata, "raw")}
	return &rejection{
		status: status,
		header: header,
		text:   strings.Join(texts, "\n"),
		codes: []string{
			stringMember(report.Details, "error_code"),
			asText(report.Code),
			stringMember(report.Metadata, "error_type"),
			asText(report.Type),
		},
	}
}

// readErrorEvent reads a failure that came under a status of 200. One of no known kind counts as the server's fault.
func readErrorEvent(event []byte) *rejection {
	r := readRejection(0, nil, event)
	r.inStream = true
	for _, code := range r.codes {
		r.status = cmp.Or(r.status, statusOfCode[code])
	}
	r.status = cmp.Or(r.status, http.StatusInternalServerError)
	return r
}

// errorIn returns the error that an object holds, if any.
func errorIn(object []byte) json.RawMessage {
	var outer struct {
		Error json.RawMessage `json:"error"`
	}
	if rawjson.Unmarshal(object, &outer) != nil || bytes.Equal(outer.Error, []byte("null")) {
		return nil
	}
	return outer.Error
}

func asText(value any) string {
	text, _ := value.(string)
	return text
}

func stringMember(object any, name string) string {
	members, _ := object.(map[string]any)
	return asText(members[name])
}

func (r *rejection) matches(pattern *regexp.Regexp) bool {
	return pattern.MatchString(r.text) || slices.ContainsFunc(r.codes, pattern.MatchString)
}

var (
	filterWords = regexp.MustCompile(`(?i)^content_(filter|policy_violation)$|blocked by content filter|` +
		`your (input|prompt) was flagged`)
	creditWords = regexp.MustCompile(`(?i)^insufficient_quota$|^billing_\w+$|(spend|usage)_limit_(exceeded|reached)|` +
		`credit.balance.(exhausted|is too low)|reached your specified \w* ?API usage limits`)
	overflowWords = regexp.MustCompile(`(?i)context_length_exceeded|exceed_context_size|(prompt|input) is too long|` +
		`maximum (context|model|prompt) length|exceeds? (the )?(available |model's )?context (size|window|limit|length)|` +
		`context length is only|too long to fit into the model|input token count .*exceeds|request too large for`)
)

func (r *rejection) filtered() bool { return r.status < 500 && r.matches(filterWords) }

func (r *rejection) outOfCredit() bool {
	return r.status == http.StatusPaymentRequired || r.matches(creditWords)
}

// tooLong ignores the status of a worded overflow: llama.cpp has sent it as 500, and OpenAI sends 429 for a request
// that is larger than a whole minute's allowance.
func (r *rejection) tooLong() bool {
	return r.status == http.StatusRequestEntityTooLarge || r.matches(overflowWords)
}

// invalid reports that the provider objects to some part of the request.
func (r *rejection) invalid() bool {
	badRequest := r.status == http.StatusBadRequest || r.status == http.StatusUnprocessableEntity
	return badRequest && !r.tooLong() && !r.outOfCredit()
}

var (
	// Gemini counts its functions inside tools[0], so its index is tried first.
	toolIndexes = []*regexp.Regexp{
		regexp.MustCompile(`function_declarations\[(\d+)\]`),
		regexp.MustCompile(`\btools(?:\[|\.|['"], ?)(\d+)`),
	}
	toolName = regexp.MustCompile("(?i)\\b(?:function|tool)(?: name)?:? \\\\?['\"`]([\\w-]+)")
)

// namedTool returns the index of the tool that the rejection blames, or -1.
func (r *rejection) namedTool(offered []Tool) int {
	// A name is surer than an index, which a gateway in between may have shifted.
	for _, match := range toolName.FindAllStringSubmatch(r.text, -1) {
		if i := indexOfTool(offered, match[1]); i >= 0 {
			return i
		}
	}
	for _, pattern := range toolIndexes {
		match := pattern.FindStringSubmatch(r.text)
		if match == nil {
			continue
		}
		i, err := strconv.Atoi(match[1])
		if err != nil || i >= len(offered) {
			return -1
		}
		return i
	}
	return -1
}

// retryAfter prefers the more exact header that some providers add.
func (r *rejection) retryAfter() time.Duration {
	const longest = 24 * time.Hour
	exact := retryafter.ParseCount(r.header.Get("Retry-After-Ms"), time.Millisecond)
	return min(cmp.Or(exact, retryafter.Parse(r.header)), longest)
}
