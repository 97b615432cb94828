package manifest

import (
	"regexp"
	"strings"

	"sluice/internal/core/fault"
)

// A rule's condition holds a group's id to compare with caller.group_ids. In another organization that would match
// nobody, and a rule that denies would silently stop doing so. So the file has ${group:NAME} in its place.
var (
	anID          = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
	groupMention  = regexp.MustCompile(`\$\{group:[^}]*\}`)
	escapeGroup   = strings.NewReplacer("%", "%25", "}", "%7D")
	unescapeGroup = strings.NewReplacer("%25", "%", "%7D", "}")
)

// nameGroups leaves an id as it is unless a group has it.
func (d directory) nameGroups(condition string) string {
	return anID.ReplaceAllStringFunc(condition, func(id string) string {
		if name := d.nameOf(aGroup, id); name != unknown {
			return "${group:" + escapeGroup.Replace(name) + "}"
		}
		return id
	})
}

// identifyGroups undoes nameGroups.
func (d directory) identifyGroups(condition string) (withIDs string, problems []string) {
	withIDs = groupMention.ReplaceAllStringFunc(condition, func(mention string) string {
		found, problem := d.find(aGroup, unescapeGroup.Replace(mention[len("${group:"):len(mention)-1]))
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
	rules.Check(within(path, "rules"), &problems)
	for _, problem := range problems {
		p.file.wrong(problem.Field, "%s", problem.Message)
	}
}
