package connection

import (
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"sluice/internal/core/rawjson"
)

// Allowlist names the tools that may be used. Nil allows every tool, and an empty list allows none.
type Allowlist []string

// Matcher returns a function that reports whether a tool is allowed, in constant time.
func (l Allowlist) Matcher() func(tool string) bool {
	names := make(map[string]bool, len(l))
	for _, name := range l {
		names[name] = true
	}
	return func(tool string) bool { return l == nil || names[tool] }
}

// Within reports whether other allows every tool that l allows.
func (l Allowlist) Within(other Allowlist) bool {
	if l == nil {
		return other == nil
	}
	allows := other.Matcher()
	return !slices.ContainsFunc(l, func(tool string) bool { return !allows(tool) })
}

// Clean returns the list without repeats, empty names, or spaces around a name. A nil list stays nil.
func (l Allowlist) Clean() Allowlist {
	cleaned := l[:0:0]
	seen := map[string]bool{}
	for _, name := range l {
		name = strings.TrimSpace(name)
		if name == "" || seen[name] {
			continue
		}
		seen[name] = true
		cleaned = append(cleaned, name)
	}
	return cleaned
}

// MarshalJSON writes a nil list as null and an empty list as [], since they mean opposite things.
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
		Type:     huma.TypeArray,
		Nullable: true,
		Items:    name,
		MaxItems: new(5000),
		Description: "Tools by the server's own names, or as they are served. Null allows every tool, and an " +
			"empty list none.",
	}
}
