package catalog

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sluice/internal/core/fault"
	"sluice/internal/core/rawjson"
)

func TestEveryCuratedEntryIsWhole(t *testing.T) {
	var entries []Entry
	if err := rawjson.Unmarshal(curatedFile, &entries); err != nil {
		t.Fatal(err)
	}
	seen := map[string]bool{}
	for _, e := range entries {
		for fault, is := range map[string]bool{
			"a key that is taken or no prefix": seen[e.Key] || !regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,31}$`).MatchString(e.Key),
			"no name or description":           e.Name == "" || e.Description == "",
			"an unknown category":              !slices.ContainsFunc(categories, func(c category) bool { return c.name == e.Category }),
			"an unknown sign-in":               !slices.Contains([]Auth{AuthOAuth, AuthToken, AuthNone}, e.Auth),
			"no address on HTTPS":              e.SelfHosted == strings.HasPrefix(e.URL, "https://"),
			"no hint for its token":            e.Auth == AuthToken && e.TokenHint == "",
			"a check that nobody made":         e.Check != nil,
		} {
			if is {
				t.Errorf("%s has %s", e.Key, fault)
			}
		}
		seen[e.Key] = true
	}
}

func TestAMirroredServersPrefixIsTheTellingPartOfItsName(t *testing.T) {
	for key, want := range map[string]string{
		"notion":                         "notion",
		"com.example/Team_Wiki-MCP":      "team-wiki",
		"com.stripe/mcp":                 "stripe",
		"io.github.acme/mcp-server":      "acme",
		"io.acme/api":                    "acme",
		"com.example/sluice-wait":        "mcp-sluice-wait",
		"com.example/platform":           "mcp-platform",
		"a/" + strings.Repeat("abc-", 9): strings.Repeat("abc-", 7) + "abc",
	} {
		if got := Prefix(key); got != want {
			t.Errorf("%s: got %s, want %s", key, got, want)
		}
	}
}

func TestAListingIsFiledByItsWordsAndNeverGuessedAt(t *testing.T) {
	for _, test := range [][3]string{
		{"Acme", "Query Postgres databases.", "data"},
		{"Invoices", "Sent by email.", "business"},
		{"Digit", "A window-quote service.", "other"},
	} {
		if got := Categorize(test[0], test[1]); got != test[2] {
			t.Errorf("%q is filed under %s", test, got)
		}
	}
}

func TestAValueStaysInItsPartOfATemplate(t *testing.T) {
	remote := Remote{URL: "https://{team}.example.com/{path}?v={v}", Variables: map[string]Variable{"v": {Default: "1"}}, Headers: []Header{
		{Name: "Authorization", Value: "Bearer {key}"}, {Name: "X-Fixed", Value: "yes"}, {Name: "X-Optional"},
	}}
	var problems fault.Fields
	address, headers := remote.Fill(map[string]string{"team": " acme\n", "path": "a/b?c#{v}", "key": "{team}"}, &problems)
	if want := "https://acme.example.com/a%2Fb%3Fc%23%7Bv%7D?v=1"; address != want || problems != nil {
		t.Errorf("got %s with %v, want %s", address, problems, want)
	}
	if diff := cmp.Diff(map[string]string{"Authorization": "Bearer {team}", "X-Fixed": "yes"}, headers); diff != "" {
		t.Error(diff)
	}
	for _, team := range []string{"", "evil.test/", "evil.test#", "x@evil.test", "evil.test?", `evil.test\`} {
		problems = nil
		remote.Fill(map[string]string{"team": team, "path": "p"}, &problems)
		if len(problems) != 1 {
			t.Errorf("the team %q has the problems %v", team, problems)
		}
	}
}

func TestABareTokenForAuthorizationGetsItsScheme(t *testing.T) {
	remote := Remote{URL: "https://example.com", Headers: []Header{{Name: "Authorization"}}}
	for pasted, want := range map[string]string{"abc": "Bearer abc", "Bearer abc": "Bearer abc", "Basic abc": "Basic abc"} {
		if _, headers := remote.Fill(map[string]string{"Authorization": pasted}, new(fault.Fields)); headers["Authorization"] != want {
			t.Errorf("%s is sent as %s", pasted, headers["Authorization"])
		}
	}
}
