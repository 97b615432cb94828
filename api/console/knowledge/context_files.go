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
		open: func(v *page.Request) (openMaterial, error) {
			c, err := page.Invoke(v, knowledge.GetContextFile, op.ByID{ID: v.ID()})
			return openMaterial{c.Material, c.Binders, url.Values{"body": {c.Body}, "mode": {string(c.Mode)}}, func() (templ.Component, error) {
				return templ.Join(materialIntro(c.Material, c.Binders), materialText(text.T(v.Ctx, "materials.text"), c.Body)), nil
			}}, err
		},
		fields: func(v *page.Request, f *ui.Form) (templ.Component, error) {
			modes := op.Map([]knowledge.Mode{knowledge.Inject, knowledge.Link}, func(mode knowledge.Mode) ui.Option {
				return ui.Option{Value: string(mode), Label: text.Of(v.Ctx, "context_mode", mode), Hint: text.Of(v.Ctx, "context_mode_hint", mode)}
			})
			return templ.Join(
				longText(f, "body", text.T(v.Ctx, "materials.text"), text.T(v.Ctx, "context_files.body_hint")),
				f.Radios(ui.Field{Name: "mode", Label: text.T(v.Ctx, "context_files.mode")}, modes),
			), nil
		},
		create: func(v *page.Request, in knowledge.NewMaterial) (uuid.UUID, error) {
			c, err := page.Invoke(v, knowledge.CreateContextFile, knowledge.NewContextFile{NewMaterial: in, Body: v.Posted.Text("body"), Mode: knowledge.Mode(v.Posted.Get("mode"))})
			return c.ID, err
		},
		save: func(v *page.Request, in knowledge.MaterialChange) error {
			_, err := page.Invoke(v, knowledge.UpdateContextFile, knowledge.ContextFileChange{MaterialChange: in, Body: new(v.Posted.Text("body")), Mode: knowledge.Mode(v.Posted.Get("mode"))})
			return err
		},
	}
}
