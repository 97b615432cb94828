package apptest

import (
	"crypto/rand"
	"net/http"
	"strings"
	"testing"
)

// NewEmail returns an address that no other test uses.
func NewEmail(name string) string {
	return name + "-" + strings.ToLower(rand.Text()[:8]) + "@example.com"
}

// SignIn signs a person in with a password.
func (s *Instance) SignIn(t testing.TB, email, password string) *Client {
	t.Helper()
	return s.SignedIn(s.Anonymous(t).Post("/auth/login", Object{"email": email, "password": password}))
}

// SignedIn is the person whose cookie a reply sets.
func (s *Instance) SignedIn(r Reply) *Client {
	r.T.Helper()
	cookie, err := http.ParseSetCookie(r.Want(200).Header.Get("Set-Cookie"))
	if err != nil || cookie.Name != SessionCookie {
		r.T.Fatalf("%s set no session cookie: %v", r.Request, r.Header)
	}
	c := s.Anonymous(r.T).WithHeader("Cookie", SessionCookie+"="+cookie.Value)
	me := As[struct {
		ID, Email      string
		OrganizationID string `json:"organization_id"`
	}](c.Get("/me"), 200)
	c.ID, c.Email, c.OrganizationID, c.Session = me.ID, me.Email, me.OrganizationID, cookie.Value
	return c
}

// Administrator is the deployment's first owner.
func (s *Instance) Administrator(t testing.TB) *Client {
	t.Helper()
	s.signIn.Do(func() { s.admin = s.SignIn(t, AdminEmail, Password) })
	if s.admin == nil {
		t.Fatal("the administrator could not sign in")
	}
	return s.admin.In(t)
}

// NewOrganization creates an organization, and returns its only member: an owner who belongs to no other organization.
func (s *Instance) NewOrganization(t testing.TB) *Client {
	t.Helper()
	admin := s.Administrator(t)
	created := As[struct{ ID string }](admin.Post("/organizations", Object{"name": "Acme"}), 201)
	owner := admin.WithHeader("X-Organization-Id", created.ID).NewMember("owner")
	owner.Delete("/members/" + admin.ID).Want(204)
	return owner
}

// NewMember invites a new person, who accepts and is signed in.
func (c *Client) NewMember(role string) *Client {
	c.T.Helper()
	invitation := As[Created](c.Post("/invitations", Object{"email": NewEmail(role), "role": role}), 201)
	return c.Instance.SignedIn(c.Instance.Anonymous(c.T).Post("/invitations/accept",
		Object{"token": invitation.Token, "password": Password}))
}

// AddMember adds an existing person to this caller's organization, and returns them acting in it.
func (c *Client) AddMember(person *Client, role string) *Client {
	c.T.Helper()
	invitation := As[Created](c.Post("/invitations", Object{"email": person.Email, "role": role}), 201)
	return c.Instance.SignedIn(c.Instance.Anonymous(c.T).Post("/invitations/accept",
		Object{"token": invitation.Token, "password": Password}))
}

// NewKey makes an API key of this person's.
func (c *Client) NewKey(scopes ...string) *Client {
	c.T.Helper()
	return c.NewKeyWith(Object{"scopes": scopes})
}

// NewKeyWith makes an API key from the fields of the request.
func (c *Client) NewKeyWith(fields Object) *Client {
	c.T.Helper()
	created := As[struct{ ID, Key string }](c.Post("/api-keys", Merge(Object{"name": "Support bot"}, fields)), 201)
	key := c.Instance.Anonymous(c.T).WithHeader("Authorization", "Bearer "+created.Key)
	key.ID, key.Key, key.OrganizationID = created.ID, created.Key, c.OrganizationID
	return key
}

// NewPersonalKey makes a key that calls tools through this person's own accounts.
func (c *Client) NewPersonalKey() *Client { return c.NewKey("agents:run", "accounts:use") }

// NewGroup creates a group of members, and returns its id.
func (c *Client) NewGroup(name string, members ...*Client) (id string) {
	c.T.Helper()
	ids := []string{}
	for _, member := range members {
		ids = append(ids, member.ID)
	}
	return As[Created](c.Post("/groups", Object{"name": name, "member_ids": ids}), 201).ID
}

// SharedWith is the body that shares a thing only with the ids, which field says are members or groups.
func SharedWith(field string, ids ...string) Object { return Object{"everyone": false, field: ids} }

// AddOldAuditEvents gives an organization old events, a second apart from noon on 1 March 2020, whose details count from 1.
func (c *Client) AddOldAuditEvents(count int) {
	c.Instance.Query(c.T, `INSERT INTO audit_events
		SELECT (lpad(to_hex(n), 12, '0') || left(md5($1::uuid::text), 20))::uuid, $1, 'key', $1, 'Old bot', '192.0.2.1', 'old_action', '', 'done', 'event ' || n,
			'2020-03-01T12:00:00Z'::timestamptz + (n - 1) * interval '1 second'
		FROM generate_series(1, $2::int) n`, c.OrganizationID, count)
}

// AuditActions lists the latest audit events, each as "action outcome by actor".
func (c *Client) AuditActions() (lines []string) {
	c.T.Helper()
	for _, event := range As[List[struct{ Action, Outcome, Actor string }]](c.Get("/audit-events?limit=200"), 200).Items {
		lines = append(lines, event.Action+" "+event.Outcome+" by "+event.Actor)
	}
	return lines
}
