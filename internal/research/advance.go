package research

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/research/source"
)

const (
	// maxPages ends a search whose source keeps giving what does not qualify.
	maxPages      = 50
	maxTries      = 5
	maxRetryAfter = 10 * time.Minute
)

// outcome is what came of asking for a job's next page. One of page, failure, stop and wait is set.
type outcome struct {
	page    *source.Page
	failure *source.Failure
	stop    StopReason
	wait    time.Duration
	// detail goes with a stop or a wait.
	detail i18n.Message
}

// Advance takes in a job's next page. Its leads commit with its cursor, so any number of attempts may run at once, and
// the one after a crash goes on from the same page.
func (s *Service) Advance(ctx context.Context, id uuid.UUID) (flow.Step, error) {
	row, err := s.DB.ResearchJob(ctx, id)
	switch wait := time.Until(row.DueAt); {
	case store.NoRows(err):
		return flow.Step{Done: true}, nil
	case err != nil:
		return flow.Step{}, err
	case row.EndedAt != nil:
		return flow.Step{Done: true}, s.reconcile(ctx, jobOf(row))
	case row.Failures > 0 && wait > 0:
		return flow.Step{Wait: wait}, nil
	case row.Status == Queued:
		if err := s.DB.StartResearchJob(ctx, id); err != nil {
			return flow.Step{}, err
		}
	}
	o, err := s.fetch(ctx, jobOf(row))
	if err == nil {
		// A request that this worker gave up on says nothing of the source.
		err = ctx.Err()
	}
	if err != nil {
		return flow.Step{}, err
	}
	var step flow.Step
	err = s.DB.Transact(ctx, func(tx *store.Tx) error {
		// Whoever locks both takes the pipeline first.
		pipeline, err := lockPipelineOf(ctx, tx, &row)
		if err != nil {
			return err
		}
		now, err := tx.LockResearchJob(ctx, id)
		if err != nil || now.EndedAt != nil || now.Pages != row.Pages {
			return err
		}
		j := jobOf(now)
		if err := s.record(ctx, tx, j, o); err != nil {
			return err
		}
		step = flow.Step{Done: j.Charged != nil, Wait: max(time.Until(j.DueAt), 0)}
		if pipeline == nil || j.EndedAt == nil {
			return nil
		}
		return s.runEnded(ctx, tx, pipeline, j)
	})
	return step, err
}

func (s *Service) record(ctx context.Context, tx *store.Tx, j *job, o outcome) (err error) {
	switch {
	case o.page != nil:
		o.stop, err = s.takeIn(ctx, tx, j, o.page)
	case o.failure != nil:
		o.detail, o.wait = o.failure.Reason, max(time.Second<<j.Failures, o.failure.RetryAfter)
		if j.Failures++; !o.failure.Retryable || j.Failures >= maxTries || o.wait > maxRetryAfter {
			if o.stop = ProviderError; o.failure.RateLimited {
				o.stop = ProviderQuota
			}
		}
	}
	if err != nil {
		return err
	} else if o.stop != "" {
		return s.end(ctx, tx, j, o.stop, o.detail)
	}
	j.Detail, j.DueAt = o.detail, time.Now().Add(o.wait)
	return j.save(ctx, tx)
}

// takeIn delivers what is new and fit of a page, and says why the job must stop, if it must.
func (s *Service) takeIn(ctx context.Context, tx *store.Tx, j *job, page *source.Page) (StopReason, error) {
	leads, billed, err := j.sift(ctx, tx, page.Candidates)
	if err == nil {
		err = s.keep(ctx, tx, j, leads, slices.DeleteFunc(billed, isFit))
	}
	circles := page.Cursor != "" && page.Cursor == j.NextCursor
	j.Pages, j.NextCursor, j.Failures = j.Pages+1, page.Cursor, 0
	switch {
	case j.Delivered >= j.criteria.MaxResults:
		return TargetReached, err
	case j.allowanceIsSpent():
		return AllowanceSpent, err
	case page.End != "":
		return StopReason(page.End), err
	case circles || j.Pages >= maxPages:
		return PageLimit, err
	}
	return "", err
}

func (j *job) allowanceIsSpent() bool {
	return j.terms.CandidateAllowance > 0 && j.Billed >= j.terms.CandidateAllowance
}
