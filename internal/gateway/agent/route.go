package agent

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"

	"sluice/internal/client/mcp"
	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/policy"
	"sluice/internal/core/store/db"
	"sluice/internal/core/toolname"
	"sluice/internal/servers/connection"
)

// Route leads from the name of an agent's tool to the account and the tool behind it. It must not be changed.
type Route struct {
	Name string
	*Source
	// Tool is read-only as Sluice sees it, whatever its definition says.
	Tool mcp.Tool
	// Deferred is left out of the list of tools, to be found by a search.
	Deferred bool
	// DraftChanged is set by Confirm for a run that tests a draft which has been edited since.
	DraftChanged bool

	binding     *Binding
	rules       func() compiledRules
	schema      func() *policy.Schema
	searchTerms func() toolTerms
}

const heldProbeTimeout = 2 * time.Second

// ErrUnknownTool is wrapped, beside a refusal, by the error for a name that an agent does not serve.
var ErrUnknownTool = errors.New("unknown tool")

// Resolve finds the tool that an agent serves under a name, as its server described it within the last two minutes.
// While the server cannot be listed, its last description stands, so a call can still be held for it.
func (s *Service) Resolve(ctx context.Context, actor op.Actor, agentID uuid.UUID, name string) (*Route, error) {
	t, err := s.table(ctx, actor, agentID)
	if err != nil {
		return nil, err
	}
	var failures map[uuid.UUID]error
	if route := t.routes[name]; route != nil {
		err = s.probeRoute(ctx, route)
	} else {
		failures, err = s.probeAll(ctx, t)
	}
	if err != nil {
		return nil, err
	}
	if t, err = s.table(ctx, actor, agentID); err != nil {
		return nil, err
	}
	switch route := t.routes[name]; {
	case route == nil:
		return nil, s.unknownToolError(t, actor, name, failures)
	case !route.Account.Enabled:
		return nil, errors.Join(ErrUnknownTool, fault.Invalid("tool", "agent.connection_off", "Tool", fmt.Sprintf("%+.100q", name)))
	default:
		return route, nil
	}
}

// Known is Resolve without contacting any server. It is nil for a name that is not served.
func (s *Service) Known(ctx context.Context, actor op.Actor, agentID uuid.UUID, name string) *Route {
	if t, err := s.table(ctx, actor, agentID); err == nil {
		return t.routes[name]
	}
	return nil
}

// probeRoute probes a route's server. A call that will be held does not wait long, since it is checked again when approved.
func (s *Service) probeRoute(ctx context.Context, route *Route) error {
	patience := ctx
	if !route.Hold().IsZero() && !route.HasRules() {
		var cancel context.CancelFunc
		patience, cancel = context.WithTimeout(ctx, heldProbeTimeout)
		defer cancel()
	}
	if _, err := s.connections.Probe(patience, route.Account); patience.Err() == nil {
		return err
	}
	return ctx.Err()
}

// unknownToolError tells a name that the agent does not serve from one whose server has never been listed for this caller.
func (s *Service) unknownToolError(t *table, actor op.Actor, name string, failures map[uuid.UUID]error) error {
	for _, srv := range t.servers {
		if failure := failures[srv.account.ID]; failure != nil && srv.account.Offer == nil && strings.HasPrefix(name, srv.prefix) {
			return fault.New(fault.Unavailable, "agent.tools_not_known", "Name", srv.name, "Cause", failure)
		}
	}
	if t.blocked[name] {
		return errors.Join(ErrUnknownTool, fault.Invalid("tool", "agent.tool_blocked", "Tool", fmt.Sprintf("%+.100q", name)))
	}
	for _, srv := range t.unconnected {
		if strings.HasPrefix(name, srv.prefix) {
			advice := s.missingAccount(actor, srv).Advice()
			if srv.binding.Account == connection.Platform {
				advice = "Sluice's own tools act for a person, which takes a person's key or token with the scope accounts:use."
			}
			return errors.Join(ErrUnknownTool, fault.Invalid("tool", "agent.no_such_tool_because", "Tool", fmt.Sprintf("%+.100q", name), "Advice", advice))
		}
	}
	return errors.Join(ErrUnknownTool, fault.Invalid("tool", "agent.no_such_tool", "Tool", fmt.Sprintf("%+.100q", name)))
}

