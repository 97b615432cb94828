package oauth_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"sluice/internal/client/oauth"
)

func TestChallengesAreReadAsServersWriteThem(t *testing.T) {
	const hint = "https://mcp.example.com/meta?a=b"
	type parsed = oauth.Challenge
	for name, c := range map[string]struct {
		values []string
		want   parsed
	}{
		"absent": {nil, parsed{}},
		"whole": {
			[]string{`Bearer error="insufficient_scope", scope="read write", resource_metadata="` + hint + `"`},
			parsed{Error: "insufficient_scope", Scopes: []string{"read", "write"}, ResourceMetadata: hint},
		},
		"without quotes or commas":  {[]string{"bearer Realm=x resource_metadata=" + hint}, parsed{ResourceMetadata: hint}},
		"after another scheme":      {[]string{`Basic scope="no"`, `Bearer scope="yes"`}, parsed{Scopes: []string{"yes"}}},
		"before another scheme":     {[]string{`Bearer realm="x", DPoP scope="no"`}, parsed{}},
		"a parameter inside quotes": {[]string{`Bearer realm="a \", scope=\"no", scope="yes"`}, parsed{Scopes: []string{"yes"}}},
		"prose for a code":          {[]string{`Bearer error="Please visit our site"`}, parsed{}},
		"an endless hint":           {[]string{"Bearer resource_metadata=" + hint + strings.Repeat("c", 2048)}, parsed{}},
	} {
		if got := oauth.ParseChallenge(c.values); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestAUnionOfScopesIsOrderedValidAndBounded(t *testing.T) {
	got := oauth.UnionScopes([]string{"b a", `quo"te`, "nul\x00"}, []string{"a", "c", strings.Repeat("x", 257)})
	if !slices.Equal(got, []string{"b", "a", "c"}) {
		t.Errorf("union = %q", got)
	}
	var many []string
	for i := range 300 {
		many = append(many, fmt.Sprint("scope", i))
	}
	if got := oauth.UnionScopes(many); !slices.Equal(got, many[:200]) {
		t.Errorf("300 scopes became %d", len(got))
	}
}
