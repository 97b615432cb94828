package e2e

import (
	"crypto/rand"
	"encoding/json"
	"maps"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"sluice/internal/testkit/mcpserver"
)

// The parts of replies that tests read. They are declared here, and not borrowed from the product, so that a renamed
// field fails a test.
type (
	list[T any] struct {
		Items      []T
		Total      int
		NextCursor string `json:"next_cursor"`
	}
	link struct{ ID, Token, URL string }

	connection struct {
		ID, Name, Label, URL string
		AuthType             string       `json:"auth_type"`
		IsEnabled            bool         `json:"is_enabled"`
		LastStatus           string       `json:"last_status"`
		LastError            string       `json:"last_error"`
		LastCheckedAt        string       `json:"last_checked_at"`
		LastTools            []serverTool `json:"last_tools"`
		UsedBy               []agent      `json:"used_by"`
		SignIn               struct {
			ClientID       string `json:"client_id"`
			AuthorizerLeft bool   `json:"authorizer_left"`
			Scopes         []string
		} `json:"sign_in"`
	}
	serverTool struct {
		Name, Description string
		ReadOnly          bool `json:"read_only"`
	}
	agent struct {
		ID, Slug, Name string
		MCPURL         string `json:"mcp_url"`
	}
	call struct {
		ID, Status, Tool, Error, Note string
		ApprovalURL                   string `json:"approval_url"`
		Result                        json.RawMessage
	}
	approval struct {
		ID, Tool       string
		CallID         string `json:"call_id"`
		Arguments      json.RawMessage
		AccountLabel   string `json:"account_label"`
		ExpiresAt      string `json:"expires_at"`
		IdenticalRanAt string `json:"identical_ran_at"`
	}
)

func newEmail(name string) string {
	return name + "-" + strings.ToLower(rand.Text()[:8]) + "@example.com"
}

// person signs in.
func (s *instance) person(t testing.TB, email, password string) *client {
	t.Helper()
	return s.signedIn(s.nobody(t).post("/auth/login", object{"email": email, "password": password}))
}

// signedIn is the person whose cookie a reply sets.
func (s *instance) signedIn(r reply) *client {
	r.t.Helper()
	cookie, err := http.ParseSetCookie(r.want(200).Header.Get("Set-Cookie"))
	if err != nil || cookie.Name != sessionCookie {
		r.t.Fatalf("%s set no session cookie: %v", r.request, r.Header)
	}
	c := s.nobody(r.t).with("Cookie", sessionCookie+"="+cookie.Value)
	me := as[struct {
		ID, Email      string
		OrganizationID string `json:"organization_id"`
	}](c.get("/me"), 200)
	c.ID, c.Email, c.OrganizationID, c.Session = me.ID, me.Email, me.OrganizationID, cookie.Value
	return c
}

// administrator is the deployment's first owner.
func (s *instance) administrator(t testing.TB) *client {
	t.Helper()
	s.signIn.Do(func() { s.admin = s.person(t, adminEmail, password) })
	if s.admin == nil {
		t.Fatal("the administrator could not sign in")
	}
	return s.admin.in(t)
}

// organization makes a new one, and returns its only member: an owner who belongs to no other.
func (s *instance) organization(t testing.TB) *client {
	t.Helper()
	admin := s.administrator(t)
	created := as[struct{ ID string }](admin.post("/organizations", object{"name": "Acme"}), 201)
	owner := admin.with("X-Organization-Id", created.ID).member("owner")
	owner.delete("/members/" + admin.ID).want(204)
	return owner
}

// member invites a new person, who accepts and is signed in.
func (c *client) member(role string) *client {
	c.t.Helper()
	invitation := as[link](c.post("/invitations", object{"email": newEmail(role), "role": role}), 201)
	return c.instance.signedIn(c.instance.nobody(c.t).post("/invitations/accept", object{"token": invitation.Token, "password": password}))
}

// key makes an API key of this person's.
func (c *client) key(scopes ...string) *client {
	c.t.Helper()
	return c.keyWith(object{"scopes": scopes})
}

func (c *client) keyWith(fields object) *client {
	c.t.Helper()
	created := as[struct{ ID, Key string }](c.post("/api-keys", merge(object{"name": "Support bot"}, fields)), 201)
	key := c.instance.nobody(c.t).with("Authorization", "Bearer "+created.Key)
	key.ID, key.Key, key.OrganizationID = created.ID, created.Key, c.OrganizationID
	return key
}

func merge(base object, more ...object) object {
	merged := maps.Clone(base)
	for _, fields := range more {
		maps.Copy(merged, fields)
	}
	return merged
}

// connect adds a connection, with any more fields of its body.
func (c *client) connect(name, url string, more ...object) connection {
	c.t.Helper()
	return as[connection](c.post("/mcp-connections", merge(object{"name": name, "url": url}, more...)), 201)
}

// bind makes a binding with an approval policy.
func bind(to connection, policy string, more ...object) object {
	return merge(object{"account": "organization", "connection_id": to.ID, "approval": policy}, more...)
}

func spec(bindings ...object) object {
	return object{"name": "Support", "mcp_servers": append([]object{}, bindings...)}
}

