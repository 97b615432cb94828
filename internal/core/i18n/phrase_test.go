package i18n

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestAMessageIsTranslatedAsFarAsItIsKnown(t *testing.T) {
	for english, want := range map[string]string{
		"": "",
		"The agent was deleted. The call did not run.":                    "Der Agent wurde gelöscht. Der Aufruf wurde nicht ausgeführt.",
		"The agent was deleted. Nobody wrote this. The call did not run.": "Der Agent wurde gelöscht. Nobody wrote this. The call did not run.",
		"The agent was deleted.x":                                         "The agent was deleted.x",
		"Nobody wrote this. example.com did not answer in time.":          "Nobody wrote this. example.com did not answer in time.",
		"10.0.0.1 is a private address.":                                  "10.0.0.1 ist eine private Adresse.",
		"This is a surprise.":                                             "This is a surprise.",
		// What a person wrote is carried over, even where it looks like a sentence or a placeholder of Sluice's.
		"Rule 12 of the agent holds it: Big {n}. The call did not run.":                                                                 "Regel 12 des Agenten hält ihn zurück: Big {n}. The call did not run.",
		"Dr. No (key of a@example.com) asked for it through the agent St. Anne, and was no longer waiting. The tool reported an error.": "Dr. No (Schlüssel von a@example.com) hat ihn über den Agenten St. Anne angefragt und nicht mehr gewartet. Das Tool hat einen Fehler gemeldet.",
	} {
		if got := Sentences("de", english); got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func TestAnyOtherLanguageGetsEnglish(t *testing.T) {
	message := "The approval is open until 2 March 2030, 09:05 UTC."
	for _, language := range []string{"", "en", "fr"} {
		got := []string{Letter(language, "The agent was deleted. "+message), Title(language, "x failed"), Caller(language, "A run for x")}
		if !slices.Equal(got, []string{"The agent was deleted. " + message, "x failed", "A run for x"}) {
			t.Errorf("%q: %q", language, got)
		}
	}
}

// An MCP client chooses its own name.
func TestANameCannotPassForSluicesPartOfALabel(t *testing.T) {
	got := Caller("de", "Bot (key of boss@example.com) (MCP client of ann@example.com)")
	if want := "Bot (key of boss@example.com) (MCP-Client von ann@example.com)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAMomentIsFoundAgainAndWrittenInTheLanguage(t *testing.T) {
	at := time.Date(2030, 3, 2, 10, 5, 0, 0, time.FixedZone("CET", 3600))
	message := "x asks, through the agent 1 May 2020, 00:00 UTC and the account z. The approval is open until " + Moment(at) + "."
	if before, found, after, _ := CutMoment(message); !found.Equal(at) || !strings.HasSuffix(before, "until ") || after != "." {
		t.Errorf("cut into %q, %v and %q", before, found, after)
	}
	for language, want := range map[string]string{"pl": "do 2.03.2030, 09:05 UTC.", "de": "bis 02.03.2030, 09:05 UTC möglich."} {
		if got := Letter(language, message); !strings.HasSuffix(got, want) {
			t.Errorf("got %q, want it to end in %q", got, want)
		}
	}
	if before, _, _, found := CutMoment("31 Smarch 2030, 09:05 UTC"); found || before != "31 Smarch 2030, 09:05 UTC" {
		t.Errorf("what is no date was cut to %q", before)
	}
}

func allEntries() []entry {
	c := load()
	return slices.Concat(c.sentences, c.titles, c.callers, c.parts)
}

func TestEveryEntryHasEveryLanguageWithTheSamePlaceholders(t *testing.T) {
	sorted := func(text string) []string { return slices.Sorted(slices.Values(placeholder.FindAllString(text, -1))) }
	for _, e := range allEntries() {
		want := sorted(e.texts[English])
		if len(e.texts) != len(momentLayouts)+1 || len(slices.Compact(slices.Clone(want))) != len(want) {
			t.Errorf("%q repeats a placeholder, or has the wrong languages: %v", e.texts[English], slices.Collect(maps.Keys(e.texts)))
		}
		for language := range momentLayouts {
			if text := e.texts[language]; text == "" || !slices.Equal(sorted(text), want) {
				t.Errorf("%q in %s is %q", e.texts[English], language, text)
			}
		}
	}
}

func TestNoEntryHidesAnother(t *testing.T) {
	c := load()
	fill := func(text, language string) string {
		return placeholder.ReplaceAllString(strings.ReplaceAll(text, "{part}", c.parts[0].texts[language]), "7")
	}
	check := func(entries []entry, translate func(language, english string) string) {
		for _, e := range entries {
			for language := range momentLayouts {
				if got, want := translate(language, fill(e.texts[English], English)), fill(e.texts[language], language); got != want {
					t.Errorf("%q becomes %q, not %q", e.texts[English], got, want)
				}
			}
		}
	}
	check(c.sentences, Sentences)
	check(c.titles, Title)
	check(c.callers, Caller)
}
