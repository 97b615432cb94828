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

// materialPages are the pages that every kind of material has. The kinds differ in these functions.
type materialPages struct {
	*knowledge.Kind
	// creation and update are the operations behind create and save.
	creation, update op.Spec
	// open reads the one that the path names.
	open func(*page.Request) (openMaterial, error)
	// fields are the controls that only this kind's form has.
	fields func(r *page.Request, f *ui.Form) (templ.Component, error)
	create func(r *page.Request, in knowledge.NewMaterial) (uuid.UUID, error)
	save   func(r *page.Request, in knowledge.MaterialChange) error
	// besideNew, if set, stands above the form for a new one.
	besideNew func(r *page.Request) templ.Component
}

// openMaterial is the material that a page is about.
type openMaterial struct {
	knowledge.Material
	knowledge.Binders
	// values are those of the kind's own fields.
	values   url.Values
	overview func() (templ.Component, error)
}

func (p materialPages) showList(r *page.Request) error {
	pager := r.Pager(p.Path)
	title := text.Of(r.Ctx, "material_title", p.Name)
	mayEdit := p.Delete.Allows(r.Actor)
	if p.Kind == knowledge.Projects {
		list, err := page.Invoke(r, knowledge.ListProjects, pager.Page())
		if err != nil {
			return err
		}
		return r.Show(title, projectsPage(list.Items, pager.Links(list.Total), mayEdit))
	}
	list, err := page.Invoke(r, p.List, pager.Page())
	if err != nil {
		return err
	}
	return r.Show(title, materialsPage(p.Kind, list.Items, pager.Links(list.Total), mayEdit))
}

func (p materialPages) showNew(r *page.Request) error {
	if err := r.Pipeline.Admit(r.Ctx, p.creation, r.Actor); err != nil {
		return err
	}
	initial := url.Values{"sharing": {"everyone"}, "mode": {string(knowledge.Inject)}}
	if p.Kind == knowledge.Projects {
		initial.Set("sharing", "some")
	}
	f := r.Form(p.Path+"/new", initial)
	fields, err := p.fields(r, f)
	if err != nil {
		return err
	}
	everyone, err := sharing.LoadAudience(r)
	if err != nil {
		return err
	}
	var beside templ.Component = templ.NopComponent
	if p.besideNew != nil {
		beside = p.besideNew(r)
	}
	return r.Show(text.Of(r.Ctx, "material_new", p.Name), newMaterialPage(p.Kind, f, fields, everyone, beside))
}

func (p materialPages) createOne(r *page.Request) error {
	f := r.Posted
	id, err := p.create(r, knowledge.NewMaterial{
		Name:        f.Get("name"),
		Description: f.Get("description"),
		Sharing:     new(sharing.ReadAudience(f)),
	})
	if err != nil {
		return r.Refused(err, p.showNew)
	}
	return r.Done(paths.Material(p.Kind, id), "done.saved")
}

// showTab shows one of the pages about a material. The tab is the end of the page's path.
func (p materialPages) showTab(r *page.Request, m knowledge.Material, tab string, body templ.Component) error {
	tabs := ui.TabList{Base: paths.Material(p.Kind, m.ID), Current: tab}
	tabs.Add("", text.T(r.Ctx, "tab.overview"))
	if p.Delete.Allows(r.Actor) {
		tabs.Add("/edit", text.T(r.Ctx, "materials.edit"))
	}
	tabs.Add("/sharing", text.T(r.Ctx, "sharing.title"))
	return r.Show(m.Name, templ.Join(materialHeader(p.Kind, m), ui.Tabs(tabs.Links), body))
}

func (p materialPages) showOne(r *page.Request) error {
	m, err := p.open(r)
	if err != nil {
		return err
	}
	body, err := m.overview()
	if err != nil {
		return err
	}
	return p.showTab(r, m.Material, "", body)
}

func (p materialPages) showEdit(r *page.Request) error {
	if err := r.Pipeline.Admit(r.Ctx, p.update, r.Actor); err != nil {
		return err
	}
	m, err := p.open(r)
	if err != nil {
		return err
	}
	m.values.Set("name", m.Name)
	m.values.Set("description", m.Description)
	m.values.Set("revision", fmt.Sprint(m.Revision))
	f := r.Form(paths.Material(p.Kind, m.ID)+"/edit", m.values)
	fields, err := p.fields(r, f)
	if err != nil {
		return err
	}
	return p.showTab(r, m.Material, "/edit", editMaterialPage(p.Kind, m, f, fields))
}

func (p materialPages) saveOne(r *page.Request) error {
	f := r.Posted
	in := knowledge.MaterialChange{
		ID:          r.ID(),
		Name:        new(f.Get("name")),
		Description: new(f.Get("description")),
		Revision:    f.Number("revision"),
	}
	if err := p.save(r, in); err != nil {
		return r.Refused(err, p.showEdit)
	}
	return r.Done(paths.Material(p.Kind, r.ID()), "done.saved")
}

func (p materialPages) showSharing(r *page.Request) error {
	m, err := p.open(r)
	if err != nil {
		return err
	}
	view, err := sharing.Load(r, p.GetSharing, p.Share.Allows(r.Actor) && identity.MayShare(r.Actor, m.CreatedBy))
	if err != nil {
		return err
	}
	return p.showTab(r, m.Material, "/sharing", sharing.Page(view, text.Of(r.Ctx, "material_sharing", p.Name)))
}

func (p materialPages) deleteOne(r *page.Request) error {
	if _, err := page.Invoke(r, p.Delete, op.ByID{ID: r.ID()}); err != nil {
		return r.Refused(err, p.showList)
	}
	return r.Done(p.Path, "done.deleted")
}

// chosenID is the id chosen in a menu, or nil for its first entry, which stands for none.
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
