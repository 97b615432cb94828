package agent

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/google/uuid"

	"sluice/internal/client/mcp"
	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/policy"
	"sluice/internal/core/toolname"
	"sluice/internal/servers/connection"
)

// ReservedPrefix starts the names of Sluice's own tools, and no other's.
const ReservedPrefix = "sluice_"

// table maps the names that a published agent serves to its servers' tools. It is built from what each server offered
// at its last good check, so a name keeps its meaning while a server is down or switched off.
type table struct {
	agent   Agent
	spec    *Spec
	shared  map[uuid.UUID]*connection.Account
	servers []*server // in the order of the bindings, then each person's further accounts
	// unconnected are the bindings for which the caller has no account or is no person, and crowded the accounts whose
	// prefix an earlier binding has.
	unconnected, prefixTaken []*server
	routes                   map[string]*Route
	hidden                   []HiddenTool
	blocked                  map[string]bool
	sources                  Sources
	// toolsDigest is a digest of the routes.
	toolsDigest func() [sha256.Size]byte
	// deleted counts the bindings whose connection is gone.
	deleted int
}

// tableKey has no person for an agent that is the same to all, and for callers who have no accounts of their own.
type tableKey struct {
	agentKey
	person uuid.UUID
}

// server is one account's part of a table.
type server struct {
	binding Binding
	// account is nil for a service that is not connected.
	account *connection.Account
	// name is what the prefix is made of.
	name, prefix string
	routes       []*Route
	// rules is set by prepare.
	rules func() compiledRules
}

// prepare translates any served names in the binding's settings, and readies its rules. It comes before route, once the
// server has its account and its name.
func (srv *server) prepare() {
	tools := srv.account.ToolNames.With(srv.name)
	srv.binding.AllowedTools = tools.OwnNames(srv.binding.AllowedTools)
	srv.binding.VisibleTools = tools.OwnNames(srv.binding.VisibleTools)
	srv.rules = sync.OnceValue(func() compiledRules {
		return compiledRules{
			ofConnection: srv.account.Rules.Compile(srv.account.ToolNames),
			ofBinding:    srv.binding.WrittenRules().Compile(tools),
		}
	})
}

// route leads to one of the server's tools, which it calls by the server's own name.
func (srv *server) route(source *Source, tool mcp.Tool) *Route {
	return &Route{
		Name:    tool.Name,
		Source:  source,
		Tool:    tool,
		binding: &srv.binding,
		rules:   srv.rules,
		schema:  sync.OnceValue(func() *policy.Schema { return policy.ReadSchema(tool.Definition) }),
	}
}

// HiddenTool is an allowed tool that could not have its name, or is blocked.
type HiddenTool struct {
	Name         string       `json:"name"`
	ServerTool   string       `json:"server_tool"`
	ConnectionID uuid.UUID    `json:"connection_id"`
	Connection   string       `json:"connection"`
	Reason       i18n.Message `json:"reason"`
}

func (s *Service) table(ctx context.Context, actor op.Actor, id uuid.UUID) (*table, error) {
	key, err := agentKeyFor(actor, id)
	if err != nil {
		return nil, err
	}
	t, err := s.tables.Get(ctx, tableKey{agentKey: key})
	switch {
	case err != nil:
	case !t.agent.servesPublishedTo(actor.PinnedAgent):
		t, err = s.pinnedTable(ctx, actor, t.agent)
	case len(t.unconnected) > 0 && actor.Can(op.AccountsUse):
		t, err = s.tables.Get(ctx, tableKey{key, actor.UserID})
	}
	switch {
	case err != nil:
		return nil, err
	case !t.agent.isVisibleTo(actor):
		return nil, fault.Missing("agent")
	case t.spec == nil:
		return nil, fault.New(fault.NotFound, "agent.not_published")
	}
	return t, nil
}

func (s *Service) loadTable(ctx context.Context, key tableKey) (*table, error) {
	if key.person != uuid.Nil {
		common, err := s.tables.Get(ctx, tableKey{agentKey: key.agentKey})
		if err != nil || common.spec == nil {
			return common, err
		}
		own, err := s.ownAccounts(ctx, key.organization, key.person, common.spec)
		return newTable(common.agent, common.shared, own), err
	}
	a, err := s.read(ctx, s.db.Queries, key.agentKey)
	if err != nil || a.Published == nil {
		return &table{agent: a}, err
	}
	shared, err := s.connections.SharedAccounts(ctx, s.db.Queries, key.organization, a.Published.connectionIDs()...)
	return newTable(a, shared, nil), err
}

