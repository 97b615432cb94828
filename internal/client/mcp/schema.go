package mcp

import (
	"net/url"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// The JSON Schema keywords that hold a schema or a list of them, and those that hold them by name.
var (
	schemaKeywords = []string{
		"additionalItems", "additionalProperties", "allOf", "anyOf", "contains", "contentSchema", "else", "if", "items",
		"not", "oneOf", "prefixItems", "propertyNames", "then", "unevaluatedItems", "unevaluatedProperties",
	}
	namedSchemaKeywords = []string{
		"$defs", "definitions", "dependencies", "dependentSchemas", "patternProperties", "properties",
	}
)

// everySchema reports whether accept holds for a schema and all those inside
// it. The path is the keywords and names that lead to each.
func everySchema(node any, path []string, accept func(schema map[string]any, path []string) bool) bool {
	switch node := node.(type) {
	case []any:
		for i, item := range node {
			if !everySchema(item, append(path, strconv.Itoa(i)), accept) {
				return false
			}
		}
	case map[string]any:
		for keyword, value := range node {
			if slices.Contains(schemaKeywords, keyword) && !everySchema(value, append(path, keyword), accept) {
				return false
			}
			if named, ok := value.(map[string]any); ok && slices.Contains(namedSchemaKeywords, keyword) {
				for name, schema := range named {
					if !everySchema(schema, append(path, keyword, name), accept) {
						return false
					}
				}
			}
		}
		return accept(node, path)
	}
	return true
}

// compiles reports whether the TypeScript client can compile an output schema.
// It compiles every one while listing, and one failure fails the list. In doubt
// the answer is no, which costs only the client's check of results.
func compiles(schema []byte) bool {
	var root map[string]any
	if json.Unmarshal(schema, &root) != nil || hasIdentifier(root) {
		return false
	}
	// A reference may lead only to a place that is checked here.
	checked := map[jsontext.Pointer]map[string]any{}
	allCompile := everySchema(root, nil, func(schema map[string]any, path []string) bool {
		for keyword, value := range schema {
			if !keywordCompiles(keyword, value) {
				return false
			}
		}
		var pointer jsontext.Pointer
		for _, token := range path {
			pointer = pointer.AppendToken(token)
		}
		checked[pointer] = schema
		return nullableCompiles(schema)
	})
	if !allCompile {
		return false
	}
	for _, schema := range checked {
		if !resolves(checked, schema) {
			return false
		}
	}
	return true
}

// nullableCompiles checks OpenAPI's keyword nullable, which needs a type and must not contradict it.
func nullableCompiles(schema map[string]any) bool {
	nullable, present := schema["nullable"]
	if !present {
		return true
	}
	schemaType := schema["type"]
	if schemaType == nil || schemaType == "null" {
		return false
	}
	// A list of types may include null.
	return nullable == true || is[string](schemaType)
}

// hasIdentifier looks everywhere, as the client does: it throws on an odd or clashing one even under an unknown
// keyword.
func hasIdentifier(node any) bool {
	object, _ := node.(map[string]any)
	for key, value := range object {
		if key == "$id" || key == "$anchor" || key == "$dynamicAnchor" || hasIdentifier(value) {
			return true
		}
	}
	list, _ := node.([]any)
	return slices.ContainsFunc(list, hasIdentifier)
}

func keywordCompiles(keyword string, value any) bool {
	switch keyword {
	case "type":
		return isTypeName(value) || isListOf(value, isTypeName)
	case "enum":
		list, _ := value.([]any)
		return len(list) > 0
	case "required":
		return isListOf(value, is[string])
	case "allOf", "anyOf", "oneOf":
		return isListOf(value, isSchema)
	case "items":
		return isSchema(value) || isListOf(value, isSchema)
	case "additionalItems", "additionalProperties", "contains", "else", "if", "not", "propertyNames", "then":
		return isSchema(value)
	case "properties", "patternProperties", "dependencies", "$defs", "definitions":
		return namedSchemasCompile(keyword, value)
	case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf",
		"minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties":
		return is[float64](value)
	case "uniqueItems", "nullable":
		return is[bool](value)
	case "format", "$ref", "$schema":
		return is[string](value)
	case "pattern":
		pattern, ok := value.(string)
		return ok && isPortablePattern(pattern)
	case "id", "$async", "formatMinimum", "formatMaximum", "formatExclusiveMinimum", "formatExclusiveMaximum":
		return false
	}
	return true
}

func is[T any](value any) bool {
	_, ok := value.(T)
	return ok
}

func isSchema(value any) bool { return is[map[string]any](value) || is[bool](value) }

func isTypeName(value any) bool {
	name, _ := value.(string)
	return slices.Contains([]string{"array", "boolean", "integer", "null", "number", "object", "string"}, name)
}

func isListOf(value any, accept func(any) bool) bool {
	list, ok := value.([]any)
	return ok && !slices.ContainsFunc(list, func(item any) bool { return !accept(item) })
}

// resolves follows a chain of references, and reports whether it ends at one of the schemas.
func resolves(schemas map[jsontext.Pointer]map[string]any, schema map[string]any) bool {
	const maxChain = 32
	for range maxChain {
		ref, ok := schema["$ref"].(string)
		if !ok {
			return true
		}
		fragment, isLocal := strings.CutPrefix(ref, "#")
		pointer, err := url.PathUnescape(fragment)
		if !isLocal || err != nil {
			return false
		}
		schema = schemas[jsontext.Pointer(pointer)]
		if schema == nil {
			return false
		}
	}
	return false
}

func namedSchemasCompile(keyword string, value any) bool {
	named, isObject := value.(map[string]any)
	for name, schema := range named {
		listsProperties := keyword == "dependencies" && isListOf(schema, is[string])
		if !isSchema(schema) && !listsProperties {
			return false
		}
		if keyword == "patternProperties" && !isPortablePattern(name) {
			return false
		}
	}
	return isObject
}

// The pieces that JavaScript's Unicode mode accepts in a pattern, as far as Go's parser cannot tell.
const (
	literalEscape = `\\(?:[$()*+./?\[\\\]^{|}fnrtv]|x[[:xdigit:]]{2}|u[[:xdigit:]]{4})`
	classEscape   = `\\(?:[dDsSwW]|[pP]\{[LMNPSZC][a-z]?\})`
	classAtom     = `(?:[^\\\]-]|\\-|` + literalEscape + `)`
	class         = `\[\^?-?(?:` + classAtom + `(?:-` + classAtom + `)?|` + classEscape + `)*-?\]`
	quantifier    = `(?:(?:[*+?]|\{\d+(?:,\d*)?\})\??)?`
	atom          = `(?:[^\\\[\]{}()|*+?^$]|\)|` + literalEscape + `|` + classEscape + `|` + class + `)` + quantifier
)

var (
	isJavaScriptPattern = regexp.MustCompile(`^(?:` + atom + `|\((?:\?(?::|<?[=!]))?|[|^$]|\\[bB])*$`).MatchString
	notInGo             = regexp.MustCompile(`\\u[[:xdigit:]]{4}|\\.|\(\?<?[=!]`)
)

// isPortablePattern leaves nesting and ranges to Go's parser, after respelling what only JavaScript has.
func isPortablePattern(pattern string) bool {
	if !isJavaScriptPattern(pattern) {
		return false
	}
	parsed, err := syntax.Parse(notInGo.ReplaceAllStringFunc(pattern, func(piece string) string {
		switch {
		case piece[0] == '(':
			return "(?P<lookaround>"
		case piece[1] == 'u':
			return `\x{` + piece[2:] + `}`
		}
		return piece
	}), syntax.Perl)
	return err == nil && !repeatsLookaround(parsed)
}

func repeatsLookaround(re *syntax.Regexp) bool {
	repeats := slices.Contains([]syntax.Op{syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat}, re.Op)
	return (repeats && re.Sub[0].Name == "lookaround") || slices.ContainsFunc(re.Sub, repeatsLookaround)
}
