package toolname

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func TestAnIndexFindsAToolByEitherName(t *testing.T) {
	index := NewIndex([]string{"refund", "search", "team_shop_search", "dir.list"}, "team-shop", "store")
	for name, want := range map[string]string{
		"refund":                           "refund",
		"team_shop_refund":                 "refund",
		"store_refund":                     "refund",
		"team_shop_search":                 "team_shop_search",
		"team_shop_team_shop_search":       "team_shop_search",
		Fit("store_dir.list", MaxLength):   "dir.list",
		"other_refund":                     "",
		"store_Refund":                     "",
		"x" + hashSuffix("store_dir.list"): "",
	} {
		if index.IsUnknown(name) != (want == "") {
			t.Errorf("IsUnknown(%q) = %t", name, index.IsUnknown(name))
		}
		if want == "" {
			want = name
		}
		if got := index.Own(name); got != want {
			t.Errorf("Own(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestEveryServedNameLeadsBackToItsTool(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tool, limit := rapid.StringN(1, 80, -1).Draw(t, "tool"), rapid.IntRange(20, MaxLength).Draw(t, "limit")
		served := Fit("team_notes_"+tool, limit)
		if got := NewIndex([]string{tool}, "team-notes").Own(served); got != tool {
			t.Errorf("%q leads to %q", served, got)
		}
	})
}

func TestListsAndMapsKeepTheirMeaning(t *testing.T) {
	index := NewIndex([]string{"refund", "search"}, "store")
	if index.OwnNames(nil) != nil || index.OwnNames([]string{}) == nil {
		t.Error("nil and empty changed places, which an allowlist reads as all and none")
	}
	prices := OwnKeys(index, map[string]int{"refund": 1, "store_refund": 2, "store_search": 3, "gone": 4})
	if diff := cmp.Diff(map[string]int{"refund": 1, "search": 3, "gone": 4}, prices); diff != "" {
		t.Error(diff)
	}
}

func TestNothingIsUnknownOfAServerThatWasNeverListed(t *testing.T) {
	var index *Index
	if got := index.With("store").Unknown("prices", []string{"anything"}); got != nil {
		t.Errorf("got %v", got)
	}
}
