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

// Header is one that a server wants. Without a Value, all of it is the user's to give.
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

func (h Header) template() string { return cmp.Or(h.Value, "{"+h.Name+"}") }

// Inputs lists each variable once: those of the URL, then those of the headers.
func (r *Remote) Inputs() (inputs []Input) {
	add := func(template, header string, declared map[string]Variable, fallback Variable) {
		for _, placeholder := range Placeholder.FindAllString(template, -1) {
			name := strings.Trim(placeholder, "{}")
			if v := cmp.Or(declared[name], fallback); !slices.ContainsFunc(inputs, func(in Input) bool { return in.Name == name }) {
				inputs = append(inputs, Input{name, v.Description, header, v.IsSecret, header == "" || v.IsRequired || fallback.IsRequired, v.Default})
			}
		}
	}
	add(r.URL, "", r.Variables, Variable{})
	for _, h := range r.Headers {
		add(h.template(), h.Name, h.Variables, h.Variable)
	}
	return inputs
}

var hostPart = regexp.MustCompile(`^[A-Za-z0-9.-]+(:\d+)?$`)

// Fill puts values into the URL and the headers. A header that lacks one is left out, since a sign-in may take its place.
func (r *Remote) Fill(given map[string]string, problems *fault.Fields) (address string, headers map[string]string) {
	values := map[string]string{}
	for _, in := range r.Inputs() {
		if values[in.Name] = cmp.Or(op.TrimPasted(given[in.Name]), in.Default); values[in.Name] == "" && in.Header == "" {
			problems.Add("variables."+in.Name, "catalog.variable_needed")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if _, known := values[name]; !known {
			problems.Add("variables", "catalog.no_such_variable", "Name", fmt.Sprintf("%.100q", name))
		}
	}
	fill := func(template string, escape func(name, value string) string) (filled string, whole bool) {
		whole = true
		filled = Placeholder.ReplaceAllStringFunc(template, func(placeholder string) string {
			name := strings.Trim(placeholder, "{}")
			whole = whole && values[name] != ""
			return escape(name, values[name])
		})
		return filled, whole
	}

	// A value stays within its part of the URL, so that it cannot send the request and its headers to another host.
	afterHost := len("https://") + strings.IndexAny(r.URL[len("https://"):]+"/", "/?")
	host, _ := fill(r.URL[:afterHost], func(name, value string) string {
		if value != "" && !hostPart.MatchString(value) {
			problems.Add("variables."+name, "catalog.host_part_malformed")
		}
		return value
	})
	rest, _ := fill(r.URL[afterHost:], func(_, value string) string { return strings.ReplaceAll(url.QueryEscape(value), "+", "%20") })
	headers = map[string]string{}
	for _, h := range r.Headers {
		// People paste "Bearer …" where the template says that already.
		scheme, _, _ := strings.Cut(h.template(), "{")
		if value, whole := fill(h.template(), func(_, value string) string { return strings.TrimPrefix(value, scheme) }); whole {
			if strings.EqualFold(h.Name, "Authorization") && h.Value == "" && !strings.Contains(value, " ") {
				value = "Bearer " + value // Many listings ask for a token there, and name no scheme.
			}
			headers[http.CanonicalHeaderKey(h.Name)] = value
		}
	}
	return host + rest, headers
}
