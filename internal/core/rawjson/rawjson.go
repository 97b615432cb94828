// Package rawjson checks, compares and writes JSON without changing a digit of it.
package rawjson

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// MaxDepth is how deeply a request's JSON may nest.
const MaxDepth = 200

// Check refuses JSON that is malformed, too deep, or that two parsers could read differently. Its error is a sentence
// for the sender, and quotes no value.
func Check(data []byte) error {
	if !utf8.Valid(data) {
		return errors.New("the JSON is not text in UTF-8")
	}
	return withDecoder(data, func(decoder *jsontext.Decoder) error { return checkTokens(decoder, data) })
}

func checkTokens(decoder *jsontext.Decoder, data []byte) error {
	for {
		if _, err := decoder.ReadToken(); err != nil {
			return describeSyntaxError(err)
		}
		if decoder.StackDepth() > MaxDepth {
			return fmt.Errorf("the JSON nests deeper than the limit of %d levels", MaxDepth)
		}
		if decoder.StackDepth() == 0 {
			break
		}
	}
	if len(bytes.TrimLeft(data[decoder.InputOffset():], " \t\r\n")) > 0 {
		return fmt.Errorf("the JSON is malformed: more text follows its end at byte %d", decoder.InputOffset())
	}
	return nil
}

func describeSyntaxError(err error) error {
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case !ok || errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the JSON is malformed: it ends too early")
	case errors.Is(err, jsontext.ErrDuplicateName):
		return fmt.Errorf("the JSON has the duplicate key %.80q", syntax.JSONPointer.LastToken())
	default:
		return fmt.Errorf("the JSON is malformed at byte %d", syntax.ByteOffset)
	}
}

// IsObject reports whether well-formed JSON is an object.
func IsObject(data []byte) bool { return jsontext.Value(data).Kind() == '{' }

// Canonical returns one spelling for all the ways to order, space and escape a value. Numbers stay as they were
// written, since rounding two amounts to one would make two requests the same.
func Canonical(data []byte) ([]byte, error) {
	return jsontext.AppendFormat(nil, data, Tolerant, jsontext.ReorderRawObjects(true))
}

// Tolerant lets through what a server may have written and a client may read: a repeated key, or half a surrogate
// pair, which a JavaScript server leaves at the end of a truncated string.
var Tolerant = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

// Marshal encodes v. Raw values inside it lose only their white space, and an empty list is [], never null.
func Marshal(v any) ([]byte, error) {
	return json.Marshal(v, Tolerant, jsontext.PreserveRawStrings(true), json.Deterministic(true))
}

// Unmarshal decodes what Marshal or a server wrote. Keys match by exact case.
func Unmarshal(data []byte, v any) error { return json.Unmarshal(data, v, Tolerant) }
