package mcp

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"sluice/internal/core/rawjson"
)

var errNotObject = errors.New("not a JSON object")

// newDecoder reads data in place: values from a bytes.Buffer stay valid after the next read.
func newDecoder(data []byte) *jsontext.Decoder {
	return jsontext.NewDecoder(bytes.NewBuffer(data), rawjson.Tolerant)
}

// eachMember calls read with the decoder at each member's value, which read must consume.
func eachMember(d *jsontext.Decoder, read func(name string) error) error {
	open, err := d.ReadToken()
	switch {
	case errors.Is(err, io.EOF):
		return io.ErrUnexpectedEOF
	case err != nil:
		return err
	case open.Kind() != '{':
		return errNotObject
	}
	for {
		name, err := d.ReadToken()
		if err != nil || name.Kind() == '}' {
			return err
		}
		if err := read(name.String()); err != nil {
			return err
		}
	}
}

// skipValue consumes one value and reports how deeply it nests.
func skipValue(d *jsontext.Decoder) (nesting int, err error) {
	base := d.StackDepth()
	for {
		if _, err := d.ReadToken(); err != nil {
			return nesting, err
		}
		if d.StackDepth() == base {
			return nesting, nil
		}
		nesting = max(nesting, d.StackDepth()-base)
	}
}

// members splits an object without copying its values. It is nil for anything else.
func members(object []byte) map[string]jsontext.Value {
	if !rawjson.IsObject(object) {
		return nil
	}
	found := map[string]jsontext.Value{}
	err := rawjson.EachMember(object, func(name string, value json.RawMessage) {
		found[name] = jsontext.Value(value)
	})
	if err != nil {
		return nil
	}
	return found
}

// text is the value of a JSON string, and empty for anything else.
func text(value []byte) string {
	if jsontext.Value(value).Kind() != '"' {
		return ""
	}
	// The only possible error is bad Unicode, which comes back replaced.
	unquoted, _ := jsontext.AppendUnquote(nil, value)
	return string(unquoted)
}

func quote(s string) jsontext.Value {
	quoted, _ := jsontext.AppendQuote(nil, s)
	return quoted
}

// elements yields the values of an array without copying them, as far as it is well formed. It yields none for
// anything else.
func elements(array []byte) iter.Seq[jsontext.Value] {
	return func(yield func(jsontext.Value) bool) {
		_ = rawjson.EachItem(array, func(item json.RawMessage) bool { return yield(jsontext.Value(item)) })
	}
}

// textWithoutNUL is a string's text without the NULs that Postgres refuses.
func textWithoutNUL(value jsontext.Value) string { return strings.ReplaceAll(text(value), "\x00", "") }

// stringList gives the strings of an array.
func stringList(array jsontext.Value) []string {
	var list []string
	for value := range elements(array) {
		list = append(list, text(value))
	}
	return list
}
