package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
)

func streamAnthropic(ctx context.Context, q *question, body []byte, x *exchange, d *draft) error {
	options := []option.RequestOption{
		option.WithHTTPClient(x.at(q.endpoint)), option.WithBaseURL(q.endpoint.base), option.WithMaxRetries(0),
		// The environment can tell the SDK to copy conversations into its spans.
		option.WithoutOpenTelemetry(),
	}
	if q.model.APIKey != "" {
		options = append(options, option.WithAPIKey(q.model.APIKey))
	}
	// anthropic.NewClient would look for the operator's key in the environment and in files. A bare service does not.
	service := anthropic.NewMessageService(options...)
	stream := service.NewStreaming(ctx, anthropic.MessageNewParams{}, option.WithRequestBody("application/json", body))
	defer stream.Close()

	r := &anthropicReader{draft: d, byIndex: map[int64]*draftBlock{}}
	defer r.finish()
	for stream.Next() && stream.Current().Type != "message_stop" {
		r.read(stream.Current())
	}
	if failure, ok := errors.AsType[*anthropic.Error](stream.Err()); ok {
		return readErrorEvent([]byte(failure.RawJSON()))
	}
	if stream.Err() == nil && x.whole != nil {
		return r.readWhole(x.whole)
	}
	return stream.Err()
}

// anthropicReader does the work of the SDK's accumulator, which does not hand over arguments that are not JSON.
type anthropicReader struct {
	*draft
	blocks  []*draftBlock
	byIndex map[int64]*draftBlock
	// Anthropic counts cached input apart, and a later event may repeat any of the three.
	fresh, written, cached int64
}

type draftBlock struct {
	kind string
	// text is a text's, a thought's, or the data of a redacted one.
	text, signature strings.Builder
	use             *draftUse
	// input is the arguments that the block started with, which count if none are streamed.
	input string
}

func (r *anthropicReader) read(event anthropic.MessageStreamEventUnion) {
	switch event.Type {
	case "message_start":
		u := event.Message.Usage
		r.count(u.InputTokens, u.CacheCreationInputTokens, u.CacheReadInputTokens, u.OutputTokens)
	case "content_block_start":
		b := event.ContentBlock
		r.byIndex[event.Index] = r.start(b.Type, b.ID, b.Name, b.JSON.Input.Raw())
		r.extend(r.byIndex[event.Index], b.Text+b.Thinking+b.Data, b.Signature)
	case "content_block_delta":
		if block, delta := r.byIndex[event.Index], event.Delta; block != nil {
			r.extend(block, delta.Text+delta.Thinking+delta.PartialJSON, delta.Signature)
		}
	case "message_delta":
		u := event.Usage
		r.count(u.InputTokens, u.CacheCreationInputTokens, u.CacheReadInputTokens, u.OutputTokens)
		r.outputCounted = r.outputCounted || u.OutputTokens > 0
		r.stop = cmp.Or(anthropicStop(event.Delta.StopReason), r.stop)
	}
}

func (r *anthropicReader) readWhole(body []byte) error {
	if errorIn(body) != nil {
		return readErrorEvent(body)
	}
	var message anthropic.Message
	if err := json.Unmarshal(body, &message); err != nil {
		return err
	}
	if !message.JSON.Content.Valid() {
		return errNotAModel
	}
	for _, b := range message.Content {
		r.extend(r.start(b.Type, b.ID, b.Name, b.JSON.Input.Raw()), b.Text+b.Thinking+b.Data, b.Signature)
	}
	u := message.Usage
	r.count(u.InputTokens, u.CacheCreationInputTokens, u.CacheReadInputTokens, u.OutputTokens)
	r.outputCounted, r.stop = true, cmp.Or(anthropicStop(message.StopReason), Finished)
	return nil
}

func (r *anthropicReader) start(kind, id, name, input string) *draftBlock {
	block := &draftBlock{kind: kind, input: input}
	if kind == "tool_use" {
		block.use = r.startUse(id, name)
	}
	r.blocks = append(r.blocks, block)
	return block
}

func (r *anthropicReader) extend(block *draftBlock, piece, signature string) {
	switch block.kind {
	case "tool_use":
		r.addArguments(block.use, piece)
		return
	case "text":
		r.say(piece)
	default:
		r.outputBytes += len(piece)
	}
	block.text.WriteString(piece)
	block.signature.WriteString(signature)
}

func (r *anthropicReader) count(fresh, written, cached, output int64) {
	r.fresh, r.written, r.cached = cmp.Or(fresh, r.fresh), cmp.Or(written, r.written), cmp.Or(cached, r.cached)
	r.reported = Usage{bounded(r.fresh) + bounded(r.written) + bounded(r.cached), cmp.Or(output, r.reported.Output)}
}

func anthropicStop(reason anthropic.StopReason) Stop {
	switch reason {
	case "":
		return ""
	case anthropic.StopReasonRefusal:
		return Refused
	case anthropic.StopReasonMaxTokens, anthropic.StopReasonModelContextWindowExceeded, anthropic.StopReasonPauseTurn:
		return CutOff
	default:
		return Finished
	}
}

func (r *anthropicReader) finish() {
	var layout []anthropicBlock
	reasoned := false
	for _, block := range r.blocks {
		text, signature := block.text.String(), block.signature.String()
		switch {
		case block.kind == "text":
			layout = append(layout, textBlock(text)...)
		case block.kind == "tool_use":
			layout = append(layout, anthropicBlock{Type: block.kind})
			// An empty object is only the placeholder for what is streamed, and says nothing if the turn is cut off.
			if len(block.use.arguments) == 0 && block.input != "{}" && block.input != "null" {
				r.addArguments(block.use, block.input)
			}
		// A thought that was cut off has no signature, and would be refused.
		case block.kind == "thinking" && signature != "":
			layout, reasoned = append(layout, anthropicBlock{Type: block.kind, Thinking: &text, Signature: signature}), true
		case block.kind == "redacted_thinking":
			layout, reasoned = append(layout, anthropicBlock{Type: block.kind, Data: text}), true
		}
	}
	if reasoned {
		r.echo.Blocks = layout
	}
}
