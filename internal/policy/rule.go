// Package policy has what a binding and a connection can both say about calls: rules over their arguments, and who
// approves those that are held.
package policy

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/ext"
	"github.com/google/uuid"

	"sluice/internal/fault"
	"sluice/internal/op"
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
		if _, err := compile(rule.When); err != nil {
			problems.Add(fmt.Sprintf("%s[%d].when", field, i), "%s", err)
		}
	}
}

// Allows reports whether any rule lets a call pass.
func (rules Rules) Allows() bool {
	return slices.ContainsFunc(rules, func(r Rule) bool { return r.Then == Allow })
}

// Keep reports whether the rules begin with some earlier ones, and allow nothing more. Even a denial may not come before
// those: if it failed, it would turn theirs into holds.
func (rules Rules) Keep(earlier Rules) bool {
	return len(rules) >= len(earlier) && slices.Equal(rules[:len(earlier)], earlier) && !rules[len(earlier):].Allows()
}

// Call is what rules see.
type Call map[string]any

// NewCall takes the server's own name for the tool, and arguments that have passed rawjson.Check. They are read only
// if a rule looks at them.
func NewCall(tool string, readOnly bool, arguments json.RawMessage, caller op.Actor) Call {
	return Call{
		"tool": tool, "read_only": readOnly, "args": sync.OnceValue(func() ref.Val { return readArguments(arguments) }),
		"caller.kind": string(caller.Kind), "caller.name": caller.Label, "caller.email": caller.Email, "caller.role": caller.Role,
		"caller.group_ids": op.Map(caller.GroupIDs, uuid.UUID.String),
	}
}

// Match is the first rule that matched a call, or that failed on it. Its Number is from 1, and zero if there was none.
type Match struct {
	Rule
	Number int
	// Failure may quote the arguments. With one, the verdict is Hold whatever the rule says.
	Failure error
}

// Match tries the rules on a call.
func (rules Rules) Match(call Call) Match {
	for i, rule := range rules {
		if matches, err := evaluate(rule.When, call); err != nil {
			rule.Then = Hold
			return Match{rule, i + 1, err}
		} else if matches {
			return Match{rule, i + 1, nil}
		}
	}
	return Match{}
}

// Explain words a verdict of Hold or Deny. Only an approver is shown the condition.
func (m Match) Explain(owner string) string {
	switch {
	case m.Failure != nil:
		return fmt.Sprintf("Rule %d of the %s could not be worked out for these arguments: %s", m.Number, owner, m.When)
	case m.Then == Deny:
		return strings.TrimSpace(fmt.Sprintf("Rule %d of the %s denies this call. %s", m.Number, owner, m.Reason))
	}
	return fmt.Sprintf("Rule %d of the %s holds it: %s", m.Number, owner, cmp.Or(m.Reason, m.When))
}

func evaluate(condition string, call Call) (bool, error) {
	program, err := compile(condition)
	if err != nil {
		return false, err
	}
	value, _, err := program.Eval(map[string]any(call))
	if err != nil {
		return false, err
	}
	matches, isBool := value.Value().(bool)
	if !isBool {
		return false, fmt.Errorf("the condition gave a %s, not true or false", value.Type().TypeName())
	}
	return matches, nil
}

var environment = sync.OnceValues(func() (*cel.Env, error) {
	return cel.NewEnv(
		cel.Variable("tool", cel.StringType), cel.Variable("read_only", cel.BoolType), cel.Variable("args", cel.MapType(cel.StringType, cel.DynType)),
		// As names of their own, so that a misspelt one does not compile.
		cel.Variable("caller.kind", cel.StringType), cel.Variable("caller.name", cel.StringType), cel.Variable("caller.email", cel.StringType),
		cel.Variable("caller.role", cel.StringType), cel.Variable("caller.group_ids", cel.ListType(cel.StringType)),
		cel.OptionalTypes(), cel.CrossTypeNumericComparisons(true), cel.ASTValidators(cel.ValidateRegexLiterals()), ext.Strings(),
	)
})

const (
	// costLimit is in CEL's units, of which looking at one item of a list takes a few.
	costLimit   = 1_000_000
	maxCompiled = 10_000
)

// compiled keeps programs by their text, since tables of tools are built far more often than rules change.
var compiled = struct {
	sync.RWMutex
	programs map[string]cel.Program
}{programs: map[string]cel.Program{}}

func compile(condition string) (cel.Program, error) {
	compiled.RLock()
	program := compiled.programs[condition]
	compiled.RUnlock()
	if program != nil {
		return program, nil
	}
	env, err := environment()
	if err != nil {
		return nil, err
	}
	tree, issues := env.Compile(condition)
	if all := issues.Errors(); len(all) > 0 {
		return nil, fault.New(fault.InvalidInput, "Line %d, column %d: %.300s", max(all[0].Location.Line(), 1), max(all[0].Location.Column(), 0)+1, all[0].Message)
	}
	if output := tree.OutputType(); !output.IsAssignableType(cel.BoolType) {
		return nil, fault.New(fault.InvalidInput, "Line 1, column 1: a condition must be true or false, and this is a %s", output)
	}
	if program, err = env.Program(tree, cel.CostLimit(costLimit)); err != nil {
		return nil, err
	}
	compiled.Lock()
	defer compiled.Unlock()
	if len(compiled.programs) >= maxCompiled {
		clear(compiled.programs)
	}
	compiled.programs[condition] = program
	return program, nil
}
