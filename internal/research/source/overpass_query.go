package source

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// overpassQuery narrows the country to the state and the city by the names of their boundaries. It prints that area's id
// too, which tells a place that was not found from one that has no such business.
func overpassQuery(c *Criteria) string {
	lines := []string{querySettings, `area["ISO3166-1"=` + quoted(c.Country) + `]->.place;`}
	if c.State != "" {
		stateCode := c.Country + "-" + strings.TrimPrefix(strings.ToUpper(c.State), c.Country+"-")
		lines = append(lines, narrowToBoundary(c.State, `["ISO3166-2"=`+quoted(stateCode)+`]`)...)
	}
	if c.City != "" {
		lines = append(lines, narrowToBoundary(c.City)...)
	}

	filters := `["name"]`
	if c.Keyword != "" {
		filters = `["name"~` + quoted(regexp.QuoteMeta(c.Keyword)) + `,i]`
	}
	// These filters are applied to the results too. In the query, they keep unwanted objects from using up the limit.
	if isSet(c.NoWebsite) {
		filters += withoutTags(websiteKeys)
	}
	if isSet(c.NoEmail) {
		filters += withoutTags(emailKeys)
	}

	lines = append(lines, ".place out ids;", "(")
	keys, values := tagsOf(c.Category)
	for _, key := range keys {
		for _, value := range values {
			lines = append(lines, "nwr(area.place)["+quoted(key)+"="+quoted(value)+"]"+filters+";")
		}
	}
	lines = append(lines, ");", fmt.Sprintf("out center %d;", OverpassLimit))
	return strings.Join(lines, "\n")
}

// narrowToBoundary returns the statements that replace the area .place with the boundaries inside it that have a name,
// locally or in English, or that match one of the other filters.
func narrowToBoundary(name string, otherFilters ...string) []string {
	byName := []string{`["name"~` + exactPattern(name) + `,i]`, `["name:en"~` + exactPattern(name) + `,i]`}
	filters := slices.Concat(otherFilters, byName)
	union := `(rel(area.place)["boundary"]` + strings.Join(filters, `;rel(area.place)["boundary"]`) + `;);`
	return []string{union, "map_to_area->.place;"}
}

// tagsOf reads a category as a tag, like shop=bakery, or as a tag's value in the words that people use, like Bakeries.
func tagsOf(category string) (keys, values []string) {
	if key, value, isTag := strings.Cut(category, "="); isTag {
		return []string{strings.TrimSpace(key)}, []string{strings.TrimSpace(value)}
	}
	value := strings.ReplaceAll(fold(category), " ", "_")
	values = []string{value}
	for _, plural := range [][2]string{{"ies", "y"}, {"shes", "sh"}, {"s", ""}} {
		if stem, isPlural := strings.CutSuffix(value, plural[0]); isPlural {
			return businessKeys, append(values, stem+plural[1])
		}
	}
	return businessKeys, values
}

var stringEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func quoted(text string) string { return `"` + stringEscaper.Replace(text) + `"` }

func exactPattern(name string) string { return quoted("^" + regexp.QuoteMeta(name) + "$") }

func withoutTags(keys []string) string { return `[!"` + strings.Join(keys, `"][!"`) + `"]` }
