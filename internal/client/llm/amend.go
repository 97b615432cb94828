package llm

import (
	"regexp"
	"slices"
)

// preparedRequest is a request on its way to one model, with what has been given up to make the provider take it.
type preparedRequest struct {
	Request
	model    Model
	endpoint endpoint
	rules    providerRules

	offered []Tool
	dropped []string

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
func (q *preparedRequest) amend(no *rejection) bool {
	if !no.invalid() {
		return false
	}
	if i := no.namedTool(q.offered); i >= 0 {
		q.dropped = append(q.dropped, q.offered[i].Name)
		q.offered = slices.Delete(q.offered, i, i+1)
		return true
	}
	giveUp := func(given *bool, asked *regexp.Regexp) bool {
		if *given || !asked.MatchString(no.text) {
			return false
		}
		*given = true
		return true
	}
	hasEchoes := slices.ContainsFunc(q.history(), func(e historyEntry) bool { return !e.echo.empty() })
	// Anthropic binds reasoning to the system prompt, tools and messages before it, and a run may change all three.
	return hasEchoes && giveUp(&q.withoutReasoning, aboutEchoes) ||
		len(q.offered) == 0 && giveUp(&q.usesAsText, wantsTools) ||
		q.model.Provider == OpenAI && (giveUp(&q.withoutUsage, aboutUsage) || giveUp(&q.newLimitName, wantsNewLimit))
}
