package agent

import (
	"strings"

	"sluice/internal/core/toolname"
	"sluice/internal/servers/catalog"
	"sluice/internal/servers/connection"
)

// assignPrefixes gives each account a prefix of its own, and sorts the table's servers by whether they can be used. A
// service keeps its prefix even for a caller who has no account on it, so that a name never leads to the organization's
// account for one caller and to a personal account for another.
func (t *table) assignPrefixes(own map[string][]*connection.Account) {
	taken := map[string]bool{}
	var extraAccounts []*server
	for _, binding := range t.spec.MCPServers {
		srv := &server{binding: binding, name: catalog.Prefix(binding.CatalogKey)}
		if binding.Account == connection.Platform {
			srv.name = string(connection.Platform)
		}
		shared := t.shared[binding.ConnectionID]
		personal := own[binding.CatalogKey]
		switch {
		case shared != nil:
			srv.account = shared
			srv.name = shared.Name
		case binding.Account == connection.Shared:
			t.deleted++
			continue
		case len(personal) > 0:
			srv.account = personal[0]
			for _, account := range personal[1:] {
				extraAccounts = append(extraAccounts, &server{binding: binding, account: account})
			}
		}
		if binding.prefixed() {
			srv.prefix = toolname.Prefix(srv.name)
		}
		t.addServer(srv, taken)
	}
	for _, srv := range extraAccounts {
		srv.name = extraAccountName(srv, taken)
		srv.prefix = toolname.Prefix(srv.name)
		t.addServer(srv, taken)
	}
}

// addServer puts a server in the right list of the table, and marks its prefix as taken.
func (t *table) addServer(srv *server, taken map[string]bool) {
	switch {
	case srv.account == nil:
		t.unconnected = append(t.unconnected, srv)
	case taken[srv.prefix]:
		t.prefixTaken = append(t.prefixTaken, srv)
	default:
		t.servers = append(t.servers, srv)
	}
	taken[srv.prefix] = true
}

// extraAccountName names a person's second or later account on a service, after the service and the account's label.
func extraAccountName(srv *server, taken map[string]bool) string {
	label := slugWords(srv.account.Label)
	name := catalog.Prefix(srv.binding.CatalogKey) + "-" + label
	if label != "" && !taken[toolname.Prefix(name)] {
		return name
	}
	// Use the end of the account's id, which is random. The start of an id is its time of creation.
	id := srv.account.ID.String()
	return strings.TrimSuffix(name, "-") + "-" + id[len(id)-6:]
}
