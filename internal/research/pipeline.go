package research

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/research/source"
)

// PipelineStatus says whether a pipeline runs. Only an active pipeline has an approval.
type PipelineStatus = db.PipelineStatus

// The statuses of a pipeline.
const (
	Draft            PipelineStatus = "draft"
	AwaitingApproval PipelineStatus = "awaiting_approval"
	Active           PipelineStatus = "active"
	Paused           PipelineStatus = "paused"
)

// Recurrence is when a pipeline runs.
type Recurrence struct {
	CronExpression string `json:"cronExpression,omitzero" maxLength:"200" doc:"Five fields with one minute, like 0 9 * * 1. Give this or an interval."`
	Timezone       string `json:"timezone,omitzero" maxLength:"100" doc:"For the cron expression, like Europe/Warsaw. By default, UTC."`
	Interval       string `json:"interval,omitzero" maxLength:"30" doc:"Like 24h, counted from the approval. At least 1h."`
}

// PipelineLimits bound what a pipeline's scheduled runs spend.
type PipelineLimits struct {
	MaxCreditsPerRun   int64 `json:"maxCreditsPerRun" minimum:"0" maximum:"100000" doc:"It must cover the policy's quote."`
	MaxCreditsPerMonth int64 `json:"maxCreditsPerMonth" minimum:"0" maximum:"100000000" doc:"For a month in UTC. A run that could go past it is skipped."`
}

// Pipeline is a search that recurs.
type Pipeline struct {
	ID                     uuid.UUID       `json:"pipelineId"`
	Name                   string          `json:"name"`
	Status                 PipelineStatus  `json:"status" enum:"draft,awaiting_approval,active,paused"`
	Revision               int32           `json:"revision" doc:"It rises with every edit."`
	Policy                 source.Criteria `json:"policy"`
	Schedule               Recurrence      `json:"schedule"`
	Limits                 PipelineLimits  `json:"limits"`
	QuotedCreditsPerRun    int64           `json:"quotedCreditsPerRun" doc:"The most that a run costs at the present tariff."`
	QuotedCreditsPerSample int64           `json:"quotedCreditsPerSample" doc:"The same for a sample of the default size."`
	CreditsUsedThisMonth   int64           `json:"creditsUsedThisMonth" doc:"Spent or held by scheduled runs."`
	LeadCount              int64           `json:"leadCount" doc:"Without those that have feedback."`
	Error                  i18n.Message    `json:"error,omitzero" doc:"Why it was stopped, or why its last run did not start or failed."`
	ApprovedAt             *time.Time      `json:"approvedAt"`
	NextRunAt              *time.Time      `json:"nextRunAt"`
	ApprovalURL            string          `json:"approvalUrl" doc:"Its page, where its owner approves it."`
	CreatedAt              time.Time       `json:"createdAt"`
}

// ByPipeline names a pipeline.
type ByPipeline struct {
	PipelineID string `json:"pipelineId" path:"id" maxLength:"200"`
}

// PipelineFilter is the input of ListPipelines.
type PipelineFilter struct {
	op.Page
	PipelineID string `json:"pipelineId,omitzero" query:"pipelineId" maxLength:"200" doc:"Only this one."`
}

// The operations that read pipelines.
var (
	ListPipelines = op.Operation[PipelineFilter, op.List[Pipeline]]{
		Name:     "get_pipelines",
		Route:    "GET /research/pipelines",
		Needs:    needs(PipelinesRead),
		Rate:     ToolRate,
		ReadOnly: true,
		Summary:  "List your pipelines by name, each with its policy, limits, status and spend.",
		Tool:     &op.Tool{Set: toolSet},
	}
	GetPipeline = op.Operation[ByPipeline, Pipeline]{
		Name:     "get_pipeline",
		Route:    "GET /research/pipelines/{id}",
		Needs:    needs(PipelinesRead),
		ReadOnly: true,
		Summary:  "Read a pipeline of yours.",
	}
)

// PipelinePath is a pipeline's page in the console, and its route under /api/v1.
func PipelinePath(id uuid.UUID) string { return "/research/pipelines/" + id.String() }

func recurrenceOf(row *db.ResearchPipeline) Recurrence {
	return Recurrence{CronExpression: row.Cron, Timezone: row.Zone, Interval: row.Every}
}

func limitsOf(row *db.ResearchPipeline) PipelineLimits {
	return PipelineLimits{MaxCreditsPerRun: row.MaxCreditsPerRun, MaxCreditsPerMonth: row.MaxCreditsPerMonth}
}

