package policy

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"
	"sync"
	"unicode"

	"cel.dev/cel-go/common/types/ref"
	"github.com/google/uuid"

	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/toolname"
)

// Tool is what rules know of the tool that is called.
type Tool struct {
	// Name is the server's own.
	Name     string
	ReadOnly bool
	// Schema is nil if nothing is known of the arguments' types.
	Schema *Schema
}

// Call is what rules see.
type Call struct {
	asSent reading
	// withoutNulls is how the many servers read the call that take null for "left out". It is nil if nothing is null.
	withoutNulls *reading
}

// reading is one way to read a call, as the variables of a condition.
type reading struct {
	variables map[string]any
	arguments func() ref.Val
}

// NewCall takes arguments that have passed rawjson.Check. They are read only if a rule looks at them.
func NewCall(tool Tool, arguments json.RawMessage, caller op.Actor) Call {
	call := Call{asSent: newReading(tool, arguments, caller, keepNulls)}
	if bytes.Contains(arguments, []byte("null")) {
		call.withoutNulls = new(newReading(tool, arguments, caller, dropNulls))
	}
	return call
}

func newReading(tool Tool, arguments json.RawMessage, caller op.Actor, nullMembers nulls) reading {
	read := sync.OnceValue(func() ref.Val { return readArguments(arguments, tool.Schema, nullMembers) })
	return reading{arguments: read, variables: map[string]any{
		toolVariable:       tool.Name,
		argsVariable:       read,
		"read_only":        tool.ReadOnly,
		"caller.kind":      string(caller.Kind),
		"caller.name":      caller.Label.String(),
		"caller.email":     caller.Email,
		"caller.role":      caller.Role,
		"caller.group_ids": op.Map(caller.GroupIDs, uuid.UUID.String),
	}}
}

// Compiled is a list of rules, ready for the calls to one server.
type Compiled []compiledRule

type compiledRule struct {
	Rule
	condition *condition
	// broken is set in place of condition, for a stored rule that does not compile.
	broken error
}

// Compile reads each served name in the rules as the tool that it stands for.
func (rules Rules) Compile(tools *toolname.Index) Compiled {
	compiled := make(Compiled, len(rules))
	for i, rule := range rules {
		c, err := compileFor(rule, tools)
		compiled[i] = compiledRule{Rule: rule, condition: c, broken: err}
	}
	return compiled
}

// Match is the rule that decides a call. Its Number is from 1, and zero if no rule decides. Its Then is the verdict on
// this call, which is Hold for an allow that failed.
type Match struct {
	Rule
	Number int
	// Failure is set if this rule could not be worked out, or if an earlier rule could not and this rule denies.
	Failure *Failure
}

// Failure is a rule that could not be worked out for a call.
type Failure struct {
	Number int
	// Cause may quote the arguments.
	Cause error
	// Advice says which argument to correct, and quotes no value.
	Advice i18n.Message
}

// Match finds the first rule that matches a call. A rule that fails might have matched or not, so the call gets the
// stricter of the two results, and never less than Hold.
func (rules Compiled) Match(call Call) Match {
	var heldByFailure Match
	for i, rule := range rules {
		match := Match{Rule: rule.Rule, Number: i + 1}
		matches, failure := rule.evaluate(match.Number, call)
		switch {
		case !matches && failure == nil:
			continue
		case rule.Then == Deny:
			match.Failure = cmp.Or(failure, heldByFailure.Failure)
			return match
		case matches:
			return cmp.Or(heldByFailure, match)
		}
		match.Then = Hold
		match.Failure = failure
		heldByFailure = cmp.Or(heldByFailure, match)
	}
	return heldByFailure
}

func (r compiledRule) evaluate(number int, call Call) (bool, *Failure) {
	if r.broken != nil {
		return false, &Failure{Number: number, Cause: r.broken, Advice: ruleAtFault}
	}
	matches, err := r.condition.evaluate(call)
	if err != nil {
		return false, &Failure{Number: number, Cause: err, Advice: r.condition.advise(err, call)}
	}
	return matches, nil
}

// Failed reports whether the rule itself could not be worked out.
func (m Match) Failed() bool { return m.Failure != nil && m.Failure.Number == m.Number }

// Explain words a verdict of Deny for the caller, or of Hold for the approver. Only an approver is shown the condition.
func (m Match) Explain(owner string) i18n.Message {
	switch {
	case m.Then == Deny:
		return m.explainDenial(owner)
	case m.Failed():
		return i18n.Of("policy.failed_in", owner, "Number", m.Number, "Condition", m.When)
	}
	return i18n.Of("policy.held_by", owner, "Number", m.Number, "Reason", cmp.Or(m.Reason, m.When))
}

func (m Match) explainDenial(owner string) i18n.Message {
	var failure i18n.Message
	if m.Failure != nil {
		failure = i18n.Join(i18n.New("policy.rule_failed", "Number", m.Failure.Number), m.Failure.Advice)
	}
	reason := i18n.Verbatim(strings.TrimRightFunc(m.Reason, unicode.IsSpace))
	return i18n.Join(i18n.Of("policy.denied_by", owner, "Number", m.Number), failure, reason)
}
