package mcp

import (
	"bytes"
	"encoding/base64"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/net/http/httpguts"
)

const mirrorKeyword = "x-mcp-header"

// mirror is an argument that a modern call repeats in a header.
type mirror struct {
	header string
	path   []string
}

// findMirrors reads a schema's x-mcp-header annotations, and reports whether all are valid.
func findMirrors(schema jsontext.Value) (found []mirror, valid bool) {
	if !bytes.Contains(schema, []byte(mirrorKeyword)) {
		return nil, true
	}
	var root map[string]any
	if json.Unmarshal(schema, &root) != nil {
		return nil, true
	}
	taken := map[string]bool{}
	valid = everySchema(root, nil, func(schema map[string]any, path []string) bool {
		annotation, annotated := schema[mirrorKeyword]
		if !annotated {
			return true
		}
		name, _ := annotation.(string)
		m := mirror{header: http.CanonicalHeaderKey("Mcp-Param-" + name)}
		// An annotation is valid only on a property, or on a property of one: properties/a/properties/b.
		for step := range slices.Chunk(path, 2) {
			if step[0] != "properties" {
				return false
			}
			m.path = append(m.path, step[1])
		}
		if !httpguts.ValidHeaderFieldName(name) || taken[m.header] || !isMirrorable(schema["type"]) {
			return false
		}
		taken[m.header] = true
		found = append(found, m)
		return true
	})
	if !valid {
		return nil, false
	}
	return found, true
}

func isMirrorable(schemaType any) bool {
	primitive := func(name any) bool { return name == "string" || name == "integer" || name == "boolean" }
	return primitive(schemaType) || isListOf(schemaType, func(name any) bool { return primitive(name) || name == "null" })
}

// mirroredHeaders gives the headers that must accompany a modern call with these arguments.
func (t Tool) mirroredHeaders(arguments jsontext.Value) http.Header {
	headers := http.Header{headerName: {headerValue(t.Name)}}
	if len(t.mirrors) == 0 {
		return headers
	}
	top := members(arguments)
	for _, m := range t.mirrors {
		value := top[m.path[0]]
		for _, name := range m.path[1:] {
			value = members(value)[name]
		}
		switch value.Kind() {
		case '"':
			headers.Set(m.header, headerValue(text(value)))
		case 't', 'f':
			headers.Set(m.header, string(value))
		case '0':
			headers.Set(m.header, decimal(string(value)))
		default:
		}
	}
	return headers
}

// Mirrors reports whether a modern call of the tool repeats any argument in a header.
func (t Tool) Mirrors() bool { return len(t.mirrors) > 0 }

// Mismatch returns the name of a header from a modern client that differs from the argument that it repeats. It is
// empty if all agree.
func (t Tool) Mismatch(arguments []byte, sent http.Header) (header string) {
	expected := t.mirroredHeaders(arguments)
	for _, m := range t.mirrors {
		got, readable := HeaderText(sent.Get(m.header))
		want, _ := HeaderText(expected.Get(m.header))
		sameCount := len(sent[m.header]) == len(expected[m.header])
		sameValue := got == want || decimal(got) == want
		if !readable || !sameCount || !sameValue {
			return m.header
		}
	}
	return ""
}

// decimal spells 42.0 and 4.2e1 as 42, and leaves alone what a float would round.
func decimal(number string) string {
	if f, err := strconv.ParseFloat(number, 64); err == nil && f == math.Trunc(f) && math.Abs(f) < 1<<53 {
		return strconv.FormatInt(int64(f), 10)
	}
	return number
}

const wrapStart, wrapEnd = "=?base64?", "?="

// HeaderText decodes the value of a header that repeats an argument, which may be wrapped in Base64.
func HeaderText(value string) (text string, readable bool) {
	inner, starts := strings.CutPrefix(value, wrapStart)
	inner, ends := strings.CutSuffix(inner, wrapEnd)
	if !starts || !ends {
		return value, true
	}
	decoded, err := base64.StdEncoding.Strict().DecodeString(inner)
	return string(decoded), err == nil
}

// headerValue wraps in Base64 what a header cannot carry, or what already looks wrapped.
func headerValue(s string) string {
	unprintable := strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' })
	padded := strings.TrimSpace(s) != s
	looksWrapped := strings.HasPrefix(s, wrapStart) && strings.HasSuffix(s, wrapEnd)
	if unprintable || padded || looksWrapped {
		return wrapStart + base64.StdEncoding.EncodeToString([]byte(s)) + wrapEnd
	}
	return s
}
