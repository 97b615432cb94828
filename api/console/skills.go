package console

import (
	"cmp"
	"net/url"

	"github.com/a-h/templ"
	"github.com/google/uuid"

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
		open: func(v *visit) (openMaterial, error) {
			s, err := invoke(v, knowledge.GetSkill, op.ByID{ID: v.id()})
			return openMaterial{s.Material, s.Binders, url.Values{"body": {s.Body}}, func() (templ.Component, error) {
				return skillPage(s, v.form(materialURL(knowledge.Skills, s.ID)+"/resources", nil), knowledge.AddResource.Allows(v.actor)), nil
			}}, err
		},
		fields: func(v *visit, f *ui.Form) (templ.Component, error) {
			return longText(f, "body", text.T(v.ctx, "skills.body"), text.T(v.ctx, "skills.body_hint")), nil
		},
		create: func(v *visit, in knowledge.NewMaterial) (uuid.UUID, error) {
			s, err := invoke(v, knowledge.CreateSkill, knowledge.NewSkill{NewMaterial: in, Body: v.posted.Text("body")})
			return s.ID, err
		},
		save: func(v *visit, in knowledge.MaterialChange) error {
			_, err := invoke(v, knowledge.UpdateSkill, knowledge.SkillChange{MaterialChange: in, Body: new(v.posted.Text("body"))})
			return err
		},
		besideNew: func(v *visit) templ.Component { return importSkillForm(v.form(importSkillURL, nil)) },
	}
}

func importSkill(v *visit) error {
	content, err := v.upload("upload")
	if err != nil {
		return v.refused(err, skillPages().showNew)
	}
	s, err := invoke(v, knowledge.ImportSkill, knowledge.SkillImport{File: knowledge.FileOf(content)})
	if err != nil {
		return v.refused(err, skillPages().showNew)
	}
	return v.done(materialURL(knowledge.Skills, s.ID), "done.saved")
}

func addResource(v *visit) error {
	uploaded, err := v.upload("upload")
	in := knowledge.NewResource{SkillID: v.id(), Name: v.posted.Get("name"), File: knowledge.File{Content: v.posted.Text("content")}}
	switch {
	case err != nil:
	case len(uploaded) > 0 && in.Content != "":
		err = fault.Invalid("content", "%s", text.T(v.ctx, "import.choose_one"))
	case len(uploaded) > 0:
		in.Name, in.File = cmp.Or(in.Name, v.http.Request().MultipartForm.File["upload"][0].Filename), knowledge.FileOf(uploaded)
	}
	if err == nil {
		_, err = invoke(v, knowledge.AddResource, in)
	}
	if err != nil {
		return v.refused(err, skillPages().showOne)
	}
	return v.done(materialURL(knowledge.Skills, v.id()), "done.saved")
}

func showResource(v *visit) error {
	r, err := invoke(v, knowledge.GetResource, op.ByID{ID: v.id()})
	if err != nil {
		return err
	}
	s, err := invoke(v, knowledge.GetSkill, op.ByID{ID: r.SkillID})
	if err != nil {
		return err
	}
	return v.page(r.Name, resourcePage(s, r, v.form(resourceURL(r.ID), url.Values{"content": {r.Content}}), knowledge.AddResource.Allows(v.actor)))
}

func saveResource(v *visit) error {
	r, err := invoke(v, knowledge.GetResource, op.ByID{ID: v.id()})
	if err == nil {
		_, err = invoke(v, knowledge.AddResource, knowledge.NewResource{SkillID: r.SkillID, Name: r.Name, File: knowledge.File{Content: v.posted.Text("content")}})
	}
	if err != nil {
		return v.refused(err, showResource)
	}
	return v.done(materialURL(knowledge.Skills, r.SkillID), "done.saved")
}

func deleteResource(v *visit) error {
	r, err := invoke(v, knowledge.GetResource, op.ByID{ID: v.id()})
	if err == nil {
		_, err = invoke(v, knowledge.DeleteResource, op.ByID{ID: r.ID})
	}
	if err != nil {
		return v.refused(err, showResource)
	}
	return v.done(materialURL(knowledge.Skills, r.SkillID), "done.deleted")
}
