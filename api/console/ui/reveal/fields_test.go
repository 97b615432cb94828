package reveal

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func drawFields(fields []Field, indent string) (lines []string) {
	for _, f := range fields {
		line := indent + draw(f.Key)
		if f.Key == nil {
			line += fmt.Sprint("#", f.Number)
		}
		for _, words := range []string{f.Title, f.Description} {
			if words != "" {
				line += " (" + words + ")"
			}
		}
		if f.Undeclared {
			line += " ?"
		}
		lines = append(lines, strings.TrimRight(line+" = "+drawDocument(f.Value), " "))
		lines = append(lines, drawFields(f.Fields, indent+"  ")...)
		if f.Fold != nil {
			lines = append(lines, drawFields(f.Fold.Items, indent+"  + ")...)
		}
	}
	return lines
}

func sheet(arguments, schema string) Sheet {
	return Arguments([]byte(arguments), []byte(`{"inputSchema":`+schema+`}`))
}

func TestFieldsTakeOnlyWordsFromTheSchema(t *testing.T) {
	for name, c := range map[string]struct {
		arguments, schema string
		want              []string
	}{
		"titles stand beside keys, in the order that is sent": {
			`{"to":"eve","order_id":"7","n":9007199254740993,"n":1.10}`,
			`{"properties":{"n":{"type":"string","description":" In\ncents. ","maximum":1e400},"order_id":{"title":"Order Id"},"to":{"title":"Amount"},"absent":{"default":1}}}`,
			[]string{
				`to (Amount) = "eve"`,
				`order_id = "7"`,
				`n (In cents.) = 9007199254740993`,
				`n (In cents.) = 1.10`,
			},
		},
		"a key that the schema lacks is marked": {
			`{"a":1,"A":null,"a ":true,"":{},"b\u200b":[]}`, `{"properties":{"a":true}}`,
			[]string{`a = 1`, `A ? = null`, `"a " ? = true`, `"" ? = {}`, `"b‹U+200B›" ? = []`},
		},
		"unless the schema invites others": {
			`{"b":1}`,
			`{"properties":{"a":{}},"additionalProperties":{}}`,
			[]string{`b = 1`},
		},
		"references and items are followed": {
			`{"lines":[{"sku":"a"},{"sku":"b","x":["1",2]}]}`,
			`{"properties":{"lines":{"anyOf":[{"items":{"$ref":"#/$defs/a~1b"}},{"type":"null"}]}},"$defs":{"a/b":{"properties":{"sku":{"title":"Article","description":"Its code."}}}}}`,
			[]string{
				`lines =`,
				`  #1 =`,
				`    sku (Article) (Its code.) = "a"`,
				`  #2 =`,
				`    sku (Article) = "b"`,
				`    x ? = ["1", 2]`,
			},
		},
		"alternatives that disagree say nothing": {
			`{"id":1,"how":"b"}`,
			`{"oneOf":[{"properties":{"id":{"title":"Draft"}}},{"properties":{"id":{"title":"Account"},"how":{"oneOf":[{"const":"a","title":"Gently"}]}}}]}`,
			[]string{`id = 1`, `how = "b"`},
		},
		"a ring of references ends": {
			`{"a":{"b":1}}`,
			`{"$ref":"#","allOf":[{"$ref":"#"}],"properties":{"a":{"$ref":"#/properties/a"}}}`,
			[]string{`a =`, `  b = 1`},
		},
		"nonsense is ignored":       {`{"a":1}`, `{"properties":[1],"$ref":7,"allOf":"x"}`, []string{`a = 1`}},
		"so is what cannot be read": {`{"a":1}`, `{`, []string{`a = 1`}},
		"long words are cut, openly": {
			`{"a":1}`,
			`{"properties":{"a":{"title":"` + strings.Repeat("é", 5000) + `"}}}`,
			[]string{`a (` + strings.Repeat("é", maxTitle) + `…) = 1`},
		},
	} {
		if diff := cmp.Diff(c.want, drawFields(sheet(c.arguments, c.schema).Fields, "")); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestALongValueFoldsButNotOverAHiddenCharacter(t *testing.T) {
	long := strings.Repeat("é", previewCharacters)
	fields := sheet(
		`{"short":"`+long+`x","long":"`+long+long+`","lines":"a\nb\nc\nd\ne\nf","hides":"`+long+long+`\u202e","list":[{},{},{},{},{},{},7,8,9]}`,
		`{}`,
	).Fields
	if fields[0].Fold != nil {
		t.Error("a fold hides one character")
	}
	for i, want := range []string{`"` + long + `… 240 0 false`, `"a\nb\nc\nd… 4 0 false`, `"` + long + `… 241 0 true`, ` 0 3 false`} {
		fold := fields[i+1].Fold
		if got := fmt.Sprint(drawDocument(fold.Preview), " ", fold.Characters, len(fold.Items), fold.Open); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestWhatCannotBeFieldsIsShownAsJSON(t *testing.T) {
	for _, arguments := range []string{`null`, `[1]`, `{"a":`, `{"a":[` + strings.Repeat("1,", maxPieces) + `1]}`} {
		if s := sheet(arguments, `{}`); !s.OnlyJSON || drawDocument(s.JSON) == "" {
			t.Errorf("%.20s is not shown as JSON", arguments)
		}
	}
}

func tokensOf(doc Document) (all []string) {
	for _, row := range doc.Rows {
		for _, token := range row.Tokens {
			if token.Role != Punctuation {
				all = append(all, draw(token.Pieces))
			}
		}
	}
	return all
}

func tokensOfFields(fields []Field) (all []string) {
	for _, f := range fields {
		if key := draw(f.Key); strings.HasPrefix(key, `"`) {
			all = append(all, key)
		} else if key != "" {
			all = append(all, `"`+key+`"`)
		}
		all = slices.Concat(all, tokensOf(f.Value), tokensOfFields(f.Fields))
		if f.Fold != nil {
			all = append(all, tokensOfFields(f.Fold.Items)...)
		}
	}
	return all
}

func anyValue(depth int) *rapid.Generator[any] {
	kinds := []*rapid.Generator[any]{rapid.String().AsAny(), rapid.Int64().AsAny(), rapid.Bool().AsAny()}
	if depth > 0 {
		inner := anyValue(depth - 1)
		kinds = append(kinds, rapid.SliceOfN(inner, 0, 10).AsAny(), rapid.MapOfN(rapid.String(), inner, 0, 3).AsAny())
	}
	return rapid.OneOf(kinds...)
}

func TestFieldsHoldEveryKeyAndValueThatTheJSONHolds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		arguments, _ := json.Marshal(rapid.MapOfN(rapid.String(), anyValue(maxFieldDepth+1), 0, 4).Draw(t, "arguments"))
		s := sheet(string(arguments), `{"properties":{"a":false},"additionalProperties":false}`)
		if diff := cmp.Diff(tokensOf(s.JSON), tokensOfFields(s.Fields)); diff != "" && !s.OnlyJSON {
			t.Error(diff)
		}
	})
}
