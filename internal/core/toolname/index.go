package toolname

import (
	"maps"
	"slices"
	"strings"
	"sync"
)

// Index finds the tools of one server by either of their names. People read the served name on every approval card, so
// they also write it in rules, prices and allowlists.
//
// A nil Index stands for a server that has never been listed. It returns every name unchanged, and reports no name as
// unknown.
type Index struct {
	tools    []string
	isTool   map[string]bool
	prefixes []string
	// byHash holds each prefixed name under the suffix that Fit would give it.
	byHash func() map[string]prefixedName
}

type prefixedName struct{ prefix, tool string }

// NewIndex takes the server's own names for its tools, and the names that its prefixes are made of.
func NewIndex(tools []string, connectionNames ...string) *Index {
	index := &Index{tools: tools, isTool: make(map[string]bool, len(tools))}
	for _, tool := range tools {
		index.isTool[tool] = true
	}
	return index.With(connectionNames...)
}

// With returns an index that knows further prefixes. Where a name fits under two prefixes, the earlier prefix counts.
func (x *Index) With(connectionNames ...string) *Index {
	if x == nil {
		return nil
	}
	extended := &Index{tools: x.tools, isTool: x.isTool, prefixes: slices.Clone(x.prefixes)}
	for _, name := range connectionNames {
		prefix := Prefix(name)
		if name != "" && !slices.Contains(extended.prefixes, prefix) {
			extended.prefixes = append(extended.prefixes, prefix)
		}
	}
	extended.byHash = sync.OnceValue(extended.hashAll)
	return extended
}

func (x *Index) hashAll() map[string]prefixedName {
	byHash := map[string]prefixedName{}
	for _, prefix := range x.prefixes {
		for _, tool := range x.tools {
			byHash[hashSuffix(prefix+tool)] = prefixedName{prefix, tool}
		}
	}
	return byHash
}

// Own returns the server's own name for a tool. A name that the server has itself always means that tool, and a name
// that fits no tool is returned as it is.
func (x *Index) Own(name string) string {
	if x == nil || x.isTool[name] {
		return name
	}
	for _, prefix := range x.prefixes {
		if tool, found := strings.CutPrefix(name, prefix); found && x.isTool[tool] {
			return tool
		}
	}

	// Fit may have shortened the name, and ended it with a hash of the original.
	suffixStart := len(name) - hashSuffixLength
	mayEndInHash := suffixStart > 0 && name[suffixStart] == '_'
	if !mayEndInHash {
		return name
	}
	original, found := x.byHash()[name[suffixStart:]]
	if found && Fit(original.prefix+original.tool, len(name)) == name {
		return original.tool
	}
	return name
}

// IsUnknown reports whether the name is neither a tool's own name nor its served name.
func (x *Index) IsUnknown(name string) bool { return x != nil && !x.isTool[x.Own(name)] }

// HasPrefixIn reports whether a text holds one of the prefixes, and so is written with the served names in mind.
func (x *Index) HasPrefixIn(text string) bool {
	return x != nil && slices.ContainsFunc(x.prefixes, func(prefix string) bool { return strings.Contains(text, prefix) })
}

// Len counts the tools. Like MatchOwn and MatchServed, it must not be called on a nil Index.
func (x *Index) Len() int { return len(x.tools) }

// MatchOwn lists the tools whose own name passes a test.
func (x *Index) MatchOwn(matches func(name string) bool) []string {
	return slices.DeleteFunc(slices.Clone(x.tools), func(tool string) bool { return !matches(tool) })
}

// MatchServed lists, by their own names, the tools whose served name passes a test.
func (x *Index) MatchServed(matches func(name string) bool) (tools []string) {
	for _, tool := range x.tools {
		servedMatches := func(prefix string) bool { return matches(prefix+tool) || matches(Fit(prefix+tool, MaxLength)) }
		if slices.ContainsFunc(x.prefixes, servedMatches) {
			tools = append(tools, tool)
		}
	}
	return tools
}

// OwnNames is Own for each name of a list. A nil list stays nil, and an empty list empty.
func (x *Index) OwnNames(names []string) []string {
	own := slices.Clone(names)
	for i, name := range own {
		own[i] = x.Own(name)
	}
	return own
}

// OwnKeys is Own for each key of a map. Where a tool is there under both of its names, its own name counts.
func OwnKeys[T any](x *Index, byName map[string]T) map[string]T {
	byOwnName := make(map[string]T, len(byName))
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		own := x.Own(name)
		_, givenByOwnName := byName[own]
		if own == name || !givenByOwnName {
			byOwnName[own] = byName[name]
		}
	}
	return byOwnName
}

// UnknownTool is a name in a setting that fits none of the server's tools, so that the setting does nothing.
type UnknownTool struct {
	Field string `json:"field" doc:"Such as prices, or rules[0].when."`
	Name  string `json:"name"`
}

// Unknown lists those of a field's names that fit no tool.
func (x *Index) Unknown(field string, names []string) (unknown []UnknownTool) {
	for _, name := range names {
		if x.IsUnknown(name) {
			unknown = append(unknown, UnknownTool{field, name})
		}
	}
	return unknown
}
