package knowledge

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
	"sluice/internal/gateway/agent"
	"sluice/internal/gateway/builtin"
)

// visibleMaterials are those of an agent's materials that one caller may see now.
type visibleMaterials struct {
	service      *Service
	organization uuid.UUID

	skills, injected, linked, bases, projects []entry
	// restricted are those that are not shared with everyone.
	restricted []uuid.UUID
}

type entry = db.MaterialsAmongRow

// visibleIn reads what an agent knows in a run, or for a client of its endpoint.
func (s *Service) visibleIn(ctx context.Context, scope *builtin.Scope) (*visibleMaterials, error) {
	if run := scope.Run; run != nil {
		visible, err := s.readVisible(ctx, scope.Actor, run.Spec.Materials, run.ProjectID)
		if err != nil {
			return nil, err
		}
		return visible, run.RestrictTo(ctx, visible.restricted)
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

// requestedProject refuses a project that is not shared with a client of an agent's endpoint. As for the agent's other
// materials it asks for no permission, which the endpoint's usual grant would lack. It is nil if none was named.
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

// readVisible reads past every cache, so that an edit or a change of sharing holds at once. The project may be nil.
func (s *Service) readVisible(ctx context.Context, actor op.Actor, bound agent.Materials, project *uuid.UUID) (*visibleMaterials, error) {
	m, ids := &visibleMaterials{service: s, organization: actor.OrganizationID}, bound.All()
	if project != nil {
		ids = append(ids, *project)
	}
	if len(ids) == 0 {
		return m, nil
	}
	rows, err := s.db.MaterialsAmong(ctx, actor.OrganizationID, ids)
	for _, row := range rows {
		if !actor.Sees(row.SharedWith, row.CreatedBy) {
			continue
		}
		if row.SharedWith != nil {
			m.restricted = append(m.restricted, row.ID)
		}
		switch {
		case row.Kind == Skills.Name:
			m.skills = append(m.skills, row)
		case row.Kind == Bases.Name:
			m.bases = append(m.bases, row)
		case row.Kind == Projects.Name:
			m.projects = append(m.projects, row)
		case row.Mode == Link:
			m.linked = append(m.linked, row)
		default:
			m.injected = append(m.injected, row)
		}
	}
	return m, err
}

// Instructions follow the agent's own. They are empty if there are no materials.
func (m *visibleMaterials) Instructions() string {
	var paragraphs []string
	for _, file := range m.injected {
		paragraphs = append(paragraphs, fmt.Sprintf("<context name=%q>\n%s\n</context>", inert(file.Name), inert(strings.TrimSpace(file.Body))))
	}
	for _, t := range materialTools {
		if entries := t.serves(m); len(entries) > 0 {
			lines := op.Map(entries, func(e entry) string { return inert(strings.TrimSuffix("- "+e.Name+": "+e.Description, ": ")) })
			paragraphs = append(paragraphs, strings.Join(slices.Insert(lines, 0, t.advice), "\n"))
		}
	}
	for _, p := range m.projects {
		paragraphs = append(paragraphs, fmt.Sprintf("This conversation belongs to the project %q.", inert(p.Name)))
		if !isBlank(p.Body) {
			paragraphs = append(paragraphs, fmt.Sprintf("<project_instructions>\n%s\n</project_instructions>", inert(strings.TrimSpace(p.Body))))
		}
	}
	return strings.Join(paragraphs, "\n\n")
}

var ownTag = regexp.MustCompile(`(?i)<([\s/]*(?:passage|context|project_instructions)(?:[\s/>]|$))`)

// inert keeps a text from closing the tag that it stands in, or opening another of Sluice's. Other markup is left as it is.
func inert(text string) string { return ownTag.ReplaceAllString(text, "&lt;$1") }
