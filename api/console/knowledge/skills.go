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
		Kind:      knowledge.Skills,
		creation:  op.Spec(knowledge.CreateSkill),
		update:    op.Spec(knowledge.UpdateSkill),
		open:      openSkill,
		fields:    skillFields,
		create:    createSkill,
		save:      saveSkill,
		besideNew: func(r *page.Request) templ.Component { return importSkillForm(r.Form(importSkillURL, nil)) },
	}
}

func openSkill(r *page.Request) (openMaterial, error) {
	skill, err := page.Invoke(r, knowledge.GetSkill, op.ByID{ID: r.ID()})
	return openMaterial{
		Material: skill.Material,
		Binders:  skill.Binders,
		values:   url.Values{"body": {skill.Body}},
		overview: func() (templ.Component, error) {
			f := r.Form(paths.Material(knowledge.Skills, skill.ID)+"/resources", nil)
			return skillPage(skill, f, knowledge.AddResource.Allows(r.Actor)), nil
		},
	}, err
}

func skillFields(r *page.Request, f *ui.Form) (templ.Component, error) {
	return longText(f, "body", text.T(r.Ctx, "skills.body"), text.T(r.Ctx, "skills.body_hint")), nil
}

func createSkill(r *page.Request, material knowledge.NewMaterial) (uuid.UUID, error) {
	in := knowledge.NewSkill{NewMaterial: material, Body: r.Posted.Text("body")}
	skill, err := page.Invoke(r, knowledge.CreateSkill, in)
	return skill.ID, err
}

func saveSkill(r *page.Request, change knowledge.MaterialChange) error {
	in := knowledge.SkillChange{MaterialChange: change, Body: new(r.Posted.Text("body"))}
	_, err := page.Invoke(r, knowledge.UpdateSkill, in)
	return err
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
	in, err := readResource(r)
	if err != nil {
		return r.Refused(err, skillPages().showOne)
	}
	if _, err := page.Invoke(r, knowledge.AddResource, in); err != nil {
		return r.Refused(err, skillPages().showOne)
	}
	return r.Done(paths.Material(knowledge.Skills, r.ID()), "done.saved")
}

// readResource takes a new resource's content from the form's text or from its file, but not from both.
func readResource(r *page.Request) (knowledge.NewResource, error) {
	uploaded, err := r.Upload("upload")
	if err != nil {
		return knowledge.NewResource{}, err
	}
	in := knowledge.NewResource{
		SkillID: r.ID(),
		Name:    r.Posted.Get("name"),
		File:    knowledge.File{Content: r.Posted.Text("content")},
	}
	if len(uploaded) == 0 {
		return in, nil
	}
	if in.Content != "" {
		return in, fault.Invalid("content", "import.choose_one")
	}
	in.Name = cmp.Or(in.Name, r.Echo.Request().MultipartForm.File["upload"][0].Filename)
	in.File = knowledge.FileOf(uploaded)
	return in, nil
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
	body := resourcePage(s, resource, r.Form(resourceURL(resource.ID), url.Values{
		"content": {resource.Content},
	}), knowledge.AddResource.Allows(r.Actor))
	return r.Show(resource.Name, body)
}

func saveResource(r *page.Request) error {
	resource, err := page.Invoke(r, knowledge.GetResource, op.ByID{ID: r.ID()})
	if err != nil {
		return r.Refused(err, showResource)
	}
	replacement := knowledge.NewResource{
		SkillID: resource.SkillID,
		Name:    resource.Name,
		File:    knowledge.File{Content: r.Posted.Text("content")},
	}
	if _, err := page.Invoke(r, knowledge.AddResource, replacement); err != nil {
		return r.Refused(err, showResource)
	}
	return r.Done(paths.Material(knowledge.Skills, resource.SkillID), "done.saved")
}

func deleteResource(r *page.Request) error {
	resource, err := page.Invoke(r, knowledge.GetResource, op.ByID{ID: r.ID()})
	if err != nil {
		return r.Refused(err, showResource)
	}
	if _, err := page.Invoke(r, knowledge.DeleteResource, op.ByID{ID: resource.ID}); err != nil {
		return r.Refused(err, showResource)
	}
	return r.Done(paths.Material(knowledge.Skills, resource.SkillID), "done.deleted")
}
