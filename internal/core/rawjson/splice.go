package rawjson

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

var (
	errNotObject = errors.New("the JSON is not an object")
	errNotArray  = errors.New("the JSON is not an array")
)

var decoders = sync.Pool{New: func() any { return new(jsontext.Decoder) }}

// withDecoder lends a pooled decoder to read. The decoder works on data in place, so the values that it returns stay
// valid afterwards.
func withDecoder(data []byte, read func(*jsontext.Decoder) error, options ...jsontext.Options) error {
	decoder := decoders.Get().(*jsontext.Decoder)
	defer decoders.Put(decoder)
	// A decoder in the pool must not keep data alive.
	defer decoder.Reset(bytes.NewBuffer(nil))
	decoder.Reset(bytes.NewBuffer(data), options...)
	return read(decoder)
}

// EachMember visits the members of an object in order, and copies none of their values.
func EachMember(object []byte, visit func(name string, value json.RawMessage)) error {
	if !IsObject(object) {
		return errNotObject
	}
	return withDecoder(object, func(decoder *jsontext.Decoder) error {
		if _, err := decoder.ReadToken(); err != nil {
			return err
		}
		for {
			token, err := decoder.ReadToken()
			if err != nil || token.Kind() == '}' {
				return err
			}
			// The token is valid only until the next read.
			name := token.String()
			value, err := decoder.ReadValue()
			if err != nil {
				return err
			}
			visit(name, json.RawMessage(value))
		}
	}, Tolerant)
}

// EachItem visits the items of an array in order until visit returns false, and copies none of them.
func EachItem(array []byte, visit func(item json.RawMessage) bool) error {
	if jsontext.Value(array).Kind() != '[' {
		return errNotArray
	}
	return withDecoder(array, func(decoder *jsontext.Decoder) error {
		if _, err := decoder.ReadToken(); err != nil {
			return err
		}
		for decoder.PeekKind() != ']' {
			item, err := decoder.ReadValue()
			if err != nil || !visit(json.RawMessage(item)) {
				return err
			}
		}
		return nil
	}, Tolerant)
}

// Splice returns the pieces that make an object with these members, in the order of their names. It copies none of the
// values, so that a large result can be written out as it is.
func Splice(members map[string]json.RawMessage) [][]byte {
	if len(members) == 0 {
		return [][]byte{[]byte("{}")}
	}
	pieces := make([][]byte, 0, 2*len(members)+1)
	separator := byte('{')
	for _, name := range slices.Sorted(maps.Keys(members)) {
		label := make([]byte, 0, len(name)+len(`,"":`))
		label = append(label, separator)
		label = appendQuoted(label, name)
		label = append(label, ':')
		pieces = append(pieces, label, members[name])
		separator = ','
	}
	return append(pieces, []byte("}"))
}

func appendQuoted(to []byte, text string) []byte {
	quoted, _ := jsontext.AppendQuote(to, text) // Its only error is for bad Unicode, which it replaces.
	return quoted
}
