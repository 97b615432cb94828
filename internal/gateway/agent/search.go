package agent

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
)

var (
	camelHump   = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	termPattern = regexp.MustCompile(`[\pL\pN]+`)
)

// splitTerms are the words of a text, without case or a plural's ending, and with createIssue as two.
func splitTerms(text string) []string {
	words := termPattern.FindAllString(strings.ToLower(camelHump.ReplaceAllString(text, "$1 $2")), -1)
	for i, word := range words {
		if len(word) > 3 {
			words[i] = strings.TrimSuffix(word, "s")
		}
	}
	return words
}

// search ranks the listing's tools for a query, and leaves out those that have none of its words. A rare word counts for
// more than a common one, and a word in the name for more than one in the description. An exact name comes first.
func (l *Listing) search(query string) []*Route {
	words := slices.Compact(slices.Sorted(slices.Values(splitTerms(query))))
	if len(words) == 0 {
		return l.Routes
	}
	scores := map[*Route]float64{}
	for _, word := range words {
		weights := map[*Route]float64{}
		for _, route := range l.Routes {
			if weight := route.searchTerms().weigh(word); weight > 0 {
				weights[route] = weight
			}
		}
		for route, weight := range weights {
			scores[route] += weight * math.Log(1+float64(len(l.Routes))/float64(len(weights)))
		}
	}
	var found []*Route
	for _, route := range l.Routes {
		if name := strings.TrimSpace(query); strings.EqualFold(name, route.Name) || strings.EqualFold(name, route.Tool.Name) {
			scores[route] = math.Inf(1)
		}
		if scores[route] > 0 {
			found = append(found, route)
		}
	}
	slices.SortStableFunc(found, func(a, b *Route) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), len(a.Name)-len(b.Name)) })
	return found
}

// toolTerms is what a tool can be found by.
type toolTerms struct {
	name, description []string
}

func termsOfTool(r *Route) toolTerms {
	return toolTerms{splitTerms(r.Name + " " + r.Tool.Name), splitTerms(fmt.Sprintf("%s %.2000s", r.Account.Label, r.Tool.Description))}
}

func (v toolTerms) weigh(word string) float64 {
	begins := func(own string) bool { return len(word) >= 3 && strings.HasPrefix(own, word) }
	switch {
	case slices.Contains(v.name, word):
		return 3
	case slices.ContainsFunc(v.name, begins):
		return 1.5
	case slices.Contains(v.description, word):
		return 1
	case slices.ContainsFunc(v.description, begins):
		return 0.5
	}
	return 0
}
