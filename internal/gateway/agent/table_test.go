package agent

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"

	"sluice/internal/client/mcp"
	"sluice/internal/core/op"
	"sluice/internal/core/toolname"
	"sluice/internal/servers/connection"
)

// testBinding is a connection as a test binds it. Its tools are nil if it was never listed.
type testBinding struct {
	name       string
	tools      []string
	unprefixed bool
}

func tableOf(bindings []testBinding) *table {
	spec := &Spec{MaxToolNameLength: toolname.MaxLength}
	accounts := map[uuid.UUID]*connection.Account{}
	for _, b := range bindings {
		account := &connection.Account{ID: uuid.New(), Name: b.name}
		if b.tools != nil {
			account.Offer = &connection.Offer{Tools: op.Map(b.tools,
				func(name string) mcp.Tool { return mcp.Tool{Name: name} })}
		}
		accounts[account.ID] = account
		spec.MCPServers = append(spec.MCPServers,
			Binding{Account: connection.Shared, ConnectionID: account.ID, Prefix: new(!b.unprefixed)})
	}
	return newTable(Agent{Published: spec}, accounts, nil)
}

func TestWhoKeepsANameThatTwoToolsWant(t *testing.T) {
	for name, c := range map[string]struct {
		bindings []testBinding
		// want gives each name's connection.
		want   map[string]string
		hidden int
	}{
		"the longer prefix": {
			[]testBinding{
				{name: "notion", tools: []string{"admin_search", "read"}},
				{name: "notion-admin", tools: []string{"search"}},
			},
			map[string]string{"notion_admin_search": "notion-admin", "notion_read": "notion"},
			1,
		},
		"the longer prefix, though its server was never listed": {
			[]testBinding{{name: "notion", tools: []string{"admin_search", "read"}}, {name: "notion-admin"}},
			map[string]string{"notion_read": "notion"},
			1,
		},
		"a prefix before a binding without one": {
			[]testBinding{
				{name: "bare", tools: []string{"crm_find", "find"}, unprefixed: true},
				{name: "crm", tools: []string{"find"}},
			},
			map[string]string{"crm_find": "crm", "find": "bare"},
			1,
		},
		"Sluice, of its own names": {
			[]testBinding{{name: "bare", tools: []string{"sluice_wait", "sluice_future"}, unprefixed: true}},
			map[string]string{},
			2,
		},
	} {
		table := tableOf(c.bindings)
		got := map[string]string{}
		for name, route := range table.routes {
			got[name] = route.Account.Name
		}
		if diff := cmp.Diff(c.want, got); diff != "" || len(table.hidden) != c.hidden {
			t.Errorf("%s: the hidden tools are %+v\n%s", name, table.hidden, diff)
		}
	}
}
