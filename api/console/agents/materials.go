package agents

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/internal/core/op"
	"sluice/internal/gateway/agent"
	"sluice/internal/knowledge"
)

const architectURL = "/agents/new/architect"

// visibleMaterials are those that the member could bind.
type visibleMaterials map[*knowledge.Kind][]knowledge.Material

func loadMaterials(r *page.Request) (known visibleMaterials, err error) {
	known = visibleMaterials{}
	for _, k := range knowledge.Bindable {
		if known[k], err = page.ListAll(r, k.List); err != nil {
			return nil, err
		}
	}
	return known, nil
}

// materialsOf is like loadMaterials, but reads nothing if none of the specs binds a material.
func materialsOf(r *page.Request, specs ...*agent.Spec) (visibleMaterials, error) {
	if slices.ContainsFunc(specs, func(spec *agent.Spec) bool { return spec != nil && len(spec.All()) > 0 }) {
		return loadMaterials(r)
	}
	return nil, nil
}

// bound splits the materials of one kind that a spec binds into those that the member sees, and the ids of the rest.
func (known visibleMaterials) bound(k *knowledge.Kind, spec *agent.Spec) (
	seen []knowledge.Material, unseen []uuid.UUID,
) {
	unseen = slices.Clone(*spec.Of(k.Name))
	for _, m := range known[k] {
		if i := slices.Index(unseen, m.ID); i >= 0 {
			seen = append(seen, m)
			unseen = slices.Delete(unseen, i, i+1)
		}
	}
	return seen, unseen
}

func (known visibleMaterials) names(ctx context.Context, k *knowledge.Kind, spec *agent.Spec) []string {
	seen, unseen := known.bound(k, spec)
	names := op.Map(seen, func(m knowledge.Material) string { return m.Name })
	for range unseen {
		names = append(names, text.T(ctx, "materials.unseen"))
	}
	return names
}

func materialField(k *knowledge.Kind) string { return "spec." + string(k.Name) + "_ids" }

func createArchitect(r *page.Request) error {
	a, err := page.Invoke(r, knowledge.UseTemplate, knowledge.TemplateChoice{Template: knowledge.Architect})
	if err != nil {
		return r.Refused(err, showNewAgent)
	}
	return r.Done(draftURL(a.ID), "done.agent_created")
}
