package catalog

import (
	"slices"
	"strings"
	"unicode"
)

const otherCategory = "other"

type category struct{ name, keywords string }

// categories are in the order of the console's menu, which also settles a tie between them. Google's two categories
// have no keywords, so they hold only curated entries.
var categories = []category{
	{"development", "build ci code coding commit debug deploy developer devops docker git github gitlab ide " +
		"kubernetes npm package programming repository sdk"},
	{"project-management", "asana backlog board issue jira kanban linear milestone project roadmap sprint task " +
		"ticket trello"},
	{"data", "analytics bigquery csv data database dataset etl mongodb mysql postgres query scrape " +
		"scraping snowflake sql statistic vector warehouse"},
	{"communication", "chat discord email helpdesk inbox knowledge mail meeting message messaging slack sms " +
		"support telegram whatsapp wiki"},
	{"business", "accounting bank billing commerce crm crypto customer ecommerce finance financial invoice " +
		"lead order payment sale shop stock trading"},
	{"observability", "alert error grafana incident log logging metric monitor monitoring observability " +
		"telemetry trace tracing uptime"},
	{"marketing", "ad advertising brand campaign cms content design figma marketing newsletter seo social"},
	{"productivity", "audio automation calendar document drive file image media note pdf schedule spreadsheet " +
		"storage todo video workflow"},
	{"google-workspace", ""},
	{"google-cloud", ""},
	{otherCategory, ""},
}

// Categorize returns the category whose keywords a listing uses most often. The words of the name count double. A
// listing that uses no keyword is filed under "other".
func Categorize(name, description string) string {
	text := strings.ToLower(name + " " + name + " " + description)
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	best := otherCategory
	mostMatches := 0
	for _, c := range categories {
		if matches := c.countKeywords(words); matches > mostMatches {
			best = c.name
			mostMatches = matches
		}
	}
	return best
}

// countKeywords returns how many of the words are keywords of the category, or plurals of its keywords.
func (c category) countKeywords(words []string) int {
	keywords := strings.Fields(c.keywords)
	count := 0
	for _, word := range words {
		if slices.Contains(keywords, word) || slices.Contains(keywords, strings.TrimSuffix(word, "s")) {
			count++
		}
	}
	return count
}
