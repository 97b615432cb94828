package console

import (
	"crypto/rand"
	"net/url"
	"slices"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/automation/run"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/gateway/agent"
	"sluice/internal/knowledge"
)

const defaultAgentField = "default_agent_id"

func projectPages() materialPages {
	return materialPages{
		Kind: knowledge.Projects, creation: op.Spec(knowledge.CreateProject), update: op.Spec(knowledge.UpdateProject),
		open: func(v *visit) (openMaterial, error) {
			p, err := invoke(v, knowledge.GetProject, op.ByID{ID: v.id()})
			values := url.Values{"instructions": {p.Instructions}, defaultAgentField: chosenValue(p.DefaultAgentID)}
			return openMaterial{Material: p.Material, values: values, overview: func() (templ.Component, error) { return v.projectOverview(p) }}, err
		},
		fields: projectFields,
		create: func(v *visit, in knowledge.NewMaterial) (uuid.UUID, error) {
			f := v.posted
			p, err := invoke(v, knowledge.CreateProject, knowledge.NewProject{NewMaterial: in, Instructions: f.Text("instructions"), DefaultAgentID: chosenID(f, defaultAgentField)})
			return p.ID, err
		},
		save: func(v *visit, in knowledge.MaterialChange) error {
			f := v.posted
			_, err := invoke(v, knowledge.UpdateProject, knowledge.ProjectChange{
				MaterialChange: in, Instructions: new(f.Text("instructions")), DefaultAgentID: op.Some(chosenID(f, defaultAgentField)),
			})
			return err
		},
	}
}

func (v *visit) runnableOptions() ([]ui.Option, error) {
	agents, err := v.runnableAgents()
	return op.Map(agents, func(a agent.Agent) ui.Option { return ui.Option{Value: a.ID.String(), Label: a.Published.Name} }), err
}

func projectFields(v *visit, f *ui.Form) (templ.Component, error) {
	agents, err := v.runnableOptions()
	// Saving must not drop an agent that the visitor is not offered.
	if chosen := f.Get(defaultAgentField); chosen != "" && !slices.ContainsFunc(agents, func(o ui.Option) bool { return o.Value == chosen }) {
		agents = append(agents, ui.Option{Value: chosen, Label: text.T(v.ctx, "projects.other_agent")})
	}
	return templ.Join(
		longText(f, "instructions", text.T(v.ctx, "field.instructions"), text.T(v.ctx, "projects.instructions_hint")),
		f.Select(ui.Field{Name: defaultAgentField, Label: text.T(v.ctx, "projects.default_agent"), Hint: text.T(v.ctx, "projects.default_agent_hint")},
			append([]ui.Option{{Label: text.T(v.ctx, "projects.no_agent")}}, agents...)),
	), err
}

type projectView struct {
	knowledge.Project
	// form is nil for someone who may run nothing.
	form          *ui.Form
	agents        []ui.Option
	conversations []run.Conversation
	pages         []ui.Link
}

func (v *visit) projectOverview(p knowledge.Project) (_ templ.Component, err error) {
	view, path := projectView{Project: p}, materialURL(knowledge.Projects, p.ID)
	if !run.Start.Allows(v.actor) {
		return projectPage(view), nil
	}
	if view.agents, err = v.runnableOptions(); err != nil {
		return nil, err
	}
	view.form = v.form(path+"/run", url.Values{"agent": chosenValue(p.DefaultAgentID)})
	// A form that is sent twice starts one run.
	view.form.Values.Set("key", rand.Text())
	pager := v.pager(path)
	list, err := invoke(v, run.ListConversations, run.ConversationFilter{ProjectID: &p.ID, Page: pager.page()})
	view.conversations, view.pages = list.Items, pager.links(list.Total)
	return projectPage(view), err
}

func beginInProject(v *visit) error {
	f := v.posted
	started, err := invoke(v, run.Start, run.NewRun{
		AgentID:        parseID(f.Get("agent")),
		ProjectID:      v.id(),
		Prompt:         f.Text("prompt"),
		Timezone:       v.zone(),
		IdempotencyKey: f.Get("key"),
	})
	if err != nil {
		return v.refused(err, projectPages().showOne)
	}
	return v.redirect(chatURL(started.ConversationID))
}

// projectOf is nil for a conversation in no project, or in one that is no longer shared with the visitor.
func (v *visit) projectOf(c run.Conversation) (*knowledge.Project, error) {
	if c.ProjectID == nil {
		return nil, nil
	}
	p, err := invoke(v, knowledge.GetProject, op.ByID{ID: *c.ProjectID})
	if fault.Is(err, fault.NotFound) {
		return nil, nil
	}
	return &p, err
}
