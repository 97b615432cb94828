package policy

import (
	"fmt"
	"sync"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/ext"

	"sluice/internal/core/fault"
	"sluice/internal/core/toolname"
)

const (
	toolVariable = "tool"
	argsVariable = "args"

	// costLimit bounds one evaluation, in CEL's units of cost. Looking at one item of a list takes a few units.
	costLimit = 1_000_000
	maxCached = 10_000
)

var environment = sync.OnceValues(func() (*cel.Env, error) {
	return cel.NewEnv(
		cel.Variable(toolVariable, cel.StringType),
		cel.Variable(argsVariable, cel.MapType(cel.StringType, cel.DynType)),
		cel.Variable("read_only", cel.BoolType),
		// Each of the caller's fields is a variable of its own, so that a misspelt field does not compile.
		cel.Variable("caller.kind", cel.StringType),
		cel.Variable("caller.name", cel.StringType),
		cel.Variable("caller.email", cel.StringType),
		cel.Variable("caller.role", cel.StringType),
		cel.Variable("caller.group_ids", cel.ListType(cel.StringType)),
		cel.OptionalTypes(),
		cel.CrossTypeNumericComparisons(true),
		cel.ASTValidators(cel.ValidateRegexLiterals()),
		ext.Strings(),
	)
})

// condition is the compiled text of a rule.
type condition struct {
	program  cel.Program
	root     ast.NavigableExpr
	mentions []mention
	// testsForNull is set if the condition has null in it, and so says itself what null means.
	testsForNull bool
}

// evaluate reports whether the condition matches a call. It fails if the answer depends on whether the server reads
// null as "left out".
func (c *condition) evaluate(call Call) (bool, error) {
	matches, err := c.evaluateOn(call.asSent)
	if err != nil || call.withoutNulls == nil || c.testsForNull {
		return matches, err
	}
	matchesWithoutNulls, err := c.evaluateOn(*call.withoutNulls)
	if err != nil || matchesWithoutNulls != matches {
		return false, sentAsNull
	}
	return matches, nil
}

func (c *condition) evaluateOn(r reading) (bool, error) {
	value, _, err := c.program.Eval(r.variables)
	if err != nil {
		return false, err
	}
	matches, isBool := value.Value().(bool)
	if !isBool {
		return false, fmt.Errorf("the condition gave a %s, not true or false", value.Type().TypeName())
	}
	return matches, nil
}

// compileFor compiles a rule's condition for one server. Where the rule names a tool as the agent serves it, the
// compiled condition has the server's own name for the tool.
func compileFor(rule Rule, tools *toolname.Index) (*condition, error) {
	asWritten, err := compile(rule.When, nil)
	if err != nil {
		return nil, err
	}
	var changes []renaming
	for _, mentioned := range asWritten.mentions {
		if ownNames := mentioned.toolsMeant(tools, rule.Then); ownNames != nil {
			changes = append(changes, renaming{node: mentioned.node, tools: ownNames})
		}
	}
	return compile(rule.When, changes)
}

// cache keeps conditions by their text and their renamings, since tables of tools are built far more often than rules
// change.
var cache = struct {
	sync.RWMutex
	conditions map[string]*condition
}{conditions: map[string]*condition{}}

// compile is build with a cache.
func compile(text string, changes []renaming) (*condition, error) {
	key := fmt.Sprintf("%q %#v", text, changes)
	cache.RLock()
	cached := cache.conditions[key]
	cache.RUnlock()
	if cached != nil {
		return cached, nil
	}

	built, err := build(text, changes)
	if err != nil {
		return nil, err
	}
	cache.Lock()
	defer cache.Unlock()
	if len(cache.conditions) >= maxCached {
		clear(cache.conditions)
	}
	cache.conditions[key] = built
	return built, nil
}

// build parses a condition, applies the renamings, and checks its types. Its error is shown to the rule's author.
func build(text string, changes []renaming) (*condition, error) {
	env, err := environment()
	if err != nil {
		return nil, err
	}
	parsed, issues := env.Parse(text)
	if err := firstIssue(issues); err != nil {
		return nil, err
	}
	rename(parsed.NativeRep(), changes)
	checked, issues := env.Check(parsed)
	if err := firstIssue(issues); err != nil {
		return nil, err
	}
	if output := checked.OutputType(); !output.IsAssignableType(cel.BoolType) {
		return nil, fault.New(fault.InvalidInput, "policy.not_boolean", "Type", output)
	}
	program, err := env.Program(checked, cel.CostLimit(costLimit))
	if err != nil {
		return nil, err
	}
	root := ast.NavigateAST(checked.NativeRep())
	isNull := func(e ast.NavigableExpr) bool { return e.Kind() == ast.LiteralKind && e.AsLiteral() == types.NullValue }
	return &condition{
		program:      program,
		root:         root,
		mentions:     findMentions(root),
		testsForNull: len(ast.MatchDescendants(root, isNull)) > 0,
	}, nil
}

// firstIssue turns CEL's first complaint into a refusal. It returns nil if there is none.
func firstIssue(issues *cel.Issues) error {
	all := issues.Errors()
	if len(all) == 0 {
		return nil
	}
	line := max(all[0].Location.Line(), 1)
	column := max(all[0].Location.Column(), 0) + 1
	problem := fmt.Sprintf("%.300s", all[0].Message)
	return fault.New(fault.InvalidInput, "policy.syntax_error", "Line", line, "Column", column, "Problem", problem)
}

// uses lists the places within an expression that read a variable.
func uses(e ast.NavigableExpr, variable string) []ast.NavigableExpr {
	return ast.MatchDescendants(e, func(part ast.NavigableExpr) bool { return isVariable(part, variable) })
}

func isVariable(e ast.Expr, variable string) bool {
	return e.Kind() == ast.IdentKind && e.AsIdent() == variable
}

// stringLiteral returns the text of an expression that is a quoted string.
func stringLiteral(e ast.Expr) (text string, isString bool) {
	if e.Kind() != ast.LiteralKind {
		return "", false
	}
	text, isString = e.AsLiteral().Value().(string)
	return text, isString
}
