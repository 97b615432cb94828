package manifest

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestRulesInBetweenAreAsStrictAsBothLists(t *testing.T) {
	verdicts := []string{"allow", "", "hold", "deny"}
	// Here a condition is the calls that it matches, a letter each.
	strictness := func(rules []any, call string) int {
		for _, rule := range asRules(rules) {
			if strings.Contains(rule.When, call) {
				return slices.Index(verdicts, string(rule.Then))
			}
		}
		return slices.Index(verdicts, "")
	}
	list := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) any {
		return object{"when": rapid.SampledFrom([]string{"a", "b", "ab"}).Draw(t, "when"), "then": rapid.SampledFrom([]string{"allow", "hold", "deny"}).Draw(t, "then")}
	}), 0, 4)
	rapid.Check(t, func(t *rapid.T) {
		old, want := list.Draw(t, "old"), list.Draw(t, "want")
		both := strictestRules(old, want)
		for _, call := range []string{"a", "b"} {
			if strictness(both, call) < max(strictness(old, call), strictness(want, call)) {
				t.Fatalf("%v is looser for %s", both, call)
			}
		}
	})
}

func TestSettingsInBetweenAreAsStrictAsBoth(t *testing.T) {
	for _, test := range [][3]string{
		{`is_enabled: false, on_tool_change: hold, allowed_tools: [], approvers: {quorum: 2}`, `label: new`, `label: new, is_enabled: false, on_tool_change: hold, allowed_tools: [], approvers: {quorum: 2}`},
		{`label: old`, `is_enabled: false, on_tool_change: hold, allowed_tools: [a], approvers: {quorum: 2}`, `is_enabled: false, on_tool_change: hold, allowed_tools: [a], approvers: {quorum: 2}`},
		{`on_tool_change: block, allowed_tools: [a, b]`, `on_tool_change: hold, allowed_tools: [b, c]`, `on_tool_change: block, allowed_tools: [b]`},
		{`read_only_overrides: {a: false, b: true, c: true}`, `read_only_overrides: {a: true, c: true, d: true, e: false}`, `read_only_overrides: {a: false, c: true, e: false}`},
	} {
		var settings [3]object
		for i, fields := range test {
			f, err := Read("f", "connections: [{name: shop, "+fields+"}]")
			if err != nil {
				t.Fatal(err)
			}
			settings[i] = f.connections[0]
		}
		if got := strictest(settings[0], settings[1]); !sameJSON(got, settings[2]) {
			t.Errorf("got %s, want %s", compactJSON(got), compactJSON(settings[2]))
		}
	}
}
