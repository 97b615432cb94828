package console

import (
	"fmt"
	"net/url"
	"slices"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/op"
	"sluice/internal/knowledge"
	"sluice/internal/org/identity"
)

var materialIcons = map[*knowledge.Kind]string{
	knowledge.Bases: "library-big", knowledge.Skills: "graduation-cap", knowledge.ContextFiles: "file-text", knowledge.Projects: "folder",
}

// materialPages are those that every kind of material has. The kinds differ in these functions.
type materialPages struct {
	*knowledge.Kind
	// creation and update are the operations behind create and save.
	creation, update op.Spec
	// open reads the one that the path names.
	open func(*visit) (openMaterial, error)
	// fields are the controls that only this kind's form has.
	fields func(v *visit, f *ui.Form) (templ.Component, error)
	create func(v *visit, in knowledge.NewMaterial) (uuid.UUID, error)
	save   func(v *visit, in knowledge.MaterialChange) error
	// besideNew, if set, stands above the form for a new one.
	besideNew func(v *visit) templ.Component
}

// openMaterial is one that a page is about.
type openMaterial struct {
	knowledge.Material
	knowledge.Binders
	// values are those of the kind's own fields.
	values   url.Values
	overview func() (templ.Component, error)
}

func knowledgeRoutes() []route {
	return slices.Concat(basePages().routes(), skillPages().routes(), contextPages().routes(), projectPages().routes(), []route{
		post(uploadRoute, uploadDocuments),
		get("/documents/:id", showDocument),
		post("/documents/:id/retry", retryDocument),
		post("/documents/:id/delete", deleteDocument),
		post(importSkillURL, importSkill),
		post("/skills/:id/resources", addResource),
		get("/skill-resources/:id", showResource),
		post("/skill-resources/:id", saveResource),
		post("/skill-resources/:id/delete", deleteResource),
		post("/projects/:id/run", beginInProject),
		post(architectURL, createArchitect),
	})
}

func (p materialPages) routes() []route {
	one := p.Path + "/:id"
	return []route{
		get(p.Path, p.showList),
		get(p.Path+"/new", p.showNew),
		post(p.Path+"/new", p.createOne),
		get(one, p.showOne),
		get(one+"/edit", p.showEdit),
		post(one+"/edit", p.saveOne),
		get(one+"/sharing", p.showSharing),
		post(one+"/sharing", func(v *visit) error { return v.share(p.Share, p.showSharing) }),
		post(one+"/delete", p.deleteOne),
	}
}

func materialURL(k *knowledge.Kind, id uuid.UUID) string { return k.Path + "/" + id.String() }

func (p materialPages) showList(v *visit) error {
	pager, title, mayEdit := v.pager(p.Path), text.Of(v.ctx, "material_title", p.Name), p.Delete.Allows(v.actor)
	if p.Kind == knowledge.Projects {
		list, err := invoke(v, knowledge.ListProjects, pager.page())
		if err != nil {
			return err
		}
		return v.page(title, projectsPage(list.Items, pager.links(list.Total), mayEdit))
	}
	list, err := invoke(v, p.List, pager.page())
	if err != nil {
		return err
	}
	return v.page(title, materialsPage(p.Kind, list.Items, pager.links(list.Total), mayEdit))
}

func (p materialPages) showNew(v *visit) error {
	if err := v.Pipeline.Admit(v.ctx, p.creation, v.actor); err != nil {
		return err
	}
	initial := url.Values{"sharing": {"everyone"}, "mode": {string(knowledge.Inject)}}
	if p.Kind == knowledge.Projects {
		initial.Set("sharing", "some")
	}
	f, beside := v.form(p.Path+"/new", initial), templ.Component(templ.NopComponent)
	fields, err := p.fields(v, f)
	if err != nil {
		return err
	}
	everyone, err := v.audience()
	if err != nil {
		return err
	}
	if p.besideNew != nil {
		beside = p.besideNew(v)
	}
	return v.page(text.Of(v.ctx, "material_new", p.Name), newMaterialPage(p.Kind, f, fields, everyone, beside))
}

func (p materialPages) createOne(v *visit) error {
	f := v.posted
	id, err := p.create(v, knowledge.NewMaterial{Name: f.Get("name"), Description: f.Get("description"), Sharing: new(readAudience(f))})
	if err != nil {
		return v.refused(err, p.showNew)
	}
	return v.done(materialURL(p.Kind, id), "done.saved")
}

// tab shows one of the pages about a material. The tab is the end of its path.
func (p materialPages) tab(v *visit, m knowledge.Material, tab string, body templ.Component) error {
	link := func(path, label string) ui.Link {
		return ui.Link{Label: label, URL: materialURL(p.Kind, m.ID) + path, Current: path == tab}
	}
	tabs := []ui.Link{link("", text.T(v.ctx, "tab.overview"))}
	if p.Delete.Allows(v.actor) {
		tabs = append(tabs, link("/edit", text.T(v.ctx, "materials.edit")))
	}
	tabs = append(tabs, link("/sharing", text.T(v.ctx, "sharing.title")))
	return v.page(m.Name, templ.Join(materialHeader(p.Kind, m), ui.Tabs(tabs), body))
}

func (p materialPages) showOne(v *visit) error {
	m, err := p.open(v)
	if err != nil {
		return err
	}
	body, err := m.overview()
	if err != nil {
		return err
	}
	return p.tab(v, m.Material, "", body)
}

func (p materialPages) showEdit(v *visit) error {
	if err := v.Pipeline.Admit(v.ctx, p.update, v.actor); err != nil {
		return err
	}
	m, err := p.open(v)
	if err != nil {
		return err
	}
	m.values["name"], m.values["description"], m.values["revision"] = []string{m.Name}, []string{m.Description}, []string{fmt.Sprint(m.Revision)}
	f := v.form(materialURL(p.Kind, m.ID)+"/edit", m.values)
	fields, err := p.fields(v, f)
	if err != nil {
		return err
	}
	return p.tab(v, m.Material, "/edit", editMaterialPage(p.Kind, m, f, fields))
}

func (p materialPages) saveOne(v *visit) error {
	f := v.posted
	if err := p.save(v, knowledge.MaterialChange{ID: v.id(), Name: new(f.Get("name")), Description: new(f.Get("description")), Revision: f.Number("revision")}); err != nil {
		return v.refused(err, p.showEdit)
	}
	return v.done(materialURL(p.Kind, v.id()), "done.saved")
}

func (p materialPages) showSharing(v *visit) error {
	m, err := p.open(v)
	if err != nil {
		return err
	}
	view, err := v.sharing(p.GetSharing, p.Share.Allows(v.actor) && identity.MayShare(v.actor, m.CreatedBy))
	if err != nil {
		return err
	}
	return p.tab(v, m.Material, "/sharing", sharingPage(view, text.Of(v.ctx, "material_sharing", p.Name)))
}

func (p materialPages) deleteOne(v *visit) error {
	if _, err := invoke(v, p.Delete, op.ByID{ID: v.id()}); err != nil {
		return v.refused(err, p.showList)
	}
	return v.done(p.Path, "done.deleted")
}

// chosenID is the value of a menu whose first entry is none.
func chosenID(f *ui.Form, name string) *uuid.UUID {
	if id := parseID(f.Get(name)); id != uuid.Nil {
		return &id
	}
	return nil
}

func chosenValue(id *uuid.UUID) []string {
	if id == nil {
		return nil
	}
	return []string{id.String()}
}
