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
		Kind:     knowledge.ContextFiles,
		creation: op.Spec(knowledge.CreateContextFile),
		update:   op.Spec(knowledge.UpdateContextFile),
		open:     openContextFile,
		fields:   contextFileFields,
		create:   createContextFile,
		save:     saveContextFile,
	}
}

func openContextFile(r *page.Request) (openMaterial, error) {
	file, err := page.Invoke(r, knowledge.GetContextFile, op.ByID{ID: r.ID()})
	return openMaterial{
		Material: file.Material,
		Binders:  file.Binders,
		values:   url.Values{"body": {file.Body}, "mode": {string(file.Mode)}},
		overview: func() (templ.Component, error) {
			body := materialText(text.T(r.Ctx, "materials.text"), file.Body)
			return templ.Join(materialIntro(file.Material, file.Binders), body), nil
		},
	}, err
}

func contextFileFields(r *page.Request, f *ui.Form) (templ.Component, error) {
	var modes []ui.Option
	for _, mode := range []knowledge.Mode{knowledge.Inject, knowledge.Link} {
		modes = append(modes, ui.Option{
			Value: string(mode),
			Label: text.Of(r.Ctx, "context_mode", mode),
			Hint:  text.Of(r.Ctx, "context_mode_hint", mode),
		})
	}
	return templ.Join(
		longText(f, "body", text.T(r.Ctx, "materials.text"), text.T(r.Ctx, "context_files.body_hint")),
		f.Radios(ui.Field{Name: "mode", Label: text.T(r.Ctx, "context_files.mode")}, modes),
	), nil
}

func createContextFile(r *page.Request, material knowledge.NewMaterial) (uuid.UUID, error) {
	file, err := page.Invoke(r, knowledge.CreateContextFile, knowledge.NewContextFile{
		NewMaterial: material,
		Body:        r.Posted.Text("body"),
		Mode:        knowledge.Mode(r.Posted.Get("mode")),
	})
	return file.ID, err
}

func saveContextFile(r *page.Request, change knowledge.MaterialChange) error {
	_, err := page.Invoke(r, knowledge.UpdateContextFile, knowledge.ContextFileChange{
		MaterialChange: change,
		Body:           new(r.Posted.Text("body")),
		Mode:           knowledge.Mode(r.Posted.Get("mode")),
	})
	return err
}
