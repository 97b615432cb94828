package knowledge

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// pick returns the entry with a name. Its refusal lists the names that there are, so that the model can try again.
func (k *Kind) pick(entries []materialEntry, name string) (materialEntry, error) {
	foldedName := foldName(name)
	for _, entry := range entries {
		if entry.FoldedName == foldedName {
			return entry, nil
		}
	}
	names := op.Map(entries, func(entry materialEntry) string { return entry.Name })
	message := i18n.Verbatimf("You have no %s of this name. You have: %s.", k.noun, strings.Join(names, ", "))
	return materialEntry{}, fault.NewFrom(fault.NotFound, message)
}

// read returns the whole material of the entry with a name.
func (m *visibleMaterials) read(
	ctx context.Context, kind *Kind, entries []materialEntry, name string,
) (db.Material, error) {
	entry, err := kind.pick(entries, name)
	if err != nil {
		return db.Material{}, err
	}
	row, err := m.service.db.Material(ctx, m.organization, kind.Name, entry.ID)
	if err != nil {
		return db.Material{}, store.OrMissing(err, kind.noun)
	}
	return row, nil
}

func (m *visibleMaterials) readContext(ctx context.Context, in toolArguments) (string, error) {
	file, err := m.read(ctx, ContextFiles, slices.Concat(m.linked, m.injected), in.Name)
	if err != nil {
		return "", err
	}
	return textPart(file.Body, int(in.Offset)), nil
}

// loadSkill returns one of a skill's resources, or else the skill's body with the names of its resources.
func (m *visibleMaterials) loadSkill(ctx context.Context, in toolArguments) (string, error) {
	skill, err := m.read(ctx, Skills, m.skills, in.Name)
	if err != nil {
		return "", err
	}
	resources, err := m.service.db.SkillResources(ctx, skill.ID)
	if err != nil {
		return "", fmt.Errorf("list the skill's resources: %w", err)
	}
	names := op.Map(resources, func(resource db.SkillResourcesRow) string { return resource.Name })

	if i := slices.Index(names, resourceName(in.Resource)); i >= 0 {
		resource, err := m.service.db.SkillResource(ctx, m.organization, resources[i].ID)
		if err != nil {
			return "", store.OrMissing(err, "resource")
		}
		return textPart(resource.Content, int(in.Offset)), nil
	}
	if in.Resource != "" {
		message := i18n.Verbatimf("The skill has no resource of this name. It has: %q.", names)
		return "", fault.NewFrom(fault.NotFound, message)
	}
	text := skill.Body
	if len(names) > 0 {
		text += fmt.Sprintf("\n\n[This skill has resources, which %s gives you by name: %s]",
			loadSkill, strings.Join(names, ", "))
	}
	return textPart(text, int(in.Offset)), nil
}

// textPart returns as much of a text as fits in one result, from an offset in bytes. It never splits a character.
func textPart(text string, offset int) string {
	nextBoundary := func(at int) int {
		for at < len(text) && !utf8.RuneStart(text[at]) {
			at++
		}
		return min(at, len(text))
	}
	start := nextBoundary(offset)
	end := nextBoundary(offset + partBytes)
	switch {
	case start == len(text):
		return "[The text ends before this offset.]"
	case end < len(text):
		return fmt.Sprintf("%s\n\n[There is more. Ask again with the offset %d.]", text[start:end], end)
	}
	return text[start:]
}

func (m *visibleMaterials) search(ctx context.Context, in toolArguments) (string, error) {
	if isBlank(in.Query) || utf8.RuneCountInString(in.Query) > maxQueryLength || strings.ContainsRune(in.Query, 0) {
		return "", fault.NewFrom(fault.InvalidInput, i18n.Verbatim("Give a query of up to 1,000 characters of text."))
	}
	chosen := m.bases
	if in.Base != "" {
		entry, err := Bases.pick(m.bases, in.Base)
		if err != nil {
			return "", err
		}
		chosen = []materialEntry{entry}
	}
	bases := op.Map(chosen, func(entry materialEntry) searchedBase {
		return searchedBase{ID: entry.ID, Name: entry.Name, EmbeddingModelID: entry.EmbeddingModelID}
	})
	hits, err := m.service.search(ctx, m.organization, bases, in.Query, min(int32(in.Limit), maxHits))
	if err != nil {
		return "", err
	}
	return formatHits(hits), nil
}

// formatHits writes a search's result for a model: the notices, and then each passage inside a tag that cites it.
func formatHits(hits Hits) string {
	var paragraphs []string
	for _, notice := range hits.Notices {
		paragraphs = append(paragraphs, escapeOwnTags(notice.String()))
	}
	for _, hit := range hits.Items {
		paragraphs = append(paragraphs, fmt.Sprintf(
			"<passage document=%q place=%q knowledge_base=%q url=%q>\n%s\n</passage>",
			escapeOwnTags(hit.Document), escapeOwnTags(hit.Place), escapeOwnTags(hit.Base), hit.URL,
			escapeOwnTags(hit.Text),
		))
	}
	if len(hits.Items) == 0 {
		paragraphs = append(paragraphs, "Nothing matches. Try other words.")
	}
	return strings.Join(paragraphs, "\n\n")
}
