package mcpjson

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// Placeholder is a ${NAME}, an ${env:NAME} or an ${input:NAME}.
type Placeholder struct {
	Name string
	// Input is set for one that VS Code would ask the person for.
	Input bool
}

// Values says what a placeholder stands for. If it has no value, advice is a sentence on how to give one.
type Values func(Placeholder) (value, advice string)

var placeholder = regexp.MustCompile(`\$\{(env:|input:)?([^{}]+?)(:-[^{}]*)?\}`)

// filler fills in one entry's placeholders, and remembers which it met.
type filler struct {
	values        Values
	inputDefaults map[string]string
	// env is the entry's own, which mcp-remote would have been started with.
	env node
	// filled holds the placeholders that took a value from outside the file, and missing a sentence for each that has none.
	filled, missing []string
}

func (f *filler) fill(text string) string { return f.fillFrom(f.env, text) }

func (f *filler) fillFrom(env node, text string) string {
	return placeholder.ReplaceAllStringFunc(text, func(written string) string {
		parts := placeholder.FindStringSubmatch(written)
		p := Placeholder{Name: parts[2], Input: parts[1] == "input:"}
		if own := env.get(p.Name); parts[1] == "" && own.exists() {
			return f.fillFrom(node{}, own.text())
		}
		// The fallback is left out of what is reported, since it may be a secret.
		shown := "${" + parts[1] + p.Name + "}"
		value, advice := f.values(p)
		if value != "" {
			f.filled = addOnce(f.filled, shown)
			return value
		}
		fallback, optional := strings.CutPrefix(parts[3], ":-")
		if p.Input {
			fallback = cmp.Or(fallback, f.inputDefaults[p.Name])
		}
		if fallback == "" && !optional {
			f.missing = addOnce(f.missing, shown+" has no value. "+advice)
		}
		return fallback
	})
}

func addOnce(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
