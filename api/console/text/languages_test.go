package text

import (
	"context"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"
)

// pluralForms are CLDR's, for each language.
var pluralForms = map[string][]string{"en": {"one", "other"}, "de": {"one", "other"}, "pl": {"few", "many", "one", "other"}}

// texts maps a language's keys to their plural forms. A text without any has the one form "".
func texts(t *testing.T, language string) map[string]map[string]string {
	t.Helper()
	var nodes map[string]yaml.Node
	content, _ := files.ReadFile(language + ".yaml")
	if err := yaml.Unmarshal(content, &nodes); err != nil {
		t.Fatalf("%s.yaml: %v", language, err)
	}
	all := map[string]map[string]string{}
	for key, node := range nodes {
		forms := map[string]string{}
		if node.Kind != yaml.MappingNode {
			forms[""] = node.Value
		} else if err := node.Decode(&forms); err != nil {
			t.Fatalf("%s.yaml: %s: %v", language, key, err)
		}
		all[key] = forms
	}
	return all
}

var action = regexp.MustCompile(`{{.*?}}`)

// placeholdersOf leaves Count out of the form for one, which may spell its number.
func placeholdersOf(form, text string) []string {
	found := slices.Compact(slices.Sorted(slices.Values(action.FindAllString(text, -1))))
	return slices.DeleteFunc(found, func(name string) bool { return form == "one" && name == "{{.Count}}" })
}

func TestEachLanguageHasTheEnglishKeysPlaceholdersAndItsOwnPluralForms(t *testing.T) {
	source := texts(t, "en")
	names, _ := fs.Glob(files, "*.yaml")
	for _, name := range names {
		language := strings.TrimSuffix(name, ".yaml")
		translated := texts(t, language)
		for _, key := range slices.Sorted(maps.Keys(source)) {
			model, want := source[key][""], []string{""}
			if model == "" {
				model, want = source[key]["other"], pluralForms[language]
			}
			if translated[key] == nil {
				t.Errorf("%s lacks %s: %s", name, key, model)
			} else if got := slices.Sorted(maps.Keys(translated[key])); !slices.Equal(got, want) {
				t.Errorf("%s: %s has the forms %q, want %q", name, key, got, want)
			}
			for form, text := range translated[key] {
				if text == "" || !slices.Equal(placeholdersOf(form, text), placeholdersOf(form, model)) {
					t.Errorf("%s: %s is %q, which does not have the placeholders of %q", name, key, text, model)
				}
			}
		}
		for _, key := range slices.Sorted(maps.Keys(translated)) {
			if source[key] == nil {
				t.Errorf("%s has %s, which en.yaml has not", name, key)
			}
		}
	}
}

func speaking(t *testing.T, preferred ...string) context.Context {
	t.Helper()
	catalog, err := Load()
	if err != nil {
		t.Fatal(err)
	}
	return catalog.For(t.Context(), preferred...)
}

func TestAChosenLanguageComesBeforeTheBrowsers(t *testing.T) {
	for preferred, want := range map[[2]string]string{
		{"", ""}: "en", {"", "de-AT,en;q=0.5"}: "de", {"", "fr,pl;q=0.8,en;q=0.5"}: "pl", {"", "fr"}: "en", {"en", "pl"}: "en", {"de", "pl"}: "de",
	} {
		if got := Language(speaking(t, preferred[:]...)); got != want {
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
		ctx := speaking(t, language)
		var parts []string
		for _, count := range []int{0, 1, 2, 5, 12, 22, 12345} {
			parts = append(parts, T(ctx, "tools.count", "Count", count))
		}
		if got := strings.Join(append(parts, Number(ctx, 99.95), Day(ctx, at), Moment(ctx, at)), "|"); got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}
