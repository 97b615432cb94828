package op_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
)

type part struct {
	ID uuid.UUID `json:"id"`
}

type sample struct {
	op.Page
	Name      string                `json:"name" maxLength:"8"`
	Mode      string                `json:"mode,omitzero" enum:"on,off"`
	When      *time.Time            `json:"when,omitzero"`
	Parts     []part                `json:"parts,omitzero"`
	Headers   map[string]string     `json:"headers,omitzero"`
	Tools     op.Optional[[]string] `json:"tools,omitzero"`
	Arguments json.RawMessage       `json:"arguments,omitzero"`
}

// decode returns what a handler receives for the input.
func decode[In any](t *testing.T, input string) (In, error) {
	p := offline(plenty)
	echo := func(_ context.Context, _ *op.Request, in In) (In, error) { return in, nil }
	op.Handle(p, op.Operation[In, In]{Access: op.Anyone}, echo)
	out, err := p.Run(t.Context(), p.Endpoints[0], op.Actor{}, func() ([]byte, error) { return []byte(input), nil })
	in, _ := out.(In)
	return in, err
}

func TestInvalidInputIsRefusedOnItsFieldWithoutItsValue(t *testing.T) {
	for input, want := range map[string]string{
		`{}`:                                         "name",
		`{"name":null}`:                              "name",
		`{"name":7}`:                                 "name",
		`{"name":"a long secret"}`:                   "name",
		`{"name":"secret\u0000"}`:                    "name",
		`{"NAME":"a"}`:                               "NAME name",
		`{"name":"a","other":"secret"}`:              "other",
		`{"name":"a","mode":"secret","limit":0}`:     "limit mode",
		`{"name":"a","limit":201}`:                   "limit",
		`{"name":"a","limit":1.5}`:                   "limit",
		`{"name":"a","offset":4294967296}`:           "offset",
		`{"name":"a","offset":1e999}`:                "offset",
		`{"name":"a","when":"secret"}`:               "when",
		`{"name":"a","parts":[{}]}`:                  "parts[0].id",
		`{"name":"a","parts":[null]}`:                "parts[0]",
		`{"name":"a","parts":[{"id":"secret"}]}`:     "parts[0].id",
		`{"name":"a","headers":{"\u0000":"secret"}}`: "headers",
		`{"name":"a","tools":"secret"}`:              "tools",
		`{"name":"a","tools":["\u0000"]}`:            "tools",
	} {
		_, err := decode[sample](t, input)
		refusal, ok := errors.AsType[*fault.Error](err)
		if !ok {
			t.Errorf("%s: got %v", input, err)
			continue
		}
		fields := slices.Compact(op.Map(refusal.Fields, func(f fault.Field) string { return f.Field }))
		quotesTheValue := strings.Contains(refusal.Message.String(), "secret")
		if refusal.Code != fault.InvalidInput || strings.Join(fields, " ") != want || quotesTheValue {
			t.Errorf("%s: got %q, want it on %s", input, refusal.Message, want)
		}
	}
}

func TestUnreadableInputIsRefusedWithItsCause(t *testing.T) {
	for input, want := range map[string]string{
		`{"limit":`:             "ends too early",
		`{"limit":1,"limit":2}`: "duplicate key",
		`[]`:                    "must be a JSON object",
		`null`:                  "must be a JSON object",
	} {
		if _, err := decode[op.Page](t, input); code(err) != fault.InvalidInput || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", input, err, want)
		}
	}
}

func TestARefusalStaysSmallWhateverTheInput(t *testing.T) {
	var input strings.Builder
	for i := range 500 {
		fmt.Fprintf(&input, `"%d%s":1,`, i, strings.Repeat("x", 500))
	}
	for _, text := range []string{
		`{` + input.String() + `"name":"a"}`,
		`{"name":"a","headers":{` + input.String() + `"a":"b"}}`,
	} {
		if _, err := decode[sample](t, text); code(err) != fault.InvalidInput || len(err.Error()) > 10_000 {
			t.Errorf("got %d bytes of %.80v", len(fmt.Sprint(err)), err)
		}
	}
}

func TestRawArgumentsReachTheHandlerUnchanged(t *testing.T) {
	const arguments = `{"n": 9007199254740993, "big": 1e999, "nul": "\u0000"}`
	if in, err := decode[sample](t, `{"name":"a","arguments":`+arguments+`}`); err != nil || string(in.Arguments) != arguments {
		t.Errorf("got %s, %v", in.Arguments, err)
	}
}

func TestAnOptionalTellsNullFromEmptyFromAbsent(t *testing.T) {
	for input, want := range map[string]string{
		`{"name":"a"}`:               "false []string(nil)",
		`{"name":"a","tools":null}`:  "true []string(nil)",
		`{"name":"a","tools":[]}`:    "true []string{}",
		`{"name":"a","tools":["x"]}`: `true []string{"x"}`,
	} {
		in, err := decode[sample](t, input)
		if got := fmt.Sprintf("%t %#v", in.Tools.Set, in.Tools.Value); err != nil || got != want {
			t.Errorf("%s: got %s, %v", input, got, err)
		}
		// Invoke encodes its input, so a Go caller must be able to say the same.
		if again, err := rawjson.Marshal(in); err != nil || string(again) != input {
			t.Errorf("%s is written as %s, %v", input, again, err)
		}
	}
}
