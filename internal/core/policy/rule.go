// Package policy holds the two controls on calls that both a connection and an agent's binding can set: rules over a
// call's arguments, and the approvers of a call that is held.
//
// Read rule.go first, and then match.go, which finds the rule that decides a call. approvers.go stands alone.
package policy

import (
	"fmt"
	"slices"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/toolname"
)

// Verdict is what a rule says of the calls that it matches.
type Verdict string

// The verdicts.
const (
	Allow Verdict = "allow"
	Hold  Verdict = "hold"
	Deny  Verdict = "deny"
)

// Rule is a condition in CEL, and a verdict. Its JSON is a stored format.
type Rule struct {
	When   string  `json:"when" maxLength:"4000" doc:"CEL over tool, args, read_only, and caller's kind, name, email, role and group_ids."`
	Then   Verdict `json:"then" enum:"allow,hold,deny"`
	Reason string  `json:"reason,omitzero" maxLength:"300" doc:"For the approver of a call that it holds, or the caller of one that it denies."`
}

// Rules are tried in order.
type Rules []Rule

// Check adds a problem for each rule that does not compile. field is the name of the list in the input.
func (rules Rules) Check(field string, problems *fault.Fields) {
	for i, rule := range rules {
		if _, err := compile(rule.When, nil); err != nil {
			problems.AddFrom(conditionField(field, i), i18n.FromError(err))
		}
	}
}

// UnknownTools lists the names in the rules that fit none of a server's tools.
func (rules Rules) UnknownTools(field string, tools *toolname.Index) []toolname.UnknownTool {
	var unknown []toolname.UnknownTool
	for i, rule := range rules {
		compiled, err := compile(rule.When, nil)
		if err != nil {
			continue // Check reports a rule that does not compile.
		}
		for _, mentioned := range compiled.mentions {
			if mentioned.isUnknown(tools) {
				unknown = append(unknown, toolname.UnknownTool{Field: conditionField(field, i), Name: mentioned.text})
			}
		}
	}
	return unknown
}

func conditionField(list string, i int) string { return fmt.Sprintf("%s[%d].when", list, i) }

// Allows reports whether any rule lets a call pass.
func (rules Rules) Allows() bool {
	return slices.ContainsFunc(rules, func(r Rule) bool { return r.Then == Allow })
}

// Keep reports whether the rules are at least as strict as an earlier list. They are if they begin with that list, and
// every rule after it holds or denies.
func (rules Rules) Keep(earlier Rules) bool {
	if len(rules) < len(earlier) {
		return false
	}
	kept := rules[:len(earlier)]
	added := rules[len(earlier):]
	return slices.Equal(kept, earlier) && !added.Allows()
}
