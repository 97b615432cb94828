package toolname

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
		if got := Fit(c.name, c.limit); got != c.want {
			t.Errorf("Fit(%q, %d) = %q, want %q", c.name, c.limit, got, c.want)
		}
	}
}

func TestEveryFittedNameIsOneThatProvidersTake(t *testing.T) {
	taken := regexp.MustCompile(`^[A-Za-z0-9_-]+$`)
	rapid.Check(t, func(t *rapid.T) {
		name, limit := "notes_"+rapid.String().Draw(t, "tool"), rapid.IntRange(20, MaxLength).Draw(t, "limit")
		fitted := Fit(name, limit)
		if len(fitted) > limit || !taken.MatchString(fitted) {
			t.Errorf("Fit gave %q", fitted)
		}
		if fitted == Fit(name+".", limit) {
			t.Errorf("two names became %q", fitted)
		}
	})
}
