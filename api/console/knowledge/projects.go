package knowledge

import (
	"crypto/rand"
	"net/url"
	"slices"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/api/console/widget"
	"sluice/internal/automation/run"
	"sluice/internal/core/op"
	"sluice/internal/gateway/agent"
	"sluice/internal/knowledge"
)

const defaultAgentField = "default_agent_id"

func projectPages() materialPages {
	return materialPages{
		Kind:     knowledge.Projects,
		creation: op.Spec(knowledge.CreateProject),
		update:   op.Spec(knowledge.UpdateProject),
		open:     openProject,
		fields:   projectFields,
		create:   createProject,
		save:     saveProject,
	}
}

func openProject(r *page.Request) (openMaterial, error) {
	p, err := page.Invoke(r, knowledge.GetProject, op.ByID{ID: r.ID()})
	return openMaterial{
		Material: p.Material,
		values:   url.Values{"instructions": {p.Instructions}, defaultAgentField: chosenValue(p.DefaultAgentID)},
		overview: func() (templ.Component, error) { return projectOverview(r, p) },
	}, err
}

func createProject(r *page.Request, material knowledge.NewMaterial) (uuid.UUID, error) {
	p, err := page.Invoke(r, knowledge.CreateProject, knowledge.NewProject{
		NewMaterial:    material,
		Instructions:   r.Posted.Text("instructions"),
		DefaultAgentID: chosenID(r.Posted, defaultAgentField),
	})
	return p.ID, err
}

func saveProject(r *page.Request, change knowledge.MaterialChange) error {
	_, err := page.Invoke(r, knowledge.UpdateProject, knowledge.ProjectChange{
		MaterialChange: change,
		Instructions:   new(r.Posted.Text("instructions")),
		DefaultAgentID: op.Some(chosenID(r.Posted, defaultAgentField)),
	})
	return err
}

func runnableOptions(r *page.Request) ([]ui.Option, error) {
	agents, err := widget.ListRunnableAgents(r)
	return op.Map(agents, func(a agent.Agent) ui.Option {
		return ui.Option{Value: a.ID.String(), Label: a.Published.Name}
	}), err
}

func projectFields(r *page.Request, f *ui.Form) (templ.Component, error) {
	agents, err := runnableOptions(r)
	if err != nil {
		return nil, err
	}
	// Saving must not drop an agent that this member is not offered.
	chosen := f.Get(defaultAgentField)
	isOffered := slices.ContainsFunc(agents, func(option ui.Option) bool { return option.Value == chosen })
	if chosen != "" && !isOffered {
		agents = append(agents, ui.Option{Value: chosen, Label: text.T(r.Ctx, "projects.other_agent")})
	}
	agentField := ui.Field{
		Name:  defaultAgentField,
		Label: text.T(r.Ctx, "projects.default_agent"),
		Hint:  text.T(r.Ctx, "projects.default_agent_hint"),
	}
	return templ.Join(
		longText(f, "instructions", text.T(r.Ctx, "field.instructions"), text.T(r.Ctx, "projects.instructions_hint")),
		f.Select(agentField, append([]ui.Option{{Label: text.T(r.Ctx, "projects.no_agent")}}, agents...)),
	), nil
}

type projectView struct {
	knowledge.Project
	// form is nil for someone who may run nothing.
	form          *ui.Form
	agents        []ui.Option
	conversations []run.Conversation
	pages         []ui.Link
}

func projectOverview(r *page.Request, p knowledge.Project) (_ templ.Component, err error) {
	view, path := projectView{Project: p}, paths.Material(knowledge.Projects, p.ID)
	if !run.Start.Allows(r.Actor) {
		return projectPage(view), nil
	}
	if view.agents, err = runnableOptions(r); err != nil {
		return nil, err
	}
	view.form = r.Form(path+"/run", url.Values{"agent": chosenValue(p.DefaultAgentID)})
	// A form that is sent twice starts one run.
	view.form.Values.Set("key", rand.Text())
	pager := r.Pager(path)
	list, err := page.Invoke(r, run.ListConversations, run.ConversationFilter{ProjectID: &p.ID, Page: pager.Page()})
	view.conversations = list.Items
	view.pages = pager.Links(list.Total)
	return projectPage(view), err
}

func startProjectChat(r *page.Request) error {
	f := r.Posted
	started, err := page.Invoke(r, run.Start, run.NewRun{
		AgentID:        page.ParseID(f.Get("agent")),
		ProjectID:      r.ID(),
		Prompt:         f.Text("prompt"),
		Timezone:       r.Zone(),
		IdempotencyKey: f.Get("key"),
	})
	if err != nil {
		return r.Refused(err, projectPages().showOne)
	}
	return r.Redirect(paths.Chat(started.ConversationID))
}
