package research

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/gateway/call"
	"sluice/internal/gateway/credit"
	"sluice/internal/research/source"
)

// StopReason is why a job ended. Each source.End is one too.
type StopReason = db.StopReason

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

func isFailure(reason StopReason) bool {
	return slices.Contains([]StopReason{ProviderError, ProviderQuota, ProviderOutcomeUnknown, SourceUnavailable, AccessLost}, reason)
}

func endStatus(reason StopReason, delivered int32) JobStatus {
	switch {
	case reason == WasCancelled:
		return Cancelled
	case reason == TargetReached:
		return Complete
	case delivered > 0:
		return Partial
	case isFailure(reason):
		return Failed
	}
	return Empty
}

// end gives a locked job its end state and closes its hold, in one transaction. If a vendor was sent a call whose cost
// has not been counted, the hold stays for reconcile.
func (s *Service) end(ctx context.Context, tx *store.Tx, j *job, reason StopReason, detail i18n.Message) error {
	now := time.Now()
	j.Status, j.StopReason, j.Detail, j.DueAt, j.EndedAt = endStatus(reason, j.Delivered), reason, detail, now, &now
	if j.criteria.Source.IsMap() {
		return j.settle(ctx, tx)
	}
	sent, answered, err := s.Calls.WithdrawByKey(ctx, tx, j.OrganizationID, j.ID, j.pageKey(), i18n.New("research.search_ended"))
	if err != nil {
		return err
	}
	// An answer is known to cost nothing where candidates are free, or if the job ends because it cannot be read.
	if sent == nil || (answered && (j.terms.CandidateAllowance == 0 || reason == ProviderError)) {
		return j.settle(ctx, tx)
	}
	j.DoubtedCallID = sent
	return j.save(ctx, tx)
}

// settle keeps to the quote even if a source has given more than it is documented to.
func (j *job) settle(ctx context.Context, tx *store.Tx) error {
	j.Charged = new(min(j.terms.Tariff.price(j.Delivered, j.Billed), j.Reserved))
	if err := j.save(ctx, tx); err != nil {
		return err
	}
	return credit.Close(ctx, tx, j.ID, *j.Charged)
}

// cancelAll locks every job before it ends any, since an end locks the balance, which the others' workflows may wait for.
func (s *Service) cancelAll(ctx context.Context, tx *store.Tx, why i18n.Message, ids ...uuid.UUID) error {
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

// reconcile closes the hold of a job that has ended, once it is known what its last call came to. It delivers none of
// that page, so only candidates can cost credits.
func (s *Service) reconcile(ctx context.Context, j *job) error {
	if j.Charged != nil {
		return nil
	}
	last, known, err := s.lastPageOf(ctx, j)
	if err != nil || !known {
		return err
	}
	return s.DB.Transact(ctx, func(tx *store.Tx) error {
		row, err := tx.LockResearchJob(ctx, j.ID)
		if err != nil || row.Charged != nil {
			return err
		}
		// The page is counted on a copy, since only its bill is the job's.
		locked, counted := jobOf(row), jobOf(row)
		_, billed, err := counted.sift(ctx, tx, last.candidates)
		if err != nil {
			return err
		}
		if err := s.keep(ctx, tx, locked, nil, billed); err != nil {
			return err
		}
		locked.Billed = min(counted.Billed+last.unseen, locked.terms.CandidateAllowance)
		return locked.settle(ctx, tx)
	})
}

// lastPage is the work of a doubted call.
type lastPage struct {
	candidates []source.Candidate
	// unseen counts those of an answer that was lost.
	unseen int32
}

func (s *Service) lastPageOf(ctx context.Context, j *job) (_ lastPage, known bool, _ error) {
	if j.DoubtedCallID == nil {
		return lastPage{}, true, nil
	}
	switch c, err := s.Calls.ReadWithResult(ctx, *j.DoubtedCallID); {
	case err != nil && !store.NoRows(err), c.Status == call.Running, c.Status == call.OutcomeUnknown:
		return lastPage{}, false, err
	case c.Status != call.Succeeded:
		return lastPage{}, true, nil
	case c.SettledBy != nil:
		// A person has found that the vendor did the page that it was asked for.
		return lastPage{unseen: j.terms.PageSize}, true, nil
	default:
		all, err := s.DB.ResearchSources(ctx, j.OrganizationID)
		if err != nil {
			return lastPage{}, false, err
		}
		page, _ := j.readAnswer(new(sources(all).of(j.criteria.Source)), c) // An answer that cannot be read has no candidates.
		return lastPage{candidates: page.Candidates}, true, nil
	}
}
