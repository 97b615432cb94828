package catalog

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
)

// Remote is how a mirrored server is reached. Its JSON is the registry's, and a stored format.
type Remote struct {
	Type      string              `json:"type"`
	URL       string              `json:"url"`
	Headers   []Header            `json:"headers,omitzero"`
	Variables map[string]Variable `json:"variables,omitzero"`
}

// Header is an HTTP header that a server wants. If it has no Value, the user gives the whole value.
type Header struct {
	Name string `json:"name"`
	Variable
	Value     string              `json:"value,omitzero"`
	Variables map[string]Variable `json:"variables,omitzero"`
}

// Variable describes a {name} in a URL or in a header's value.
type Variable struct {
	Description string `json:"description,omitzero"`
	IsRequired  bool   `json:"isRequired,omitzero"`
	IsSecret    bool   `json:"isSecret,omitzero"`
	Default     string `json:"default,omitzero"`
}

// Input is a value that connecting a server takes.
type Input struct {
	Name        string `json:"name" doc:"Its key in the connection's variables."`
	Description string `json:"description" doc:"The publisher's words."`
	Header      string `json:"header,omitzero" doc:"The header that it goes in. Absent for a part of the URL."`
	Secret      bool   `json:"secret" doc:"Whether the publisher calls it one."`
	Required    bool   `json:"required"`
	Default     string `json:"default,omitzero"`
}

// Placeholder matches a variable in a template.
var Placeholder = regexp.MustCompile(`\{[\w.-]{1,100}\}`)

// template returns the header's value with its placeholders. A header without a value is one placeholder, named after
// the header.
func (h Header) template() string { return cmp.Or(h.Value, "{"+h.Name+"}") }

// variableName returns the name inside a placeholder's braces.
func variableName(placeholder string) string { return strings.Trim(placeholder, "{}") }

// Inputs lists each variable once: first the URL's variables, and then the headers'.
func (r *Remote) Inputs() []Input {
	var inputs []Input
	// add lists the variables of one template. header is empty for the URL, and fallback describes an undeclared
	// variable.
	add := func(template, header string, declared map[string]Variable, fallback Variable) {
		for _, placeholder := range Placeholder.FindAllString(template, -1) {
			name := variableName(placeholder)
			if slices.ContainsFunc(inputs, func(input Input) bool { return input.Name == name }) {
				continue
			}
			variable := cmp.Or(declared[name], fallback)
			inputs = append(inputs, Input{
				Name:        name,
				Description: variable.Description,
				Header:      header,
				Secret:      variable.IsSecret,
				Required:    header == "" || variable.IsRequired || fallback.IsRequired,
				Default:     variable.Default,
			})
		}
	}
	add(r.URL, "", r.Variables, Variable{})
	for _, header := range r.Headers {
		add(header.template(), header.Name, header.Variables, header.Variable)
	}
	return inputs
}

// Fill puts the given values, or their defaults, into the URL and the headers. It adds what is wrong with the values to
// problems. A header that lacks a value is left out, since a sign-in may take its place.
func (r *Remote) Fill(given map[string]string, problems *fault.Fields) (address string, headers map[string]string) {
	values := r.resolveValues(given, problems)
	return r.fillURL(values, problems), r.fillHeaders(values)
}

// resolveValues returns the value of each of the remote's variables. Every variable of the URL must have a value, and
// every given value must be for a variable.
func (r *Remote) resolveValues(given map[string]string, problems *fault.Fields) map[string]string {
	values := map[string]string{}
	for _, input := range r.Inputs() {
		value := cmp.Or(op.TrimPasted(given[input.Name]), input.Default)
		if value == "" && input.Header == "" {
			problems.Add("variables."+input.Name, "catalog.variable_needed")
		}
		values[input.Name] = value
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if _, known := values[name]; !known {
			problems.Add("variables", "catalog.no_such_variable", "Name", fmt.Sprintf("%.100q", name))
		}
	}
	return values
}

// hostPart matches a value that may stand in a URL's host.
var hostPart = regexp.MustCompile(`^[A-Za-z0-9.-]+(:\d+)?$`)

// fillURL keeps each value within its part of the URL, so that no value can send the request and its headers to another
// host.
func (r *Remote) fillURL(values map[string]string, problems *fault.Fields) string {
	const scheme = "https://"
	hostEnd := len(scheme) + strings.IndexAny(r.URL[len(scheme):]+"/", "/?")
	origin := Placeholder.ReplaceAllStringFunc(r.URL[:hostEnd], func(placeholder string) string {
		name := variableName(placeholder)
		if values[name] != "" && !hostPart.MatchString(values[name]) {
			problems.Add("variables."+name, "catalog.host_part_malformed")
		}
		return values[name]
	})
	pathAndQuery := Placeholder.ReplaceAllStringFunc(r.URL[hostEnd:], func(placeholder string) string {
		return strings.ReplaceAll(url.QueryEscape(values[variableName(placeholder)]), "+", "%20")
	})
	return origin + pathAndQuery
}

func (r *Remote) fillHeaders(values map[string]string) map[string]string {
	headers := map[string]string{}
	for _, header := range r.Headers {
		if value, complete := header.fill(values); complete {
			headers[http.CanonicalHeaderKey(header.Name)] = value
		}
	}
	return headers
}

// fill returns the header's value, and whether every variable in it had a value.
func (h Header) fill(values map[string]string) (string, bool) {
	// People paste "Bearer …" where the template says that already.
	scheme, _, _ := strings.Cut(h.template(), "{")
	complete := true
	filled := Placeholder.ReplaceAllStringFunc(h.template(), func(placeholder string) string {
		value := values[variableName(placeholder)]
		if value == "" {
			complete = false
		}
		return strings.TrimPrefix(value, scheme)
	})
	// Many listings ask for a token in Authorization, and name no scheme.
	isBareToken := strings.EqualFold(h.Name, "Authorization") && h.Value == "" && !strings.Contains(filled, " ")
	if isBareToken {
		filled = "Bearer " + filled
	}
	return filled, complete
}
