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
		open: func(r *page.Request) (openMaterial, error) {
			s, err := page.Invoke(r, knowledge.GetSkill, op.ByID{ID: r.ID()})
			return openMaterial{s.Material, s.Binders, url.Values{"body": {s.Body}}, func() (templ.Component, error) {
				return skillPage(s, r.Form(paths.Material(knowledge.Skills, s.ID)+"/resources", nil), knowledge.AddResource.Allows(r.Actor)), nil
			}}, err
		},
		fields: func(r *page.Request, f *ui.Form) (templ.Component, error) {
			return longText(f, "body", text.T(r.Ctx, "skills.body"), text.T(r.Ctx, "skills.body_hint")), nil
		},
		create: func(r *page.Request, in knowledge.NewMaterial) (uuid.UUID, error) {
			s, err := page.Invoke(r, knowledge.CreateSkill, knowledge.NewSkill{NewMaterial: in, Body: r.Posted.Text("body")})
			return s.ID, err
		},
		save: func(r *page.Request, in knowledge.MaterialChange) error {
			_, err := page.Invoke(r, knowledge.UpdateSkill, knowledge.SkillChange{MaterialChange: in, Body: new(r.Posted.Text("body"))})
			return err
		},
		besideNew: func(r *page.Request) templ.Component { return importSkillForm(r.Form(importSkillURL, nil)) },
	}
}

func importSkill(r *page.Request) error {
	content, err := r.Upload("upload")
	if err != nil {
		return r.Refused(err, skillPages().showNew)
	}
	s, err := page.Invoke(r, knowledge.ImportSkill, knowledge.SkillImport{File: knowledge.FileOf(content)})
	if err != nil {
		return r.Refused(err, skillPages().showNew)
	}
	return r.Done(paths.Material(knowledge.Skills, s.ID), "done.saved")
}

func addResource(r *page.Request) error {
	uploaded, err := r.Upload("upload")
	in := knowledge.NewResource{SkillID: r.ID(), Name: r.Posted.Get("name"), File: knowledge.File{Content: r.Posted.Text("content")}}
	switch {
	case err != nil:
	case len(uploaded) > 0 && in.Content != "":
		err = fault.Invalid("content", "import.choose_one")
	case len(uploaded) > 0:
		in.Name, in.File = cmp.Or(in.Name, r.Echo.Request().MultipartForm.File["upload"][0].Filename), knowledge.FileOf(uploaded)
	}
	if err == nil {
		_, err = page.Invoke(r, knowledge.AddResource, in)
	}
	if err != nil {
		return r.Refused(err, skillPages().showOne)
	}
	return r.Done(paths.Material(knowledge.Skills, r.ID()), "done.saved")
}

func showResource(r *page.Request) error {
	resource, err := page.Invoke(r, knowledge.GetResource, op.ByID{ID: r.ID()})
	if err != nil {
		return err
	}
	s, err := page.Invoke(r, knowledge.GetSkill, op.ByID{ID: resource.SkillID})
	if err != nil {
		return err
	}
	return r.Show(resource.Name, resourcePage(s, resource, r.Form(resourceURL(resource.ID), url.Values{"content": {resource.Content}}), knowledge.AddResource.Allows(r.Actor)))
}

func saveResource(r *page.Request) error {
	resource, err := page.Invoke(r, knowledge.GetResource, op.ByID{ID: r.ID()})
	if err == nil {
		_, err = page.Invoke(r, knowledge.AddResource, knowledge.NewResource{SkillID: resource.SkillID, Name: resource.Name, File: knowledge.File{Content: r.Posted.Text("content")}})
	}
	if err != nil {
		return r.Refused(err, showResource)
	}
	return r.Done(paths.Material(knowledge.Skills, resource.SkillID), "done.saved")
}

func deleteResource(r *page.Request) error {
	resource, err := page.Invoke(r, knowledge.GetResource, op.ByID{ID: r.ID()})
	if err == nil {
		_, err = page.Invoke(r, knowledge.DeleteResource, op.ByID{ID: resource.ID})
	}
	if err != nil {
		return r.Refused(err, showResource)
	}
	return r.Done(paths.Material(knowledge.Skills, resource.SkillID), "done.deleted")
}
