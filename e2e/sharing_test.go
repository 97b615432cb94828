package e2e

import (
	"testing"

	"sluice/internal/testkit/mcpserver"
)

func (c *client) group(name string, members ...*client) (id string) {
	c.t.Helper()
	ids := []string{}
	for _, member := range members {
		ids = append(ids, member.ID)
	}
	return as[link](c.post("/groups", object{"name": name, "member_ids": ids}), 201).ID
}

func onlyFor(field string, ids ...string) object { return object{"everyone": false, field: ids} }

func TestANarrowedConnectionDecidesWhoBindsItAndNotWhoIsAnswered(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	insider, outsider, path := s.owner.member("builder"), s.owner.member("builder"), organization+"/"+s.connection.ID
	s.owner.put(path+"/sharing", onlyFor("group_ids", s.owner.group("Finance", insider))).want(200)

	insider.publish(bind(s.connection, "none"))
	insider.put(path+"/sharing", object{"everyone": true}).refused(403, "creator")
	outsider.get(path).refused(404)
	outsider.patch(path, object{"label": "Mine"}).refused(404)
	equal(t, "the number of connections that an outsider sees", as[list[connection]](outsider.get(organization), 200).Total, 0)
	outsider.republish(outsider.draft(spec()), spec(bind(s.connection, "all"))).invalid("spec.mcp_servers[0].connection_id", "no such connection")

	equal(t, "an outsider's read", as[call](outsider.submit(s.agent, "notes_read", `{}`), 200).Status, "succeeded")
	outsider.republish(s.agent, spec(bind(s.connection, "none"))).invalid("spec.mcp_servers[0].connection_id", "not shared with you")
	outsider.republish(s.agent, spec(bind(s.connection, "all"))).want(200)
	contains(t, outsider.page("/agents/"+s.agent.ID+"/draft").Body, `value="`+s.connection.ID+`" checked`)
}

func TestANarrowedAgentDecidesWhoRunsItOnEveryCall(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	member := s.owner.member("builder")
	group, key := s.owner.group("Support", member), member.key("agents:run")
	s.owner.put("/agents/"+s.agent.ID+"/sharing", onlyFor("group_ids", group)).want(200)
	held := key.mcp(s.agent, newEra).hold("notes_write", `{}`)

	s.owner.put("/groups/"+group+"/members", object{"member_ids": []string{}}).want(200)

	key.mcp(s.agent, newEra).request("tools/call", toolCall("notes_read", `{}`)).refused(404)
	member.submit(s.agent, "notes_read", `{}`).refused(404)
	member.get("/agents/" + s.agent.ID + "/calls").refused(404)
	member.put("/agents/"+s.agent.ID+"/draft", object{"spec": spec()}).refused(404)
	lacks(t, member.get("/agents").Body+member.get(organization).Body, s.agent.ID)
	s.owner.approve(held)
	contains(t, s.owner.await(held, "cancelled").Error, "no longer run")
	equal(t, "the calls that reached the server", s.server.Count("tools/call"), 0)
}

func TestWhatWasSharedWithAMemberIsNotTheirsWhenTheyAreInvitedBack(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	member, paths := s.owner.member("builder"), []string{"/agents/" + s.agent.ID, organization + "/" + s.connection.ID}
	for _, path := range paths {
		s.owner.put(path+"/sharing", onlyFor("member_ids", shared(t).organization(t).ID)).invalid("member_ids")
		s.owner.put(path+"/sharing", merge(onlyFor("member_ids", member.ID), object{"group_ids": []string{s.owner.group(path, member)}})).want(200)
		member.get(path).want(200)
	}

	s.owner.delete("/members/" + member.ID).want(204)

	back := s.owner.join(member, "builder")
	for _, path := range paths {
		back.get(path).refused(404)
	}
}

func TestAServiceAccountOutlivesItsAuthorAndNeverApproves(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	author := s.owner.member("admin")
	author.post("/service-accounts", object{"name": "Too high", "role": "admin"}).invalid("role")
	account := as[link](author.post("/service-accounts", object{"name": "Nightly", "role": "operator"}), 201)
	keys := "/service-accounts/" + account.ID + "/api-keys"
	for _, scope := range []string{"approvals:decide", "accounts:use", "mcp:manage"} {
		author.post(keys, object{"name": "Key", "scopes": []string{scope}}).invalid("scopes", scope)
	}
	created := as[struct{ Key string }](author.post(keys, object{"name": "Key", "scopes": []string{"agents:run"}}), 201)
	bot := shared(t).nobody(t).with("Authorization", "Bearer "+created.Key)
	s.owner.patch("/members/"+account.ID, object{"role": "admin"}).invalid("role")
	s.owner.post("/members/"+account.ID+"/password-reset", object{}).refused(409)

	s.owner.delete("/members/" + author.ID).want(204)

	held := as[call](bot.submit(s.agent, "notes_write", `{}`), 202)
	contains(t, s.owner.get("/approvals/"+held.ID).Body, "Nightly")
	s.owner.approve(held)
	bot.await(held, "succeeded")
	s.owner.delete("/service-accounts/" + account.ID).want(204)
	bot.get("/me").refused(401)
}
