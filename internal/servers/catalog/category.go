package catalog

import (
	"slices"
	"strings"
	"unicode"
)

const otherCategory = "other"

type category struct{ name, keywords string }

// categories are in the order of a menu, which also settles a tie. Google's two hold only curated entries.
var categories = []category{
	{"development", "build ci code coding commit debug deploy developer devops docker git github gitlab ide kubernetes npm package programming repository sdk"},
	{"project-management", "asana backlog board issue jira kanban linear milestone project roadmap sprint task ticket trello"},
	{"data", "analytics bigquery csv data database dataset etl mongodb mysql postgres query scrape scraping snowflake sql statistic vector warehouse"},
	{"communication", "chat discord email helpdesk inbox knowledge mail meeting message messaging slack sms support telegram whatsapp wiki"},
	{"business", "accounting bank billing commerce crm crypto customer ecommerce finance financial invoice lead order payment sale shop stock trading"},
	{"observability", "alert error grafana incident log logging metric monitor monitoring observability telemetry trace tracing uptime"},
	{"marketing", "ad advertising brand campaign cms content design figma marketing newsletter seo social"},
	{"productivity", "audio automation calendar document drive file image media note pdf schedule spreadsheet storage todo video workflow"},
	{"google-workspace", ""},
	{"google-cloud", ""},
	{otherCategory, ""},
}

// Categorize files a listing under the category whose keywords it uses most, those in its name counting double. One that
// uses none is not guessed at.
func Categorize(name, description string) string {
	words := strings.FieldsFunc(strings.ToLower(name+" "+name+" "+description), func(r rune) bool { return !unicode.IsLetter(r) })
	best, most := otherCategory, 0
	for _, c := range categories {
		keywords, uses := strings.Fields(c.keywords), 0
		for _, word := range words {
			if slices.Contains(keywords, word) || slices.Contains(keywords, strings.TrimSuffix(word, "s")) {
				uses++
			}
		}
		if uses > most {
			best, most = c.name, uses
		}
	}
	return best
}
