package llm

import (
	"cmp"

	"sluice/internal/core/rawjson"
)

const (
	// anthropicOutputLimit stands in for a limit that the model was not given, since Anthropic requires one.
	anthropicOutputLimit = 8192
	// openAIOutputLimit does the same for OpenAI's format, but only where the caller needs a limit.
	openAIOutputLimit = 16_384
	// leastHalvedLimit is where Sluice stops halving a limit that a provider finds too high.
	leastHalvedLimit = 1024

	// A provider adds tokens of its own to a request: a chat template, and instructions on how to use tools.
	templateTokens         = 256
	toolInstructionTokens  = 1024
	specialTokensInOneText = 8
)

// MaxUsage is the most tokens that a turn can take, if it is asked for with the returned Output as its OutputLimit.
// Tokenizers differ, but a token holds at least one byte, so every byte of the request counts as a token.
func MaxUsage(m Model, r Request) Usage {
	f, known := formats[m.Provider]
	if !known {
		return Usage{}
	}
	p := &preparedRequest{Request: r, model: m, rules: f.rules}
	p.chooseTools()
	// A body that cannot be encoded is never sent.
	body, _ := rawjson.Marshal(f.body(p))
	// Telling past tool uses as text is the one amendment that can make a request much longer.
	p.usesAsText = true
	narratedBody, _ := rawjson.Marshal(f.body(p))

	input := int64(max(len(body), len(narratedBody))) + templateTokens
	if len(r.Tools) > 0 {
		input += toolInstructionTokens
	}
	return Usage{Input: input, Output: cmp.Or(m.MaxOutputTokens, f.defaultOutputLimit)}
}

// MaxEmbeddingUsage is the most tokens that embedding some texts can take.
func MaxEmbeddingUsage(texts []string) Usage {
	var usage Usage
	for _, text := range texts {
		usage.Input += int64(len(text)) + specialTokensInOneText
	}
	return usage
}

// outputLimit is the limit to send. It is zero if neither the request nor the model has one.
func (p *preparedRequest) outputLimit() int64 { return cmp.Or(p.OutputLimit, p.model.MaxOutputTokens) }

// halveOutputLimit lowers a limit that may be why a provider turned a request down, and reports whether it did. Sluice
// cannot know what each model allows, so it does this for a limit that it chose. A model's own setting is the
// administrator's to correct.
func (p *preparedRequest) halveOutputLimit(objection *rejection) bool {
	chosenBySluice := p.model.MaxOutputTokens == 0 && p.OutputLimit > leastHalvedLimit
	// Providers word this in too many ways to match, and a request that is turned down costs nothing. Servers such as
	// vLLM count the limit against the context, and then call the request too long.
	mayBeTooHigh := objection.invalid() || objection.tooLong()
	if !chosenBySluice || !mayBeTooHigh {
		return false
	}
	p.OutputLimit = max(p.OutputLimit/2, leastHalvedLimit)
	return true
}
