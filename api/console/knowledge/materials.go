package knowledge

import (
	"fmt"
	"net/url"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/api/console/widget/sharing"
	"sluice/internal/core/op"
	"sluice/internal/knowledge"
	"sluice/internal/org/identity"
)

// materialPages are those that every kind of material has. The kinds differ in these functions.
type materialPages struct {
	*knowledge.Kind
	// creation and update are the operations behind create and save.
	creation, update op.Spec
	// open reads the one that the path names.
	open func(*page.Request) (openMaterial, error)
	// fields are the controls that only this kind's form has.
	fields func(v *page.Request, f *ui.Form) (templ.Component, error)
	create func(v *page.Request, in knowledge.NewMaterial) (uuid.UUID, error)
	save   func(v *page.Request, in knowledge.MaterialChange) error
	// besideNew, if set, stands above the form for a new one.
	besideNew func(v *page.Request) templ.Component
}

// openMaterial is one that a page is about.
type openMaterial struct {
	knowledge.Material
	knowledge.Binders
	// values are those of the kind's own fields.
	values   url.Values
	overview func() (templ.Component, error)
}

func (p materialPages) showList(v *page.Request) error {
	pager, title, mayEdit := v.Pager(p.Path), text.Of(v.Ctx, "material_title", p.Name), p.Delete.Allows(v.Actor)
	if p.Kind == knowledge.Projects {
		list, err := page.Invoke(v, knowledge.ListProjects, pager.Page())
		if err != nil {
			return err
		}
		return v.Show(title, projectsPage(list.Items, pager.Links(list.Total), mayEdit))
	}
	list, err := page.Invoke(v, p.List, pager.Page())
	if err != nil {
		return err
	}
	return v.Show(title, materialsPage(p.Kind, list.Items, pager.Links(list.Total), mayEdit))
}

func (p materialPages) showNew(v *page.Request) error {
	if err := v.Pipeline.Admit(v.Ctx, p.creation, v.Actor); err != nil {
		return err
	}
	initial := url.Values{"sharing": {"everyone"}, "mode": {string(knowledge.Inject)}}
	if p.Kind == knowledge.Projects {
		initial.Set("sharing", "some")
	}
	f, beside := v.Form(p.Path+"/new", initial), templ.Component(templ.NopComponent)
	fields, err := p.fields(v, f)
	if err != nil {
		return err
	}
	everyone, err := sharing.LoadAudience(v)
	if err != nil {
		return err
	}
	if p.besideNew != nil {
		beside = p.besideNew(v)
	}
	return v.Show(text.Of(v.Ctx, "material_new", p.Name), newMaterialPage(p.Kind, f, fields, everyone, beside))
}

func (p materialPages) createOne(v *page.Request) error {
	f := v.Posted
	id, err := p.create(v, knowledge.NewMaterial{Name: f.Get("name"), Description: f.Get("description"), Sharing: new(sharing.ReadAudience(f))})
	if err != nil {
		return v.Refused(err, p.showNew)
	}
	return v.Done(paths.Material(p.Kind, id), "done.saved")
}

// tab shows one of the pages about a material. The tab is the end of its path.
func (p materialPages) tab(v *page.Request, m knowledge.Material, tab string, body templ.Component) error {
	link := func(path, label string) ui.Link {
		return ui.Link{Label: label, URL: paths.Material(p.Kind, m.ID) + path, Current: path == tab}
	}
	tabs := []ui.Link{link("", text.T(v.Ctx, "tab.overview"))}
	if p.Delete.Allows(v.Actor) {
		tabs = append(tabs, link("/edit", text.T(v.Ctx, "materials.edit")))
	}
	tabs = append(tabs, link("/sharing", text.T(v.Ctx, "sharing.title")))
	return v.Show(m.Name, templ.Join(materialHeader(p.Kind, m), ui.Tabs(tabs), body))
}

func (p materialPages) showOne(v *page.Request) error {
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

func (p materialPages) showEdit(v *page.Request) error {
	if err := v.Pipeline.Admit(v.Ctx, p.update, v.Actor); err != nil {
		return err
	}
	m, err := p.open(v)
	if err != nil {
		return err
	}
	m.values["name"], m.values["description"], m.values["revision"] = []string{m.Name}, []string{m.Description}, []string{fmt.Sprint(m.Revision)}
	f := v.Form(paths.Material(p.Kind, m.ID)+"/edit", m.values)
	fields, err := p.fields(v, f)
	if err != nil {
		return err
	}
	return p.tab(v, m.Material, "/edit", editMaterialPage(p.Kind, m, f, fields))
}

func (p materialPages) saveOne(v *page.Request) error {
	f := v.Posted
	if err := p.save(v, knowledge.MaterialChange{ID: v.ID(), Name: new(f.Get("name")), Description: new(f.Get("description")), Revision: f.Number("revision")}); err != nil {
		return v.Refused(err, p.showEdit)
	}
	return v.Done(paths.Material(p.Kind, v.ID()), "done.saved")
}

func (p materialPages) showSharing(v *page.Request) error {
	m, err := p.open(v)
	if err != nil {
		return err
	}
	view, err := sharing.Load(v, p.GetSharing, p.Share.Allows(v.Actor) && identity.MayShare(v.Actor, m.CreatedBy))
	if err != nil {
		return err
	}
	return p.tab(v, m.Material, "/sharing", sharing.Page(view, text.Of(v.Ctx, "material_sharing", p.Name)))
}

func (p materialPages) deleteOne(v *page.Request) error {
	if _, err := page.Invoke(v, p.Delete, op.ByID{ID: v.ID()}); err != nil {
		return v.Refused(err, p.showList)
	}
	return v.Done(p.Path, "done.deleted")
}

// chosenID is the value of a menu whose first entry is none.
func chosenID(f *ui.Form, name string) *uuid.UUID {
	if id := page.ParseID(f.Get(name)); id != uuid.Nil {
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
