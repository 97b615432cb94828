package research

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/research/source"
)

const (
	// maxPages ends a search whose source keeps returning records that do not qualify.
	maxPages = 50
	// maxTries is how many times in a row a page may fail before its job ends.
	maxTries = 5
	// maxRetryAfter is the longest that a job waits to try a page again. A source that asks for longer ends the job.
	maxRetryAfter = 10 * time.Minute
	// fetchesPerOrganization is one organization's share of a process's slots for bulk work, which is a quarter.
	fetchesPerOrganization = 16
)

// fetchOutcome is the result of asking for a job's next page. Exactly one of page, failure, stop and wait is set.
type fetchOutcome struct {
	page    *source.Page
	failure *source.Failure
	stop    StopReason
	wait    flow.SearchPhase
	// detail explains a stop or a wait.
	detail i18n.Message
}

// FetchNextPage fetches and stores a job's next page. A page may cost money, so the attempt holds a lease on the job,
// and finishes even if Temporal takes it for dead. The page's leads commit together with the job's cursor, so the attempt
// after a crash goes on from the same page. The channel stopping is closed when the worker begins to shut down.
func (s *Service) FetchNextPage(ctx context.Context, id uuid.UUID, stopping <-chan struct{}) (flow.SearchState, error) {
	ctx, cancel := flow.OutlastHeartbeats(ctx, stopping)
	defer cancel()
	row, err := s.DB.ResearchJob(ctx, id)
	if store.NoRows(err) {
		return flow.SearchState{Phase: flow.SearchSettled}, nil
	}
	if err != nil {
		return flow.SearchState{}, fmt.Errorf("read the search: %w", err)
	}
	if row.EndedAt != nil {
		return stateOf(&row), nil
	}
	release, hasSlot := s.fetchSlots.TryTake(row.OrganizationID)
	if !hasSlot {
		return flow.SearchState{Phase: flow.SearchAwaitsSlot}, nil
	}
	defer release()
	row, err = s.DB.ClaimResearchJob(ctx, s.DB.Lease, id)
	if store.NoRows(err) {
		// If the job has ended just now, the signal of that cuts the workflow's wait short.
		return flow.SearchState{Phase: flow.SearchIsClaimed}, nil
	}
	if err != nil {
		return flow.SearchState{}, fmt.Errorf("take the search's lease: %w", err)
	}
	releaseLease := s.DB.HoldLease(id, s.DB.SetResearchJobLease)
	defer releaseLease()

	outcome, err := s.fetchPage(ctx, jobOf(row))
	if err != nil {
		return flow.SearchState{}, err
	}
	if err := ctx.Err(); err != nil {
		// This worker gave up on the request, so the outcome says nothing about the source.
		return flow.SearchState{}, err
	}
	// The page may have been paid for, so it is kept in memory while Postgres is away.
	var state flow.SearchState
	err = store.RetryWhileDatabaseDown(ctx, ctx.Done(), func(ctx context.Context) error {
		state, err = s.commitOutcome(ctx, &row, outcome)
		return err
	})
	return state, err
}

// stateOf says where a job stands that waits for nothing.
func stateOf(row *db.ResearchJob) flow.SearchState {
	switch {
	case row.EndedAt == nil:
		return flow.SearchState{Phase: flow.SearchNeedsPage}
	case row.Charged == nil:
		return flow.SearchState{Phase: flow.SearchHoldsCredits}
	}
	return flow.SearchState{Phase: flow.SearchSettled}
}

// commitOutcome stores the outcome of a fetch, unless the job has ended or another attempt has stored the page.
// beforeFetch is the job as it was read before the fetch.
func (s *Service) commitOutcome(
	ctx context.Context, beforeFetch *db.ResearchJob, outcome fetchOutcome,
) (flow.SearchState, error) {
	var state flow.SearchState
	err := s.DB.Transact(ctx, func(tx *store.Tx) error {
		pipeline, j, err := lockPipelineAndJob(ctx, tx, beforeFetch)
		if err != nil {
			return err
		}
		if j.EndedAt != nil || j.Pages != beforeFetch.Pages {
			state = stateOf(&j.ResearchJob)
			return nil
		}
		state, err = s.recordOutcome(ctx, tx, j, outcome)
		if err != nil {
			return err
		}
		if pipeline == nil || j.EndedAt == nil {
			return nil
		}
		return s.reportRunEnd(ctx, tx, pipeline, j)
	})
	return state, err
}

