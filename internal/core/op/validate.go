package op

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"sluice/internal/core/fault"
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
		return fault.New(fault.InvalidInput, "The request cannot be read: %s.", err)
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
		return fault.New(fault.InvalidInput, "The request must be a JSON object.")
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
			problems.Add(name, "Text cannot hold a NUL character.")
		}
	}
	if len(problems) > 0 {
		slices.SortStableFunc(problems, func(a, b fault.Field) int { return strings.Compare(a.Field, b.Field) })
		return problems.Err()
	}
	err = rawjson.Unmarshal(input, in)
	if wrong, ok := errors.AsType[*jsonv2.SemanticError](err); ok {
		// The decoder's own message quotes the value, which may be a secret.
		return fault.Invalid(fieldName(wrong.JSONPointer), "This is not a valid value for the field.")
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

var missingProperty = regexp.MustCompile(`^expected required property (\S+) to be present$`)

// addProblem puts a problem on the field that it concerns. The validator reports a missing field on its parent.
func addProblem(problems *fault.Fields, detail *huma.ErrorDetail) {
	// The sender chooses the names of unknown fields and the keys of a map.
	field := strings.ReplaceAll(fmt.Sprintf("%.100s", detail.Location), "\x00", "")
	switch match := missingProperty.FindStringSubmatch(detail.Message); {
	case match != nil:
		problems.Add(strings.TrimPrefix(field+"."+match[1], "."), "This field is required.")
	case detail.Message == "unexpected property":
		problems.Add(field, "There is no such field.")
	default:
		problems.Add(field, "%s%s.", strings.ToUpper(detail.Message[:1]), detail.Message[1:])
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
