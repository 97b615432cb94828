package knowledge

import (
	"net/url"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/op"
	"sluice/internal/knowledge"
)

func contextPages() materialPages {
	return materialPages{
		Kind: knowledge.ContextFiles, creation: op.Spec(knowledge.CreateContextFile), update: op.Spec(knowledge.UpdateContextFile),
		open: func(r *page.Request) (openMaterial, error) {
			c, err := page.Invoke(r, knowledge.GetContextFile, op.ByID{ID: r.ID()})
			return openMaterial{c.Material, c.Binders, url.Values{"body": {c.Body}, "mode": {string(c.Mode)}}, func() (templ.Component, error) {
				return templ.Join(materialIntro(c.Material, c.Binders), materialText(text.T(r.Ctx, "materials.text"), c.Body)), nil
			}}, err
		},
		fields: func(r *page.Request, f *ui.Form) (templ.Component, error) {
			modes := op.Map([]knowledge.Mode{knowledge.Inject, knowledge.Link}, func(mode knowledge.Mode) ui.Option {
				return ui.Option{Value: string(mode), Label: text.Of(r.Ctx, "context_mode", mode), Hint: text.Of(r.Ctx, "context_mode_hint", mode)}
			})
			return templ.Join(
				longText(f, "body", text.T(r.Ctx, "materials.text"), text.T(r.Ctx, "context_files.body_hint")),
				f.Radios(ui.Field{Name: "mode", Label: text.T(r.Ctx, "context_files.mode")}, modes),
			), nil
		},
		create: func(r *page.Request, in knowledge.NewMaterial) (uuid.UUID, error) {
			c, err := page.Invoke(r, knowledge.CreateContextFile, knowledge.NewContextFile{NewMaterial: in, Body: r.Posted.Text("body"), Mode: knowledge.Mode(r.Posted.Get("mode"))})
			return c.ID, err
		},
		save: func(r *page.Request, in knowledge.MaterialChange) error {
			_, err := page.Invoke(r, knowledge.UpdateContextFile, knowledge.ContextFileChange{MaterialChange: in, Body: new(r.Posted.Text("body")), Mode: knowledge.Mode(r.Posted.Get("mode"))})
			return err
		},
	}
}
