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
	// Input is set for ${input:NAME}, whose value VS Code would ask the person for.
	Input bool
}

// Values says what a placeholder stands for. If it has no value, advice is a sentence on how to give one.
type Values func(Placeholder) (value, advice string)

var placeholderPattern = regexp.MustCompile(`\$\{(env:|input:)?([^{}]+?)(:-[^{}]*)?\}`)

// expander replaces the placeholders of one entry, and records which it met.
type expander struct {
	values        Values
	inputDefaults map[string]string
	// env is the entry's own environment, which mcp-remote would have been started with.
	env node
	// filled lists the placeholders that took a value from outside the file.
	filled []string
	// missing has a sentence for each placeholder that has no value.
	missing []string
}

func (x *expander) expand(text string) string { return x.expandWith(x.env, text) }

func (x *expander) expandWith(env node, text string) string {
	return placeholderPattern.ReplaceAllStringFunc(text, func(match string) string {
		groups := placeholderPattern.FindStringSubmatch(match)
		prefix, name, fallbackClause := groups[1], groups[2], groups[3]
		if fromEnv := env.get(name); prefix == "" && fromEnv.exists() {
			// The value may hold placeholders too, but cannot refer to the entry's environment again.
			return x.expandWith(node{}, fromEnv.text())
		}

		placeholder := Placeholder{Name: name, Input: prefix == "input:"}
		// The fallback is left out of what is reported, since it may be a secret.
		reported := "${" + prefix + name + "}"
		value, advice := x.values(placeholder)
		if value != "" {
			x.filled = addOnce(x.filled, reported)
			return value
		}

		fallback, isOptional := strings.CutPrefix(fallbackClause, ":-")
		if placeholder.Input {
			fallback = cmp.Or(fallback, x.inputDefaults[name])
		}
		if fallback == "" && !isOptional {
			x.missing = addOnce(x.missing, reported+" has no value. "+advice)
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
