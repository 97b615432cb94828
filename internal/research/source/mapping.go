package source

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"sync"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/ext"
	"google.golang.org/protobuf/types/known/structpb"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/rawjson"
)

// maxMappingCost bounds one evaluation, in CEL's units.
const maxMappingCost = 100_000

// VendorMapping fits a data vendor's tool to Sluice, in CEL.
type VendorMapping struct {
	Arguments string `json:"arguments" maxLength:"8000" doc:"The tool's arguments, from search, page, offset, limit and cursor."`
	Records   string `json:"records" maxLength:"8000" doc:"The list of the vendor's records, from result."`
	Record    string `json:"record" maxLength:"8000" doc:"A lead's fields, from one of those as item."`
	Next      string `json:"next,omitzero" maxLength:"8000" doc:"From result: the next page's cursor, or whether there is a next page. By default, a full page has one."`
}

// Position is the page that is asked of a vendor.
type Position struct {
	// Page counts from 1.
	Page, Limit int
	Cursor      string
}

func lazyEnvironment(variables ...cel.EnvOption) func() (*cel.Env, error) {
	return sync.OnceValues(func() (*cel.Env, error) {
		return cel.NewEnv(append(variables, cel.OptionalTypes(), cel.CrossTypeNumericComparisons(true), ext.Strings())...)
	})
}

var (
	searchEnvironment = lazyEnvironment(
		cel.Variable("search", cel.MapType(cel.StringType, cel.DynType)),
		cel.Variable("cursor", cel.StringType),
		cel.Variable("page", cel.IntType),
		cel.Variable("offset", cel.IntType),
		cel.Variable("limit", cel.IntType),
	)
	resultEnvironment = lazyEnvironment(cel.Variable("result", cel.DynType))
	itemEnvironment   = lazyEnvironment(cel.Variable("item", cel.DynType))
)

func compile(environment func() (*cel.Env, error), expression string) (cel.Program, error) {
	if strings.TrimSpace(expression) == "" {
		return nil, fault.New(fault.InvalidInput, "research_source.required")
	}
	env, err := environment()
	if err != nil {
		return nil, err
	}
	tree, issues := env.Compile(expression)
	if syntaxErrors := issues.Errors(); len(syntaxErrors) > 0 {
		first := syntaxErrors[0]
		return nil, fault.New(fault.InvalidInput, "research_source.syntax_error",
			"Line", max(first.Location.Line(), 1),
			"Column", max(first.Location.Column(), 0)+1,
			"Problem", fmt.Sprintf("%.300s", first.Message))
	}
	return env.Program(tree, cel.CostLimit(maxMappingCost))
}

func evaluate(environment func() (*cel.Env, error), expression string, variables map[string]any) (ref.Val, error) {
	program, err := compile(environment, expression)
	if err != nil {
		return nil, err
	}
	value, _, err := program.Eval(variables)
	return value, err
}

// toJSONValue converts a CEL value to what encoding/json would decode. A whole number that a float cannot hold becomes a
// string.
func toJSONValue(value ref.Val) (any, error) {
	converted, err := value.ConvertToNative(reflect.TypeFor[*structpb.Value]())
	if err != nil {
		return nil, err
	}
	return converted.(*structpb.Value).AsInterface(), nil
}

// Check adds a problem for each expression that does not compile. It also evaluates the arguments for a search that has
// every filter.
func (m VendorMapping) Check(prefix string, problems *fault.Fields) {
	note := func(field string, err error) {
		if err != nil {
			problems.AddFrom(prefix+field, i18n.FromError(err))
		}
	}
	_, err := m.arguments(searchVariables(exampleCriteria()), Position{Page: 1, Limit: 1})
	note("arguments", err)
	_, err = compile(resultEnvironment, m.Records)
	note("records", err)
	_, err = compile(itemEnvironment, m.Record)
	note("record", err)
	_, err = compile(resultEnvironment, cmp.Or(m.Next, "false"))
	note("next", err)
}

// exampleCriteria sets every filter that a vendor can be sent.
func exampleCriteria() *Criteria {
	terms := []Term{"example"}
	return &Criteria{
		Country:             "GB",
		Category:            "example",
		Keyword:             "example",
		MaxResults:          DefaultResults,
		LinkedInParams:      &PeopleFilters{terms, terms, terms, terms, terms},
		DecisionMakerTitles: terms,
		RequiredChannels:    []string{"email"},
	}
}

// searchVariables is the value of "search" in a mapping. It has every filter of a vendor's source, and a filter that is
// not given is empty. A city and a state are never passed on.
func searchVariables(c *Criteria) map[string]any {
	search := map[string]any{
		"country":             c.Country,
		"category":            c.Category,
		"keyword":             c.Keyword,
		"maxResults":          int64(c.MaxResults),
		"decisionMakerTitles": Texts(c.DecisionMakerTitles),
		"requiredChannels":    append([]string{}, c.RequiredChannels...),
	}
	for name, list := range c.people().Lists() {
		search[name] = Texts(*list)
	}
	return search
}

// ArgumentsFor is what the vendor's tool is sent for a page.
func (m VendorMapping) ArgumentsFor(c *Criteria, at Position) (json.RawMessage, *Failure) {
	arguments, err := m.arguments(searchVariables(c), at)
	if err != nil {
		return nil, mappingFailure("arguments", err)
	}
	return arguments, nil
}

func (m VendorMapping) arguments(search map[string]any, at Position) (json.RawMessage, error) {
	value, err := evaluate(searchEnvironment, m.Arguments, map[string]any{
		"search": search,
		"page":   at.Page,
		"offset": (at.Page - 1) * at.Limit,
		"limit":  at.Limit,
		"cursor": at.Cursor,
	})
	if err != nil {
		return nil, err
	}
	arguments, err := toJSONObject(value)
	if err != nil {
		return nil, err
	}
	return rawjson.Marshal(arguments)
}

func toJSONObject(value ref.Val) (map[string]any, error) {
	converted, err := toJSONValue(value)
	if err != nil {
		return nil, err
	}
	fields, isObject := converted.(map[string]any)
	if !isObject {
		return nil, fmt.Errorf("it gives a %s, not a map", value.Type().TypeName())
	}
	return fields, nil
}

// usesFilter reports whether the mapping passes a filter to the vendor, by comparing the arguments with and without it.
func (m VendorMapping) usesFilter(c *Criteria, filter string) bool {
	search := searchVariables(c)
	firstPage := Position{Page: 1, Limit: 1}
	// An error here is reported when the search runs.
	with, _ := m.arguments(search, firstPage)

	switch filter {
	case "country", "category", "keyword":
		search[filter] = ""
	default:
		search[filter] = []string{}
	}
	// A mapping that fails without the filter uses it.
	without, _ := m.arguments(search, firstPage)
	return !bytes.Equal(with, without)
}

// mappingFailure quotes CEL's error, which names the key that is missing.
func mappingFailure(part string, err error) *Failure {
	return &Failure{Reason: i18n.New("research_source.mapping_failed", "Part", part, "Cause", fmt.Sprintf("%.200q", err.Error()))}
}
