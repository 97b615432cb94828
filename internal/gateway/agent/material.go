package agent

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
)

// The kinds of material that a spec binds, as they are stored. A spec has a field <kind>_ids for each kind.
const (
	SkillKind      db.MaterialKind = "skill"
	ContextKind    db.MaterialKind = "context"
	CollectionKind db.MaterialKind = "collection"
)

// Materials are what an agent knows. A version fixes which materials are bound, but not their text.
type Materials struct {
	SkillIDs      []uuid.UUID `json:"skill_ids" required:"false" maxItems:"100" doc:"Skills, which its model loads on demand."`
	ContextIDs    []uuid.UUID `json:"context_ids" required:"false" maxItems:"20" doc:"Context files."`
	CollectionIDs []uuid.UUID `json:"collection_ids" required:"false" maxItems:"20" doc:"Knowledge bases, which its model searches."`
}

var materialKinds = []struct {
	name db.MaterialKind
	view op.Permission
}{
	{SkillKind, op.SkillsView},
	{ContextKind, op.ContextView},
	{CollectionKind, op.CollectionsView},
}

// Of returns the list of ids for a kind of material, or nil for an unknown kind.
func (m *Materials) Of(kind db.MaterialKind) *[]uuid.UUID {
	switch kind {
	case SkillKind:
		return &m.SkillIDs
	case ContextKind:
		return &m.ContextIDs
	case CollectionKind:
		return &m.CollectionIDs
	}
	return nil
}

// All returns the ids of the materials of every kind.
func (m *Materials) All() []uuid.UUID {
	return slices.Concat(m.SkillIDs, m.ContextIDs, m.CollectionIDs)
}

// normalizeMaterials sorts each list and drops repeats, so that a different order does not count as a change.
func (m *Materials) normalizeMaterials() {
	compareIDs := func(a, b uuid.UUID) int { return bytes.Compare(a[:], b[:]) }
	for _, kind := range materialKinds {
		ids := m.Of(kind.name)
		*ids = slices.Compact(slices.SortedFunc(slices.Values(*ids), compareIDs))
	}
}

// checkMaterials checks that the actor may bind each material. Binding a material is as good as reading it, so the
// actor must be able to see a new one. A material of the published version may stay bound even if the actor cannot see
// it, since each caller gets only the materials that the caller may see.
func (m *Materials) checkMaterials(
	ctx context.Context, q *db.Queries, actor op.Actor, published *Materials, problems *fault.Fields,
) error {
	if len(m.All()) == 0 {
		return nil
	}
	rows, err := q.MaterialsAmong(ctx, actor.OrganizationID, m.All())
	if err != nil {
		return fmt.Errorf("read the agent's materials: %w", err)
	}
	for _, kind := range materialKinds {
		for i, id := range *m.Of(kind.name) {
			wasBound := slices.Contains(published.All(), id)
			if !wasBound && !actor.Can(kind.view) {
				return op.Lacks(kind.view)
			}
			canBind := slices.ContainsFunc(rows, func(row db.MaterialsAmongRow) bool {
				return row.ID == id && row.Kind == kind.name && (wasBound || actor.Sees(row.SharedWith, row.CreatedBy))
			})
			if !canBind {
				problems.AddFrom(fmt.Sprintf("spec.%s_ids[%d]", kind.name, i), i18n.Of("agent.material_gone", kind.name))
			}
		}
	}
	return nil
}

// Materials returns the materials that an agent binds, to a caller who may use the agent. It contacts no server.
func (s *Service) Materials(ctx context.Context, actor op.Actor, agentID uuid.UUID) (Materials, error) {
	t, err := s.table(ctx, actor, agentID)
	if err != nil {
		return Materials{}, err
	}
	return t.spec.Materials, nil
}