// lockPipelineAndJob locks a job, and before it the pipeline whose schedule started the job, which may be nil. Every
// transaction that locks both takes them in this order.
func lockPipelineAndJob(ctx context.Context, tx *store.Tx, row *db.ResearchJob) (*db.ResearchPipeline, *job, error) {
	pipeline, err := lockPipelineOf(ctx, tx, row)
	if err != nil {
		return nil, nil, err
	}
	j, err := lockJob(ctx, tx, row.ID)
	return pipeline, j, err
}

// recordOutcome applies the outcome of a fetch to a locked job, which may end the job.
func (s *Service) recordOutcome(
	ctx context.Context, tx *store.Tx, j *job, outcome fetchOutcome,
) (flow.SearchState, error) {
	var askedToWait time.Duration
	switch {
	case outcome.page != nil:
		stop, err := s.recordPage(ctx, tx, j, outcome.page)
		if err != nil {
			return flow.SearchState{}, err
		}
		outcome.stop = stop
	case outcome.failure != nil:
		askedToWait = outcome.failure.RetryAfter
		outcome = j.countFailure(outcome.failure)
	}
	if outcome.stop != "" {
		err := s.endJob(ctx, tx, j, outcome.stop, outcome.detail)
		return stateOf(&j.ResearchJob), err
	}
	j.Detail = outcome.detail
	return flow.SearchState{Phase: cmp.Or(outcome.wait, flow.SearchNeedsPage), Wait: askedToWait}, j.save(ctx, tx)
}

// countFailure counts a failed fetch, and turns it into a wait before the next try or into a stop. The count is in the
// row, so that the bound holds however often the job's workflow starts again.
func (j *job) countFailure(failure *source.Failure) fetchOutcome {
	j.Failures++
	canRetry := failure.Retryable && j.Failures < maxTries && failure.RetryAfter <= maxRetryAfter
	switch {
	case canRetry:
		return fetchOutcome{wait: flow.SearchSourceIsBusy, detail: failure.Reason}
	case failure.RateLimited:
		return fetchOutcome{stop: ProviderQuota, detail: failure.Reason}
	}
	return fetchOutcome{stop: ProviderError, detail: failure.Reason}
}

// recordPage delivers the candidates of a page that are new and qualify, and moves the job's cursor past the page. It
// returns why the job must stop, or an empty reason if the job goes on.
func (s *Service) recordPage(ctx context.Context, tx *store.Tx, j *job, page *source.Page) (StopReason, error) {
	leads, billed, err := j.countCandidates(ctx, tx, page.Candidates)
	if err != nil {
		return "", err
	}
	undelivered := slices.DeleteFunc(billed, isFit)
	if err := s.storeLeads(ctx, tx, j, leads, undelivered); err != nil {
		return "", err
	}
	cursorRepeats := page.Cursor != "" && page.Cursor == j.NextCursor
	j.Pages++
	j.NextCursor = page.Cursor
	j.Failures = 0

	switch {
	case j.targetIsReached():
		return TargetReached, nil
	case j.allowanceIsSpent():
		return AllowanceSpent, nil
	case page.End != "":
		return StopReason(page.End), nil
	case cursorRepeats || j.Pages >= maxPages:
		return PageLimit, nil
	}
	return "", nil
}

func (j *job) targetIsReached() bool { return j.Delivered >= j.criteria.MaxResults }

// paysForCandidates reports whether the job is billed for the records that it looks at, delivered or not.
func (j *job) paysForCandidates() bool { return j.terms.CandidateAllowance > 0 }

func (j *job) allowanceIsSpent() bool {
	return j.paysForCandidates() && j.Billed >= j.terms.CandidateAllowance
}
