package schemaform

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const order = `{"type":"object","required":["id"],"$defs":{"a/b":{"type":"integer"}},"properties":{
	"id":{"$ref":"#/$defs/a~1b"},
	"amount":{"anyOf":[{"type":"number"},{"type":"null"}]},
	"note.text":{"type":["string","null"],"description":7},
	"speed":{"enum":["fast", 9007199254740993]},
	"gift":{"type":"boolean","default":false},
	"tags":{"type":"array","items":{"type":"string"}},
	"to":{"type":"object","required":["city"],"properties":{"city":{"type":"string"},"floor":{"type":"integer"}}},
	"either":{"type":["string","number"]},
	"remote":{"$ref":"https://example.com/schema"},
	"anything":true}}`

func outline(fields []Field) string {
	var parts []string
	for _, f := range fields {
		part := f.Name + ":" + string(f.Kind)
		if f.Kind == Group {
			part += "(" + outline(f.Fields) + ")"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

func TestEachPropertyGetsAControlInTheSchemasOrder(t *testing.T) {
	for schema, want := range map[string]string{
		order: "id:integer amount:number note.text:text speed:choice gift:choice tags:lines to:group(city:text floor:integer) either:json remote:json anything:json",
		`{"type":"object","properties":{"next":{"$ref":"#"}}}`: "next:group(next:group(next:json))",
		`{"properties":{"loop":{"$ref":"#/properties/loop"}}}`: "loop:json",
		`{"properties":{"a":{},"a":{}}}`:                       "a:json",
		`{"properties":[1]}`:                                   "",
		``:                                                     "",
	} {
		if fields, complete := Fields([]byte(schema)); outline(fields) != want || !complete {
			t.Errorf("%s\ngot  %s (complete: %t)\nwant %s", schema, outline(fields), complete, want)
		}
	}
}

func TestAFormOfTooManyFieldsSaysSo(t *testing.T) {
	var properties []string
	for i := range 20 {
		properties = append(properties, fmt.Sprintf(`"p%d":{"$ref":"#"}`, i))
	}
	if _, complete := Fields([]byte(`{"type":"object","properties":{` + strings.Join(properties, ",") + `}}`)); complete {
		t.Error("a form of 8,420 fields passes for complete")
	}
}

func TestArgumentsAreWhatWasTyped(t *testing.T) {
	fields, _ := Fields([]byte(order))
	for _, c := range []struct {
		typed    map[string]string
		want     string
		problems []Problem
	}{
		{typed: map[string]string{"id": " 9007199254740993 ", "amount": " "}, want: `{"id":9007199254740993}`},
		{
			typed: map[string]string{
				"id":          "-1",
				"amount":      "19.90",
				"note%2Etext": " \"a\"\r\nb",
				"speed":       "9007199254740993",
				"gift":        "false",
				"tags":        "x\r\n\r\ny z",
				"to/city":     "Oslo", "anything": `[1e400]`,
			},
			want: `{"id":-1,"amount":19.90,"note.text":" \"a\"\nb","speed":9007199254740993,"gift":false,"tags":["x","y z"],"to":{"city":"Oslo"},"anything":[1e400]}`,
		},
		{
			typed: map[string]string{
				"amount":      `1,"admin":true`,
				"note%2Etext": "\xff",
				"speed":       `"slow"`,
				"to/floor":    "1.5",
				"anything":    `1,"admin":true`,
			},
			want: `{"to":{}}`,
			problems: []Problem{
				{"argument/id", ""},
				{"argument/amount", Number},
				{"argument/note%2Etext", Text},
				{"argument/speed", Choice},
				{"argument/to/city", ""},
				{"argument/to/floor", Integer},
				{"argument/anything", JSON},
			},
		},
	} {
		form := url.Values{}
		for name, value := range c.typed {
			form.Set("argument/"+name, value)
		}
		got, problems := Arguments(fields, form)
		if diff := cmp.Diff(c.want, string(got)) + cmp.Diff(c.problems, problems); diff != "" {
			t.Errorf("%v: %s", c.typed, diff)
		}
	}
}
