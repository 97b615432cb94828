package policy

import (
	"regexp"
	"slices"
	"strings"

	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/overloads"
	"cel.dev/cel-go/common/types"

	"sluice/internal/core/op"
	"sluice/internal/core/toolname"
)

// mention is a string in a condition that is compared with the tool's name. It is either a whole name, as in
// tool == 'refund', or a pattern, as in tool.startsWith('delete_').
type mention struct {
	text string
	// node is the id of the string for a whole name, and of the test around it for a pattern.
	node int64
	// matches is nil for a whole name.
	matches func(name string) bool
	// isDirect is false if the tool's name is transformed before it is compared. The string may then be no name at all.
	isDirect bool
	// isPositive is set for a pattern that, by matching more tools, can only make its rule match more calls.
	isPositive bool
}

// toolsMeant returns the server's own names of the tools that a mention stands for, if the mention uses the names under
// which an agent serves them. Otherwise it returns nil.
func (m mention) toolsMeant(tools *toolname.Index, verdict Verdict) []string {
	if m.matches == nil {
		if own := tools.Own(m.text); own != m.text {
			return []string{own}
		}
		return nil
	}
	if !tools.HasPrefixIn(m.text) {
		return nil
	}
	byOwnName := tools.MatchOwn(m.matches)
	byServedName := tools.MatchServed(m.matches)
	if len(byOwnName) == 0 {
		return byServedName
	}
	// The pattern fits names of both kinds. It covers them all where that makes the rule stricter, unless it is a bare
	// prefix that the server also uses itself, as with slack_post on a connection named slack.
	widerIsStricter := verdict != Allow && m.isPositive
	isBarePrefix := len(byServedName) >= tools.Len()
	if widerIsStricter && !isBarePrefix {
		return slices.Concat(byOwnName, byServedName)
	}
	return nil
}

// isUnknown reports whether a mention fits none of a server's tools, which suggests a mistake in the rule.
func (m mention) isUnknown(tools *toolname.Index) bool {
	if m.matches != nil {
		return tools != nil && len(tools.MatchOwn(m.matches)) == 0 && m.toolsMeant(tools, Allow) == nil
	}
	looksLikeAName := m.isDirect || tools.HasPrefixIn(m.text)
	return looksLikeAName && tools.IsUnknown(m.text)
}

// findMentions lists the strings in a condition that are compared with the tool's name.
func findMentions(root ast.NavigableExpr) []mention {
	var mentions []mention
	for _, literal := range ast.MatchDescendants(root, ast.KindMatcher(ast.LiteralKind)) {
		text, isString := stringLiteral(literal)
		if isString && isComparedWithTool(literal) {
			mentions = append(mentions, newMention(literal, text))
		}
	}
	return mentions
}

func newMention(literal ast.NavigableExpr, text string) mention {
	parent, _ := literal.Parent()
	if matches := patternOf(parent, text); matches != nil {
		return mention{text: text, node: parent.ID(), matches: matches, isPositive: isPositive(parent)}
	}
	return mention{text: text, node: literal.ID(), isDirect: isDirectComparison(parent)}
}

// isComparedWithTool reports whether the variable nearest to a string is tool. It looks outward from the string, but no
// further than the test that the string is part of.
func isComparedWithTool(literal ast.NavigableExpr) bool {
	for e, found := literal.Parent(); found; e, found = e.Parent() {
		if len(uses(e, toolVariable)) > 0 {
			return true
		}
		if len(uses(e, argsVariable)) > 0 || e.Type().Kind() == types.BoolKind {
			return false
		}
	}
	return false
}

// isPositive reports whether only && and || stand between a test and the whole condition.
func isPositive(test ast.NavigableExpr) bool {
	for e, found := test.Parent(); found; e, found = e.Parent() {
		if !isCallOf(e, operators.LogicalAnd, operators.LogicalOr) {
			return false
		}
	}
	return true
}

func isCallOf(e ast.Expr, functions ...string) bool {
	return e.Kind() == ast.CallKind && slices.Contains(functions, e.AsCall().FunctionName())
}

// isDirectComparison takes the expression around a string. It reports whether that expression compares the string with
// tool itself: through ==, through !=, or as the list after "in".
func isDirectComparison(e ast.NavigableExpr) bool {
	if parent, found := e.Parent(); found && e.Kind() == ast.ListKind {
		e = parent
	}
	if !isCallOf(e, operators.Equals, operators.NotEquals, operators.In) {
		return false
	}
	return slices.ContainsFunc(e.AsCall().Args(), func(arg ast.Expr) bool { return isVariable(arg, toolVariable) })
}

// patternOf returns the test that an expression makes of the tool's name. It returns nil unless the expression calls
// startsWith, endsWith, contains or matches on tool.
func patternOf(e ast.NavigableExpr, text string) func(name string) bool {
	if e.Kind() != ast.CallKind || !isVariable(e.Children()[0], toolVariable) {
		return nil
	}
	switch e.AsCall().FunctionName() {
	case overloads.StartsWith:
		return func(name string) bool { return strings.HasPrefix(name, text) }
	case overloads.EndsWith:
		return func(name string) bool { return strings.HasSuffix(name, text) }
	case overloads.Contains:
		return func(name string) bool { return strings.Contains(name, text) }
	case overloads.Matches:
		if expression, err := regexp.Compile(text); err == nil {
			return expression.MatchString
		}
	}
	return nil
}

// renaming puts the server's own names in place of a mention.
type renaming struct {
	node  int64
	tools []string
}

// rename edits a parsed condition. A whole name becomes the tool's own, and a pattern becomes tool in [...].
func rename(tree *ast.AST, changes []renaming) {
	factory := ast.NewExprFactory()
	lastID := ast.MaxID(tree)
	newID := func() int64 {
		lastID++
		return lastID
	}
	newString := func(text string) ast.Expr { return factory.NewLiteral(newID(), types.String(text)) }

	ast.PostOrderVisit(tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		i := slices.IndexFunc(changes, func(change renaming) bool { return change.node == e.ID() })
		if i < 0 {
			return
		}
		tools := changes[i].tools
		if e.Kind() == ast.LiteralKind {
			e.SetKindCase(newString(tools[0]))
			return
		}
		list := factory.NewList(newID(), op.Map(tools, newString), nil)
		e.SetKindCase(factory.NewCall(e.ID(), operators.In, factory.NewIdent(newID(), toolVariable), list))
	}))
}
