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

// refer names a secret. The prefix keeps a connection named github from being sent the GITHUB_TOKEN of a CI job.
func (v variables) refer(connection, secret string) string {
	base := "SLUICE_SECRET_" + notInVariable.ReplaceAllString(strings.ToUpper(connection+"_"+secret), "_")
	name := base
	for n := 2; v[name]; n++ {
		name = fmt.Sprintf("%s_%d", base, n)
	}
	v[name] = true
	return "${" + name + "}"
}

// resolve fills in the references of a connection, in place, and returns the variables that each field has read.
func (f *File) resolve(c object, path string, getenv func(string) string) (read map[string][]string) {
	read = map[string][]string{}
	expand := func(field, text, path string) string {
		var names []string
		filled := reference.ReplaceAllStringFunc(text, func(written string) string {
			if written == "$${" {
				return "${"
			}
			name := written[2 : len(written)-1]
			value := op.TrimPasted(getenv(name))
			if names = append(names, name); !variableName.MatchString(name) {
				f.wrong(path, "Write a reference as ${NAME}, with only letters, digits and underscores.")
			} else if value == "" {
				f.wrong(path, "The variable %s is not set.", name)
			}
			return value
		})
		if read[field] = append(read[field], names...); field != "url" && text != "" && names == nil {
			f.wrong(path, "A secret does not belong in the file. Put it in an environment variable, and write ${NAME} here.")
		}
		return op.TrimPasted(filled)
	}
	for _, field := range []string{"url", "auth_token"} {
		if text, given := c[field].(string); given {
			c[field] = expand(field, text, within(path, field))
		}
	}
	headers := as[object](c["headers"])
	for _, name := range slices.Sorted(maps.Keys(headers)) {
		headers[name] = expand("headers", as[string](headers[name]), within(path, "headers."+name))
	}
	return read
}
