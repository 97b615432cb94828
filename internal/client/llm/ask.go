package llm

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"

	"sluice/internal/core/i18n"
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
	return &Client{
		http:   guarded,
		limits: limits{bytes: 32 << 20, silence: 5 * time.Minute, total: 30 * time.Minute},
	}
}

// format is what differs between providers.
type format struct {
	path string
	// body returns the request in the provider's shape.
	body      func(*preparedRequest) any
	newReader func(*draft) turnReader
	rules     providerRules
	// defaultOutputLimit bounds the output of a model that has no limit of its own.
	defaultOutputLimit int64
}

var formats = map[Provider]format{
	OpenAI: {
		path:               openAIChatPath,
		body:               openAIBody,
		newReader:          newOpenAIReader,
		rules:              openAIRules,
		defaultOutputLimit: openAIOutputLimit,
	},
	Anthropic: {
		path:               anthropicChatPath,
		body:               anthropicBody,
		newReader:          newAnthropicReader,
		rules:              anthropicRules,
		defaultOutputLimit: anthropicOutputLimit,
	},
}

// Ask streams one turn. Its error is always an [*Error], and the reply's Usage and Dropped count even then.
//
// If the provider objects to a part of the request that Sluice can do without, such as one tool, Ask leaves that part
// out and asks again.
func (c *Client) Ask(ctx context.Context, model Model, request Request) (Reply, error) {
	format, known := formats[model.Provider]
	if !known {
		return Reply{}, &Error{Reason: i18n.New("llm.unknown_provider")}
	}
	model.APIKey = strings.TrimSpace(model.APIKey)
	if !httpguts.ValidHeaderFieldValue(model.APIKey) {
		return Reply{}, &Error{Reason: i18n.New("llm.key_has_controls")}
	}
	endpoint, err := parseEndpoint(model)
	if err != nil {
		return Reply{}, err
	}
	ctx, cancel := c.withTimeLimit(ctx)
	defer cancel()

	p := &preparedRequest{Request: request, model: model, endpoint: endpoint, rules: format.rules}
	p.chooseTools()
	for amendments := 0; ; amendments++ {
		turn := &draft{onText: request.OnText, outputLimit: p.OutputLimit}
		err := c.attempt(ctx, format, p, turn)
		if err == nil {
			return turn.reply(p), nil
		}
		objection, rejected := errors.AsType[*rejection](err)
		if rejected && objection.filtered() {
			turn.stop = Refused
			return turn.reply(p), nil
		}
		mayAmend := rejected && turn.outputBytes == 0 && amendments < maxAmendments
		if mayAmend && (p.amend(objection) || p.halveOutputLimit(objection)) {
			continue
		}
		return Reply{Usage: turn.usage(), Dropped: p.dropped}, explain(err, model.APIKey)
	}
}

func (c *Client) withTimeLimit(ctx context.Context) (context.Context, context.CancelFunc) {
	tooSlow := &Error{Kind: Passing, Reason: i18n.New("llm.timeout")}
	return context.WithTimeoutCause(ctx, c.limits.total, tooSlow)
}

// attempt sends a request once, and reads the answer into a draft.
func (c *Client) attempt(ctx context.Context, format format, p *preparedRequest, turn *draft) error {
	body, err := rawjson.Marshal(format.body(p))
	if err != nil {
		return &Error{Reason: i18n.New("llm.conversation_malformed")}
	}
	turn.inputBytes = len(body)

	exchange := c.newExchange(ctx)
	defer exchange.close()
	answer, err := exchange.post(p.endpoint.url(format.path), p.model, body)
	if err == nil {
		err = exchange.readTurn(answer, format.newReader(turn))
	}
	turn.billable = exchange.billable(err)

	_, rejected := errors.AsType[*rejection](err)
	switch {
	case rejected:
		return err
	case turn.stop != "":
		// Only the count of tokens can be missing, and asking again would pay for the turn twice.
		return nil
	case exchange.ctx.Err() != nil:
		return context.Cause(exchange.ctx)
	case err == nil:
		return &Error{Kind: Passing, Reason: i18n.New("llm.incomplete")}
	default:
		return err
	}
}
