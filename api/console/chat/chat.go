package chat

import (
	"crypto/rand"
	"net/url"
	"slices"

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
	"sluice/internal/servers/connection"
)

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

// ownService is a service that the agent reaches through the member's own account. The account is nil if they have
// none.
type ownService struct {
	key     string
	account *connection.Connection
}

func showNewChat(r *page.Request) (err error) {
	if err := page.Admit(r, run.Start); err != nil {
		return err
	}
	query := r.Query()
	view := chatView{
		conversation: run.Conversation{
			AgentID: page.ParseID(query.Get("agent")),
			IsTest:  query.Checked("draft"),
			IsOwn:   true,
		},
	}
	if view.agents, err = widget.ListRunnableAgents(r); err != nil {
		return err
	}
	if view.conversation.AgentID == uuid.Nil && len(view.agents) == 1 {
		view.conversation.AgentID = view.agents[0].ID
	}
	return showChatPage(r, view, text.T(r.Ctx, "chat.title"), "/chat")
}

func showChat(r *page.Request) error {
	c, err := page.Invoke(r, run.GetConversation, run.ConversationPart{ID: r.ID(), Cursor: r.Cursor().From})
	if err != nil {
		return err
	}
	view := chatView{
		conversation: c.Conversation,
		pages:        r.LogLinks(c.NextCursor),
		threads:      make([]thread, len(c.Runs)),
	}
	if view.project, err = projectOf(r, c.Conversation); err != nil {
		return err
	}
	for i, t := range c.Runs {
		if view.threads[i], err = loadThread(r, t, true); err != nil {
			return err
		}
	}
	return showChatPage(r, view, c.Title, paths.Chat(c.ID))
}

func showChatPage(r *page.Request, view chatView, title, path string) (err error) {
	view.actor = r.Actor
	view.form = r.Form(path, url.Values{})
	// With an idempotency key, a form that is sent twice starts one run.
	view.form.Values.Set("key", rand.Text())

	pager := r.Pager(path)
	view.recent, err = page.Invoke(r, run.ListConversations, run.ConversationFilter{Page: pager.Page()})
	if err != nil {
		return err
	}
	if view.agent, err = page.Find(r, agent.Get, op.ByID{ID: view.conversation.AgentID}); err != nil {
		return err
	}
	if view.agent != nil {
		if view.services, err = loadOwnServices(r, *view.agent, view.conversation.IsTest); err != nil {
			return err
		}
	}
	return r.Show(title, chatPage(view, pager.Links(view.recent.Total)))
}

func loadOwnServices(r *page.Request, a agent.Agent, ofDraft bool) ([]ownService, error) {
	spec := a.Published
	if ofDraft || spec == nil {
		spec = &a.Draft
	}
	accounts, err := page.ListAll(r, connection.On(connection.Personal, connection.List))
	if err != nil {
		return nil, err
	}
	var services []ownService
	for _, key := range spec.Services() {
		service := ownService{key: key}
		i := slices.IndexFunc(accounts, func(c connection.Connection) bool { return c.CatalogKey == key && c.IsMain })
		if i >= 0 {
			service.account = &accounts[i]
		}
		services = append(services, service)
	}
	return services, nil
}

func sendPrompt(r *page.Request) (err error) {
	query := r.Query()
	in := run.NewRun{
		AgentID:        page.ParseID(query.Get("agent")),
		ConversationID: r.ID(),
		Prompt:         r.Posted.Text("prompt"),
		IdempotencyKey: r.Posted.Get("key"),
		Timezone:       r.Zone(),
	}
	var started run.Run
	if query.Checked("draft") {
		started, err = page.Invoke(r, run.Test, run.NewTest{NewRun: in})
	} else {
		started, err = page.Invoke(r, run.Start, in)
	}
	if err != nil && in.ConversationID == uuid.Nil {
		return r.Refused(err, showNewChat)
	}
	if err != nil {
		return r.Refused(err, showChat)
	}
	return r.Redirect(paths.Chat(started.ConversationID))
}

func deleteChat(r *page.Request) error {
	if _, err := page.Invoke(r, run.DeleteConversation, op.ByID{ID: r.ID()}); err != nil {
		return r.Refused(err, showChat)
	}
	return r.Done("/chat", "done.conversation_deleted")
}

// projectOf is nil for a conversation in no project, or in a project that is no longer shared with the member.
func projectOf(r *page.Request, c run.Conversation) (*knowledge.Project, error) {
	if c.ProjectID == nil {
		return nil, nil
	}
	return page.Find(r, knowledge.GetProject, op.ByID{ID: *c.ProjectID})
}
