package research

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/flow"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/gateway/credit"
	"sluice/internal/research/source"
)

const maxOpenJobs = 100

// Spending is what makes a request for a job safe to send, and to send again.
type Spending struct {
	RequestID  string `json:"requestId" pattern:"^[A-Za-z0-9._:-]{8,160}$" patternDescription:"8 to 160 letters, digits, periods, underscores, colons or hyphens" doc:"New for each search that is meant, and the same for a retry of it."`
	MaxCredits int64  `json:"maxCredits" minimum:"0" maximum:"100000" doc:"A cap, which must cover the quote. With 0, a search that costs credits only gives its quote."`
}

// LeadSearch is the input of Search.
type LeadSearch struct {
	source.Criteria
	Spending
}

// StartedSearch is a job that a request has started, or found.
type StartedSearch struct{ SearchStatus }

// Pending implements [op.Deferred].
func (s StartedSearch) Pending() bool { return !s.Terminal.IsTerminal }

// Search starts a job.
var Search = op.Operation[LeadSearch, StartedSearch]{
	Name: "search_leads", Route: "POST /research/jobs", Needs: needs(op.LeadsSearch), Rate: op.Research,
	Summary: "Start a durable search for leads, which spends credits, or find the one that has this requestId. " +
		"A maxCredits below the quote starts nothing, and gives maximumCreditsRequired.",
	Tool: &op.Tool{Set: toolSet, OpenWorld: true, Idempotent: true},
}

func (s *Service) search(ctx context.Context, r *op.Request, in LeadSearch) (StartedSearch, error) {
	if err := in.Clean(""); err != nil {
		return StartedSearch{}, err
	}
	return s.once(ctx, r, in.Spending, in, func(*store.Tx) (order, error) { return order{kind: OneOff, criteria: in.Criteria}, nil })
}

// order is a job that is asked for.
type order struct {
	Spending
	kind     JobKind
	criteria source.Criteria
	pipeline *uuid.UUID
	hash     []byte
}

var errRepeat = errors.New("the request has a job already")

// once starts the job that place describes, unless the request's id has one. Only that spends the allowance of searches,
// so any number of retries can find their job.
func (s *Service) once(ctx context.Context, r *op.Request, spending Spending, request any, place func(*store.Tx) (order, error)) (StartedSearch, error) {
	hash := sha256.Sum256(encode(request))
	var row db.ResearchJob
	err := r.Commit(ctx, func(tx *store.Tx) (err error) {
		// One request of a member at a time, so that a repeat finds the first and the limit cannot be overrun.
		if err := tx.Lock(ctx, "research of "+r.Actor.UserID.String()); err != nil {
			return err
		}
		if row, err = tx.ResearchJobByRequest(ctx, r.Actor.OrganizationID, r.Actor.UserID, spending.RequestID); !store.NoRows(err) {
			return cmp.Or(err, errRepeat)
		}
		if err := r.Spend(op.Searches); err != nil {
			return err
		}
		if err := refuseTooMany(ctx, tx, r.Actor); err != nil {
			return err
		}
		o, err := place(tx)
		if err != nil {
			return err
		}
		o.Spending, o.hash = spending, hash[:]
		if row, err = s.start(ctx, tx, r.Actor, o); err == nil {
			r.About(row.ID, "%s, for at most %d credits", o.criteria.Source, row.Reserved)
		}
		return err
	})
	switch {
	case err != nil && !errors.Is(err, errRepeat):
		return StartedSearch{}, err
	case !bytes.Equal(row.RequestHash, hash[:]):
		return StartedSearch{}, fault.New(fault.Conflict, "research.request_id_reused")
	}
	status, err := s.statusOf(ctx, row)
	return StartedSearch{status}, err
}

func refuseTooMany(ctx context.Context, tx *store.Tx, member op.Actor) error {
	open, err := tx.OpenResearchJobsOf(ctx, member.OrganizationID, member.UserID)
	if len(open) < maxOpenJobs {
		return err
	}
	refusal := fault.New(fault.RateLimited, "research.too_many_open", "Limit", maxOpenJobs)
	refusal.RetryAfter = time.Minute
	return refusal
}

// start quotes a job, reserves that and hands it to its workflow. If it refuses, it has written nothing.
func (s *Service) start(ctx context.Context, tx *store.Tx, starter op.Actor, o order) (row db.ResearchJob, _ error) {
	leadSource, err := s.available(ctx, tx.Queries, starter.OrganizationID, o.criteria.Source)
	if err != nil {
		return row, err
	}
	t := terms{SearchQuote: quoteOf(&leadSource, &o.criteria), PageSize: leadSource.PageSize}
	if err := t.within(o.MaxCredits); err != nil {
		return row, err
	}
	var used bool
	if o.pipeline != nil {
		if used, err = tx.KnowsAnyResearchLead(ctx, *o.pipeline); err != nil {
			return row, err
		}
	}
	// A vendor may bill for whatever it returns, but a pipeline has to page past what it knows already.
	if !used {
		t.PageSize = min(t.PageSize, cmp.Or(t.CandidateAllowance, o.criteria.MaxResults))
	}
	now := time.Now()
	row = db.ResearchJob{
		ID: store.NewID(), OrganizationID: starter.OrganizationID, UserID: starter.UserID, StarterKind: starter.Kind, StarterID: starter.ID,
		RequestID: o.RequestID, RequestHash: o.hash, Kind: o.kind, PipelineID: o.pipeline, Criteria: encode(o.criteria), Quote: t.encode(),
		MaxCredits: o.MaxCredits, Reserved: t.MaximumCreditsRequired, Status: Queued, DueAt: now, CreatedAt: now,
	}
	if row.Reserved > 0 {
		if err := credit.Reserve(ctx, tx, credit.Hold{ID: row.ID, For: starter, Amount: row.Reserved, About: "research: " + leadSource.Source}); err != nil {
			return row, err
		}
	}
	if err := tx.SaveResearchJob(ctx, db.SaveResearchJobParams(row)); err != nil {
		return row, err
	}
	return row, tx.WakeAll(ctx, flow.ResearchJob, row.ID)
}

// encode and decode are for this package's own types, which always fit JSON.
func encode(v any) []byte {
	data, _ := rawjson.Marshal(v)
	return data
}

func decode[T any](data []byte) (v T) {
	_ = rawjson.Unmarshal(data, &v)
	return v
}
