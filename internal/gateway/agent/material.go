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

// The kinds of material that a spec binds, as they are stored. Each has the field <kind>_ids.
const (
	SkillKind      db.MaterialKind = "skill"
	ContextKind    db.MaterialKind = "context"
	CollectionKind db.MaterialKind = "collection"
)

// Materials are what an agent knows. A version fixes which they are, and not their text.
type Materials struct {
	SkillIDs      []uuid.UUID `json:"skill_ids" required:"false" maxItems:"100" doc:"Skills, which its model loads on demand."`
	ContextIDs    []uuid.UUID `json:"context_ids" required:"false" maxItems:"20" doc:"Context files."`
	CollectionIDs []uuid.UUID `json:"collection_ids" required:"false" maxItems:"20" doc:"Knowledge bases, which its model searches."`
}

var materialKinds = []struct {
	name db.MaterialKind
	view op.Permission
}{{SkillKind, op.SkillsView}, {ContextKind, op.ContextView}, {CollectionKind, op.CollectionsView}}

// Of is the list for a kind.
func (m *Materials) Of(kind db.MaterialKind) *[]uuid.UUID {
	return map[db.MaterialKind]*[]uuid.UUID{SkillKind: &m.SkillIDs, ContextKind: &m.ContextIDs, CollectionKind: &m.CollectionIDs}[kind]
}

// All are the ids of every kind.
func (m *Materials) All() []uuid.UUID {
	return slices.Concat(m.SkillIDs, m.ContextIDs, m.CollectionIDs)
}

// normalizeMaterials makes sets of the lists, so that another order is no change.
func (m *Materials) normalizeMaterials() {
	for _, kind := range materialKinds {
		ids := m.Of(kind.name)
		*ids = slices.Compact(slices.SortedFunc(slices.Values(*ids), func(a, b uuid.UUID) int { return bytes.Compare(a[:], b[:]) }))
	}
}

// checkMaterials lets one that is not shared with the actor stay bound, since each caller gets only what they may see.
// Binding another is as good as reading it.
func (m *Materials) checkMaterials(ctx context.Context, q *db.Queries, actor op.Actor, published *Materials, problems *fault.Fields) error {
	if len(m.All()) == 0 {
		return nil
	}
	rows, err := q.MaterialsAmong(ctx, actor.OrganizationID, m.All())
	for _, kind := range materialKinds {
		for i, id := range *m.Of(kind.name) {
			if !actor.Can(kind.view) && !slices.Contains(published.All(), id) {
				return op.Lacks(kind.view)
			}
			if !slices.ContainsFunc(rows, func(row db.MaterialsAmongRow) bool {
				return row.ID == id && row.Kind == kind.name && (actor.Sees(row.SharedWith, row.CreatedBy) || slices.Contains(published.All(), id))
			}) {
				problems.AddFrom(fmt.Sprintf("spec.%s_ids[%d]", kind.name, i), i18n.Of("agent.material_gone", kind.name))
			}
		}
	}
	return err
}

// Materials are those that an agent binds for a caller who may use it. It contacts no server.
func (s *Service) Materials(ctx context.Context, actor op.Actor, agentID uuid.UUID) (Materials, error) {
	t, err := s.table(ctx, actor, agentID)
	if err != nil {
		return Materials{}, err
	}
	return t.spec.Materials, nil
}
