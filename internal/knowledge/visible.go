package knowledge

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
	"sluice/internal/gateway/agent"
	"sluice/internal/gateway/builtin"
)

// visibleMaterials holds the materials of an agent that one caller may see at this moment.
type visibleMaterials struct {
	service      *Service
	organization uuid.UUID

	skills []materialEntry
	// injected and linked are the context files of each mode.
	injected []materialEntry
	linked   []materialEntry
	bases    []materialEntry
	projects []materialEntry
	// restricted holds the ids of the materials above that are not shared with everyone.
	restricted []uuid.UUID
}

// materialEntry is a material without the text that a model reads on demand.
type materialEntry = db.MaterialsAmongRow

// visibleIn reads what an agent knows in a run, or for a client of its endpoint.
func (s *Service) visibleIn(ctx context.Context, scope *builtin.Scope) (*visibleMaterials, error) {
	if run := scope.Run; run != nil {
		visible, err := s.readVisible(ctx, scope.Actor, run.Spec.Materials, run.ProjectID)
		if err != nil {
			return nil, err
		}
		if err := run.RestrictTo(ctx, visible.restricted); err != nil {
			return nil, err
		}
		return visible, nil
	}
	bound, err := s.agents.Materials(ctx, scope.Actor, scope.AgentID)
	if err != nil {
		return nil, err
	}
	project, err := s.requestedProject(ctx, scope)
	if err != nil {
		return nil, err
	}
	return s.readVisible(ctx, scope.Actor, bound, project)
}

// requestedProject returns the project that a client of an agent's endpoint has named, or nil if it named none. It
// refuses a project that is not shared with the client. As with the agent's other materials it asks for no permission,
// because the endpoint's usual grant has none for materials.
func (s *Service) requestedProject(ctx context.Context, scope *builtin.Scope) (*uuid.UUID, error) {
	if scope.RequestedProject == "" {
		return nil, nil
	}
	id, err := uuid.Parse(scope.RequestedProject)
	if err != nil {
		return nil, fault.Missing("project")
	}
	if _, err := Projects.Find(ctx, s.db.Queries, scope.Actor, id); err != nil {
		return nil, err
	}
	return &id, nil
}

// readVisible reads the bound materials and the project that the actor may see. It uses no cache, so that an edit or a
// change of sharing applies at once. projectID may be nil.
func (s *Service) readVisible(
	ctx context.Context, actor op.Actor, bound agent.Materials, projectID *uuid.UUID,
) (*visibleMaterials, error) {
	visible := &visibleMaterials{service: s, organization: actor.OrganizationID}
	ids := bound.All()
	if projectID != nil {
		ids = append(ids, *projectID)
	}
	if len(ids) == 0 {
		return visible, nil
	}
	entries, err := s.db.MaterialsAmong(ctx, actor.OrganizationID, ids)
	if err != nil {
		return nil, fmt.Errorf("read the agent's materials: %w", err)
	}
	for _, entry := range entries {
		if actor.Sees(entry.SharedWith, entry.CreatedBy) {
			visible.add(entry)
		}
	}
	return visible, nil
}

func (m *visibleMaterials) add(entry materialEntry) {
	if entry.SharedWith != nil {
		m.restricted = append(m.restricted, entry.ID)
	}
	switch {
	case entry.Kind == Skills.Name:
		m.skills = append(m.skills, entry)
	case entry.Kind == Bases.Name:
		m.bases = append(m.bases, entry)
	case entry.Kind == Projects.Name:
		m.projects = append(m.projects, entry)
	case entry.Mode == Link:
		m.linked = append(m.linked, entry)
	default:
		m.injected = append(m.injected, entry)
	}
}

// Instructions returns the text that follows the agent's own instructions. It is empty if there are no materials.
func (m *visibleMaterials) Instructions() string {
	var paragraphs []string
	for _, file := range m.injected {
		name := escapeOwnTags(file.Name)
		body := escapeOwnTags(strings.TrimSpace(file.Body))
		paragraphs = append(paragraphs, fmt.Sprintf("<context name=%q>\n%s\n</context>", name, body))
	}
	for _, tool := range materialTools {
		if entries := tool.serves(m); len(entries) > 0 {
			paragraphs = append(paragraphs, tool.advice+"\n"+strings.Join(op.Map(entries, listItem), "\n"))
		}
	}
	for _, project := range m.projects {
		name := escapeOwnTags(project.Name)
		paragraphs = append(paragraphs, fmt.Sprintf("This conversation belongs to the project %q.", name))
		if !isBlank(project.Body) {
			body := escapeOwnTags(strings.TrimSpace(project.Body))
			paragraphs = append(paragraphs, fmt.Sprintf("<project_instructions>\n%s\n</project_instructions>", body))
		}
	}
	return strings.Join(paragraphs, "\n\n")
}

// listItem returns the line that names a material in the instructions, with its description if it has one.
func listItem(entry materialEntry) string {
	return escapeOwnTags(strings.TrimSuffix("- "+entry.Name+": "+entry.Description, ": "))
}

// ownTag matches the start of a tag that Sluice puts around a material's text.
var ownTag = regexp.MustCompile(`(?i)<([\s/]*(?:passage|context|project_instructions)(?:[\s/>]|$))`)

// escapeOwnTags keeps a text from closing the tag around it, or from opening another of Sluice's tags. Other markup is
// left as it is.
func escapeOwnTags(text string) string { return ownTag.ReplaceAllString(text, "&lt;$1") }
