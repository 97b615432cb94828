package agent

import (
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	// The same cases on every run, unless -rapid.seed asks for others.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func TestANameThatMustChangeGetsTheHashOfItsOriginal(t *testing.T) {
	long := "notes_" + strings.Repeat("a", 59)
	for _, c := range []struct {
		name  string
		limit int
		want  string
	}{
		{"notes_get-sum", 64, "notes_get-sum"},
		{long[:64], 64, long[:64]},
		{long, 64, long[:55] + "_2d44f11b"},
		{long, 40, long[:31] + "_2d44f11b"},
		{"notes_pages.search", 64, "notes_pages_search_b579d9c2"},
		{"notes_żółw", 64, "notes____w_556a939a"},
	} {
		if got := fit(c.name, c.limit); got != c.want {
			t.Errorf("fit(%q, %d) = %q, want %q", c.name, c.limit, got, c.want)
		}
	}
}

func TestEveryFittedNameIsOneThatProvidersTake(t *testing.T) {
	taken := regexp.MustCompile(`^[A-Za-z0-9_-]+$`)
	rapid.Check(t, func(t *rapid.T) {
		name, limit := "notes_"+rapid.String().Draw(t, "tool"), rapid.IntRange(20, maxToolName).Draw(t, "limit")
		fitted := fit(name, limit)
		if len(fitted) > limit || !taken.MatchString(fitted) {
			t.Errorf("fit gave %q", fitted)
		}
		if fitted == fit(name+".", limit) {
			t.Errorf("two names became %q", fitted)
		}
	})
}

func TestASlugIsPlainWhateverTheName(t *testing.T) {
	for name, want := range map[string]string{
		"Support":                          "support",
		"(Café / Büro!)":                   "cafe-buro",
		"客服":                               "agent",
		strings.Repeat("a", 39) + " b c d": strings.Repeat("a", 39),
	} {
		if got := slugOf(name); got != want {
			t.Errorf("slugOf(%q) = %q, want %q", name, got, want)
		}
	}
}
