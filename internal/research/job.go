package research

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/research/source"
)

// JobStatus is where a job stands.
type JobStatus = db.JobStatus

// A job is queued or running until it ends with one of the other statuses.
const (
	Queued    JobStatus = "QUEUED"
	Running   JobStatus = "RUNNING"
	Complete  JobStatus = "COMPLETE"
	Partial   JobStatus = "PARTIAL"
	Empty     JobStatus = "EMPTY"
	Failed    JobStatus = "FAILED"
	Cancelled JobStatus = "CANCELLED"
)

// JobKind is what started a job.
type JobKind = db.JobKind

// The kinds of job.
const (
	OneOff    JobKind = "search"
	Sample    JobKind = "sample"
	Scheduled JobKind = "scheduled"
)

// terms are the quote and the page size that a job was accepted with. Their JSON is a stored format.
type terms struct {
	SearchQuote
	PageSize int32 `json:"pageSize"`
}

// encode keeps the message keys of the limitations and notes, so that they can be translated later.
func (t terms) encode() []byte {
	encoded, _ := i18n.MarshalStored(t) // Terms can always be encoded.
	return encoded
}

// job is a job's row, with its JSON columns decoded.
type job struct {
	db.ResearchJob
	criteria source.Criteria
	terms    terms
}

func jobOf(row db.ResearchJob) *job {
	return &job{ResearchJob: row, criteria: decode[source.Criteria](row.Criteria), terms: decode[terms](row.Quote)}
}

func lockJob(ctx context.Context, tx *store.Tx, id uuid.UUID) (*job, error) {
	row, err := tx.LockResearchJob(ctx, id)
	if err != nil {
		return nil, fmt.Errorf("lock the search: %w", err)
	}
	return jobOf(row), nil
}

func (j *job) save(ctx context.Context, tx *store.Tx) error {
	if err := tx.SaveResearchJob(ctx, db.SaveResearchJobParams(j.ResearchJob)); err != nil {
		return fmt.Errorf("store the search: %w", err)
	}
	return nil
}

// ByJob names a job. Text that is not an id gets the same answer as an unknown job.
type ByJob struct {
	JobID string `json:"jobId" path:"id" maxLength:"200"`
}

// JobFilter is the input of ListJobs.
type JobFilter struct {
	op.Cursor
	PipelineID *uuid.UUID `json:"pipelineId,omitzero" query:"pipelineId"`
}

// CancelledSearch is the output of Cancel.
type CancelledSearch struct {
	Cancelled bool      `json:"cancelled"`
	JobID     uuid.UUID `json:"jobId"`
}

// The operations on jobs.
var (
	ListJobs = op.Operation[JobFilter, op.Log[SearchJob]]{
		Name:     "list_searches",
		Route:    "GET /research/jobs",
		Needs:    needs(LeadsRead),
		ReadOnly: true,
		Summary:  "List your searches, newest first, without their leads.",
	}
	GetStatus = op.Operation[ByJob, SearchStatus]{
		Name:     "get_search_status",
		Route:    "GET /research/jobs/{id}",
		Needs:    needs(LeadsRead),
		Rate:     ToolRate,
		ReadOnly: true,
		Summary:  "Read a search of yours, with its leads in job.result once it has ended. This starts nothing.",
		Tool:     &op.Tool{Set: toolSet},
	}
	Cancel = op.Operation[ByJob, CancelledSearch]{
		Name:    "cancel_search",
		Route:   "POST /research/jobs/{id}/cancel",
		Needs:   needs(LeadsCancel),
		Rate:    ToolRate,
		Summary: "Stop a search of yours that is queued or running. What it has delivered is still charged for.",
		Tool:    &op.Tool{Set: toolSet, Idempotent: true, Destructive: true},
	}
)

// JobPath is a job's page in the console, and its route under /api/v1.
func JobPath(id uuid.UUID) string { return "/research/jobs/" + id.String() }

// findJob reads a job of the actor's own. A job that a pipeline started is found only if the actor also has
// pipelinePermission.
func (s *Service) findJob(
	ctx context.Context, actor op.Actor, in ByJob, pipelinePermission op.Permission,
) (db.ResearchJob, error) {
	row, err := s.DB.ResearchJob(ctx, parseID(in.JobID))
	if err != nil {
		return db.ResearchJob{}, store.OrMissing(err, "job")
	}
	permitted := row.Kind == OneOff || actor.Can(pipelinePermission)
	if !owns(actor, row.OrganizationID, row.UserID) || !permitted {
		return db.ResearchJob{}, fault.Missing("job")
	}
	return row, nil
}

func (s *Service) getStatus(ctx context.Context, r *op.Request, in ByJob) (SearchStatus, error) {
	row, err := s.findJob(ctx, r.Actor, in, PipelinesRead)
	if err != nil {
		return SearchStatus{}, err
	}
	return s.statusOf(ctx, row)
}

func (s *Service) listJobs(ctx context.Context, r *op.Request, in JobFilter) (op.Log[SearchJob], error) {
	filter := db.ListResearchJobsParams{
		OrganizationID: r.Actor.OrganizationID,
		UserID:         r.Actor.UserID,
		PipelineID:     in.PipelineID,
		Before:         in.Before(),
		PageSize:       in.Fetch(),
	}
	if !r.Actor.Can(PipelinesRead) {
		filter.Kind = OneOff
	}
	rows, err := s.DB.ListResearchJobs(ctx, filter)
	if err != nil {
		return op.Log[SearchJob]{}, fmt.Errorf("list the searches: %w", err)
	}
	return op.NewLog(in.Cursor, op.Map(rows, s.summarize), func(j SearchJob) uuid.UUID { return j.ID }), nil
}

func (s *Service) cancel(ctx context.Context, r *op.Request, in ByJob) (CancelledSearch, error) {
	row, err := s.findJob(ctx, r.Actor, in, PipelinesWrite)
	if err != nil {
		return CancelledSearch{}, err
	}
	r.About(row.ID, "%s", jobOf(row).criteria.Source)
	err = r.Commit(ctx, func(tx *store.Tx) error {
		j, err := lockJob(ctx, tx, row.ID)
		if err != nil {
			return store.OrMissing(err, "job")
		}
		if j.EndedAt != nil {
			return fault.New(fault.Conflict, "research.ended_already")
		}
		return s.cancelJobs(ctx, tx, i18n.Message{}, row.ID)
	})
	if err != nil {
		return CancelledSearch{}, err
	}
	return CancelledSearch{Cancelled: true, JobID: row.ID}, nil
}
