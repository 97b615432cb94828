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

var decoders = sync.Pool{New: func() any { return new(jsontext.Decoder) }}

// decode lends a decoder that reads data in place, so that its values stay valid.
func decode(data []byte, read func(*jsontext.Decoder) error, options ...jsontext.Options) error {
	decoder := decoders.Get().(*jsontext.Decoder)
	defer decoders.Put(decoder)
	defer decoder.Reset(bytes.NewBuffer(nil))
	decoder.Reset(bytes.NewBuffer(data), options...)
	return read(decoder)
}

var errNoObject = errors.New("the JSON is not an object")

// EachMember visits the members of an object in order, and copies none of their values.
func EachMember(object []byte, visit func(name string, value json.RawMessage)) error {
	if !IsObject(object) {
		return errNoObject
	}
	return decode(object, func(decoder *jsontext.Decoder) error {
		_, err := decoder.ReadToken()
		for err == nil {
			var token jsontext.Token
			if token, err = decoder.ReadToken(); err != nil || token.Kind() == '}' {
				break
			}
			name := token.String()
			var value jsontext.Value
			if value, err = decoder.ReadValue(); err == nil {
				visit(name, json.RawMessage(value))
			}
		}
		return err
	}, tolerant)
}

// Splice gives the pieces of an object with these members, in the order of their names, and copies none of their values.
func Splice(members map[string]json.RawMessage) [][]byte {
	parts, before := make([][]byte, 0, 2*len(members)+1), byte('{')
	for _, name := range slices.Sorted(maps.Keys(members)) {
		// Its only error is for bad Unicode, which it replaces.
		opening, _ := jsontext.AppendQuote(append(make([]byte, 0, len(name)+4), before), name)
		parts, before = append(parts, append(opening, ':'), members[name]), ','
	}
	if len(members) == 0 {
		return [][]byte{[]byte("{}")}
	}
	return append(parts, []byte("}"))
}
