package research

import (
	"context"
	"time"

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

// A job is in one of the first two until it ends in one of the rest.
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

// The kinds.
const (
	OneOff    JobKind = "search"
	Sample    JobKind = "sample"
	Scheduled JobKind = "scheduled"
)

// terms are what a job was accepted under. Their JSON is a stored format.
type terms struct {
	SearchQuote
	PageSize int32 `json:"pageSize"`
}

// job is a row, with what its JSON holds.
type job struct {
	db.ResearchJob
	criteria source.Criteria
	terms    terms
}

func jobOf(row db.ResearchJob) *job {
	return &job{row, decode[source.Criteria](row.Criteria), decode[terms](row.Quote)}
}

func (j *job) save(ctx context.Context, tx *store.Tx) error {
	return tx.SaveResearchJob(ctx, db.SaveResearchJobParams(j.ResearchJob))
}

// SearchJob is one search.
type SearchJob struct {
	ID         uuid.UUID       `json:"id"`
	RequestID  string          `json:"requestId"`
	Kind       JobKind         `json:"kind" enum:"search,sample,scheduled"`
	PipelineID *uuid.UUID      `json:"pipelineId,omitzero"`
	Status     JobStatus       `json:"status" enum:"QUEUED,RUNNING,COMPLETE,PARTIAL,EMPTY,FAILED,CANCELLED"`
	Input      source.Criteria `json:"input"`
	Progress   SearchProgress  `json:"progress"`
	Credits    SearchCredits   `json:"credits"`
	Result     *SearchResult   `json:"result,omitzero" doc:"Once it has ended. Never in a list."`
	URL        string          `json:"url" doc:"Its page in the console."`
	CreatedAt  time.Time       `json:"createdAt"`
	EndedAt    *time.Time      `json:"endedAt,omitzero"`
}

// SearchProgress counts the records that a job has looked at.
type SearchProgress struct {
	Pages      int32 `json:"pages"`
	Delivered  int32 `json:"delivered"`
	Duplicates int32 `json:"duplicates" doc:"Those that this job or its pipeline has delivered, or has paid for and turns down. They cost nothing."`
	Filtered   int32 `json:"filtered" doc:"Those that failed a filter."`
	HeldOut    int32 `json:"heldOut" doc:"Those without a name or evidence, closed for good, or with doubtful employment."`
}

// SearchCredits is what a job may cost, and what it has.
type SearchCredits struct {
	MaxCredits         int64  `json:"maxCredits"`
	Quoted             int64  `json:"quoted"`
	CandidateAllowance int32  `json:"candidateAllowance,omitzero"`
	Held               int64  `json:"held" doc:"Reserved while it runs, and after that while a vendor's cost is uncertain."`
	Charged            *int64 `json:"charged" doc:"Null until the hold has been closed."`
	Released           int64  `json:"released"`
}

// SearchResult is what a job has delivered.
type SearchResult struct {
	Leads []DeliveredLead `json:"leads"`
}

// SearchTerminal says whether to stop polling, and why the job stopped.
type SearchTerminal struct {
	Status         JobStatus    `json:"status" enum:"QUEUED,RUNNING,COMPLETE,PARTIAL,EMPTY,FAILED,CANCELLED"`
	IsTerminal     bool         `json:"isTerminal"`
	RequestedCount int32        `json:"requestedCount"`
	DeliveredCount int32        `json:"deliveredCount"`
	StopReason     StopReason   `json:"stopReason,omitzero" enum:"target_reached,source_exhausted,source_limit,area_not_found,allowance_spent,page_limit,cancelled,provider_error,provider_quota,provider_outcome_unknown,source_unavailable,access_lost,restored"`
	Detail         i18n.Message `json:"detail,omitzero" doc:"What went wrong, or what the job waits for."`
}

// SearchStatus is a job with all that is needed to judge it.
type SearchStatus struct {
	JobID              uuid.UUID                 `json:"jobId"`
	Job                SearchJob                 `json:"job"`
	Terminal           SearchTerminal            `json:"terminal"`
	Limitations        []i18n.Message            `json:"limitations"`
	ConstraintCoverage source.ConstraintCoverage `json:"constraintCoverage"`
	PollURL            string                    `json:"pollUrl" doc:"It takes a key or a cookie. With an OAuth token, call get_search_status."`
}

// ByJob names a job. What is no id is an unknown job too.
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
		Name: "list_searches", Route: "GET /research/jobs", Needs: needs(op.LeadsRead), ReadOnly: true,
		Summary: "List your searches, newest first, without their leads.",
	}
	GetStatus = op.Operation[ByJob, SearchStatus]{
		Name: "get_search_status", Route: "GET /research/jobs/{id}", Needs: needs(op.LeadsRead), Rate: op.Research, ReadOnly: true,
		Summary: "Read a search of yours, with its leads in job.result once it has ended. This starts nothing.",
		Tool:    &op.Tool{Set: toolSet},
	}
	Cancel = op.Operation[ByJob, CancelledSearch]{
		Name: "cancel_search", Route: "POST /research/jobs/{id}/cancel", Needs: needs(op.LeadsCancel), Rate: op.Research,
		Summary: "Stop a search of yours that is queued or running. What it has delivered is still charged for.",
		Tool:    &op.Tool{Set: toolSet, Idempotent: true, Destructive: true},
	}
)

