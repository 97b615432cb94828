package knowledge

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"sluice/internal/core/fault"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// These are the limits of NewSkill's fields too.
const (
	maxName, maxDescription, maxBody = 100, 2000, 100_000
	maxFrontMatter                   = 20_000
)

// skillFile is a SKILL.md.
type skillFile struct {
	NewSkill
	frontMatter string
}

func (f skillFile) fill(_ *store.Tx, row *db.Material) error {
	row.Body, row.FrontMatter = f.Body, f.frontMatter
	return checkSkill(row)
}

var frontMatter = regexp.MustCompile(`(?s)^(\s*)---[ \t]*\n(.*?\n)(?:---|\.\.\.)[ \t]*(?:\n+|$)`)

// parseSkill takes tidy text.
func parseSkill(text string) (f skillFile, _ error) {
	match := frontMatter.FindStringSubmatch(text)
	if match == nil {
		return f, fault.Invalid("content", "knowledge.no_front_matter")
	}
	// Text that was copied from a web page has no-break spaces, which YAML does not take for spaces.
	f.frontMatter, f.Body = strings.ReplaceAll(match[2], "\u00a0", " "), text[len(match[0]):]
	if utf8.RuneCountInString(f.frontMatter) > maxFrontMatter {
		return f, fault.Invalid("content", "knowledge.part_too_long", "Part", "front matter", "Limit", maxFrontMatter)
	}
	var fields struct{ Name, Description string }
	// The empty lines make an error count lines as the file does.
	if err := yaml.Unmarshal([]byte(strings.Repeat("\n", strings.Count(match[1], "\n")+1)+f.frontMatter), &fields); err != nil {
		return f, fault.Invalid("content", "knowledge.front_matter_malformed", "Cause", fmt.Sprintf("%.200s", oneLine(err.Error())))
	}
	f.Name, f.Description = oneLine(fields.Name), oneLine(fields.Description)
	var problems fault.Fields
	for _, part := range []struct {
		name, text string
		limit      int
	}{{"name", f.Name, maxName}, {"description", f.Description, maxDescription}, {"body", f.Body, maxBody}} {
		switch {
		case isBlank(part.text):
			problems.Add("content", "knowledge.part_missing", "Part", part.name)
		case strings.ContainsRune(part.text, 0):
			problems.Add("content", "knowledge.nul_character")
		case utf8.RuneCountInString(part.text) > part.limit:
			problems.Add("content", "knowledge.part_too_long", "Part", part.name, "Limit", part.limit)
		}
	}
	return f, problems.Err()
}
