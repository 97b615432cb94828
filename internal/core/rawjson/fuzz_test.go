package rawjson_test

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"sluice/internal/core/rawjson"
)

var fuzzSeeds = []string{
	`{"b":[1.0,9007199254740993,-0],"a":{"z":null,"\u0061":"é\n"}} `, `{"a":1,"\u0061":2}`, `"\ud800"`, `{"a":1}{}`, "[\"\xff\"]", `[{"a":[`,
	strings.Repeat("[", 200) + strings.Repeat("]", 200), strings.Repeat("[", 201) + strings.Repeat("]", 201),
}

// exactly decodes with the standard library, and keeps the digits.
func exactly(t *testing.T, data []byte) (value any) {
	t.Helper()
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		t.Fatalf("%q: %v", data, err)
	}
	return value
}

// plainlySound walks one value of valid JSON, and reports whether it is within the depth and repeats no key.
func plainlySound(decoder *json.Decoder, depth int) bool {
	token, _ := decoder.Token()
	if token != json.Delim('{') && token != json.Delim('[') {
		return true
	}
	for seen := map[json.Token]bool{}; decoder.More(); {
		if token == json.Delim('{') {
			key, _ := decoder.Token()
			if seen[key] {
				return false
			}
			seen[key] = true
		}
		if !plainlySound(decoder, depth+1) {
			return false
		}
	}
	_, _ = decoder.Token()
	return depth < rawjson.MaxDepth
}

func FuzzCheckAgreesWithTheStandardLibrary(f *testing.F) {
	for _, seed := range fuzzSeeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.UseNumber()
		sound := json.Valid(data) && utf8.Valid(data) && plainlySound(decoder, 0)
		// The standard library lets half a surrogate pair pass.
		mayBeHalf := bytes.Contains(bytes.ToLower(data), []byte(`\ud`))
		if err := rawjson.Check(data); (err == nil && !sound) || (err != nil && sound && !mayBeHalf) {
			t.Fatalf("Check says %v, and the standard library %t", err, sound)
		}
	})
}

func FuzzCanonicalFormsAreEqualOnlyForEqualValues(f *testing.F) {
	for _, seed := range fuzzSeeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if rawjson.Check(data) != nil {
			return
		}
		canonical, err := rawjson.Canonical(data)
		if err != nil || !reflect.DeepEqual(exactly(t, canonical), exactly(t, data)) {
			t.Fatalf("it became %s: %v", canonical, err)
		}
		// This orders, spaces and escapes in another way.
		respelled, _ := json.MarshalIndent(exactly(t, data), "", " ")
		if other, err := rawjson.Canonical(respelled); err != nil || !bytes.Equal(other, canonical) {
			t.Fatalf("one value has the forms %s and %s: %v", canonical, other, err)
		}
	})
}

func FuzzAnEditChangesOnlyItsMember(f *testing.F) {
	for _, seed := range fuzzSeeds {
		f.Add([]byte(seed), "a")
		f.Add([]byte(`{"list":["x",1e400,null],"rest":`+seed+`}`), "list")
	}
	f.Fuzz(func(t *testing.T, data []byte, name string) {
		if rawjson.Check(data) != nil {
			return
		}
		want := exactly(t, data)
		object, _ := want.(map[string]any)
		list, _ := object[name].([]any)
		for i, item := range list {
			if text, is := item.(string); is {
				list[i] = text + "!"
			}
		}
		edited := rawjson.Member(name, rawjson.Each(rawjson.Text(func(text string) string { return text + "!" })))(data)
		if !reflect.DeepEqual(exactly(t, edited), want) {
			t.Fatalf("the edit gave %s", edited)
		}
		delete(object, name)
		if rest := rawjson.Without(name)(data); !reflect.DeepEqual(exactly(t, rest), want) {
			t.Fatalf("without the member it is %s", rest)
		}
	})
}
