package catalog

import (
	_ "embed"
	"slices"
	"sync"

	"sluice/internal/rawjson"
)

// otherCategory also holds an organization's own services.
const otherCategory = "other"

// categories are in the order in which a menu shows them.
var categories = []string{
	"development", "project-management", "data", "communication", "business", "observability", "marketing",
	"productivity", "google-workspace", "google-cloud", otherCategory,
}

//go:embed curated.json
var curatedFile []byte

// curated returns the list that ships with Sluice, which callers must not change.
var curated = sync.OnceValue(func() []Entry {
	var entries []Entry
	if err := rawjson.Unmarshal(curatedFile, &entries); err != nil {
		panic("catalog: curated.json: " + err.Error())
	}
	for i := range entries {
		entries[i].Source = SourceCurated
	}
	return entries
})

func curatedEntry(key string) (Entry, bool) {
	i := slices.IndexFunc(curated(), func(e Entry) bool { return e.Key == key })
	if i < 0 {
		return Entry{}, false
	}
	return curated()[i], true
}
