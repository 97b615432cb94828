package manifest

import (
	"regexp"
	"strings"

	"sluice/internal/core/fault"
)

// A rule's condition holds a group's id to compare with caller.group_ids. In another organization that would match
// nobody, and a rule that denies would silently stop doing so. So the file has ${group:NAME} in its place.
var (
	uuidPattern   = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
	groupMention  = regexp.MustCompile(`\$\{group:[^}]*\}`)
	escapeGroup   = strings.NewReplacer("%", "%25", "}", "%7D")
	unescapeGroup = strings.NewReplacer("%25", "%", "%7D", "}")
)

// nameGroups replaces each group's id in a condition with ${group:NAME}. Other ids stay as they are.
func (d directory) nameGroups(condition string) string {
	return uuidPattern.ReplaceAllStringFunc(condition, func(id string) string {
		if name := d.nameOf(groupKind, id); name != unknownName {
			return "${group:" + escapeGroup.Replace(name) + "}"
		}
		return id
	})
}

// identifyGroups undoes nameGroups.
func (d directory) identifyGroups(condition string) (withIDs string, problems []string) {
	withIDs = groupMention.ReplaceAllStringFunc(condition, func(mention string) string {
		name := strings.TrimSuffix(strings.TrimPrefix(mention, "${group:"), "}")
		found, problem := d.find(groupKind, unescapeGroup.Replace(name))
		if found == nil {
			problems = append(problems, problem)
			return mention
		}
		return found.id
	})
	return withIDs, problems
}

// checkRules compiles the rules of a connection or a binding, so that a dry run finds what publishing would.
func (p *Plan) checkRules(holder object, path string) {
	rules := asRules(holder["rules"])
	for i := range rules {
		rules[i].When, _ = p.stored.identifyGroups(rules[i].When)
	}
	var problems fault.Fields
	rules.Check(fieldPath(path, "rules"), &problems)
	for _, problem := range problems {
		p.file.addError(problem.Field, "%s", problem.Message)
	}
}
