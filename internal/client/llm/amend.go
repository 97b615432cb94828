package llm

import (
	"regexp"
	"slices"
)

// preparedRequest is a request to one model, with the changes that were needed to make the provider take it.
type preparedRequest struct {
	Request
	model    Model
	endpoint endpoint
	rules    providerRules

	offered []Tool
	// dropped names the tools that are left out.
	dropped []string

	// withoutReasoning leaves out the echoes of earlier turns.
	withoutReasoning bool
	// usesAsText tells past tool uses as text.
	usesAsText bool
	// withoutUsage leaves out stream_options.
	withoutUsage bool
	// newLimitName sends max_completion_tokens to a server other than OpenAI's.
	newLimitName bool
}

var (
	aboutEchoes   = regexp.MustCompile(`(?i)signature|thinking|reasoning_(details|content)|extra_content`)
	wantsTools    = regexp.MustCompile(`(?i)must define .?tools|toolConfig field must be defined|without .?tools=`)
	aboutUsage    = regexp.MustCompile(`stream_options|include_usage`)
	wantsNewLimit = regexp.MustCompile(`(?i)use .?max_completion_tokens`)
)

// amend gives up the part of the request that a rejection names, and reports whether there was one.
func (p *preparedRequest) amend(objection *rejection) bool {
	if !objection.invalid() {
		return false
	}
	if i := objection.namedTool(p.offered); i >= 0 {
		p.dropped = append(p.dropped, p.offered[i].Name)
		p.offered = slices.Delete(p.offered, i, i+1)
		return true
	}

	isOpenAI := p.model.Provider == OpenAI
	switch {
	case p.sendsReasoning() && aboutEchoes.MatchString(objection.text):
		// Anthropic binds reasoning to the system prompt, tools and messages before it, and a run may change all three.
		p.withoutReasoning = true
	case len(p.offered) == 0 && !p.usesAsText && wantsTools.MatchString(objection.text):
		p.usesAsText = true
	case isOpenAI && !p.withoutUsage && aboutUsage.MatchString(objection.text):
		p.withoutUsage = true
	case isOpenAI && !p.newLimitName && wantsNewLimit.MatchString(objection.text):
		p.newLimitName = true
	default:
		return false
	}
	return true
}

func (p *preparedRequest) sendsReasoning() bool {
	return slices.ContainsFunc(p.history(), func(entry historyEntry) bool { return !entry.echo.empty() })
}