// pipelinesOf shows a member's pipelines, quoted at the present tariffs. If onlyID is set, it leaves out the others.
func (s *Service) pipelinesOf(ctx context.Context, q *db.Queries, owner op.Actor, onlyID *uuid.UUID) ([]Pipeline, error) {
	configured, err := loadSources(ctx, q, owner.OrganizationID)
	if err != nil {
		return nil, err
	}
	rows, err := q.ListResearchPipelines(ctx, owner.OrganizationID, owner.UserID, onlyID)
	if err != nil {
		return nil, fmt.Errorf("list the pipelines: %w", err)
	}
	return op.Map(rows, func(listed db.ListResearchPipelinesRow) Pipeline {
		row := &listed.ResearchPipeline
		policy := decode[source.Criteria](row.Policy)
		settings := configured.settingsOf(policy.Source)
		tariff := tariffOf(&settings)
		return Pipeline{
			ID:                     row.ID,
			Name:                   row.Name,
			Status:                 row.Status,
			Revision:               row.Revision,
			Policy:                 policy,
			Schedule:               recurrenceOf(row),
			Limits:                 limitsOf(row),
			QuotedCreditsPerRun:    tariff.MaxCost(policy.Source, policy.MaxResults),
			QuotedCreditsPerSample: tariff.MaxCost(policy.Source, min(policy.MaxResults, SampleSize)),
			CreditsUsedThisMonth:   listed.Used,
			LeadCount:              listed.Leads,
			Error:                  errorOf(row),
			ApprovedAt:             row.ApprovedAt,
			NextRunAt:              row.NextRunAt,
			ApprovalURL:            s.PublicURL + PipelinePath(row.ID),
			CreatedAt:              row.CreatedAt,
		}
	}), nil
}

func (s *Service) showPipeline(ctx context.Context, q *db.Queries, owner op.Actor, id uuid.UUID) (Pipeline, error) {
	found, err := s.pipelinesOf(ctx, q, owner, &id)
	if err != nil {
		return Pipeline{}, err
	}
	if len(found) == 0 {
		return Pipeline{}, fault.Missing("pipeline")
	}
	return found[0], nil
}

func (s *Service) getPipeline(ctx context.Context, r *op.Request, in ByPipeline) (Pipeline, error) {
	return s.showPipeline(ctx, s.DB.Queries, r.Actor, parseID(in.PipelineID))
}

func (s *Service) listPipelines(ctx context.Context, r *op.Request, in PipelineFilter) (op.List[Pipeline], error) {
	if in.PipelineID != "" {
		pipeline, err := s.getPipeline(ctx, r, ByPipeline{PipelineID: in.PipelineID})
		if err != nil {
			return op.List[Pipeline]{}, err
		}
		return op.PageOf(in.Page, []Pipeline{pipeline}), nil
	}
	pipelines, err := s.pipelinesOf(ctx, s.DB.Queries, r.Actor, nil)
	if err != nil {
		return op.List[Pipeline]{}, err
	}
	return op.PageOf(in.Page, pipelines), nil
}

// findPipeline reads a pipeline of the actor's own.
func (s *Service) findPipeline(ctx context.Context, actor op.Actor, in ByPipeline) (*db.ResearchPipeline, error) {
	row, err := s.DB.ResearchPipeline(ctx, parseID(in.PipelineID))
	if err != nil {
		return nil, store.OrMissing(err, "pipeline")
	}
	return ownPipeline(actor, &row)
}

// lockPipeline locks a pipeline of the actor's own.
func lockPipeline(ctx context.Context, tx *store.Tx, actor op.Actor, in ByPipeline) (*db.ResearchPipeline, error) {
	row, err := tx.LockResearchPipeline(ctx, parseID(in.PipelineID))
	if err != nil {
		return nil, store.OrMissing(err, "pipeline")
	}
	return ownPipeline(actor, &row)
}

// ownPipeline returns a pipeline to its owner, and tells anybody else that it does not exist.
func ownPipeline(actor op.Actor, row *db.ResearchPipeline) (*db.ResearchPipeline, error) {
	if !owns(actor, row.OrganizationID, row.UserID) {
		return nil, fault.Missing("pipeline")
	}
	return row, nil
}

// openJobOf returns a pipeline's job that has not ended, or nil if there is none.
func openJobOf(ctx context.Context, tx *store.Tx, pipelineID uuid.UUID) (*db.OpenResearchJobOfPipelineRow, error) {
	row, err := tx.OpenResearchJobOfPipeline(ctx, pipelineID)
	if store.NoRows(err) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("find the pipeline's open search: %w", err)
	}
	return &row, nil
}
