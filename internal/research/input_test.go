package research

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"testing"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/research/source"
)

type fields = map[string]any

// validateSearch takes a search through the validation of the operation pipeline and then its own. It returns the
// cleaned search, or the fields at fault.
func validateSearch(t *testing.T, parts ...fields) (cleaned string, refused []string) {
	t.Helper()
	p := op.NewPipeline(nil, op.Rates{Operations: 1}, slog.New(slog.DiscardHandler))
	op.Handle(p, op.Operation[LeadSearch, LeadSearch]{Name: "read", Access: op.Anyone}, func(_ context.Context, _ *op.Request, in LeadSearch) (LeadSearch, error) {
		err := in.Clean("")
		return in, err
	})
	all := fields{"country": "GB", "requestId": "request-1", "maxCredits": 0}
	for _, part := range parts {
		maps.Copy(all, part)
	}
	maps.DeleteFunc(all, func(_ string, value any) bool { return value == nil })
	out, err := p.Run(t.Context(), p.Endpoints[0], op.Actor{}, func() ([]byte, error) { return json.Marshal(all) })
	if refusal, is := errors.AsType[*fault.Error](err); is {
		return "", op.Map(refusal.Fields, func(f fault.Field) string { return f.Field })
	}
	return string(encode(out)), nil
}

var (
	onMaps   = fields{"category": "dentist", "city": "London"}
	onOSM    = fields{"source": "openstreetmap", "category": "dentist", "city": "London"}
	ofPeople = fields{"source": "linkedin"}
	ofStores = fields{"source": "shopify", "keyword": "tea"}
)

func letters(count int) string { return strings.Repeat("é", count) }

func words(count int) []string { return slices.Repeat([]string{"word"}, count) }

func TestEachInputTakesWhatItShouldAndRefusesTheRest(t *testing.T) {
	type row struct {
		on               fields
		field            string
		accepts, refuses []any
	}
	texts := func(on fields, field string, optional bool) row {
		r := row{on, field, []any{"a", letters(200)}, []any{"", " \u00a0", letters(201), 7, "a\x00"}}
		if optional {
			r.accepts = append(r.accepts, nil)
		} else {
			r.refuses = append(r.refuses, nil)
		}
		return r
	}
	goodLists, badLists := []any{[]string{}, words(30), []string{letters(200)}}, []any{words(31), []string{""}, []string{" "}, []string{letters(201)}, []any{1}, "word"}
	rows := []row{
		{onMaps, "source", []any{nil, "google_maps", "openstreetmap"}, []any{"", "maps", "Google_Maps"}},
		{fields{"category": "tea"}, "source", []any{"linkedin", "shopify"}, []any{"instagram"}},
		{onMaps, "country", []any{"GB", "US", "AU"}, []any{nil, "", "gb", "GBR", "G", "ZZ", "UK", "GB\n", 44}},
		{onMaps, "state", []any{"Greater London", "CA"}, []any{"GB"}},
		texts(onMaps, "category", false), texts(onOSM, "category", false), texts(onMaps, "keyword", true), texts(ofPeople, "category", true),
		texts(ofStores, "category", true), texts(fields{"source": "shopify"}, "category", false),
		texts(onMaps, "city", false), texts(onOSM, "city", false), texts(onMaps, "state", true), texts(fields{"category": "dentist", "state": "Kent"}, "city", true),
		{onMaps, "geographyPolicy", []any{nil, "strict", "allow_country_broaden"}, []any{"", "broaden"}},
		{onMaps, "maxResults", []any{nil, 1, 300}, []any{0, 301, -1, 1.5, "10"}},
		{fields{"category": "dentist", "city": "London", "maxRating": 4}, "minRating", []any{4, 3.9}, []any{4.1}},
		{onMaps, "requestId", []any{"12345678", "aZ0._:-x", strings.Repeat("a", 160)}, []any{nil, "1234567", strings.Repeat("a", 161), "with space", "a/b/c/d/e", letters(8), "12345678\n", 12345678}},
		{onMaps, "maxCredits", []any{0, 23, 100000}, []any{nil, -1, 100001, 22.5, "23"}},
		{onMaps, "radius", []any{nil}, []any{5}},
		{onMaps, "MaxResults", []any{nil}, []any{5}},
		{ofPeople, "linkedinParams", []any{nil, fields{}}, []any{fields{"country": []string{"GB"}}, fields{"count": 5}, fields{"enrichEmail": true}, "CTO"}},
		{ofStores, "decisionMakerTitles", goodLists, badLists},
		{ofStores, "requiredChannels", []any{[]string{}, []string{"email"}, []string{"email", "phone", "linkedin"}}, []any{[]string{"fax"}, []string{"email", "phone", "linkedin", "email"}, "email"}},
	}
	for _, name := range source.PeopleFields() {
		within := func(list any) any { return fields{name: list} }
		rows = append(rows, row{ofPeople, "linkedinParams", op.Map(goodLists, within), op.Map(badLists, within)})
	}
	for _, on := range []fields{onMaps, onOSM} {
		for _, name := range []string{"minRating", "maxRating"} {
			rows = append(rows, row{on, name, []any{0, 4.25, 5}, []any{-0.1, 5.1, "4"}})
		}
		for _, name := range []string{"noWebsite", "noSocials", "noEmail"} {
			rows = append(rows, row{on, name, []any{true, false}, []any{"true", 1}})
		}
	}
	for _, on := range []fields{ofPeople, ofStores} {
		broad := maps.Clone(on)
		broad["geographyPolicy"] = "allow_country_broaden"
		for name, value := range (fields{"minRating": 0, "maxRating": 5, "noWebsite": false, "noSocials": true, "noEmail": true, "city": "Leeds", "state": "Kent"}) {
			rows = append(rows, row{on, name, []any{nil}, []any{value}})
		}
		rows = append(rows, texts(broad, "city", true), texts(broad, "state", true))
	}
	for _, on := range []fields{onMaps, onOSM, ofStores} {
		rows = append(rows, row{on, "linkedinParams", []any{nil}, []any{fields{}}})
	}
	for _, on := range []fields{onMaps, onOSM, ofPeople} {
		rows = append(rows, row{on, "decisionMakerTitles", []any{nil}, []any{words(1), words(0)}}, row{on, "requiredChannels", []any{nil}, []any{[]string{"email"}}})
	}

	for _, r := range rows {
		for _, value := range r.accepts {
			if cleaned, refused := validateSearch(t, r.on, fields{r.field: value}); cleaned == "" {
				t.Errorf("%v with %s %.40q is refused for %v", r.on, r.field, encode(value), refused)
			}
		}
		for _, value := range r.refuses {
			if _, refused := validateSearch(t, r.on, fields{r.field: value}); len(refused) == 0 || !strings.HasPrefix(refused[0], r.field) {
				t.Errorf("%v with %s %.40q: the fields at fault are %v", r.on, r.field, encode(value), refused)
			}
		}
	}
}

func TestSearchesThatMeanTheSameAreTheSameRequest(t *testing.T) {
	plain, _ := validateSearch(t, onMaps)
	spelled, _ := validateSearch(t, fields{"source": "google_maps", "category": " dentist\u200b", "city": "London\n", "maxResults": 20, "geographyPolicy": "strict", "noEmail": false})
	want := `{"source":"google_maps","country":"GB","category":"dentist","city":"London","geographyPolicy":"strict","maxResults":20,"requestId":"request-1","maxCredits":0}`
	if plain != want || spelled != want {
		t.Errorf("got %s and %s, want %s", plain, spelled, want)
	}
}
