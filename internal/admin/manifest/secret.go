package manifest

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"sluice/internal/core/op"
)

var (
	// reference is ${NAME}. A doubled $ stands for itself.
	reference     = regexp.MustCompile(`\$\$\{|\$\{([^{}]*)\}`)
	variableName  = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	notInVariable = regexp.MustCompile(`[^A-Z0-9]+`)
)

// variables are the names that an export has given to its secrets.
type variables map[string]bool

// newReference returns a reference to a new variable for a secret. The prefix keeps a connection named github from being
// sent the GITHUB_TOKEN of a CI job.
func (v variables) newReference(connection, secret string) string {
	base := "SLUICE_SECRET_" + notInVariable.ReplaceAllString(strings.ToUpper(connection+"_"+secret), "_")
	name := base
	for n := 2; v[name]; n++ {
		name = fmt.Sprintf("%s_%d", base, n)
	}
	v[name] = true
	return "${" + name + "}"
}

// resolve fills in the references in a connection's URL, token and headers, in place. It returns, by field, the
// variables that it read.
func (f *File) resolve(entry object, path string, getenv func(string) string) map[string][]string {
	variablesByField := map[string][]string{}
	expandField := func(field, text, path string) string {
		expanded, names := f.expand(text, path, getenv)
		variablesByField[field] = append(variablesByField[field], names...)
		isLiteralSecret := field != "url" && text != "" && names == nil
		if isLiteralSecret {
			f.addError(path, "A secret does not belong in the file. Put it in an environment variable, and write ${NAME} here.")
		}
		return op.TrimPasted(expanded)
	}

	for _, field := range []string{"url", "auth_token"} {
		if text, given := entry[field].(string); given {
			entry[field] = expandField(field, text, fieldPath(path, field))
		}
	}
	headers := as[object](entry["headers"])
	for _, name := range slices.Sorted(maps.Keys(headers)) {
		headers[name] = expandField("headers", as[string](headers[name]), fieldPath(path, "headers."+name))
	}
	return variablesByField
}

// expand replaces each reference in text with its variable's value, and also returns the variables' names.
func (f *File) expand(text, path string, getenv func(string) string) (expanded string, names []string) {
	expanded = reference.ReplaceAllStringFunc(text, func(match string) string {
		if match == "$${" {
			return "${"
		}
		name := match[len("${") : len(match)-1]
		names = append(names, name)
		value := op.TrimPasted(getenv(name))
		if !variableName.MatchString(name) {
			f.addError(path, "Write a reference as ${NAME}, with only letters, digits and underscores.")
		} else if value == "" {
			f.addError(path, "The variable %s is not set.", name)
		}
		return value
	})
	return expanded, names
}
