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

// The limits of a SKILL.md, in characters. The first three are also in the tags of NewSkill's fields.
const (
	maxName        = 100
	maxDescription = 2000
	maxBody        = 100_000
	maxFrontMatter = 20_000
)

// skillFile is a parsed SKILL.md.
type skillFile struct {
	NewSkill
	frontMatter string
}

// fill is the materialEdit that stores the file's body and front matter.
func (f skillFile) fill(_ *store.Tx, row *db.Material) error {
	row.Body = f.Body
	row.FrontMatter = f.frontMatter
	return checkSkill(row)
}

// frontMatterPattern captures the white space before the opening ---, and the YAML up to the closing line.
var frontMatterPattern = regexp.MustCompile(`(?s)^(\s*)---[ \t]*\n(.*?\n)(?:---|\.\.\.)[ \t]*(?:\n+|$)`)

// parseSkill reads a SKILL.md. The text must be decoded as File.text does it, so that its lines end in \n.
func parseSkill(text string) (skillFile, error) {
	match := frontMatterPattern.FindStringSubmatch(text)
	if match == nil {
		return skillFile{}, fault.Invalid("content", "knowledge.no_front_matter")
	}
	header, leadingSpace, frontMatter := match[0], match[1], match[2]
	// Text that was copied from a web page has no-break spaces, which YAML does not take for spaces.
	frontMatter = strings.ReplaceAll(frontMatter, "\u00a0", " ")
	if utf8.RuneCountInString(frontMatter) > maxFrontMatter {
		refusal := fault.Invalid("content", "knowledge.part_too_long", "Part", "front matter", "Limit", maxFrontMatter)
		return skillFile{}, refusal
	}

	// Empty lines stand in for the lines before the YAML, so that an error gives the line's number in the file.
	padding := strings.Repeat("\n", strings.Count(leadingSpace, "\n")+1)
	var fields struct{ Name, Description string }
	if err := yaml.Unmarshal([]byte(padding+frontMatter), &fields); err != nil {
		cause := fmt.Sprintf("%.200s", oneLine(err.Error()))
		return skillFile{}, fault.Invalid("content", "knowledge.front_matter_malformed", "Cause", cause)
	}

	file := skillFile{frontMatter: frontMatter}
	file.Name = oneLine(fields.Name)
	file.Description = oneLine(fields.Description)
	file.Body = text[len(header):]

	var problems fault.Fields
	checkSkillPart(&problems, "name", file.Name, maxName)
	checkSkillPart(&problems, "description", file.Description, maxDescription)
	checkSkillPart(&problems, "body", file.Body, maxBody)
	return file, problems.Err()
}

func checkSkillPart(problems *fault.Fields, part, text string, limit int) {
	switch {
	case isBlank(text):
		problems.Add("content", "knowledge.part_missing", "Part", part)
	case strings.ContainsRune(text, 0):
		problems.Add("content", "knowledge.nul_character")
	case utf8.RuneCountInString(text) > limit:
		problems.Add("content", "knowledge.part_too_long", "Part", part, "Limit", limit)
	}
}
