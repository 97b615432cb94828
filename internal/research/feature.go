package research

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/event"
	"sluice/internal/core/feature"
	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// The permissions of research.
const (
	AccountRead      op.Permission = "account:read"
	LeadsRead        op.Permission = "leads:read"
	LeadsSearch      op.Permission = "leads:search"
	LeadsCancel      op.Permission = "leads:cancel"
	PipelinesRead    op.Permission = "pipelines:read"
	PipelinesWrite   op.Permission = "pipelines:write"
	PipelinesApprove op.Permission = "pipelines:approve"
)

// EndpointPath is the MCP endpoint of the research tools.
const EndpointPath = "/mcp/research"

// The limits of research, for each member in each process.
const (
	toolRequestsPerMinute = 120
	searchesPerMinute     = 30
)

var (
	// ToolRate covers the research tools.
	ToolRate = op.DefineMemberRate(toolRequestsPerMinute, i18n.New("research.rate_of_requests"))
	// searchRate covers the requests that get a quote or start a job.
	searchRate = op.DefineMemberRate(searchesPerMinute, i18n.New("research.rate_of_searches"))
)

func init() {
	feature.DefinePermissions(
		feature.Permission{Name: AccountRead, LowestRole: db.RoleMember},
		feature.Permission{Name: LeadsRead, LowestRole: db.RoleMember},
		feature.Permission{Name: LeadsSearch, LowestRole: db.RoleMember},
		feature.Permission{Name: LeadsCancel, LowestRole: db.RoleMember},
		feature.Permission{Name: PipelinesRead, LowestRole: db.RoleMember, NoServiceAccounts: true, NoKeys: true},
		feature.Permission{Name: PipelinesWrite, LowestRole: db.RoleMember, NoServiceAccounts: true, NoKeys: true},
		feature.Permission{Name: PipelinesApprove, LowestRole: db.RoleMember, NoServiceAccounts: true, NoKeys: true},
	)
	feature.DefineActorKind(feature.ActorKind{Name: op.Job, Authority: jobAuthority})
	feature.DefineEndpoint(feature.Endpoint{
		Path:      EndpointPath,
		Scopes:    []op.Permission{LeadsRead, AccountRead, LeadsSearch, LeadsCancel},
		OnRequest: []op.Permission{PipelinesRead, PipelinesWrite, PipelinesApprove},
	})
}

// Feature lists what this package adds to Sluice.
func (s *Service) Feature(keepDays int) feature.Feature {
	return feature.Feature{
		Name:          "research",
		Operations:    s.register,
		Subscriptions: []event.Subscription{event.On(s.onMemberLeft)},
		OpenRows: []feature.OpenRows{
			{Workflow: flow.ResearchJob, List: (*db.Queries).OpenResearchJobs},
			{Workflow: flow.SchedulePipeline, List: (*db.Queries).PipelinesToSchedule},
		},
		Retention: []feature.Retention{
			{Days: keepDays, Delete: forgetOldLeads},
			{Days: keepDays, Delete: deleteOldJobs},
		},
		Sealed: []feature.SealedColumn{
			{Table: "research_sources", Column: "api_key"},
			{Table: "research_sources", Column: "sealed_base_url", StoreMigrated: storeMigratedURL},
			{Table: "research_leads", Column: "record"},
		},
		PersonalData: feature.Exports(s.exportPersonalData),
		Restore:      feature.Restore{StopWork: stopSearches},
	}
}

func forgetOldLeads(ctx context.Context, q *db.Queries, before time.Time, limit int32) (int64, error) {
	return q.ForgetOldResearchLeads(ctx, store.FirstID(before), limit)
}

func deleteOldJobs(ctx context.Context, q *db.Queries, before time.Time, limit int32) (int64, error) {
	return q.DeleteOldResearchJobs(ctx, store.FirstID(before), before, limit)
}

func storeMigratedURL(ctx context.Context, q *db.Queries, value feature.MigratedValue) error {
	return q.SealResearchSourceURL(ctx, value.Sealed, value.Row)
}

type personalData struct {
	Searches  []SearchJob `json:"searches" doc:"The latest 1000 in this organization, without their leads."`
	Pipelines []Pipeline  `json:"pipelines" doc:"Those in this organization."`
}

func (s *Service) exportPersonalData(ctx context.Context, person op.Actor) (personalData, error) {
	jobs, err := s.DB.ListResearchJobs(ctx, db.ListResearchJobsParams{
		OrganizationID: person.OrganizationID,
		UserID:         person.UserID,
		Before:         uuid.Max,
		PageSize:       1000,
	})
	if err != nil {
		return personalData{}, fmt.Errorf("list the person's searches: %w", err)
	}
	pipelines, err := s.pipelinesOf(ctx, s.DB.Queries, person, nil)
	if err != nil {
		return personalData{}, err
	}
	return personalData{Searches: op.Map(jobs, s.summarize), Pipelines: pipelines}, nil
}

// stopSearches ends the searches that were open in a restored backup, and pauses its active pipelines. The restore must
// have ended the open calls first, because each search notes which of its calls to a vendor is in doubt.
func stopSearches(ctx context.Context, restore *feature.Restoring) error {
	detail := i18n.New("research.restored")
	ended, err := restore.EndOpenResearchJobs(ctx, detail)
	if err != nil {
		return fmt.Errorf("end the open searches: %w", err)
	}
	restore.Report(int64(len(ended)), "open searches ended with what they had delivered")
	// The workflow of each search settles its credits.
	restore.Start(flow.ResearchJob, ended...)

	paused, err := restore.PauseActivePipelines(ctx)
	if err != nil {
		return fmt.Errorf("pause the active pipelines: %w", err)
	}
	restore.Report(paused, "pipelines are paused until their owners approve them again")
	return nil
}
