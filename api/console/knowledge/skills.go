package knowledge

import (
	"cmp"
	"net/url"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/knowledge"
)

const importSkillURL = "/skills/import"

func resourceURL(id uuid.UUID) string { return "/skill-resources/" + id.String() }

func skillPages() materialPages {
	return materialPages{
		Kind: knowledge.Skills, creation: op.Spec(knowledge.CreateSkill), update: op.Spec(knowledge.UpdateSkill),
		open: func(v *page.Request) (openMaterial, error) {
			s, err := page.Invoke(v, knowledge.GetSkill, op.ByID{ID: v.ID()})
			return openMaterial{s.Material, s.Binders, url.Values{"body": {s.Body}}, func() (templ.Component, error) {
				return skillPage(s, v.Form(paths.Material(knowledge.Skills, s.ID)+"/resources", nil), knowledge.AddResource.Allows(v.Actor)), nil
			}}, err
		},
		fields: func(v *page.Request, f *ui.Form) (templ.Component, error) {
			return longText(f, "body", text.T(v.Ctx, "skills.body"), text.T(v.Ctx, "skills.body_hint")), nil
		},
		create: func(v *page.Request, in knowledge.NewMaterial) (uuid.UUID, error) {
			s, err := page.Invoke(v, knowledge.CreateSkill, knowledge.NewSkill{NewMaterial: in, Body: v.Posted.Text("body")})
			return s.ID, err
		},
		save: func(v *page.Request, in knowledge.MaterialChange) error {
			_, err := page.Invoke(v, knowledge.UpdateSkill, knowledge.SkillChange{MaterialChange: in, Body: new(v.Posted.Text("body"))})
			return err
		},
		besideNew: func(v *page.Request) templ.Component { return importSkillForm(v.Form(importSkillURL, nil)) },
	}
}

func importSkill(v *page.Request) error {
	content, err := v.Upload("upload")
	if err != nil {
		return v.Refused(err, skillPages().showNew)
	}
	s, err := page.Invoke(v, knowledge.ImportSkill, knowledge.SkillImport{File: knowledge.FileOf(content)})
	if err != nil {
		return v.Refused(err, skillPages().showNew)
	}
	return v.Done(paths.Material(knowledge.Skills, s.ID), "done.saved")
}

func addResource(v *page.Request) error {
	uploaded, err := v.Upload("upload")
	in := knowledge.NewResource{SkillID: v.ID(), Name: v.Posted.Get("name"), File: knowledge.File{Content: v.Posted.Text("content")}}
	switch {
	case err != nil:
	case len(uploaded) > 0 && in.Content != "":
		err = fault.Invalid("content", "%s", text.T(v.Ctx, "import.choose_one"))
	case len(uploaded) > 0:
		in.Name, in.File = cmp.Or(in.Name, v.Echo.Request().MultipartForm.File["upload"][0].Filename), knowledge.FileOf(uploaded)
	}
	if err == nil {
		_, err = page.Invoke(v, knowledge.AddResource, in)
	}
	if err != nil {
		return v.Refused(err, skillPages().showOne)
	}
	return v.Done(paths.Material(knowledge.Skills, v.ID()), "done.saved")
}

func showResource(v *page.Request) error {
	r, err := page.Invoke(v, knowledge.GetResource, op.ByID{ID: v.ID()})
	if err != nil {
		return err
	}
	s, err := page.Invoke(v, knowledge.GetSkill, op.ByID{ID: r.SkillID})
	if err != nil {
		return err
	}
	return v.Show(r.Name, resourcePage(s, r, v.Form(resourceURL(r.ID), url.Values{"content": {r.Content}}), knowledge.AddResource.Allows(v.Actor)))
}

func saveResource(v *page.Request) error {
	r, err := page.Invoke(v, knowledge.GetResource, op.ByID{ID: v.ID()})
	if err == nil {
		_, err = page.Invoke(v, knowledge.AddResource, knowledge.NewResource{SkillID: r.SkillID, Name: r.Name, File: knowledge.File{Content: v.Posted.Text("content")}})
	}
	if err != nil {
		return v.Refused(err, showResource)
	}
	return v.Done(paths.Material(knowledge.Skills, r.SkillID), "done.saved")
}

func deleteResource(v *page.Request) error {
	r, err := page.Invoke(v, knowledge.GetResource, op.ByID{ID: v.ID()})
	if err == nil {
		_, err = page.Invoke(v, knowledge.DeleteResource, op.ByID{ID: r.ID})
	}
	if err != nil {
		return v.Refused(err, showResource)
	}
	return v.Done(paths.Material(knowledge.Skills, r.SkillID), "done.deleted")
}
