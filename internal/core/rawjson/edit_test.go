package rawjson_test

import (
	"encoding/json"
	"strings"
	"testing"

	"sluice/internal/core/rawjson"
)

func TestAnEditKeepsTheOrderAndTheBytesOfTheRest(t *testing.T) {
	upper := rawjson.Text(strings.ToUpper)
	one := json.RawMessage(`1`)
	withoutNulls := rawjson.Each(func(item json.RawMessage) json.RawMessage {
		if string(item) == "null" {
			return nil
		}
		return item
	})
	for name, c := range map[string]struct {
		edit     rawjson.Edit
		in, want string
	}{
		"a member":              {rawjson.Member("a", upper), `{"z":1.10,"a":"x"}`, `{"z":1.10,"a":"X"}`},
		"a repeated member":     {rawjson.Member("a", upper), `{"a":"x","\u0061":"y"}`, `{"a":"Y"}`},
		"no change":             {rawjson.Member("a", upper), `{ "a": "\u0058" }`, `{ "a": "\u0058" }`},
		"a removal":             {rawjson.Without("a"), `{"a":1,"z":2,"a":3}`, `{"z":2}`},
		"a default":             {rawjson.Default("a", one), `{"z":2}`, `{"z":2,"a":1}`},
		"a default, not needed": {rawjson.Default("a", one), `{"a":null}`, `{"a":null}`},
		"a new value":           {rawjson.Set("a", one), `{"a":null,"z":2}`, `{"a":1,"z":2}`},
		"a first value":         {rawjson.Set("a", one), `{ }`, `{"a":1}`},
		"items":                 {withoutNulls, `[null,1e400,null]`, `[1e400]`},
		"no object":             {rawjson.Set("a", one), `[1]`, `[1]`},
		"no array":              {withoutNulls, `null`, `null`},
		"a cut object":          {rawjson.Without("a"), `{"a":1,`, `{"a":1,`},
		"a cut array":           {withoutNulls, `[null,`, `[null,`},
	} {
		if got := c.edit(json.RawMessage(c.in)); string(got) != c.want {
			t.Errorf("%s: %s became %s, want %s", name, c.in, got, c.want)
		}
	}
}