// draft creates an agent that is not published.
func (c *client) draft(spec object) agent {
	c.t.Helper()
	return as[agent](c.post("/agents", object{"spec": spec}), 201)
}

// publish creates and publishes an agent named Support.
func (c *client) publish(bindings ...object) agent {
	c.t.Helper()
	return c.publishSpec(spec(bindings...))
}

func (c *client) publishSpec(spec object) agent {
	c.t.Helper()
	a := c.draft(spec)
	c.post("/agents/"+a.ID+"/publish", object{}).want(200)
	return a
}

// republish saves a draft, and returns the reply to publishing it.
func (c *client) republish(a agent, spec object) reply {
	c.t.Helper()
	c.put("/agents/"+a.ID+"/draft", object{"spec": spec}).want(200)
	return c.post("/agents/"+a.ID+"/publish", object{})
}

// submit calls a tool over REST, with arguments in JSON.
func (c *client) submit(a agent, tool, arguments string) reply {
	c.t.Helper()
	return c.post("/agents/"+a.ID+"/calls", `{"tool":`+encode(tool)+`,"arguments":`+arguments+`}`)
}

// pending lists the first approvals that wait for this caller's decision.
func (c *client) pending() []approval {
	c.t.Helper()
	return as[list[approval]](c.get("/approvals?limit=200"), 200).Items
}

// approvalOf finds the pending approval of a call.
func (c *client) approvalOf(held call) approval {
	c.t.Helper()
	for _, a := range c.pending() {
		if a.CallID == held.ID {
			return a
		}
	}
	c.t.Fatalf("the call %s (%s) has no pending approval", held.ID, held.Status)
	return approval{}
}

func (c *client) decide(a approval, approved bool) reply {
	c.t.Helper()
	return c.post("/approvals/"+a.ID, object{"approved": approved})
}

func (c *client) approve(held call) {
	c.t.Helper()
	c.decide(c.approvalOf(held), true).want(200)
}

// read returns a call as it stands.
func (c *client) read(id string) call {
	c.t.Helper()
	return as[call](c.get("/calls/"+id), 200)
}

// await waits for a call to end, which it must do with the status.
func (c *client) await(started call, status string) call {
	c.t.Helper()
	ended := c.ended(started)
	if ended.Status != status {
		c.t.Fatalf("the call is %s, want %s: %s", ended.Status, status, ended.Error)
	}
	return ended
}

// scene is what most tests begin with: a published agent that serves the tools notes_read and notes_write.
type scene struct {
	owner *client
	// bot is a key of the owner's, with agents:view and agents:run.
	bot        *client
	server     *mcpserver.Server
	connection connection
	agent      agent
}

// scene sets one up in a new organization.
func (s *instance) scene(t testing.TB, policy string, options mcpserver.Options) *scene {
	t.Helper()
	return s.organization(t).scene(policy, options)
}

// scene sets one up in this person's organization.
func (c *client) scene(policy string, options mcpserver.Options) *scene {
	c.t.Helper()
	s := &scene{owner: c, bot: c.key("agents:view", "agents:run"), server: mcpserver.New(c.t, options)}
	s.connection = c.connect("notes", s.server.URL, object{"label": "Team notes", "auth_token": options.Token})
	s.agent = c.publish(bind(s.connection, policy))
	return s
}

// hold has the bot send a write over REST, which must be held.
func (s *scene) hold(arguments string) call {
	s.bot.t.Helper()
	return as[call](s.bot.submit(s.agent, "notes_write", arguments), 202)
}

// effects checks the arguments of every write that the server has run.
func (s *scene) effects(want ...string) {
	s.bot.t.Helper()
	equal(s.bot.t, "the writes that ran", s.server.Effects(), want)
}

// calls is the log of the scene's connection, newest first.
func (s *scene) calls() []call {
	s.owner.t.Helper()
	return as[list[call]](s.owner.get("/mcp-connections/"+s.connection.ID+"/calls"), 200).Items
}

// change patches the scene's connection.
func (s *scene) change(fields object) connection {
	s.owner.t.Helper()
	return as[connection](s.owner.patch("/mcp-connections/"+s.connection.ID, fields), 200)
}

// stall makes each call run at the server and then wait there, until it is released or cancelled.
func (s *scene) stall() (arrived <-chan *mcpserver.Call, release func()) {
	calls, released := make(chan *mcpserver.Call, 100), make(chan struct{})
	s.server.OnCall(func(c *mcpserver.Call) {
		c.Run()
		calls <- c
		c.Wait(released)
	})
	return calls, func() { close(released) }
}

func receive[T any](t testing.TB, what string, from <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-from:
	case <-time.After(patience):
		t.Fatalf("waited %s for %s", patience, what)
	}
	return value
}

// together runs the steps at the same moment, and returns their results in order.
func together[T any](count int, step func(i int) T) []T {
	results, begin := make([]T, count), make(chan struct{})
	var steps sync.WaitGroup
	for i := range count {
		steps.Go(func() {
			<-begin
			results[i] = step(i)
		})
	}
	close(begin)
	steps.Wait()
	return results
}
