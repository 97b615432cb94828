package mcp

import (
	"context"
	"encoding/json"
	"net/http"
	"sync"

	"sluice/internal/core/i18n"
	"sluice/internal/core/rawjson"
)

// maxQuestions bounds the requests for input that an old-era server can make during one call.
const maxQuestions = 10

// Capabilities are the kinds of input that a caller can give, each as its client declared it.
type Capabilities struct {
	Elicitation json.RawMessage `json:"elicitation,omitzero"`
	Sampling    json.RawMessage `json:"sampling,omitzero"`
	Roots       json.RawMessage `json:"roots,omitzero"`
}

// Tidy drops what is no object, and what is too large to be a declaration.
func (c Capabilities) Tidy() Capabilities {
	for _, declared := range []*json.RawMessage{&c.Elicitation, &c.Sampling, &c.Roots} {
		if !rawjson.IsObject(*declared) || len(*declared) > 1024 {
			*declared = nil
		}
	}
	return c
}

// None reports whether the caller can give no input at all.
func (c Capabilities) None() bool { return c.Elicitation == nil && c.Sampling == nil && c.Roots == nil }

// Cover reports whether the caller can answer a request, which is an object with a method and its params.
func (c Capabilities) Cover(request json.RawMessage) bool {
	fields := members(request)
	switch text(fields["method"]) {
	case "elicitation/create":
		modes := members(c.Elicitation)
		if text(members(fields["params"])["mode"]) == "url" {
			return modes["url"] != nil
		}
		return modes != nil && (modes["form"] != nil || modes["url"] == nil)
	case "sampling/createMessage":
		return rawjson.IsObject(c.Sampling)
	case "roots/list":
		return rawjson.IsObject(c.Roots)
	}
	return false
}

// declared is what a new-era request says. Sluice follows a task itself, whoever the caller is.
func (c Capabilities) declared() string {
	const tasks = `"extensions":{"` + TasksExtension + `":{}}}`
	if c.None() {
		return "{" + tasks
	}
	own, _ := rawjson.Marshal(c) // They were read from JSON.
	return string(own[:len(own)-1]) + "," + tasks
}

// Input is a caller's side of a request that may take several rounds.
type Input struct {
	Capabilities Capabilities
	// Responses and State answer a Result's Questions.
	Responses map[string]json.RawMessage
	State     *string
}

func (in Input) addTo(r *request) {
	r.capabilities = in.Capabilities
	if in.Responses != nil {
		responses, _ := rawjson.Marshal(in.Responses) // They were read from JSON.
		r.params = append(r.params, []byte(`,"inputResponses":`), responses)
	}
	if in.State != nil {
		r.params = append(r.params, []byte(`,"requestState":`), quote(*in.State))
	}
}

// Questions are what a new-era server wants to know before it finishes. There may be none, and only a State to send back.
type Questions struct {
	Requests map[string]json.RawMessage `json:"inputRequests"`
	State    *string                    `json:"requestState"`
}

// Asker passes an old-era server's request to the caller, and returns the result. Its error is a sentence about why it
// could not. It is called on a goroutine of its own, for one request at a time.
type Asker func(ctx context.Context, request json.RawMessage) (json.RawMessage, error)

// The reasons for which a request for input gets no answer.
var (
	CannotAnswer      = i18n.New("mcp.cannot_answer", "Version", modernVersion)
	ambiguousQuestion = i18n.New("mcp.ambiguous_question")
	TooManyQuestions  = i18n.New("mcp.too_many_questions")
)

// activeCall is an old-era call under way, which its server may interrupt with requests.
type activeCall struct {
	ctx     context.Context
	request *request
	ask     Asker
	asking  sync.Mutex

	// Guarded by switchboard.mu.
	questions  int
	unanswered i18n.Message
}

// inputRouter ties a server's requests to the calls under way on one session.
type inputRouter struct {
	mu    sync.Mutex
	calls map[int64]*activeCall
}

