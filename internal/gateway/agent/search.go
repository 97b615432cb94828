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

// splitTerms splits a text into lowercase words without a plural's ending. A name such as createIssue gives two words.
func splitTerms(text string) []string {
	words := termPattern.FindAllString(strings.ToLower(camelHump.ReplaceAllString(text, "$1 $2")), -1)
	for i, word := range words {
		if len(word) > 3 {
			words[i] = strings.TrimSuffix(word, "s")
		}
	}
	return words
}

// search ranks the listing's tools for a query, and leaves out the tools that match none of its words. A tool whose
// name is exactly the query comes first. Among equal scores, the shorter name comes first.
func (l *Listing) search(query string) []*Route {
	words := slices.Compact(slices.Sorted(slices.Values(splitTerms(query))))
	if len(words) == 0 {
		return l.Routes
	}
	scores := l.score(words)
	name := strings.TrimSpace(query)
	var found []*Route
	for _, route := range l.Routes {
		if strings.EqualFold(name, route.Name) || strings.EqualFold(name, route.Tool.Name) {
			scores[route] = math.Inf(1)
		}
		if scores[route] > 0 {
			found = append(found, route)
		}
	}
	slices.SortStableFunc(found, func(a, b *Route) int {
		return cmp.Or(cmp.Compare(scores[b], scores[a]), len(a.Name)-len(b.Name))
	})
	return found
}

// score adds up, for each tool, the weights of the words that the tool matches. A rare word counts for more than a
// common word.
func (l *Listing) score(words []string) map[*Route]float64 {
	scores := map[*Route]float64{}
	for _, word := range words {
		weights := map[*Route]float64{}
		for _, route := range l.Routes {
			if weight := route.searchTerms().weigh(word); weight > 0 {
				weights[route] = weight
			}
		}
		rarity := math.Log(1 + float64(len(l.Routes))/float64(len(weights)))
		for route, weight := range weights {
			scores[route] += weight * rarity
		}
	}
	return scores
}

// toolTerms are the words by which a search finds a tool.
type toolTerms struct {
	name, description []string
}

func termsOfTool(route *Route) toolTerms {
	return toolTerms{
		name:        splitTerms(route.Name + " " + route.Tool.Name),
		description: splitTerms(fmt.Sprintf("%s %.2000s", route.Account.Label, route.Tool.Description)),
	}
}

// weigh says how well a word matches the tool. The name counts for more than the description, and a whole term for more
// than the start of a term.
func (t toolTerms) weigh(word string) float64 {
	startsWithWord := func(term string) bool { return len(word) >= 3 && strings.HasPrefix(term, word) }
	switch {
	case slices.Contains(t.name, word):
		return 3
	case slices.ContainsFunc(t.name, startsWithWord):
		return 1.5
	case slices.Contains(t.description, word):
		return 1
	case slices.ContainsFunc(t.description, startsWithWord):
		return 0.5
	}
	return 0
}
