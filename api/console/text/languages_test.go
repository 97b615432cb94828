package text

import (
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"sluice/internal/core/i18n"
)

func init() {
	i18n.Register(fstest.MapFS{
		"text/en.yaml": {Data: []byte(`
test.cancel: Cancel
test.role.owner: Owner
test.tools: {one: "{{.Count}} tool", other: "{{.Count}} tools"}`)},
		"text/pl.yaml": {Data: []byte(`
test.tools: {one: "{{.Count}} narzędzie", few: "{{.Count}} narzędzia", many: "{{.Count}} narzędzi"}`)},
		"text/de.yaml": {Data: []byte(`
test.tools: {one: "{{.Count}} Tool", other: "{{.Count}} Tools"}`)},
	})
}

func TestAChosenLanguageComesBeforeTheBrowsers(t *testing.T) {
	for preferred, want := range map[[2]string]string{
		{"", ""}:                     "en",
		{"", "de-AT,en;q=0.5"}:       "de",
		{"", "fr,pl;q=0.8,en;q=0.5"}: "pl",
		{"", "fr"}:                   "en",
		{"en", "pl"}:                 "en",
		{"de", "pl"}:                 "de",
	} {
		if got := Language(For(t.Context(), preferred[:]...)); got != want {
			t.Errorf("%q: got %s, want %s", preferred, got, want)
		}
	}
}

func TestCountsNumbersAndDatesFollowTheLanguage(t *testing.T) {
	at := time.Date(2030, 3, 2, 0, 30, 0, 0, time.FixedZone("CET", 3600))
	for language, want := range map[string]string{
		"en": "0 tools|1 tool|2 tools|5 tools|12 tools|22 tools|12,345 tools|99.95|2030-03-01|2030-03-01 23:30 UTC",
		"pl": "0 narzędzi|1 narzędzie|2 narzędzia|5 narzędzi|12 narzędzi|22 narzędzia|12\u00a0345 narzędzi|99,95|1.03.2030|1.03.2030, 23:30 UTC",
		"de": "0 Tools|1 Tool|2 Tools|5 Tools|12 Tools|22 Tools|12.345 Tools|99,95|01.03.2030|01.03.2030, 23:30 UTC",
	} {
		ctx := For(t.Context(), language)
		var parts []string
		for _, count := range []int{0, 1, 2, 5, 12, 22, 12345} {
			parts = append(parts, T(ctx, "test.tools", "Count", count))
		}
		if got := strings.Join(append(parts, Number(ctx, 99.95), Day(ctx, at), Moment(ctx, at)), "|"); got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func TestAReaderOfAnotherLanguageGetsEnglish(t *testing.T) {
	ctx := For(t.Context(), "tlh, not a language;q=x")
	for want, got := range map[string]string{
		"en":      Language(ctx),
		"Cancel":  T(ctx, "test.cancel"),
		"1 tool":  T(ctx, "test.tools", "Count", 1),
		"2 tools": T(ctx, "test.tools", "Count", 2),
		"Owner":   Of(ctx, "test.role", "owner"),
		"jester":  Of(ctx, "test.role", "jester"),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
