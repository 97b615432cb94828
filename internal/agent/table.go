package agent

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"sluice/internal/connection"
	"sluice/internal/fault"
	"sluice/internal/op"
	"sluice/internal/store"
)

// table maps the names that a published agent serves to its servers' tools. It is built from what each server offered
// at its last good check, so a name keeps its meaning while a server is down or switched off.
type table struct {
	spec    *Spec
	servers []*server // in the order of the bindings
	routes  map[string]*Route
	hidden  []HiddenTool
	// deleted counts the bindings whose connection is gone.
	deleted int
}

// server is one binding's part of a table.
type server struct {
	binding Binding
	account *connection.Account
	prefix  string
	routes  []*Route
}

// HiddenTool is an allowed tool that could not have its name.
type HiddenTool struct {
	Name         string    `json:"name"`
	ServerTool   string    `json:"server_tool"`
	ConnectionID uuid.UUID `json:"connection_id"`
	Connection   string    `json:"connection"`
	Reason       string    `json:"reason"`
}

func (s *Service) table(ctx context.Context, actor op.Actor, id uuid.UUID) (*table, error) {
	key, err := reach(actor, id)
	if err != nil {
		return nil, err
	}
	return s.tables.Get(ctx, key)
}

func (s *Service) loadTable(ctx context.Context, key agentKey) (*table, error) {
	spec, err := s.published(ctx, s.db.Queries, key)
	if err != nil {
		return nil, err
	}
	accounts, err := s.connections.Accounts(ctx, s.db.Queries, key.organization, spec.connectionIDs()...)
	if err != nil {
		return nil, err
	}
	return newTable(key.id, spec, accounts), nil
}

func (s *Service) published(ctx context.Context, q *store.Queries, key agentKey) (*Spec, error) {
	a, err := s.read(ctx, q, key)
	if err == nil && a.Published == nil {
		return nil, fault.New(fault.NotFound, "This agent has no published version yet. Publish it first.")
	}
	return a.Published, err
}

func newTable(agentID uuid.UUID, spec *Spec, accounts map[uuid.UUID]*connection.Account) *table {
	t := &table{spec: spec, routes: map[string]*Route{}}
	for _, binding := range spec.MCPServers {
		account := accounts[binding.ConnectionID]
		if account == nil {
			t.deleted++
			continue
		}
		srv := &server{binding: binding, account: account}
		if binding.prefixed() {
			srv.prefix = prefixOf(account.Name)
		}
		t.servers = append(t.servers, srv)
	}

	// The longer prefix chooses first. A server that was never listed may have any tool, so it keeps all of its names.
	var unlisted []*server
	for _, srv := range slices.SortedStableFunc(slices.Values(t.servers), func(a, b *server) int { return cmp.Compare(len(b.prefix), len(a.prefix)) }) {
		if srv.account.Offer == nil {
			unlisted = append(unlisted, srv)
		}
		for _, route := range srv.candidates(agentID, spec) {
			if reason := t.clash(route.Name, unlisted); reason != "" {
				t.hidden = append(t.hidden, HiddenTool{
					Name: route.Name, ServerTool: route.Tool.Name, ConnectionID: srv.account.ID, Connection: srv.account.Name, Reason: reason,
				})
				continue
			}
			t.routes[route.Name], srv.routes = route, append(srv.routes, route)
		}
	}
	return t
}

// candidates are the tools that both the connection and the binding allow, under the names that they would have.
func (srv *server) candidates(agentID uuid.UUID, spec *Spec) (routes []*Route) {
	if srv.account.Offer == nil {
		return nil
	}
	connectionAllows, bindingAllows := srv.account.Allowed.Matcher(), srv.binding.AllowedTools.Matcher()
	for _, tool := range srv.account.Offer.Tools {
		if !connectionAllows(tool.Name) || !bindingAllows(tool.Name) {
			continue
		}
		route := &Route{Name: tool.Name, AgentID: agentID, AgentName: spec.Name, Account: srv.account, Tool: tool, policy: srv.binding.Approval}
		if srv.prefix != "" {
			route.Name = fit(srv.prefix+tool.Name, spec.MaxToolNameLength)
		}
		routes = append(routes, route)
	}
	return routes
}

// clash says why a name cannot be had, if it cannot.
func (t *table) clash(name string, unlisted []*server) string {
	if strings.HasPrefix(name, ReservedPrefix) {
		return "Names that start with " + ReservedPrefix + " are reserved."
	}
	if holder := t.routes[name]; holder != nil {
		return fmt.Sprintf("A tool of %s has this name.", holder.Account.Name)
	}
	for _, srv := range unlisted {
		if strings.HasPrefix(name, srv.prefix) {
			return fmt.Sprintf("The name may belong to %s, whose tools are not known yet.", srv.account.Name)
		}
	}
	return ""
}
