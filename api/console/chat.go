package console

import (
	"crypto/rand"
	"net/url"
	"slices"

	"github.com/google/uuid"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/automation/run"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/gateway/agent"
	"sluice/internal/knowledge"
	"sluice/internal/servers/connection"
)

func chatURL(id uuid.UUID) string { return "/chat/" + id.String() }

func newChatURL(agentID uuid.UUID, ofDraft bool) string {
	if ofDraft {
		return "/chat?draft=on&agent=" + agentID.String()
	}
	return "/chat?agent=" + agentID.String()
}

type chatView struct {
	actor op.Actor
	form  *ui.Form
	// conversation has no id until its first prompt is sent.
	conversation run.Conversation
	threads      []thread
	pages        []ui.Link
	// agent is nil if it is gone or none has been chosen. There is a choice of agents only before the first prompt.
	agent    *agent.Agent
	agents   []agent.Agent
	services []ownService
	recent   op.List[run.Conversation]
	project  *knowledge.Project
}

// ownService is one that the agent reaches through the visitor's own account, which is nil if they have none.
type ownService struct {
	key     string
	account *connection.Connection
}

func runnable(a agent.Agent) bool { return a.Published != nil && a.Published.ModelID != nil }

func (v *visit) runnableAgents() ([]agent.Agent, error) {
	agents, err := listAll(v, agent.List)
	return slices.DeleteFunc(agents, func(a agent.Agent) bool { return !runnable(a) }), err
}

func showNewChat(v *visit) (err error) {
	if err := admit(v, run.Start); err != nil {
		return err
	}
	query := v.query()
	view := chatView{conversation: run.Conversation{AgentID: parseID(query.Get("agent")), IsTest: query.Checked("draft"), IsOwn: true}}
	if view.agents, err = v.runnableAgents(); err != nil {
		return err
	}
	if view.conversation.AgentID == uuid.Nil && len(view.agents) == 1 {
		view.conversation.AgentID = view.agents[0].ID
	}
	return v.chatPage(view, text.T(v.ctx, "chat.title"), "/chat")
}

func showChat(v *visit) error {
	c, err := invoke(v, run.GetConversation, run.ConversationPart{ID: v.id(), Cursor: v.cursor().From})
	if err != nil {
		return err
	}
	view := chatView{conversation: c.Conversation, pages: v.logLinks(c.NextCursor), threads: make([]thread, len(c.Runs))}
	if view.project, err = v.projectOf(c.Conversation); err != nil {
		return err
	}
	for i, t := range c.Runs {
		if view.threads[i], err = v.thread(t, true); err != nil {
			return err
		}
	}
	return v.chatPage(view, c.Title, chatURL(c.ID))
}

func (v *visit) chatPage(view chatView, title, path string) (err error) {
	view.actor, view.form = v.actor, v.form(path, url.Values{})
	// A form that is sent twice starts one run.
	view.form.Values.Set("key", rand.Text())
	if view.recent, err = invoke(v, run.ListConversations, run.ConversationFilter{Page: v.pager(path).page()}); err != nil {
		return err
	}
	switch a, err := invoke(v, agent.Get, op.ByID{ID: view.conversation.AgentID}); {
	case err == nil:
		view.agent = &a
		if view.services, err = v.ownServices(a, view.conversation.IsTest); err != nil {
			return err
		}
	case !fault.Is(err, fault.NotFound):
		return err
	}
	return v.page(title, chatPage(view, v.pager(path).links(view.recent.Total)))
}

func (v *visit) ownServices(a agent.Agent, ofDraft bool) (services []ownService, err error) {
	spec := a.Published
	if ofDraft || spec == nil {
		spec = &a.Draft
	}
	own, err := listAll(v, connection.On(connection.Personal, connection.List))
	for _, key := range spec.Services() {
		service := ownService{key: key}
		if i := slices.IndexFunc(own, func(c connection.Connection) bool { return c.CatalogKey == key && c.IsMain }); i >= 0 {
			service.account = &own[i]
		}
		services = append(services, service)
	}
	return services, err
}

func sendPrompt(v *visit) (err error) {
	f, query := v.posted, v.query()
	in := run.NewRun{AgentID: parseID(query.Get("agent")), ConversationID: v.id(), Prompt: f.Text("prompt"), IdempotencyKey: f.Get("key")}
	in.Timezone = v.zone()
	var started run.Run
	if query.Checked("draft") {
		started, err = invoke(v, run.Test, run.NewTest{NewRun: in})
	} else {
		started, err = invoke(v, run.Start, in)
	}
	switch {
	case err == nil:
		return v.redirect(chatURL(started.ConversationID))
	case in.ConversationID == uuid.Nil:
		return v.refused(err, showNewChat)
	}
	return v.refused(err, showChat)
}

func deleteChat(v *visit) error {
	if _, err := invoke(v, run.DeleteConversation, op.ByID{ID: v.id()}); err != nil {
		return v.refused(err, showChat)
	}
	return v.done("/chat", "done.conversation_deleted")
}