// register lists a call until leave, which waits for its Asker and says why a request of the server's went unanswered.
func (b *inputRouter) register(ctx context.Context, r *request, ask Asker) (leave func() (unheard i18n.Message)) {
	ctx, cancel := context.WithCancel(ctx)
	d := &activeCall{ctx: ctx, request: r, ask: ask}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.calls[r.id] = d
	return func() i18n.Message {
		cancel()
		d.asking.Lock()
		defer d.asking.Unlock()
		b.mu.Lock()
		defer b.mu.Unlock()
		delete(b.calls, r.id)
		return d.unanswered
	}
}

// findCall finds the call that can answer a request. One that came on no call's own stream has the id zero, and can only
// be for a call that is alone.
func (b *inputRouter) findCall(id int64, question json.RawMessage) (to *activeCall, refusal i18n.Message) {
	b.mu.Lock()
	defer b.mu.Unlock()
	refusal = CannotAnswer
	for _, d := range b.calls {
		switch {
		case id != 0 && id != d.request.id:
			continue
		case d.ask == nil || !d.request.capabilities.Cover(question):
		case id == 0 && len(b.calls) > 1:
			refusal = ambiguousQuestion
		case d.questions >= maxQuestions:
			refusal = TooManyQuestions
		default:
			d.questions++
			return d, i18n.Message{}
		}
		d.unanswered = refusal
	}
	return nil, refusal
}

// handleServerRequest is the reply to a server's request, for which it would otherwise wait while our call waits for it. It is empty
// if a caller has been asked, whose answer is sent when it comes.
func (s *session) handleServerRequest(m message, call int64) string {
	id := string(m.id)
	reply := func(outcome string) string { return `{"jsonrpc":"2.0","id":` + id + `,` + outcome + `}` }
	refuse := func(why string) string { return reply(`"error":{"code":-32601,"message":` + string(quote(why)) + `}`) }
	if m.method == "ping" {
		return reply(`"result":{}`)
	}
	params := "{}"
	if m.params.Kind() == '{' {
		params = string(m.params)
	}
	question := json.RawMessage(`{"method":` + string(quote(m.method)) + `,"params":` + params + `}`)
	d, refusal := s.inputs.findCall(call, question)
	if d == nil {
		return refuse(refusal.String())
	}
	s.pool.spawn(func() {
		result, err := s.inputs.askCaller(d, question)
		if err != nil {
			s.sendBestEffort(d.request.credential, http.MethodPost, refuse(err.Error()))
			return
		}
		s.sendBestEffort(d.request.credential, http.MethodPost, reply(`"result":`+string(result)))
	})
	return ""
}

func (b *inputRouter) askCaller(d *activeCall, question json.RawMessage) (result json.RawMessage, err error) {
	d.asking.Lock()
	defer d.asking.Unlock()
	if err := d.ctx.Err(); err != nil {
		return nil, err
	}
	if result, err = d.ask(d.ctx, question); err != nil {
		b.mu.Lock()
		defer b.mu.Unlock()
		d.unanswered = i18n.FromError(err)
	}
	return result, err
}

// forCaller is the target for a call whose caller can answer. An old-era server learns of capabilities once for a
// session, and may ask without naming a call, so such a caller gets a session that nobody else uses.
func (t Target) forCaller(r Request) Target {
	// Roots are left out: a server would ask for them at the start, and keep them for good.
	offered := Capabilities{
		Elicitation: keepKnownOptions(r.Input.Capabilities.Elicitation, "form", "url"), Sampling: keepKnownOptions(r.Input.Capabilities.Sampling, "context", "tools"),
	}
	if t.Transport == Streamable || r.Ask == nil || offered.None() {
		return t
	}
	declared, _ := rawjson.Marshal(offered) // They were read from JSON.
	if t.capabilities = string(declared); t.Account != "" {
		t.Account += callerSeparator + r.Caller.String() + t.capabilities
	}
	return t
}

// keepKnownOptions reduces a declaration to the options that the protocol knows, so that one caller can have only a few sessions.
func keepKnownOptions(declared json.RawMessage, known ...string) json.RawMessage {
	if declared == nil {
		return nil
	}
	options, kept := members(declared), map[string]struct{}{}
	for _, name := range known {
		if options[name] != nil {
			kept[name] = struct{}{}
		}
	}
	reduced, _ := rawjson.Marshal(kept) // Any such map can be encoded.
	return reduced
}

const callerSeparator = " for "
