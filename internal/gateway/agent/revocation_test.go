package agent_test

import (
	"testing"
	"time"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

// access is a member of two organizations. In the scene's, they reach the tool notes_read through a group, and the tool
// postgres_read through an account that they connected in the other, their home.
type access struct {
	*apptest.Scene
	homeOwner, atHome, member *apptest.Client
	// key and token are two credentials of the member's, in the scene's organization.
	key, token  *apptest.Client
	group       string
	ownAccount  string
	personalUse apptest.Agent
}

func newAccess(t *testing.T) *access {
	t.Helper()
	sluice := apptest.Shared(t)
	a := &access{Scene: sluice.NewScene(t, "none", mcpserver.Options{}), homeOwner: sluice.NewOrganization(t)}
	person := a.homeOwner.NewMember("member")
	a.atHome = person.WithHeader("X-Organization-Id", a.homeOwner.OrganizationID)
	a.member = a.Owner.AddMember(person, "member")
	a.key = a.member.NewPersonalKey()
	client := sluice.RegisterClient(t, a.Agent.MCPURL)
	a.token = client.WithToken(client.SignIn(a.member))

	a.group = a.Owner.NewGroup("Support", a.member)
	a.Owner.Put("/agents/"+a.Agent.ID+"/sharing", apptest.SharedWith("group_ids", a.group)).Want(200)
	a.ownAccount = a.atHome.Create(apptest.PersonalConnections,
		object{"name": "own", "catalog_key": "postgres", "url": mcpserver.New(t, mcpserver.Options{}).URL})
	a.personalUse = a.Owner.Publish(apptest.BindPersonal("postgres", "none"))
	return a
}

func (a *access) keyReads(process *apptest.Instance) bool {
	return a.key.On(process).Submit(a.Agent, "notes_read", `{}`).Status == 200
}

func (a *access) keyReadsOwnAccount(process *apptest.Instance) bool {
	return a.key.On(process).Submit(a.personalUse, "postgres_read", `{}`).Status == 200
}

func (a *access) tokenLists(process *apptest.Instance) bool {
	return a.token.On(process).MCP(a.Agent, apptest.NewEra).Request("tools/list", object{}).Status == 200
}

func TestEachRevocationHoldsHereAtOnceAndReachesAnotherProcess(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		works  func(*access, *apptest.Instance) bool
		revoke func(*access) apptest.Reply
	}{
		"a deleted key": {(*access).keyReads, func(a *access) apptest.Reply {
			return a.member.Delete("/api-keys/" + a.key.ID)
		}},
		"a lower role": {(*access).keyReads, func(a *access) apptest.Reply {
			return a.Owner.Patch("/members/"+a.member.ID, object{"role": "viewer"})
		}},
		"a removal": {(*access).keyReads, func(a *access) apptest.Reply {
			return a.Owner.Delete("/members/" + a.member.ID)
		}},
		"an emptied group": {(*access).keyReads, func(a *access) apptest.Reply {
			return a.Owner.Put("/groups/"+a.group+"/members", object{"member_ids": []string{}})
		}},
		"a deleted group": {(*access).keyReads, func(a *access) apptest.Reply {
			return a.Owner.Delete("/groups/" + a.group)
		}},
		"narrower sharing": {(*access).keyReads, func(a *access) apptest.Reply {
			return a.Owner.Put("/agents/"+a.Agent.ID+"/sharing", apptest.SharedWith("member_ids", a.Owner.ID))
		}},
		"a new version": {(*access).keyReads, func(a *access) apptest.Reply {
			return a.Rebind(object{"allowed_tools": []string{"write"}})
		}},
		"a deleted agent": {(*access).keyReads, func(a *access) apptest.Reply {
			return a.Owner.Delete("/agents/" + a.Agent.ID)
		}},
		"a narrowed connection": {(*access).keyReads, func(a *access) apptest.Reply {
			return a.Owner.Patch("/mcp-connections/"+a.Connection.ID, object{"allowed_tools": []string{"write"}})
		}},
		"a disconnected client": {(*access).tokenLists, func(a *access) apptest.Reply {
			return a.member.Delete("/mcp-clients/" + a.member.ConnectedClients()[0].ID)
		}},
		"a new password at home": {(*access).tokenLists, func(a *access) apptest.Reply {
			passwords := object{"current_password": apptest.Password, "new_password": "another long passphrase"}
			return a.atHome.Post("/me/password", passwords)
		}},
		"an account deleted at home": {(*access).keyReadsOwnAccount, func(a *access) apptest.Reply {
			return a.atHome.Delete(apptest.PersonalConnections + "/" + a.ownAccount)
		}},
		"an account switched off at home": {(*access).keyReadsOwnAccount, func(a *access) apptest.Reply {
			return a.atHome.Patch(apptest.PersonalConnections+"/"+a.ownAccount, object{"is_enabled": false})
		}},
		"a removal from home": {(*access).keyReadsOwnAccount, func(a *access) apptest.Reply {
			return a.homeOwner.Delete("/members/" + a.member.ID)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a := newAccess(t)
			here, there := apptest.Shared(t), apptest.SharedReplica(t)
			// A change that a poll has yet to find would reload the entries, and hide a revocation that does not.
			time.Sleep(500 * time.Millisecond)
			assert.Equal(t, "whether it works in each process", []bool{test.works(a, here), test.works(a, there)}, []bool{true, true})

			reply := test.revoke(a)
			assert.Equal(t, "the class of the reply "+reply.Body, reply.Status/100, 2)
			assert.Equal(t, "whether it still works here", test.works(a, here), false)
			testkit.Eventually(t, "the other process to refuse", func() bool { return !test.works(a, there) })
		})
	}
}
