package op

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/validation"
	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/rawjson"
)

// maxProblems bounds a refusal's size, whatever the input's.
const maxProblems = 50

func init() {
	// A list in a reply is never null.
	huma.DefaultArrayNullable = false
	huma.ValidateStrictCasing = true
}

// CheckJSON is rawjson.Check as a refusal.
func CheckJSON(data []byte) error {
	if err := rawjson.Check(data); err != nil {
		return fault.New(fault.InvalidInput, "op.request_unreadable", "Cause", err)
	}
	return nil
}

// Decode validates input against the schema, and fills in.
func (p *Pipeline) Decode(schema *huma.Schema, input []byte, in any) error {
	if err := CheckJSON(input); err != nil {
		return err
	}
	value, err := readable(schema, input)
	if err != nil {
		return fault.New(fault.InvalidInput, "op.not_an_object")
	}
	var result huma.ValidateResult
	huma.Validate(p.Schemas, schema, huma.NewPathBuffer(nil, 0), huma.ModeWriteToServer, value, &result)
	var problems fault.Fields
	for _, err := range result.Errors[:min(len(result.Errors), maxProblems)] {
		if detail, ok := errors.AsType[*huma.ErrorDetail](err); ok {
			addProblem(&problems, detail)
		}
	}
	for name, field := range value {
		if schema.Properties[name] != nil && holdsNUL(field) {
			problems.Add(name, "op.nul_character")
		}
	}
	if len(problems) > 0 {
		slices.SortStableFunc(problems, func(a, b fault.Field) int { return strings.Compare(a.Field, b.Field) })
		return problems.Err()
	}
	err = rawjson.Unmarshal(input, in)
	if wrong, ok := errors.AsType[*jsonv2.SemanticError](err); ok {
		// The decoder's own message quotes the value, which may be a secret.
		return fault.Invalid(fieldName(wrong.JSONPointer), "op.invalid_value")
	}
	return err
}

// readable decodes the fields that the schema describes. One without a type is passed on as raw JSON and is not Sluice's
// to read, so only its presence is noted.
func readable(schema *huma.Schema, input []byte) (map[string]any, error) {
	var fields map[string]json.RawMessage
	if err := rawjson.Unmarshal(input, &fields); err != nil || fields == nil {
		return nil, errors.New("not an object")
	}
	value := make(map[string]any, len(fields))
	for name, raw := range fields {
		var field any = true
		if s := schema.Properties[name]; s != nil && (s.Type != "" || s.Ref != "") {
			decoder := json.NewDecoder(bytes.NewReader(raw))
			decoder.UseNumber()
			if err := decoder.Decode(&field); err != nil {
				return nil, err
			}
		}
		value[name] = field
	}
	return value, nil
}

// valueIn returns what the validator put in place of the verb in one of its formats, if it made message from that.
func valueIn(message, format string) (value string, fits bool) {
	before, verbAndAfter, _ := strings.Cut(format, "%")
	value, begins := strings.CutPrefix(message, before)
	value, ends := strings.CutSuffix(value, verbAndAfter[1:])
	return value, begins && ends
}

// explainProblem gives a message of the validator's a key. The rarer ones stay verbatim.
func explainProblem(message string) i18n.Message {
	if limit, fits := valueIn(message, validation.MsgExpectedMinLength); fits && limit == "1" {
		return i18n.New("op.empty")
	}
	for format, name := range bounds {
		if limit, fits := valueIn(message, format); fits {
			return i18n.Of("op.expected", name, "Limit", limit)
		}
	}
	return i18n.Verbatim(strings.ToUpper(message[:1]) + message[1:] + ".")
}

// bounds names the texts for the validator's formats.
var bounds = map[string]string{
	validation.MsgExpectedMinLength:              "min_length",
	validation.MsgExpectedMaxLength:              "max_length",
	validation.MsgExpectedMinimumNumber:          "minimum",
	validation.MsgExpectedMaximumNumber:          "maximum",
	validation.MsgExpectedExclusiveMinimumNumber: "above",
	validation.MsgExpectedMinItems:               "min_items",
	validation.MsgExpectedMaxItems:               "max_items",
	validation.MsgExpectedOneOf:                  "one_of",
}

// addProblem puts a problem on the field that it concerns. The validator reports a missing field on its parent.
func addProblem(problems *fault.Fields, detail *huma.ErrorDetail) {
	// The sender chooses the names of unknown fields and the keys of a map.
	field := strings.ReplaceAll(fmt.Sprintf("%.100s", detail.Location), "\x00", "")
	property, isMissing := valueIn(detail.Message, validation.MsgExpectedRequiredProperty)
	switch {
	case isMissing:
		problems.Add(strings.TrimPrefix(field+"."+property, "."), "op.required")
	case detail.Message == validation.MsgUnexpectedProperty:
		problems.Add(field, "op.unknown_field")
	default:
		problems.AddFrom(field, explainProblem(detail.Message))
	}
}

// holdsNUL finds the one character that JSON allows and Postgres text does not.
func holdsNUL(value any) bool {
	switch value := value.(type) {
	case string:
		return strings.Contains(value, "\x00")
	case []any:
		return slices.ContainsFunc(value, holdsNUL)
	case map[string]any:
		for name, member := range value {
			if holdsNUL(name) || holdsNUL(member) {
				return true
			}
		}
	}
	return false
}

// fieldName spells /spec/mcp_servers/0/connection_id as spec.mcp_servers[0].connection_id.
func fieldName(pointer jsontext.Pointer) string {
	path := huma.NewPathBuffer(nil, 0)
	for token := range pointer.Tokens() {
		if index, err := strconv.Atoi(token); err == nil {
			path.PushIndex(index)
		} else {
			path.Push(token)
		}
	}
	return path.String()
}