// ownAccounts are a person's, by service. The platform's binding names none.
func (s *Service) ownAccounts(ctx context.Context, organization, person uuid.UUID, spec *Spec) (map[string][]*connection.Account, error) {
	own, err := s.connections.PersonalAccounts(ctx, s.db.Queries, organization, person, spec.Services())
	if err == nil {
		own[""] = []*connection.Account{s.platform()}
	}
	return own, err
}

func newTable(a Agent, shared map[uuid.UUID]*connection.Account, own map[string][]*connection.Account) *table {
	t := &table{agent: a, spec: a.Published, shared: shared, routes: map[string]*Route{}, blocked: map[string]bool{}}
	t.toolsDigest = sync.OnceValue(t.digest)
	t.assignPrefixes(own)

	// The longer prefix chooses first. A server that was never listed may have any tool, so it keeps all of its names.
	var unlisted []*server
	longestFirst := func(a, b *server) int { return cmp.Compare(len(b.prefix), len(a.prefix)) }
	for _, srv := range slices.SortedStableFunc(slices.Values(slices.Concat(t.servers, t.unconnected)), longestFirst) {
		source := srv.source(a.ID, t.spec)
		if srv.account != nil && srv.account.Enabled && srv.account.Side != connection.Platform {
			t.sources = append(t.sources, source)
		}
		if srv.account == nil || srv.account.Offer == nil {
			unlisted = append(unlisted, srv)
			continue
		}
		srv.prepare()
		for _, route := range srv.candidates(source, t.spec) {
			reason := t.nameConflict(route.Name, unlisted)
			if reason.IsZero() && srv.account.Pending(route.Tool.Name) == connection.BlockChanged {
				// It keeps its name, or calls that were meant for it could reach another server.
				reason, t.blocked[route.Name] = i18n.New("agent.hidden_changed"), true
			}
			if !reason.IsZero() {
				t.hidden = append(t.hidden, HiddenTool{
					Name: route.Name, ServerTool: route.Tool.Name, ConnectionID: srv.account.ID, Connection: srv.name, Reason: reason,
				})
				continue
			}
			t.routes[route.Name], srv.routes = route, append(srv.routes, route)
		}
	}
	return t
}

// candidates are the tools that both the connection and the binding allow, under the names that they would have.
func (srv *server) candidates(source *Source, spec *Spec) (routes []*Route) {
	connectionAllows, bindingAllows := srv.account.Allowed.Matcher(), srv.binding.AllowedTools.Matcher()
	staysVisible := append(connection.Allowlist{}, srv.binding.VisibleTools...).Matcher()
	for _, tool := range srv.account.Offer.Tools {
		if !connectionAllows(tool.Name) || !bindingAllows(tool.Name) {
			continue
		}
		route := srv.route(source, srv.account.Vet(tool))
		route.Deferred = spec.ToolSearch && !srv.binding.Visible && !staysVisible(tool.Name)
		route.searchTerms = sync.OnceValue(func() toolTerms { return termsOfTool(route) })
		if srv.prefix != "" {
			route.Name = toolname.Fit(srv.prefix+tool.Name, spec.MaxToolNameLength)
		}
		routes = append(routes, route)
	}
	return routes
}

// nameConflict says why a name cannot be had, if it cannot.
func (t *table) nameConflict(name string, unlisted []*server) i18n.Message {
	if strings.HasPrefix(name, ReservedPrefix) {
		return i18n.New("agent.hidden_reserved", "Prefix", ReservedPrefix)
	}
	if holder := t.routes[name]; holder != nil {
		return i18n.New("agent.hidden_taken", "Name", holder.Source.Name)
	}
	if t.blocked[name] {
		return i18n.New("agent.hidden_blocked")
	}
	for _, srv := range unlisted {
		if strings.HasPrefix(name, srv.prefix) {
			return i18n.New("agent.hidden_unlisted", "Name", srv.name)
		}
	}
	return i18n.Message{}
}

func (t *table) digest() (sum [sha256.Size]byte) {
	h := sha256.New()
	_, _ = fmt.Fprintln(h, t.spec.Materials)
	for _, srv := range t.servers {
		for _, route := range srv.routes {
			_, _ = fmt.Fprintln(h, route.Name, route.Deferred, route.Tool.ReadOnly, srv.account.Enabled, string(route.Tool.Definition))
		}
	}
	return [sha256.Size]byte(h.Sum(nil))
}

// ToolsDigest changes whenever the tools that an agent has for a caller do. It contacts no server.
func (s *Service) ToolsDigest(ctx context.Context, actor op.Actor, agentID uuid.UUID) (edition [sha256.Size]byte, _ error) {
	t, err := s.table(ctx, actor, agentID)
	if err != nil {
		return edition, err
	}
	return t.toolsDigest(), nil
}
