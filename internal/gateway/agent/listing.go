package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"strconv"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/servers/connection"
)

// Listing is what a published agent can serve to one caller now.
type Listing struct {
	Name string
	// Instructions are the agent's, then those of the servers that may add theirs, then what the model must know about
	// accounts and missing servers.
	Instructions string
	Routes       []*Route
	Sources      Sources
	Hidden       []HiddenTool
	Unavailable  []UnavailableServer
	Missing      []MissingAccount
}

// UnavailableServer is a bound server whose tools are missing for now.
type UnavailableServer struct {
	ConnectionID uuid.UUID       `json:"connection_id"`
	Account      connection.Side `json:"account" enum:"organization,personal"`
	Connection   string          `json:"connection"`
	Reason       i18n.Message    `json:"reason"`
}

// MissingAccount is a service whose tools are missing until the caller connects an account, or authorizes theirs again.
type MissingAccount struct {
	CatalogKey string `json:"catalog_key"`
	Reason     string `json:"reason"`
	URL        string `json:"url" doc:"Where a person does that."`
}

// Listing probes an agent's servers side by side. One that fails costs only its own tools.
func (s *Service) Listing(ctx context.Context, actor op.Actor, agentID uuid.UUID) (*Listing, error) {
	t, err := s.table(ctx, actor, agentID)
	if err != nil {
		return nil, err
	}
	failures, err := s.probeAll(ctx, t)
	if err != nil {
		return nil, err
	}
	if t, err = s.table(ctx, actor, agentID); err != nil {
		return nil, err
	}
	l := &Listing{Name: t.spec.Name, Sources: t.sources, Hidden: t.hidden}
	var serving []*server
	for _, srv := range t.servers {
		switch account, failure := srv.account, failures[srv.account.ID]; {
		case failure == nil:
			l.Routes, serving = append(l.Routes, srv.routes...), append(serving, srv)
		case account.Side == connection.Personal && account.Enabled && connection.StatusOf(failure) == connection.StatusNeedsAuthorization:
			why := fmt.Sprintf("The caller's account %s needs a new sign-in or token.", srv.name)
			l.Missing = append(l.Missing, MissingAccount{account.Service, why, s.connections.CredentialLink(account)})
		default:
			l.Unavailable = append(l.Unavailable, UnavailableServer{account.ID, account.Side, srv.name, i18n.FromError(failure)})
		}
	}
	for _, srv := range t.prefixTaken {
		why := i18n.Verbatimf("It is %s, and an earlier binding has the same prefix. Renaming the organization's connection mends that.", describeOwner(srv.account))
		l.Unavailable = append(l.Unavailable, UnavailableServer{srv.account.ID, srv.account.Side, srv.name, why})
	}
	for _, srv := range t.unconnected {
		if srv.binding.Account == connection.Personal {
			l.Missing = append(l.Missing, s.missingAccount(actor, srv))
		}
	}
	l.Instructions = l.writeInstructions(t, serving, actor)
	return l, nil
}

func (s *Service) missingAccount(actor op.Actor, srv *server) MissingAccount {
	why := "The caller has not connected an account of their own."
	if !actor.Can(op.AccountsUse) {
		why = "It is reached through each person's own account, and this caller speaks for no person: that takes a person's key or token with the scope accounts:use."
	}
	return MissingAccount{srv.binding.CatalogKey, why, s.connections.ConnectLink(srv.binding.CatalogKey)}
}

// probeAll returns, by connection, why each server that is of no use now is not.
func (s *Service) probeAll(ctx context.Context, t *table) (map[uuid.UUID]error, error) {
	outcomes := make([]error, len(t.servers))
	var probes errgroup.Group
	for i, srv := range t.servers {
		probes.Go(func() (err error) {
			outcomes[i], err = s.connections.Probe(ctx, srv.account)
			return err
		})
	}
	err := probes.Wait()
	failures := map[uuid.UUID]error{}
	for i, srv := range t.servers {
		failures[srv.account.ID] = outcomes[i]
	}
	return failures, err
}

