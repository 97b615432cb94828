package research

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"sluice/internal/call"
	"sluice/internal/credit"
	"sluice/internal/flow"
	"sluice/internal/store"
)

// StopReason is why a job ended. Each prospect.End is one too.
type StopReason string

// The reasons that are not the source's own.
const (
	TargetReached          StopReason = "target_reached"
	AllowanceSpent         StopReason = "allowance_spent"
	PageLimit              StopReason = "page_limit"
	WasCancelled           StopReason = "cancelled"
	ProviderError          StopReason = "provider_error"
	ProviderQuota          StopReason = "provider_quota"
	ProviderOutcomeUnknown StopReason = "provider_outcome_unknown"
	SourceUnavailable      StopReason = "source_unavailable"
	AccessLost             StopReason = "access_lost"
)

func (r StopReason) isFailure() bool {
	return slices.Contains([]StopReason{ProviderError, ProviderQuota, ProviderOutcomeUnknown, SourceUnavailable, AccessLost}, r)
}

func (r StopReason) status(delivered int32) JobStatus {
	switch {
	case r == WasCancelled:
		return Cancelled
	case r == TargetReached:
		return Complete
	case delivered > 0:
		return Partial
	case r.isFailure():
		return Failed
	}
	return Empty
}

// end gives a locked job its end state and closes its hold, in one transaction. If a vendor has a call whose cost is
// not known, the hold stays.
func (s *Service) end(ctx context.Context, tx *store.Tx, j *job, reason StopReason, detail string) (err error) {
	now := time.Now()
	j.Status, j.StopReason, j.Detail, j.DueAt, j.EndedAt = string(reason.status(j.Delivered)), string(reason), detail, now, &now
	if !j.criteria.Source.IsMap() {
		if j.DoubtedCallID, err = s.Calls.WithdrawOfJob(ctx, tx, j.OrganizationID, j.ID, j.pageKey()); err != nil {
			return err
		}
	}
	if j.DoubtedCallID != nil {
		return j.save(ctx, tx)
	}
	return j.settle(ctx, tx, j.candidates())
}

func (j *job) settle(ctx context.Context, tx *store.Tx, candidates int32) error {
	j.Charged = new(j.terms.Tariff.price(j.Delivered, min(candidates, j.terms.CandidateAllowance)))
	if err := j.save(ctx, tx); err != nil {
		return err
	}
	return credit.Close(ctx, tx, j.ID, *j.Charged)
}

// cancelAll locks every job before it ends any, since an end locks the balance, which the others' workflows may wait for.
func (s *Service) cancelAll(ctx context.Context, tx *store.Tx, why string, ids ...uuid.UUID) error {
	var open []*job
	for _, id := range ids {
		row, err := tx.LockResearchJob(ctx, id)
		if err != nil {
			return err
		} else if row.EndedAt == nil {
			open = append(open, jobOf(row))
		}
	}
	for _, j := range open {
		if err := s.end(ctx, tx, j, WasCancelled, why); err != nil {
			return err
		}
	}
	return tx.WakeAll(ctx, flow.ResearchJob, ids...)
}

// reconcile closes the hold of a job that has ended, once it is known what its last call came to.
func (s *Service) reconcile(ctx context.Context, j *job) error {
	if j.Charged != nil {
		return nil
	}
	candidates, known, err := s.candidatesWithDoubted(ctx, j)
	if err != nil || !known {
		return err
	}
	return s.DB.Transact(ctx, func(tx *store.Tx) error {
		row, err := tx.LockResearchJob(ctx, j.ID)
		if err != nil || row.Charged != nil {
			return err
		}
		return jobOf(row).settle(ctx, tx, candidates)
	})
}

// candidatesWithDoubted adds the work that the doubted call did. It delivers none of it, so only candidates can cost credits.
func (s *Service) candidatesWithDoubted(ctx context.Context, j *job) (candidates int32, known bool, _ error) {
	if j.DoubtedCallID == nil {
		return j.candidates(), true, nil
	}
	switch c, err := s.Calls.Doubted(ctx, *j.DoubtedCallID); {
	case err != nil && !store.NoRows(err), c.Status == call.Running, c.Status == call.OutcomeUnknown:
		return 0, false, err
	case c.Status != call.Succeeded:
		return j.candidates(), true, nil
	case c.SettledBy != nil:
		// A person has found that the vendor did the page that it was asked for.
		return j.candidates() + j.terms.PageSize, true, nil
	default:
		all, err := s.DB.ResearchSources(ctx, j.OrganizationID)
		if err != nil {
			return 0, false, err
		}
		page, _ := j.readAnswer(new(sources(all).of(j.criteria.Source)), c) // An answer that cannot be read has no candidates.
		_, err = j.sift(ctx, s.DB.Queries, page.Candidates)
		return j.candidates(), true, err
	}
}
