package e2e

import (
	"fmt"
	"testing"
	"time"
)

func TestAPageWithTenThousandRowsBehindItMakesFewQueries(t *testing.T) {
	t.Parallel()
	const rows, mostInAll, mostOfOne = 10_000, 30, 4
	sluice := start(t)
	h := sluice.administrator(t).hosted("openai", "writes", playing())
	owner, second := h.owner, h.owner.member("admin")
	owner.answer(owner.ask(h.agent, "Go."))
	owner.post("/credits/grants", object{"amount": 1}).want(201)
	owner.republish(h.agent, h.model.spec(bind(h.connection, "writes", approvers(merge(named(owner, second), object{"quorum": 2}))))).want(200)
	// The inbox's first page is of real calls, each with a vote.
	var held call
	for n := range 20 {
		held = h.hold(fmt.Sprintf(`{"n":%d}`, n))
		second.vote(held, nil).want(200)
	}
	idle := owner.draft(spec())
	owner.put("/agents/"+h.agent.ID+"/draft", object{"spec": h.model.spec(bind(h.connection, "all"))}).want(200)

	multiply := func(table, original, fields string) string {
		return fmt.Sprintf(`INSERT INTO %[1]s SELECT copy.* FROM (SELECT * FROM %[1]s WHERE %[2]s LIMIT 1) one, generate_series(1, %[3]d) n,
			jsonb_populate_record(one::text::%[1]s, jsonb_build_object('id', %[4]s, 'n', n%[5]s)) copy;`, table, original, rows, idAt("clock_timestamp()"), fields)
	}
	sluice.query(t, "DO $$ BEGIN "+
		multiply("calls", "id = '"+held.ID+"'", ", 'joinable', false")+
		multiply("runs", "true", "")+
		multiply("audit_events", "organization_id = '"+owner.OrganizationID+"'", "")+
		multiply("notifications", "user_id = '"+owner.ID+"'", "")+
		multiply("connections", "true", ", 'name', 'copy-' || n")+
		multiply("agents", "id = '"+idle.ID+"'", ", 'slug', 'copy-' || n")+
		multiply("users", "id = '"+second.ID+"'", ", 'email', 'copy-' || n || '@example.com'")+
		"INSERT INTO memberships SELECT '"+owner.OrganizationID+"', id, 'member' FROM users WHERE email LIKE 'copy-%';"+
		// Ten thousand updates of the one balance in a transaction would take most of the test's time.
		"ALTER TABLE credit_entries DISABLE TRIGGER post_credit_entry;"+multiply("credit_entries", "true", "")+
		"ANALYZE; END $$")

	agent := "/agents/" + h.agent.ID
	if size := len(owner.page(agent + "/draft").want(200).Body); size > 1<<20 {
		t.Errorf("the draft's page has %d bytes", size)
	}
	replica, meter := sluice.metered(t)
	// Each page is named with a query that it cannot do without, which shows that the meter has seen it.
	for path, needed := range map[string]string{
		"/": "CallSums", "/approvals": "Votes", "/activity": "ListCalls", "/activity?q=none": "ListCalls", "/activity/" + held.ID: "Votes",
		"/runs": "ListRuns", "/audit": "SearchAuditEvents", "/notifications": "ListNotifications", "/credits": "ListCreditEntries",
		"/agents": "ListAgents", "/chat": "ListAgents", "/members": "ListMembers", "/members/groups/new": "ListMembers", "/api-keys/new": "ListAgents",
		"/mcp-servers": "ListSharedConnections", "/mcp-servers/health": "ListByHealth", "/mcp-servers/" + h.connection.ID + "/calls": "ListConnectionCalls",
		agent + "/draft": "ListSharedConnections", agent + "/publish": "ListSharedConnections", agent + "/try": "Agent",
		"/start": "ListAgents", "/agents/add?binding=" + h.connection.ID: "ListAgents",
	} {
		began := time.Now()
		counts, all := meter.during(func() { owner.on(replica).page(path).want(200) }), 0
		for statement, count := range counts {
			if all += count; count > mostOfOne {
				t.Errorf("%s ran %s %d times", path, statement, count)
			}
		}
		if all > mostInAll || counts[needed] == 0 {
			t.Errorf("%s made %d queries, want at most %d with %s among them: %v", path, all, mostInAll, needed, counts)
		}
		t.Logf("%s: %d queries in %s", path, all, time.Since(began))
	}
}
