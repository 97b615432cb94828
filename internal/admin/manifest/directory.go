package manifest

import (
	"fmt"
	"slices"
	"strings"

	"sluice/internal/knowledge"
)

// kind is a sort of thing that the file names, where the API takes its id.
type kind string

const (
	aConnection kind = "connection"
	aModel      kind = "model"
	aMember     kind = "member"
	aGroup      kind = "group"

	aSkill       kind = "skill"
	aContextFile kind = "context file"
	aBase        kind = "knowledge base"

	// aCondition is a rule's, which may mention groups.
	aCondition kind = "condition"
)

// unknown stands for what has been deleted, or is hidden from the key. Leaving it out could loosen a gate: approvers
// with no names left would be anybody.
const unknown = "(unknown)"

var whereToAdd = map[kind]string{
	aConnection: "Add it under connections, or use a key of someone whom it is shared with.",
	aModel:      "A key cannot add one. A signed-in administrator does that under Models.",
	aMember:     "Give a member's e-mail address, or a service account's name. An administrator invites people under Members.",
	aGroup:      "A key cannot add one. A signed-in administrator does that under Members.",

	aSkill:       underKnowledge,
	aContextFile: underKnowledge,
	aBase:        underKnowledge,
}

const underKnowledge = "Add it under Knowledge, or use a key of someone whom it is shared with."

var materialKinds = map[kind]*knowledge.Kind{aSkill: knowledge.Skills, aContextFile: knowledge.ContextFiles, aBase: knowledge.Bases}

type named struct{ id, name string }

// directory has no entry for a kind that the key may not list.
type directory map[kind][]*named

const cannotListPeople = "The key needs the scope members:view, to name members and groups."

func cannotList(k kind) string {
	if material := materialKinds[k]; material != nil {
		return fmt.Sprintf("The key needs the scope %s, to name a %s.", material.List.Needs[0], k)
	}
	return cannotListPeople
}

func (d directory) nameOf(k kind, id string) string {
	if i := slices.IndexFunc(d[k], func(n *named) bool { return n.id == id }); i >= 0 {
		return d[k][i].name
	}
	return unknown
}

// find ignores case, as Sluice does when it keeps these names apart.
func (d directory) find(k kind, name string) (found *named, problem string) {
	all, listed := d[k]
	matches := slices.DeleteFunc(slices.Clone(all), func(n *named) bool { return !strings.EqualFold(n.name, strings.TrimSpace(name)) })
	switch {
	case !listed:
		return nil, cannotList(k)
	case name == unknown:
		return nil, fmt.Sprintf("The export could not name this %s, which was deleted or is hidden from its key. Name another, or remove it.", k)
	case len(matches) == 0:
		return nil, fmt.Sprintf("There is no %s named %.100q. %s", k, name, whereToAdd[k])
	case len(matches) > 1:
		return nil, fmt.Sprintf("Several are named %.100q. Put the one that you mean in a group, and name that.", name)
	}
	return matches[0], ""
}

// withIDs is a value as the API takes it. Each name in it must have been found before.
func (d directory) withIDs(s *shape, value object) object {
	return as[object](s.rename(value, "", func(k kind, name, _ string) string {
		if k == aCondition {
			condition, _ := d.identifyGroups(name)
			return condition
		}
		found, _ := d.find(k, name)
		return found.id
	}))
}
