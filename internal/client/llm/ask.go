package llm

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"

	"sluice/internal/core/rawjson"
)

// maxAmendments bounds how often one turn is asked for again without what the provider objected to.
const maxAmendments = 16

// Client asks models. It is safe for concurrent use.
type Client struct {
	http   *http.Client
	limits limits
}

// New returns a client that makes every request through the given one.
func New(guarded *http.Client) *Client {
	return &Client{guarded, limits{bytes: 32 << 20, silence: 5 * time.Minute, total: 30 * time.Minute}}
}

// format is what differs between providers.
type format struct {
	// body is the request in the provider's shape. The SDKs' own types would put schemas through maps and floats.
	body func(*question) any
	// stream sends a body through the provider's SDK, and adds what comes back to the draft.
	stream func(ctx context.Context, q *question, body []byte, x *exchange, d *draft) error
	rules  rules
	// defaultOutputLimit bounds the output of a model that has no limit of its own.
	defaultOutputLimit int64
}

var formats = map[Provider]format{
	OpenAI:    {openAIBody, streamOpenAI, openAIRules, openAIOutputLimit},
	Anthropic: {anthropicBody, streamAnthropic, anthropicRules, anthropicOutputLimit},
}

// Ask streams one turn. Its error is always an [*Error], and the reply's Usage and Dropped count even then.
func (c *Client) Ask(ctx context.Context, m Model, r Request) (Reply, error) {
	f, known := formats[m.Provider]
	if !known {
		return Reply{}, &Error{Reason: "The model's provider is unknown. Set it to openai or anthropic."}
	}
	m.APIKey = strings.TrimSpace(m.APIKey)
	if !httpguts.ValidHeaderFieldValue(m.APIKey) {
		return Reply{}, &Error{Reason: "The model's API key has a line break or a control character in it. Enter it again."}
	}
	at, ok := locate(m)
	if !ok {
		return Reply{}, &Error{Reason: "The model's base URL is malformed. Write it like " + m.Provider.DefaultBaseURL() + "."}
	}
	ctx, cancel := context.WithTimeoutCause(ctx, c.limits.total,
		&Error{Kind: Passing, Reason: "The model had not finished its answer within the time limit."})
	defer cancel()

	q := &question{Request: r, model: m, endpoint: at, rules: f.rules}
	q.chooseTools()
	for amendments := 0; ; amendments++ {
		d := &draft{onText: r.OnText, outputLimit: q.OutputLimit}
		err := c.attempt(ctx, f, q, d)
		no, rejected := errors.AsType[*rejection](err)
		switch {
		case err == nil:
			return d.reply(q), nil
		case rejected && no.filtered():
			d.stop = Refused
			return d.reply(q), nil
		case rejected && d.outputBytes == 0 && amendments < maxAmendments && (q.amend(no) || q.halveOutputLimit(no)):
			continue
		}
		return Reply{Usage: d.usage(), Dropped: q.dropped}, explain(err, m.APIKey)
	}
}

func (c *Client) attempt(ctx context.Context, f format, q *question, d *draft) error {
	body, err := rawjson.Marshal(f.body(q))
	if err != nil {
		return &Error{Reason: "The conversation holds malformed JSON, and cannot be sent to the model. Start a new one."}
	}
	d.inputBytes = len(body)
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	x := newExchange(c.http, c.limits, cancel)
	defer x.silence.Stop()

	err = f.stream(ctx, q, body, x, d)
	d.billable = x.billable(err)
	_, rejected := errors.AsType[*rejection](err)
	switch {
	case rejected:
		return err
	case d.stop != "":
		// Only the count of tokens can be missing, and asking again would pay for the turn twice.
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case err == nil:
		return &Error{Kind: Passing, Reason: "The model's answer ended before it was complete."}
	default:
		return err
	}
}