// JobPath is a job's page in the console, and its route under /api/v1.
func JobPath(id uuid.UUID) string { return "/research/jobs/" + id.String() }

func owns(actor op.Actor, organization, member uuid.UUID) bool {
	return actor.OrganizationID == organization && actor.UserID == member
}

// parseID is zero for what is no id, and nothing has that.
func parseID(text string) uuid.UUID {
	id, err := uuid.Parse(op.TrimPasted(text))
	if err != nil {
		return uuid.Nil
	}
	return id
}

// findJob finds a pipeline's job only for an actor who also has ofPipelines.
func (s *Service) findJob(ctx context.Context, actor op.Actor, in ByJob, ofPipelines op.Permission) (db.ResearchJob, error) {
	row, err := s.DB.ResearchJob(ctx, parseID(in.JobID))
	if err == nil && (!owns(actor, row.OrganizationID, row.UserID) || (row.Kind != OneOff && !actor.Can(ofPipelines))) {
		return row, fault.Missing("job")
	}
	return row, store.OrMissing(err, "job")
}

func (s *Service) summarize(row db.ResearchJob) SearchJob {
	j := jobOf(row)
	credits := SearchCredits{MaxCredits: j.MaxCredits, Quoted: j.Reserved, CandidateAllowance: j.terms.CandidateAllowance, Held: j.Reserved, Charged: j.Charged}
	if j.Charged != nil {
		credits.Held, credits.Released = 0, j.Reserved-*j.Charged
	}
	return SearchJob{
		ID: j.ID, RequestID: j.RequestID, Kind: j.Kind, PipelineID: j.PipelineID, Status: j.Status, Input: j.criteria,
		Progress: SearchProgress{j.Pages, j.Delivered, j.Duplicates, j.Filtered, j.HeldOut}, Credits: credits,
		URL: s.PublicURL + JobPath(j.ID), CreatedAt: j.CreatedAt, EndedAt: j.EndedAt,
	}
}

func (s *Service) statusOf(ctx context.Context, row db.ResearchJob) (SearchStatus, error) {
	j := jobOf(row)
	status := SearchStatus{
		JobID: j.ID, Job: s.summarize(row), Limitations: j.terms.Limitations, ConstraintCoverage: j.terms.ConstraintCoverage,
		Terminal: SearchTerminal{j.Status, j.EndedAt != nil, j.criteria.MaxResults, j.Delivered, j.StopReason, j.Detail},
		PollURL:  s.PublicURL + "/api/v1" + JobPath(j.ID),
	}
	if j.EndedAt == nil {
		return status, nil
	}
	rows, err := s.DB.ResearchLeadsOfJob(ctx, j.ID)
	if err != nil {
		return status, err
	}
	status.Job.Result = &SearchResult{}
	status.Job.Result.Leads, err = s.openLeads(rows)
	if j.Charged == nil && j.DoubtedCallID != nil && j.Reserved > 0 {
		status.Limitations = append(status.Limitations, i18n.New("research.cost_uncertain", "Credits", j.Reserved))
	}
	if len(rows) < int(j.Delivered) {
		status.Limitations = append(status.Limitations, i18n.New("research.leads_deleted"))
	}
	return status, err
}

func (s *Service) getStatus(ctx context.Context, r *op.Request, in ByJob) (SearchStatus, error) {
	row, err := s.findJob(ctx, r.Actor, in, op.PipelinesRead)
	if err != nil {
		return SearchStatus{}, err
	}
	return s.statusOf(ctx, row)
}

func (s *Service) listJobs(ctx context.Context, r *op.Request, in JobFilter) (op.Log[SearchJob], error) {
	filter := db.ListResearchJobsParams{
		OrganizationID: r.Actor.OrganizationID, UserID: r.Actor.UserID, PipelineID: in.PipelineID, Before: in.Before(), PageSize: in.Fetch(),
	}
	if !r.Actor.Can(op.PipelinesRead) {
		filter.Kind = OneOff
	}
	rows, err := s.DB.ListResearchJobs(ctx, filter)
	return op.NewLog(in.Cursor, op.Map(rows, s.summarize), func(j SearchJob) uuid.UUID { return j.ID }), err
}

func (s *Service) cancel(ctx context.Context, r *op.Request, in ByJob) (CancelledSearch, error) {
	row, err := s.findJob(ctx, r.Actor, in, op.PipelinesWrite)
	if err != nil {
		return CancelledSearch{}, err
	}
	r.About(row.ID, "%s", jobOf(row).criteria.Source)
	return CancelledSearch{true, row.ID}, r.Commit(ctx, func(tx *store.Tx) error {
		locked, err := tx.LockResearchJob(ctx, row.ID)
		if err != nil {
			return store.OrMissing(err, "job")
		} else if locked.EndedAt != nil {
			return fault.New(fault.Conflict, "research.ended_already")
		}
		return s.cancelAll(ctx, tx, i18n.Message{}, row.ID)
	})
}

// encode keeps the keys of the limitations and notes, so that they can be translated later.
func (t terms) encode() []byte {
	encoded, _ := i18n.MarshalStored(t) // Terms can always be encoded.
	return encoded
}
