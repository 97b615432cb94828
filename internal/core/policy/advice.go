package policy

import (
	"errors"
	"fmt"
	"strings"

	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
	"cel.dev/cel-go/interpreter"

	"sluice/internal/core/i18n"
)

// ruleAtFault is the advice for a failure that no argument explains.
var ruleAtFault = i18n.New("policy.rule_at_fault")

// advise tells a caller which argument made a condition fail. The advice is logged, so it takes an argument's name from
// the rule, and nothing from the call.
func (c *condition) advise(failure error, call Call) i18n.Message {
	paths := c.argumentsAround(failure)
	if len(paths) == 0 {
		return ruleAtFault
	}
	for _, path := range paths {
		value := path.find(call.asSent.arguments())
		if value == nil && !path.optional {
			return i18n.New("policy.argument_missing", "Name", path)
		}
		if err, isError := value.(*types.Err); isError {
			return adviseOn(path.String(), err)
		}
		if value == types.NullValue && errors.Is(failure, sentAsNull) {
			return adviseOn(path.String(), failure)
		}
	}
	names := make([]string, len(paths))
	for i, path := range paths {
		names[i] = path.String()
	}
	return adviseOn(strings.Join(names, " or "), failure)
}

// adviseOn words the advice about one argument, by the kind of failure.
func adviseOn(argument string, failure error) i18n.Message {
	if problem, isAmbiguous := errors.AsType[ambiguity](failure); isAmbiguous {
		return i18n.Verbatimf("The argument %s %s.", argument, string(problem))
	}
	if _, tooCostly := errors.AsType[interpreter.EvalCancelledError](failure); tooCostly {
		return i18n.New("policy.argument_too_large", "Name", argument)
	}
	return i18n.New("policy.argument_unusable", "Name", argument)
}

// argumentsAround lists the arguments that are read nearest to where a condition failed. It widens the search, one
// enclosing expression at a time, until it finds any.
func (c *condition) argumentsAround(failure error) []argumentPath {
	expr := c.failedAt(failure)
	for {
		if paths := argumentsIn(expr); len(paths) > 0 {
			return paths
		}
		parent, hasParent := expr.Parent()
		if !hasParent {
			return nil
		}
		expr = parent
	}
}

// failedAt returns the expression that a failure points to, or the whole condition if it points to none.
func (c *condition) failedAt(failure error) ast.NavigableExpr {
	located, isLocated := errors.AsType[*types.Err](failure)
	if !isLocated {
		return c.root
	}
	found := ast.MatchDescendants(c.root, func(part ast.NavigableExpr) bool { return part.ID() == located.NodeID() })
	if len(found) == 0 {
		return c.root
	}
	return found[0]
}

// argumentsIn lists the arguments that an expression reads, each once.
func argumentsIn(expr ast.NavigableExpr) []argumentPath {
	var paths []argumentPath
	seen := map[string]bool{}
	for _, use := range uses(expr, argsVariable) {
		path := pathFrom(use)
		if !seen[path.String()] {
			seen[path.String()] = true
			paths = append(paths, path)
		}
	}
	return paths
}

// argumentPath is an argument as a rule spells it out, such as args.order.amount.
type argumentPath struct {
	keys []string
	// optional is set if the rule allows for the argument to be missing.
	optional bool
}

// pathFrom follows a use of args outward, for as long as each step names a key.
func pathFrom(use ast.NavigableExpr) argumentPath {
	var path argumentPath
	for step, found := use.Parent(); found; step, found = step.Parent() {
		key, optional, isStep := keyOf(step)
		if !isStep {
			break
		}
		path.keys = append(path.keys, key)
		path.optional = path.optional || optional
	}
	return path
}

// keyOf reads the forms a.key, has(a.key), a['key'], a.?key and a[?'key'].
func keyOf(e ast.Expr) (key string, optional, isStep bool) {
	if e.Kind() == ast.SelectKind {
		return e.AsSelect().FieldName(), e.AsSelect().IsTestOnly(), true
	}
	if e.Kind() != ast.CallKind {
		return "", false, false
	}
	switch function := e.AsCall().FunctionName(); function {
	case operators.Index, operators.OptIndex, operators.OptSelect:
		key, isStep = stringLiteral(e.AsCall().Args()[1])
		return key, function != operators.Index, isStep
	}
	return "", false, false
}

// find looks the path up in a call's arguments, and returns nil if the argument is missing. It stops early at a value
// that has no keys, and returns that value.
func (p argumentPath) find(arguments ref.Val) ref.Val {
	value := arguments
	for _, key := range p.keys {
		members, hasKeys := value.(traits.Mapper)
		if !hasKeys {
			break
		}
		member, found := members.Find(types.String(key))
		if !found {
			return nil
		}
		value = member
	}
	return value
}

// String returns the words that follow "The argument" in advice: the path in quotation marks. The path is empty if the
// rule picks its keys as it runs.
func (p argumentPath) String() string {
	if len(p.keys) == 0 {
		return "that the rule reads"
	}
	return fmt.Sprintf("%q", strings.Join(p.keys, "."))
}
