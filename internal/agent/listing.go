package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"sluice/internal/op"
	"sluice/internal/rawjson"
)

// Listing is what a published agent can serve now.
type Listing struct {
	Name string
	// Instructions are the agent's, then those of the servers that may add theirs, then a line for each missing server.
	Instructions string
	Routes       []*Route
	Hidden       []HiddenTool
	Unavailable  []UnavailableServer
}

// UnavailableServer is a bound server whose tools are missing for now.
type UnavailableServer struct {
	ConnectionID uuid.UUID `json:"connection_id"`
	Connection   string    `json:"connection"`
	Reason       string    `json:"reason"`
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
	l := &Listing{Name: t.spec.Name, Hidden: t.hidden}
	paragraphs := []string{t.spec.Instructions}
	for _, srv := range t.servers {
		account := srv.account
		if failure := failures[account.ID]; failure != nil {
			l.Unavailable = append(l.Unavailable, UnavailableServer{account.ID, account.Name, failure.Error()})
			continue
		}
		l.Routes = append(l.Routes, srv.routes...)
		if account.IncludeInstructions && account.Offer != nil && account.Offer.Instructions != "" {
			paragraphs = append(paragraphs, fmt.Sprintf("From the server %s:\n%s", account.Name, account.Offer.Instructions))
		}
	}
	for _, missing := range l.Unavailable {
		paragraphs = append(paragraphs, fmt.Sprintf("The server %s is unavailable, so its tools are missing. %s "+
			"If a request needs it, say that it could not be reached rather than that nothing was found.", missing.Connection, missing.Reason))
	}
	if t.deleted > 0 {
		paragraphs = append(paragraphs, "A connection that this agent used has been deleted, so its tools are missing.")
	}
	l.Instructions = strings.TrimSpace(strings.Join(paragraphs, "\n\n"))
	return l, nil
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
	definition["name"], err = rawjson.Marshal(r.Name)
	return definition, err
}

// Tool is a tool as an agent serves it.
type Tool struct {
	Name          string          `json:"name" doc:"The name to call it by."`
	Description   string          `json:"description"`
	InputSchema   json.RawMessage `json:"input_schema"`
	ReadOnly      bool            `json:"read_only"`
	NeedsApproval bool            `json:"needs_approval"`
	ServerTool    string          `json:"server_tool"`
	ConnectionID  uuid.UUID       `json:"connection_id"`
	Connection    string          `json:"connection"`
}

// Tools is a page of an agent's tools, with what is missing from the whole list and why.
type Tools struct {
	op.List[Tool]
	Hidden      []HiddenTool        `json:"hidden"`
	Unavailable []UnavailableServer `json:"unavailable"`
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
	tools := Tools{List: op.List[Tool]{Total: int64(len(l.Routes))}, Hidden: l.Hidden, Unavailable: l.Unavailable}
	rest := l.Routes[min(int(in.Offset), len(l.Routes)):]
	for _, route := range rest[:min(int(in.Size()), len(rest))] {
		definition, err := route.Definition()
		if err != nil {
			return Tools{}, err
		}
		tools.Items = append(tools.Items, Tool{
			Name: route.Name, Description: route.Tool.Description, InputSchema: definition["inputSchema"],
			ReadOnly: route.Tool.ReadOnly, NeedsApproval: route.Hold() != "", ServerTool: route.Tool.Name,
			ConnectionID: route.Account.ID, Connection: route.Account.Name,
		})
	}
	return tools, nil
}
