package policy

import (
	"encoding/json"
	"math/big"
	"strconv"
	"testing"

	"cel.dev/cel-go/common/types"

	"sluice/internal/core/rawjson"
)

func FuzzNoSpellingOfTheArgumentsGetsPastARule(f *testing.F) {
	for _, arguments := range []string{
		`{"amount":101}`, `{"amount":100}`, `{"amount":1,"Amount":500}`,
		`{"AMOUNT":1.01e2}`, `{"\u0061mount":"500"}`, `{"amount":18446744073709551615}`,
		`{"user":{"ſkills":["admin"]}}`, `{"user":{"skills":[1e999,"admin"]}}`, `{"user":{"skills":["none"]}}`,
	} {
		f.Add(arguments)
	}
	f.Fuzz(func(t *testing.T, arguments string) {
		if rawjson.Check([]byte(arguments)) != nil || !rawjson.IsObject([]byte(arguments)) {
			return
		}
		// A server in Go matches keys in any case, and goes on past a value of the wrong type.
		var server struct {
			Amount json.Number
			User   struct{ Skills []any }
		}
		_ = json.Unmarshal([]byte(arguments), &server)
		amount, _ := server.Amount.Float64()
		if amount > 100 && outcome(t, "has(args.amount) && args.amount > 100", arguments) == "none" {
			t.Fatalf("the rule passed an amount of %s", server.Amount)
		}
		for _, skill := range server.User.Skills {
			if skill == "admin" && outcome(t, "has(args.user) && has(args.user.skills) && 'admin' in args.user.skills", arguments) == "none" {
				t.Fatal("the rule passed the skill admin")
			}
		}
	})
}

func FuzzARuleSeesANumberExactlyOrNotAtAll(f *testing.F) {
	for _, number := range []string{
		"0", "-0.0", "1.0e2", "0.1", "9007199254740993", "18446744073709551615", "18446744073709551616",
		"100.00000000000000001", "1e-999", "1E+400",
	} {
		f.Add(number)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var number json.Number
		if json.Unmarshal([]byte(text), &number) != nil || string(number) != text {
			return
		}
		var seen string
		switch value := readArguments([]byte(text), nil, keepNulls).(type) {
		case types.Int:
			seen = strconv.FormatInt(int64(value), 10)
		case types.Uint:
			seen = strconv.FormatUint(uint64(value), 10)
		case types.Double:
			seen = strconv.FormatFloat(float64(value), 'g', -1, 64)
		default:
			return
		}
		want, _ := new(big.Rat).SetString(text)
		if got, _ := new(big.Rat).SetString(seen); got.Cmp(want) != 0 {
			t.Fatalf("a rule sees %s", seen)
		}
	})
}
