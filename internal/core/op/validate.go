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

// CheckJSON runs [rawjson.Check], and turns its error into a refusal.
func CheckJSON(data []byte) error {
	if err := rawjson.Check(data); err != nil {
		return fault.New(fault.InvalidInput, "op.request_unreadable", "Cause", err)
	}
	return nil
}

// Decode validates JSON input against a schema, and decodes it into target.
func (p *Pipeline) Decode(schema *huma.Schema, input []byte, target any) error {
	if err := CheckJSON(input); err != nil {
		return err
	}
	fields, err := decodeForValidation(schema, input)
	if err != nil {
		return fault.New(fault.InvalidInput, "op.not_an_object")
	}
	if problems := p.validate(schema, fields); len(problems) > 0 {
		return problems.Err()
	}
	err = rawjson.Unmarshal(input, target)
	if wrong, ok := errors.AsType[*jsonv2.SemanticError](err); ok {
		// The decoder's own message quotes the value, which may be a secret.
		return fault.Invalid(fieldName(wrong.JSONPointer), "op.invalid_value")
	}
	return err
}

// validate lists the problems of an input's fields, sorted by field.
func (p *Pipeline) validate(schema *huma.Schema, fields map[string]any) fault.Fields {
	var result huma.ValidateResult
	huma.Validate(p.Schemas, schema, huma.NewPathBuffer(nil, 0), huma.ModeWriteToServer, fields, &result)
	var problems fault.Fields
	for _, err := range result.Errors[:min(len(result.Errors), maxProblems)] {
		if detail, ok := errors.AsType[*huma.ErrorDetail](err); ok {
			addProblem(&problems, detail)
		}
	}
	for name, value := range fields {
		if schema.Properties[name] != nil && holdsNUL(value) {
			problems.Add(name, "op.nul_character")
		}
	}
	slices.SortStableFunc(problems, func(a, b fault.Field) int { return strings.Compare(a.Field, b.Field) })
	return problems
}

// decodeForValidation decodes the fields that the schema gives a type. A field without a type is passed on as raw JSON
// and is not Sluice's to read, so only its presence is noted, with the value true.
func decodeForValidation(schema *huma.Schema, input []byte) (map[string]any, error) {
	var rawFields map[string]json.RawMessage
	if err := rawjson.Unmarshal(input, &rawFields); err != nil || rawFields == nil {
		return nil, errors.New("not an object")
	}
	fields := make(map[string]any, len(rawFields))
	for name, raw := range rawFields {
		var value any = true
		property := schema.Properties[name]
		hasType := property != nil && (property.Type != "" || property.Ref != "")
		if hasType {
			decoder := json.NewDecoder(bytes.NewReader(raw))
			decoder.UseNumber()
			if err := decoder.Decode(&value); err != nil {
				return nil, err
			}
		}
		fields[name] = value
	}
	return fields, nil
}

// valueIn undoes one of the validator's format strings, each of which has a single verb. It returns the text that took
// the verb's place, and whether the message fits the format at all.
func valueIn(message, format string) (value string, fits bool) {
	before, verbAndAfter, _ := strings.Cut(format, "%")
	value, begins := strings.CutPrefix(message, before)
	value, ends := strings.CutSuffix(value, verbAndAfter[1:])
	return value, begins && ends
}

// explainProblem turns a message of the validator into a message that can be translated. Rare messages stay verbatim.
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

// bounds maps each of the validator's format strings to the last part of a message's key.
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
