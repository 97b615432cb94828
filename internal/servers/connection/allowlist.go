package connection

import (
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"sluice/internal/core/rawjson"
)

// Allowlist names tools. Nil allows every tool, and an empty list none.
type Allowlist []string

// Matcher returns a test of whether a tool is allowed, whose time does not grow with the list.
func (l Allowlist) Matcher() func(tool string) bool {
	names := make(map[string]bool, len(l))
	for _, name := range l {
		names[name] = true
	}
	return func(tool string) bool { return l == nil || names[tool] }
}

// Within reports whether the other list allows everything that this one does.
func (l Allowlist) Within(other Allowlist) bool {
	if l == nil {
		return other == nil
	}
	allows := other.Matcher()
	return !slices.ContainsFunc(l, func(tool string) bool { return !allows(tool) })
}

// Clean returns the list without repeats, or spaces around a name.
func (l Allowlist) Clean() Allowlist {
	tidy, seen := l[:0:0], map[string]bool{"": true}
	for _, name := range l {
		if name = strings.TrimSpace(name); !seen[name] {
			tidy, seen[name] = append(tidy, name), true
		}
	}
	return tidy
}

// MarshalJSON keeps nil apart from empty.
func (l Allowlist) MarshalJSON() ([]byte, error) {
	if l == nil {
		return []byte("null"), nil
	}
	return rawjson.Marshal([]string(l))
}

// Schema implements [huma.SchemaProvider].
func (Allowlist) Schema(huma.Registry) *huma.Schema {
	name := &huma.Schema{Type: huma.TypeString, MaxLength: new(512)}
	name.PrecomputeMessages()
	return &huma.Schema{
		Type: huma.TypeArray, Nullable: true, Items: name, MaxItems: new(5000),
		Description: "Tools by the server's own names, or as they are served. Null allows every tool, and an empty list none.",
	}
}
