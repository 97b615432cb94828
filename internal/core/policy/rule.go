// Package policy has what a binding and a connection can both say about calls: rules over their arguments, and who
// approves those that are held.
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

// Check adds a problem for each rule that does not compile, under the name of the list.
func (rules Rules) Check(field string, problems *fault.Fields) {
	for i, rule := range rules {
		if _, err := compile(rule.When, nil); err != nil {
			problems.AddFrom(conditionField(field, i), i18n.FromError(err))
		}
	}
}

// UnknownTools lists the names in the rules that fit none of a server's tools.
func (rules Rules) UnknownTools(field string, tools *toolname.Index) (unknown []toolname.UnknownTool) {
	for i, rule := range rules {
		c, err := compile(rule.When, nil)
		if err != nil {
			continue // Check reports it.
		}
		for _, m := range c.mentions {
			if m.isUnknown(tools) {
				unknown = append(unknown, toolname.UnknownTool{Field: conditionField(field, i), Name: m.text})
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

// Keep reports whether the rules begin with some earlier rules, and after those only hold or deny.
func (rules Rules) Keep(earlier Rules) bool {
	return len(rules) >= len(earlier) && slices.Equal(rules[:len(earlier)], earlier) && !rules[len(earlier):].Allows()
}
