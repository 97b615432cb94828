package manifest

import (
	"fmt"
	"slices"
	"strings"

	"sluice/internal/knowledge"
)

// kind is a type of object that the file refers to by name, and the API by id.
type kind string

const (
	connectionKind kind = "connection"
	modelKind      kind = "model"
	memberKind     kind = "member"
	groupKind      kind = "group"

	skillKind         kind = "skill"
	contextFileKind   kind = "context file"
	knowledgeBaseKind kind = "knowledge base"

	// conditionKind marks a rule's condition, which may mention groups.
	conditionKind kind = "condition"
)

// unknownName stands for something that has been deleted, or is hidden from the API key. Leaving it out could loosen a
// control: an empty list of approvers means anybody.
const unknownName = "(unknown)"

var whereToAdd = map[kind]string{
	connectionKind: "Add it under connections, or use a key of someone whom it is shared with.",
	modelKind:      "A key cannot add one. A signed-in administrator does that under Models.",
	memberKind:     "Give a member's e-mail address, or a service account's name. An administrator invites people under Members.",
	groupKind:      "A key cannot add one. A signed-in administrator does that under Members.",

	skillKind:         underKnowledge,
	contextFileKind:   underKnowledge,
	knowledgeBaseKind: underKnowledge,
}

const underKnowledge = "Add it under Knowledge, or use a key of someone whom it is shared with."

var materialKinds = map[kind]*knowledge.Kind{
	skillKind:         knowledge.Skills,
	contextFileKind:   knowledge.ContextFiles,
	knowledgeBaseKind: knowledge.Bases,
}

type namedID struct{ id, name string }

// directory holds the names and ids of an organization's objects. It has no entry for a kind that the API key may not
// list.
type directory map[kind][]*namedID

const cannotListPeople = "The key needs the scope members:view, to name members and groups."

func cannotList(k kind) string {
	if material := materialKinds[k]; material != nil {
		return fmt.Sprintf("The key needs the scope %s, to name a %s.", material.List.Needs[0], k)
	}
	return cannotListPeople
}

func (d directory) nameOf(k kind, id string) string {
	if i := slices.IndexFunc(d[k], func(n *namedID) bool { return n.id == id }); i >= 0 {
		return d[k][i].name
	}
	return unknownName
}

// find looks up a name, or says why it cannot. It ignores case, as Sluice does when it keeps these names unique.
func (d directory) find(k kind, name string) (found *namedID, problem string) {
	all, listed := d[k]
	var matches []*namedID
	for _, candidate := range all {
		if strings.EqualFold(candidate.name, strings.TrimSpace(name)) {
			matches = append(matches, candidate)
		}
	}
	switch {
	case !listed:
		return nil, cannotList(k)
	case name == unknownName:
		return nil, fmt.Sprintf("The export could not name this %s, which was deleted or is hidden from its key. Name another, or remove it.", k)
	case len(matches) == 0:
		return nil, fmt.Sprintf("There is no %s named %.100q. %s", k, name, whereToAdd[k])
	case len(matches) > 1:
		return nil, fmt.Sprintf("Several are named %.100q. Put the one that you mean in a group, and name that.", name)
	}
	return matches[0], ""
}

// withIDs replaces the names in a value with ids, as the API takes it. Every name must already have been found.
func (d directory) withIDs(s *shape, value object) object {
	return as[object](s.translateNames(value, "", func(k kind, name, _ string) string {
		if k == conditionKind {
			condition, _ := d.identifyGroups(name)
			return condition
		}
		found, _ := d.find(k, name)
		return found.id
	}))
}