// Definition is the server's tool object under the agent's name for it, member by member.
func (r *Route) Definition() (map[string]json.RawMessage, error) {
	var definition map[string]json.RawMessage
	err := rawjson.Unmarshal(r.Tool.Definition, &definition)
	if err != nil {
		return nil, err
	}
	// A client may skip its own questions for a tool that is marked read-only.
	var annotations map[string]json.RawMessage
	_ = rawjson.Unmarshal(definition["annotations"], &annotations) // A tool need have none.
	if hinted := string(annotations["readOnlyHint"]) == "true"; hinted != r.Tool.ReadOnly {
		corrected := map[string]json.RawMessage{}
		maps.Copy(corrected, annotations)
		corrected["readOnlyHint"] = strconv.AppendBool(nil, r.Tool.ReadOnly)
		definition["annotations"], _ = rawjson.Marshal(corrected) // They were read from JSON.
	}
	definition["name"], err = rawjson.Marshal(r.Name)
	return definition, err
}

// Definitions is the Definition of each route.
func Definitions(routes []*Route) (definitions []map[string]json.RawMessage, err error) {
	definitions = make([]map[string]json.RawMessage, len(routes))
	for i, route := range routes {
		if definitions[i], err = route.Definition(); err != nil {
			return nil, err
		}
	}
	return definitions, nil
}

// Tool is a tool as an agent serves it.
type Tool struct {
	Name          string          `json:"name" doc:"The name to call it by."`
	Description   string          `json:"description"`
	InputSchema   json.RawMessage `json:"input_schema"`
	ReadOnly      bool            `json:"read_only"`
	NeedsApproval bool            `json:"needs_approval" doc:"For a call that no rule matches."`
	HasRules      bool            `json:"has_rules"`
	Price         int64           `json:"price" doc:"Credits for one call."`
	Deferred      bool            `json:"deferred" doc:"Whether MCP clients find it only by a search."`
	ServerTool    string          `json:"server_tool"`
	ConnectionID  uuid.UUID       `json:"connection_id"`
	Connection    string          `json:"connection"`
}

// Tools is a page of an agent's tools, with what is missing from the whole list and why.
type Tools struct {
	op.List[Tool]
	Hidden      []HiddenTool        `json:"hidden"`
	Unavailable []UnavailableServer `json:"unavailable"`
	Missing     []MissingAccount    `json:"missing_accounts"`
}

// ListTools lists what an agent serves.
var ListTools = op.Operation[PageOf, Tools]{
	Name: "list_agent_tools", Route: "GET /agents/{id}/tools", Needs: []op.Permission{op.AgentsView, op.AgentsRun}, ReadOnly: true,
	Summary: "List the tools that the published version serves now, and those that are hidden or unavailable.",
}

func (s *Service) listTools(ctx context.Context, r *op.Request, in PageOf) (Tools, error) {
	l, err := s.Listing(ctx, r.Actor, in.ID)
	if err != nil {
		return Tools{}, err
	}
	page := op.PageOf(in.Page, l.Routes)
	tools := Tools{List: op.List[Tool]{Total: page.Total}, Hidden: l.Hidden, Unavailable: l.Unavailable, Missing: l.Missing}
	for _, route := range page.Items {
		definition, err := route.Definition()
		if err != nil {
			return Tools{}, err
		}
		tools.Items = append(tools.Items, Tool{
			Name: route.Name, Description: route.Tool.Description, InputSchema: definition["inputSchema"],
			ReadOnly: route.Tool.ReadOnly, NeedsApproval: !route.Hold().IsZero(), HasRules: route.HasRules(), Price: route.Price(),
			Deferred: route.Deferred, ServerTool: route.Tool.Name,
			ConnectionID: route.Account.ID, Connection: route.Source.Name,
		})
	}
	return tools, nil
}

// ListPlatformTools lists what the platform's binding can serve.
var ListPlatformTools = op.Operation[op.Page, op.List[connection.ServerTool]]{
	Name: "list_platform_tools", Route: "GET /platform-tools", Needs: needsView, ReadOnly: true,
	Summary: "List Sluice's own tools, as /mcp serves them and a binding's allowed_tools names them.",
}

func (s *Service) listPlatformTools(_ context.Context, _ *op.Request, page op.Page) (op.List[connection.ServerTool], error) {
	return op.PageOf(page, s.platform().Describe(s.platform().Offer.Tools)), nil
}
