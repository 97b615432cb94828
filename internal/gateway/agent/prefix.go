package agent

import (
	"strings"

	"sluice/internal/core/toolname"
	"sluice/internal/servers/catalog"
	"sluice/internal/servers/connection"
)

// assignPrefixes gives each account a prefix of its own. A service keeps its prefix even for a caller who has no account on it,
// so that a name never leads to the organization's account for one caller and to a person's for another.
func (t *table) assignPrefixes(own map[string][]*connection.Account) {
	taken := map[string]bool{}
	take := func(srv *server) bool {
		free := !taken[srv.prefix]
		taken[srv.prefix] = true
		return free
	}
	var further []*server
	for _, binding := range t.spec.MCPServers {
		srv := &server{binding: binding, account: t.shared[binding.ConnectionID], name: catalog.Prefix(binding.CatalogKey)}
		if binding.Account == connection.Platform {
			srv.name = string(connection.Platform)
		}
		switch accounts := own[binding.CatalogKey]; {
		case srv.account != nil:
			srv.name = srv.account.Name
		case binding.Account == connection.Shared:
			t.deleted++
			continue
		case len(accounts) > 0:
			srv.account = accounts[0]
			for _, account := range accounts[1:] {
				further = append(further, &server{binding: binding, account: account})
			}
		}
		if binding.prefixed() {
			srv.prefix = toolname.Prefix(srv.name)
		}
		switch free := take(srv); {
		case srv.account == nil:
			t.unconnected = append(t.unconnected, srv)
		case free:
			t.servers = append(t.servers, srv)
		default:
			t.prefixTaken = append(t.prefixTaken, srv)
		}
	}
	for _, srv := range further {
		label := slugWords(srv.account.Label)
		srv.name = catalog.Prefix(srv.binding.CatalogKey) + "-" + label
		if label == "" || taken[toolname.Prefix(srv.name)] {
			// The start of an id is its time of creation, and its end is random.
			id := srv.account.ID.String()
			srv.name = strings.TrimSuffix(srv.name, "-") + "-" + id[len(id)-6:]
		}
		if srv.prefix = toolname.Prefix(srv.name); take(srv) {
			t.servers = append(t.servers, srv)
		} else {
			t.prefixTaken = append(t.prefixTaken, srv)
		}
	}
}