// The refusals of Confirm that nothing can lift.
var (
	WasDeleted           = i18n.New("agent.was_deleted")
	ConnectionWasDeleted = i18n.New("agent.connection_was_deleted")
)

// Confirm reads through q, past every cache, whether an agent still serves a server's tool to a caller. If it does not,
// the refusal says what changed. The name is what the server's prefix was made of.
func (s *Service) Confirm(ctx context.Context, q *db.Queries, caller op.Actor, agentID, connectionID uuid.UUID, name, serverTool string) (*Route, error) {
	gone := func(what i18n.Message) (*Route, error) { return nil, fault.NewFrom(fault.Conflict, what) }
	a, err := s.read(ctx, q, agentKey{caller.OrganizationID, agentID})
	switch {
	case fault.Is(err, fault.NotFound):
		return gone(WasDeleted)
	case err != nil:
		return nil, err
	case !caller.Can(op.AgentsRun) || !caller.Reaches(agentID) || !a.isVisibleTo(caller):
		return gone(i18n.New("agent.caller_lost_access"))
	}
	account, err := s.accountFor(ctx, q, caller, connectionID)
	if fault.Is(err, fault.NotFound) {
		return gone(ConnectionWasDeleted)
	} else if err != nil {
		return nil, err
	}
	spec, to := a.Published, bindingTarget{connection: connectionID}
	if !a.servesPublishedTo(caller.PinnedAgent) {
		var watched *connection.Account
		if spec, watched, err = s.pinnedSpec(ctx, q, caller); err != nil {
			return nil, err
		} else if watched != nil && watched.ID == account.ID {
			account = watched
		}
	}
	if account.Side == connection.Personal {
		to = bindingTarget{service: account.Service}
	}
	binding, isBound := spec.findBinding(to)
	if account.Enabled && !isBound {
		return gone(i18n.New("agent.connection_unbound"))
	}
	srv := &server{binding: binding, account: account, name: name}
	if binding.prefixed() {
		srv.prefix = toolname.Prefix(name)
	}
	srv.prepare()
	tool, whyNot := srv.allowedTool(serverTool)
	if !whyNot.IsZero() {
		return gone(whyNot)
	}
	route := srv.route(srv.source(agentID, spec), tool)
	route.DraftChanged = a.draftChangedSince(caller.PinnedAgent)
	return route, nil
}

// allowedTool finds a tool that the account and its binding still allow, or says why there is none.
func (srv *server) allowedTool(serverTool string) (tool mcp.Tool, whyNot i18n.Message) {
	account := srv.account
	switch {
	case !account.Enabled:
		return tool, i18n.New("agent.connection_switched_off")
	case account.Offer == nil:
		return tool, i18n.New("agent.connection_url_changed")
	case !account.Allowed.Matcher()(serverTool), !srv.binding.AllowedTools.Matcher()(serverTool):
		return tool, i18n.New("agent.tool_disallowed")
	case account.Pending(serverTool) == connection.BlockChanged:
		return tool, i18n.New("agent.tool_changed")
	}
	tool, found := account.Tool(serverTool)
	if !found {
		return tool, i18n.New("agent.tool_withdrawn")
	}
	return tool, i18n.Message{}
}

func (s *Service) accountFor(ctx context.Context, q *db.Queries, caller op.Actor, id uuid.UUID) (*connection.Account, error) {
	switch {
	case id != s.platform().ID:
		return s.connections.Account(ctx, q, caller, id)
	case !caller.Can(op.AccountsUse):
		return nil, fault.New(fault.Conflict, "agent.caller_no_person")
	}
	return s.platform(), nil
}
