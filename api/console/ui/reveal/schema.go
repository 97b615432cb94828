package reveal

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
)

// maxBranches bounds the walk from one schema, whose references may form a ring.
const maxBranches = 32

// schema is what a server claims about one value. It lends words to a field, and never decides what is shown.
type schema struct {
	root any
	// claims has several entries where the alternatives of a union each describe the value.
	claims []any
}

// inputSchema is empty for a definition that cannot be read.
func inputSchema(definition []byte) schema {
	var tool map[string]any
	decoder := json.NewDecoder(bytes.NewReader(definition))
	decoder.UseNumber()
	if decoder.Decode(&tool) != nil {
		return schema{}
	}
	return schema{root: tool["inputSchema"], claims: []any{tool["inputSchema"]}}
}

// branches are the claims, and what they lead to by $ref and by the keywords, nearest first.
func (s schema) branches(claims []any, keywords ...string) (found []map[string]any) {
	queue := slices.Clone(claims)
	for i := 0; i < min(len(queue), maxBranches); i++ {
		node, isObject := queue[i].(map[string]any)
		if !isObject {
			continue
		}
		found = append(found, node)
		if ref, refers := node["$ref"].(string); refers {
			queue = append(queue, s.resolve(ref))
		}
		for _, keyword := range keywords {
			parts, _ := node[keyword].([]any)
			queue = append(queue, parts[:min(len(parts), maxBranches)]...)
		}
	}
	return found
}

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

// resolve follows only references within the schema.
func (s schema) resolve(ref string) any {
	steps := strings.Split(ref, "/")
	if steps[0] != "#" {
		return nil
	}
	node := s.root
	for _, step := range steps[1:] {
		object, _ := node.(map[string]any)
		node = object[pointerEscapes.Replace(step)]
	}
	return node
}

func (s schema) alternatives() []map[string]any {
	return s.branches(s.claims, "allOf", "anyOf", "oneOf")
}

// property also reports whether the schema lists an object's keys, invites no others, and lacks this one.
func (s schema) property(key string) (_ schema, undeclared bool) {
	property, lists, invites := schema{root: s.root}, false, false
	for _, node := range s.alternatives() {
		properties, _ := node["properties"].(map[string]any)
		if claim, declared := properties[key]; declared {
			property.claims = append(property.claims, claim)
		}
		others := node["additionalProperties"]
		lists = lists || len(properties) > 0
		invites = invites || others != nil && others != false || node["patternProperties"] != nil
	}
	return property, lists && !invites && property.claims == nil
}

func (s schema) items() schema {
	items := schema{root: s.root}
	for _, node := range s.alternatives() {
		if claim := node["items"]; claim != nil {
			items.claims = append(items.claims, claim)
		}
	}
	return items
}

// keyword is the text under a keyword. Where alternatives disagree it is empty, since only the server knows which
// applies.
func (s schema) keyword(keyword string) (agreed string) {
	for i, claim := range s.claims {
		var said string
		for _, node := range s.branches([]any{claim}, "allOf") {
			said, _ = node[keyword].(string)
			if said != "" {
				break
			}
		}
		if i > 0 && said != agreed {
			return ""
		}
		agreed = said
	}
	return agreed
}
