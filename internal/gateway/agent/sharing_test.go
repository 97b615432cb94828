package agent_test

import (
	"testing"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

func TestANarrowedConnectionDecidesWhoBindsItAndNotWhoIsAnswered(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	insider := s.Owner.NewMember("builder")
	outsider := s.Owner.NewMember("builder")
	path := apptest.OrganizationConnections + "/" + s.Connection.ID
	s.Owner.Put(path+"/sharing", apptest.SharedWith("group_ids", s.Owner.NewGroup("Finance", insider))).Want(200)

	insider.Publish(apptest.Bind(s.Connection, "none"))
	insider.Put(path+"/sharing", object{"everyone": true}).Refused(403, "creator")
	outsider.Get(path).Refused(404)
	outsider.Patch(path, object{"label": "Mine"}).Refused(404)
	assert.Equal(t, "the number of connections that an outsider sees",
		apptest.As[apptest.List[apptest.Connection]](outsider.Get(apptest.OrganizationConnections), 200).Total, 0)
	outsider.Republish(outsider.Draft(apptest.Spec()),
		apptest.Spec(apptest.Bind(s.Connection,
			"all"))).Invalid("spec.mcp_servers[0].connection_id", "no such connection")

	assert.Equal(t, "an outsider's read",
		apptest.As[apptest.Call](outsider.Submit(s.Agent, "notes_read", `{}`), 200).Status, "succeeded")
	outsider.Republish(s.Agent,
		apptest.Spec(apptest.Bind(s.Connection,
			"none"))).Invalid("spec.mcp_servers[0].connection_id", "not shared with you")
	outsider.Republish(s.Agent, apptest.Spec(apptest.Bind(s.Connection, "all"))).Want(200)
	assert.Contains(t, outsider.Page("/agents/"+s.Agent.ID+"/draft").Body, `value="`+s.Connection.ID+`" checked`)
}

func TestANarrowedAgentDecidesWhoRunsItOnEveryCall(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	member := s.Owner.NewMember("builder")
	group := s.Owner.NewGroup("Support", member)
	key := member.NewKey("agents:run")
	s.Owner.Put("/agents/"+s.Agent.ID+"/sharing", apptest.SharedWith("group_ids", group)).Want(200)
	held := key.MCP(s.Agent, apptest.NewEra).Hold("notes_write", `{}`)

	s.Owner.Put("/groups/"+group+"/members", object{"member_ids": []string{}}).Want(200)

	key.MCP(s.Agent, apptest.NewEra).Request("tools/call", apptest.ToolCall("notes_read", `{}`)).Refused(404)
	member.Submit(s.Agent, "notes_read", `{}`).Refused(404)
	member.Get("/agents/" + s.Agent.ID + "/calls").Refused(404)
	member.Put("/agents/"+s.Agent.ID+"/draft", object{"spec": apptest.Spec()}).Refused(404)
	assert.NotContains(t, member.Get("/agents").Body+member.Get(apptest.OrganizationConnections).Body, s.Agent.ID)
	s.Owner.Approve(held)
	assert.Contains(t, s.Owner.AwaitCall(held, "cancelled").Error, "no longer run")
	assert.Equal(t, "the calls that reached the server", s.Server.Count("tools/call"), 0)
}

func TestWhatWasSharedWithAMemberIsNotTheirsWhenTheyAreInvitedBack(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	member := s.Owner.NewMember("builder")
	paths := []string{"/agents/" + s.Agent.ID, apptest.OrganizationConnections + "/" + s.Connection.ID}
	for _, path := range paths {
		s.Owner.Put(path+"/sharing",
			apptest.SharedWith("member_ids", apptest.Shared(t).NewOrganization(t).ID)).Invalid("member_ids")
		s.Owner.Put(path+"/sharing", apptest.Merge(apptest.SharedWith("member_ids", member.ID),
			object{"group_ids": []string{s.Owner.NewGroup(path, member)}})).Want(200)
		member.Get(path).Want(200)
	}

	s.Owner.Delete("/members/" + member.ID).Want(204)

	back := s.Owner.AddMember(member, "builder")
	for _, path := range paths {
		back.Get(path).Refused(404)
	}
}

func TestAServiceAccountOutlivesItsAuthorAndNeverApproves(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	author := s.Owner.NewMember("admin")
	author.Post("/service-accounts", object{"name": "Too high", "role": "admin"}).Invalid("role")
	account := apptest.As[apptest.Created](author.Post("/service-accounts",
		object{"name": "Nightly", "role": "operator"}), 201)
	keys := "/service-accounts/" + account.ID + "/api-keys"
	for _, scope := range []string{"approvals:decide", "accounts:use", "mcp:manage"} {
		author.Post(keys, object{"name": "Key", "scopes": []string{scope}}).Invalid("scopes", scope)
	}
	created := apptest.As[struct{ Key string }](author.Post(keys,
		object{"name": "Key", "scopes": []string{"agents:run"}}), 201)
	bot := apptest.Shared(t).Anonymous(t).WithHeader("Authorization", "Bearer "+created.Key)
	s.Owner.Patch("/members/"+account.ID, object{"role": "admin"}).Invalid("role")
	s.Owner.Post("/members/"+account.ID+"/password-reset", object{}).Refused(409)

	s.Owner.Delete("/members/" + author.ID).Want(204)

	held := apptest.As[apptest.Call](bot.Submit(s.Agent, "notes_write", `{}`), 202)
	assert.Contains(t, s.Owner.Get("/approvals/"+held.ID).Body, "Nightly")
	s.Owner.Approve(held)
	bot.AwaitCall(held, "succeeded")
	s.Owner.Delete("/service-accounts/" + account.ID).Want(204)
	bot.Get("/me").Refused(401)
}
