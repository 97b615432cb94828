package policy

import (
	"encoding/json"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
)

// outcome is "match", "none" or "failure".
func outcome(t *testing.T, condition, arguments string) string {
	t.Helper()
	rules := Rules{{When: condition, Then: Deny}}
	var problems fault.Fields
	rules.Check("rules", &problems)
	if len(problems) > 0 {
		t.Fatalf("%s: %v", condition, problems)
	}
	call := NewCall(Tool{Name: "refund"}, json.RawMessage(arguments), op.Actor{Kind: op.Key, Role: "member"})
	m := rules.Compile(nil).Match(call)
	switch {
	case m.Failed() && m.Then == Deny:
		return "failure"
	case m.Then == Deny:
		return "match"
	}
	return "none"
}

func TestWhatARuleMakesOfACall(t *testing.T) {
	many := "[" + strings.Repeat("1,", 2000) + "1]"
	objects := func(count int) string { return "[" + strings.Repeat("{},", count-1) + "{}]" }
	for _, c := range [][3]string{
		{"tool == 'refund' && args.amount > 100", `{"amount":100.01}`, "match"},
		{"tool == 'other' && args.amount > 100", `{}`, "none"},
		{"!read_only && caller.kind == 'key' && caller.role == 'member'", `{}`, "match"},
		{"args.amount > 100", `{}`, "failure"},
		{"args.amount > 100", `{"amount":"500"}`, "failure"},
		{"args.amount > 100", `{"amount":100.00000000000000001}`, "failure"},
		{"args.amount > 100", `{"amount":1e999999999}`, "failure"},
		{"args.amount > 100", `{"amount":1,"other":1e-999999999}`, "none"},
		{"args.amount > 100", `{"amount":1e30}`, "match"},
		{"args.amount == 100", `{"amount":1.0e2}`, "match"},
		{"5 in args.ids", `{"ids":[5.00000000000000000001]}`, "failure"},
		{"args.?amount.orValue(0) > 100", `{}`, "none"},
		{"args.to.lowerAscii().endsWith('@example.com')", `{"to":"A@Example.com"}`, "match"},
		{"args.urgent", `{"urgent":"yes"}`, "failure"},
		{"args.a.all(x, args.a.all(y, x == y))", `{"a":` + many + `}`, "failure"},
		{"size(args.a) > 0", `{"a":` + objects(maxValues-2) + `}`, "match"},
		{"size(args.a) > 0", `{"a":` + objects(maxValues-1) + `}`, "failure"},
		{"has(args.a) && 'x' in args.a", `{"a":[` + objects(maxValues) + `,"x"]}`, "failure"},
		{"args.amount > 100", `{"a":` + objects(maxValues) + `,"b":{"c":` + objects(maxValues) + `},"amount":500}`, "match"},
	} {
		if got := outcome(t, c[0], c[1]); got != c[2] {
			t.Errorf("%s on %.60s: %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestARuleThatDoesNotCompileSaysWhere(t *testing.T) {
	for condition, want := range map[string]string{
		"tool == ":                 "Line 1, column 9",
		"tool == 'a' &&\n  argz.x": "Line 2, column 3",
		"caller.mail == 'a'":       "Line 1, column 7",
		"tool":                     "true or false",
		"args.to.matches('[')":     "Line 1, column 17",
		"":                         "Line 1, column 1",
		strings.Repeat("(", 1000):  "recursion",
	} {
		var problems fault.Fields
		Rules{{When: "true"}, {When: condition}}.Check("rules", &problems)
		if len(problems) != 1 || problems[0].Field != "rules[1].when" || !strings.Contains(problems[0].Message.String(), want) {
			t.Errorf("%.40q: %v, want %q", condition, problems, want)
		}
	}
}

// spell writes a string in JSON, escaping characters at random.
func spell(random *rand.Rand, text string) string {
	var spelt strings.Builder
	for _, r := range text {
		if r >= ' ' && r != '"' && r != '\\' && random.IntN(2) == 0 {
			spelt.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&spelt, `\u%04x`, unit)
		}
	}
	return `"` + spelt.String() + `"`
}

func TestRulesSeeEveryDigitOfAnInteger(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		limit := random.Int64()>>random.IntN(16) - 2
		amount := new(big.Int).Add(big.NewInt(limit), big.NewInt(random.Int64N(3)-1))
		if random.IntN(10) == 0 {
			amount.SetUint64(1<<63 + random.Uint64()>>1)
		}
		written := amount.String() + []string{"", ".0", "e0", "00e-2"}[random.IntN(4)]
		want := map[bool]string{true: "match", false: "none"}[amount.Cmp(big.NewInt(limit)) > 0]
		if got := outcome(t, fmt.Sprint("args.amount > ", limit), `{"amount":`+written+`}`); got != want {
			t.Fatalf("%s > %d: %s, want %s", written, limit, got, want)
		}
	}
}

func TestRulesSeeTextHoweverItIsEscaped(t *testing.T) {
	random, alphabet := rand.New(rand.NewPCG(3, 4)), []rune("aZ/\"\\\n\x00é\u2028😀")
	for range 500 {
		text := make([]rune, random.IntN(8))
		for i := range text {
			text[i] = alphabet[random.IntN(len(alphabet))]
		}
		arguments := "{" + spell(random, "to") + ":" + spell(random, string(text)) + "}"
		for literal, want := range map[string]string{string(text): "match", string(text) + "a": "none"} {
			if got := outcome(t, "args.to == "+strconv.QuoteToASCII(literal), arguments); got != want {
				t.Fatalf("%s against %q: %s, want %s", arguments, literal, got, want)
			}
		}
	}
}

// Go's own decoder stands for a server that ignores the case of keys, and a map for one that does not.
func TestNoSpellingOfAKeyGetsPastARule(t *testing.T) {
	random, keys := rand.New(rand.NewPCG(5, 6)), []string{"stake", "Stake", "STAKE", "ſtake", "sta\u212ae", "other"}
	for range 1000 {
		var members []string
		for _, i := range random.Perm(len(keys))[:random.IntN(3)] {
			members = append(members, fmt.Sprint(spell(random, keys[i]), ":", random.IntN(200)))
		}
		bet := "{" + strings.Join(members, ",") + "}"
		var lenient struct{ Stake *int }
		var strict map[string]int
		if json.Unmarshal([]byte(bet), &lenient) != nil || json.Unmarshal([]byte(bet), &strict) != nil {
			t.Fatal(bet)
		}
		_, spelt := strict["stake"]
		delete(strict, "other")
		want := "none"
		switch {
		case lenient.Stake != nil && (!spelt || len(strict) > 1):
			want = "failure"
		case lenient.Stake != nil && *lenient.Stake > 100:
			want = "match"
		}
		for _, condition := range []string{
			"has(args.bet.stake) && args.bet.stake > 100", "'stake' in args.bet && args['bet']['stake'] > 100",
			"args.bet.?stake.orValue(0) > 100", "args.bets.exists(b, has(b.stake) && b.stake > 100)",
		} {
			if got := outcome(t, condition, `{"bet":`+bet+`,"bets":[`+bet+`]}`); got != want {
				t.Fatalf("%s on %s: %s, want %s", condition, bet, got, want)
			}
		}
	}
}
