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

// mappingCost bounds one evaluation, in CEL's units.
const mappingCost = 100_000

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

func environment(variables ...cel.EnvOption) func() (*cel.Env, error) {
	return sync.OnceValues(func() (*cel.Env, error) {
		return cel.NewEnv(append(variables, cel.OptionalTypes(), cel.CrossTypeNumericComparisons(true), ext.Strings())...)
	})
}

var (
	overSearch = environment(
		cel.Variable("search", cel.MapType(cel.StringType, cel.DynType)), cel.Variable("cursor", cel.StringType),
		cel.Variable("page", cel.IntType), cel.Variable("offset", cel.IntType), cel.Variable("limit", cel.IntType),
	)
	overResult = environment(cel.Variable("result", cel.DynType))
	overItem   = environment(cel.Variable("item", cel.DynType))
)

func compile(over func() (*cel.Env, error), expression string) (cel.Program, error) {
	if strings.TrimSpace(expression) == "" {
		return nil, fault.New(fault.InvalidInput, "research_source.required")
	}
	env, err := over()
	if err != nil {
		return nil, err
	}
	tree, issues := env.Compile(expression)
	if all := issues.Errors(); len(all) > 0 {
		return nil, fault.New(fault.InvalidInput, "research_source.syntax_error", "Line", max(all[0].Location.Line(), 1), "Column", max(all[0].Location.Column(), 0)+1, "Problem", fmt.Sprintf("%.300s", all[0].Message))
	}
	return env.Program(tree, cel.CostLimit(mappingCost))
}

func evaluate(over func() (*cel.Env, error), expression string, variables map[string]any) (ref.Val, error) {
	program, err := compile(over, expression)
	if err != nil {
		return nil, err
	}
	value, _, err := program.Eval(variables)
	return value, err
}

// native is a value as encoding/json would give it. A whole number that a float cannot hold becomes a string.
func native(value ref.Val) (any, error) {
	converted, err := value.ConvertToNative(reflect.TypeFor[*structpb.Value]())
	if err != nil {
		return nil, err
	}
	return converted.(*structpb.Value).AsInterface(), nil
}

// Check adds a problem for each expression that does not compile, and for arguments that a search with every filter
// would not get.
func (m VendorMapping) Check(prefix string, problems *fault.Fields) {
	note := func(field string, err error) {
		if err != nil {
			problems.AddFrom(prefix+field, i18n.FromError(err))
		}
	}
	some := []Term{"example"}
	_, err := m.arguments(variablesOf(&Criteria{
		Country: "GB", Category: "example", Keyword: "example", MaxResults: DefaultResults,
		LinkedInParams: &PeopleFilters{some, some, some, some, some}, DecisionMakerTitles: some, RequiredChannels: []string{"email"},
	}), Position{Page: 1, Limit: 1})
	note("arguments", err)
	_, err = compile(overResult, m.Records)
	note("records", err)
	_, err = compile(overItem, m.Record)
	note("record", err)
	_, err = compile(overResult, cmp.Or(m.Next, "false"))
	note("next", err)
}

// variablesOf has every filter of a vendor's source, empty where it is not given. A city and a state are never passed on.
func variablesOf(c *Criteria) map[string]any {
	search := map[string]any{
		"country": c.Country, "category": c.Category, "keyword": c.Keyword, "maxResults": int64(c.MaxResults),
		"decisionMakerTitles": Texts(c.DecisionMakerTitles), "requiredChannels": append([]string{}, c.RequiredChannels...),
	}
	for name, list := range c.people().Lists() {
		search[name] = Texts(*list)
	}
	return search
}

// ArgumentsFor is what the vendor's tool is sent for a page.
func (m VendorMapping) ArgumentsFor(c *Criteria, at Position) (json.RawMessage, *Setback) {
	arguments, err := m.arguments(variablesOf(c), at)
	if err != nil {
		return nil, mappingFailed("arguments", err)
	}
	return arguments, nil
}

func (m VendorMapping) arguments(search map[string]any, at Position) (json.RawMessage, error) {
	value, err := evaluate(overSearch, m.Arguments, map[string]any{
		"search": search, "page": at.Page, "offset": (at.Page - 1) * at.Limit, "limit": at.Limit, "cursor": at.Cursor,
	})
	if err != nil {
		return nil, err
	}
	arguments, err := object(value)
	if err != nil {
		return nil, err
	}
	return rawjson.Marshal(arguments)
}

func object(value ref.Val) (map[string]any, error) {
	converted, err := native(value)
	fields, isObject := converted.(map[string]any)
	if err == nil && !isObject {
		err = fmt.Errorf("it gives a %s, not a map", value.Type().TypeName())
	}
	return fields, err
}

// passes reports whether the vendor would be sent anything else without a filter.
func (m VendorMapping) passes(c *Criteria, filter string) bool {
	search, first := variablesOf(c), Position{Page: 1, Limit: 1}
	with, _ := m.arguments(search, first) // A search whose arguments fail ends with that error.
	if search[filter] = []string{}; filter == "country" || filter == "category" || filter == "keyword" {
		search[filter] = ""
	}
	without, _ := m.arguments(search, first) // To fail without it is to use it.
	return !bytes.Equal(with, without)
}

// mappingFailed quotes CEL, which names the key that is missing.
func mappingFailed(part string, err error) *Setback {
	return &Setback{Why: i18n.New("research_source.mapping_failed", "Part", part, "Cause", fmt.Sprintf("%.200q", err.Error()))}
}
