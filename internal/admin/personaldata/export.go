// Package personaldata gives a person what the other features know about them.
package personaldata

import (
	"context"

	"sluice/internal/automation/run"
	"sluice/internal/core/op"
	"sluice/internal/gateway/oauthserver"
	"sluice/internal/knowledge"
	"sluice/internal/org/identity"
	"sluice/internal/org/notify"
	"sluice/internal/research"
	"sluice/internal/servers/connection"
)

// Export is a person's data. It holds no secret and no hash.
type Export struct {
	identity.PersonalData
	Connections   []connection.ExportedAccount `json:"connections"`
	MCPClients    []oauthserver.Grant          `json:"mcp_clients"`
	Notifications []notify.Notification        `json:"notifications" doc:"The latest 1000."`
	Conversations []run.Conversation           `json:"conversations" doc:"The latest 1000 in this organization. Each is read by its id."`
	Searches      []research.SearchJob         `json:"searches" doc:"The latest 1000 in this organization, without their leads."`
	Pipelines     []research.Pipeline          `json:"pipelines" doc:"Those in this organization."`
	Projects      []knowledge.Project          `json:"projects" doc:"Those that you created in this organization."`
}

// Get exports the caller's data.
var Get = op.Operation[op.Nothing, Export]{
	Name: "export_my_data", Route: "GET /me/export", Access: op.InPerson, ReadOnly: true,
	Summary: "Export your profile, memberships, keys, MCP clients, own accounts, conversations, projects, searches, pipelines, notifications and audit events, without secrets.",
}

// Service gathers exports.
type Service struct {
	people      *identity.Service
	connections *connection.Service
	notices     *notify.Service
	clients     *oauthserver.Service
	runs        *run.Service
	searches    *research.Service
	knowledge   *knowledge.Service
}

// New returns the service.
func New(
	people *identity.Service, connections *connection.Service, notices *notify.Service, clients *oauthserver.Service, runs *run.Service,
	searches *research.Service, known *knowledge.Service,
) *Service {
	return &Service{people: people, connections: connections, notices: notices, clients: clients, runs: runs, searches: searches, knowledge: known}
}

// Register adds the operation.
func (s *Service) Register(p *op.Pipeline) { op.Handle(p, Get, s.get) }

func (s *Service) get(ctx context.Context, r *op.Request, _ op.Nothing) (out Export, err error) {
	if out.PersonalData, err = s.people.Export(ctx, r.Actor); err != nil {
		return out, err
	}
	if out.Notifications, err = s.notices.Export(ctx, r.Actor.UserID); err != nil {
		return out, err
	}
	if out.MCPClients, err = s.clients.Export(ctx, r.Actor); err != nil {
		return out, err
	}
	if out.Conversations, err = s.runs.Export(ctx, r.Actor); err != nil {
		return out, err
	}
	if out.Searches, out.Pipelines, err = s.searches.Export(ctx, r.Actor); err != nil {
		return out, err
	}
	if out.Projects, err = s.knowledge.Export(ctx, r.Actor); err != nil {
		return out, err
	}
	out.Connections, err = s.connections.Export(ctx, r.Actor.UserID)
	return out, err
}
