package apptest

import (
	"bytes"
	"encoding/json"
	"maps"
	"strings"
	"testing"
)

// Encode returns a value as JSON, without escaping HTML.
func Encode(v any) string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		panic(err)
	}
	return strings.TrimSpace(text.String())
}

// Decode parses JSON, and keeps every digit of a number whose type is not given.
func Decode[T any, Text ~string | ~[]byte](t testing.TB, text Text) (value T) {
	t.Helper()
	decoder := json.NewDecoder(strings.NewReader(string(text)))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		t.Fatalf("decode %.1000q: %v", text, err)
	}
	return value
}

// Merge returns a copy of base with the fields of the other objects added.
func Merge(base Object, more ...Object) Object {
	merged := maps.Clone(base)
	for _, fields := range more {
		maps.Copy(merged, fields)
	}
	return merged
}
