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

// mirror is an argument that a new-era call repeats in a header.
type mirror struct {
	header string
	path   []string
}

// findMirrors reads a schema's x-mcp-header annotations, and reports whether all are valid.
func findMirrors(schema jsontext.Value) (found []mirror, valid bool) {
	var root map[string]any
	if !bytes.Contains(schema, []byte(mirrorKeyword)) || json.Unmarshal(schema, &root) != nil {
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

// mirroredHeaders gives the headers that must accompany a new-era call with these arguments.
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

// Mirrors reports whether a new-era call of the tool repeats any argument in a header.
func (t Tool) Mirrors() bool { return len(t.mirrors) > 0 }

// Mismatch names a header of a new-era client's that does not say what its argument does, if there is one.
func (t Tool) Mismatch(arguments []byte, sent http.Header) (header string) {
	due := t.mirroredHeaders(arguments)
	for _, m := range t.mirrors {
		got, readable := HeaderText(sent.Get(m.header))
		want, _ := HeaderText(due.Get(m.header))
		if !readable || len(sent[m.header]) != len(due[m.header]) || (got != want && decimal(got) != want) {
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

// HeaderText undoes headerValue.
func HeaderText(value string) (text string, readable bool) {
	inner, starts := strings.CutPrefix(value, wrapStart)
	if inner, ends := strings.CutSuffix(inner, wrapEnd); starts && ends {
		decoded, err := base64.StdEncoding.Strict().DecodeString(inner)
		return string(decoded), err == nil
	}
	return value, true
}

// headerValue wraps in Base64 what a header cannot carry, or what already looks wrapped.
func headerValue(s string) string {
	unsafe := strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' }) || strings.TrimSpace(s) != s
	if unsafe || (strings.HasPrefix(s, wrapStart) && strings.HasSuffix(s, wrapEnd)) {
		return wrapStart + base64.StdEncoding.EncodeToString([]byte(s)) + wrapEnd
	}
	return s
}
