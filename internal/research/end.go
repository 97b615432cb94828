package research

import (
	"context"
	"fmt"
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

// StopReason is why a job ended. Every [source.End] is also a StopReason.
type StopReason = db.StopReason

// The reasons to stop, other than those that a source gives when its results end.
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
	GivenUp                StopReason = "given_up"
)

// isFailure reports whether a job stopped because something went wrong.
func isFailure(reason StopReason) bool {
	switch reason {
	case ProviderError, ProviderQuota, ProviderOutcomeUnknown, SourceUnavailable, AccessLost, GivenUp:
		return true
	}
	return false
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

// endJob gives a locked job its final status, and charges for it in the same transaction. If a vendor was sent a call
// whose cost has not been counted, the credits stay on hold until CloseHold knows the cost.
func (s *Service) endJob(ctx context.Context, tx *store.Tx, j *job, reason StopReason, detail i18n.Message) error {
	now := time.Now()
	j.Status = endStatus(reason, j.Delivered)
	j.StopReason = reason
	j.Detail = detail
	j.EndedAt = &now
	if j.criteria.Source.IsMap() {
		return j.settle(ctx, tx)
	}

	callDetail := i18n.New("research.search_ended")
	sentCallID, answered, err := s.Calls.WithdrawByKey(ctx, tx, j.OrganizationID, j.ID, j.pageKey(), callDetail)
	if err != nil {
		return fmt.Errorf("withdraw the call to the vendor: %w", err)
	}
	// An answer is known to cost nothing where candidates are free, or if the job ends because the answer is
	// unreadable.
	answerIsFree := answered && (j.terms.CandidateAllowance == 0 || reason == ProviderError)
	if sentCallID == nil || answerIsFree {
		return j.settle(ctx, tx)
	}
	j.DoubtedCallID = sentCallID
	return j.save(ctx, tx)
}

// settle charges for a locked job, and releases the rest of its hold. The charge never exceeds the quote, even if a
// source has returned more than it is documented to.
func (j *job) settle(ctx context.Context, tx *store.Tx) error {
	charge := min(j.terms.Tariff.price(j.Delivered, j.Billed), j.Reserved)
	j.Charged = &charge
	if err := j.save(ctx, tx); err != nil {
		return err
	}
	if err := credit.Close(ctx, tx, j.ID, charge); err != nil {
		return fmt.Errorf("charge for the search: %w", err)
	}
	return nil
}

// cancelJobs cancels the given jobs that have not ended. It locks every job before it ends the first, because ending a
// job locks the balance of credits, and the workflow of another job may hold that job's lock while it waits for the
// balance.
func (s *Service) cancelJobs(ctx context.Context, tx *store.Tx, detail i18n.Message, ids ...uuid.UUID) error {
	var openJobs []*job
	for _, id := range ids {
		j, err := lockJob(ctx, tx, id)
		if err != nil {
			return err
		}
		if j.EndedAt == nil {
			openJobs = append(openJobs, j)
		}
	}
	for _, j := range openJobs {
		if err := s.endJob(ctx, tx, j, WasCancelled, detail); err != nil {
			return err
		}
	}
	return tx.Signal(ctx, flow.ResearchJob, flow.Cancelled, ids...)
}

// cancelOpenJob cancels a job that was read without a lock, and so may be gone.
func (s *Service) cancelOpenJob(ctx context.Context, tx *store.Tx, detail i18n.Message, id uuid.UUID) error {
	err := s.cancelJobs(ctx, tx, detail, id)
	if store.NoRows(err) {
		return nil
	}
	return err
}

// CloseHold charges for a job that ended with its credits still on hold, once the outcome of its last call is known.
func (s *Service) CloseHold(ctx context.Context, id uuid.UUID) (flow.SearchState, error) {
	settled := flow.SearchState{Phase: flow.SearchSettled}
	row, err := s.DB.ResearchJob(ctx, id)
	if store.NoRows(err) {
		return settled, nil
	}
	if err != nil {
		return flow.SearchState{}, fmt.Errorf("read the search: %w", err)
	}
	if state := stateOf(&row); state.Phase != flow.SearchHoldsCredits {
		return state, nil
	}
	page, err := s.lastPageOf(ctx, jobOf(row))
	if err != nil {
		return flow.SearchState{}, err
	}
	if page.wait != "" {
		return flow.SearchState{Phase: page.wait}, nil
	}
	return settled, s.chargeWithLastPage(ctx, id, page)
}

// chargeWithLastPage closes a job's hold. Nothing on the last page is delivered, so only the page's candidates can add
// to the charge.
func (s *Service) chargeWithLastPage(ctx context.Context, id uuid.UUID, page *lastPage) error {
	return s.DB.Transact(ctx, func(tx *store.Tx) error {
		j, err := lockJob(ctx, tx, id)
		if err != nil {
			return err
		}
		if j.Charged != nil {
			return nil
		}
		// The page is counted on a copy of the job, because the job takes only the page's bill and not its other
		// counts.
		counted := jobOf(j.ResearchJob)
		_, billed, err := counted.countCandidates(ctx, tx, page.candidates)
		if err != nil {
			return err
		}
		if err := s.storeLeads(ctx, tx, j, nil, billed); err != nil {
			return err
		}
		j.Billed = min(counted.Billed+page.unseen, j.terms.CandidateAllowance)
		return j.settle(ctx, tx)
	})
}

// lastPage is what a vendor did for the call that was in doubt when its job ended.
type lastPage struct {
	candidates []source.Candidate
	// unseen is the number of candidates to bill for an answer that was lost.
	unseen int32
	// wait is set while the outcome of the call is not known.
	wait flow.SearchPhase
}

func (s *Service) lastPageOf(ctx context.Context, j *job) (*lastPage, error) {
	if j.DoubtedCallID == nil {
		return &lastPage{}, nil
	}
	// A call that has been deleted reads as the zero call, which did not succeed and so costs nothing.
	lastCall, err := s.Calls.ReadWithResult(ctx, *j.DoubtedCallID)
	if err != nil && !store.NoRows(err) {
		return nil, fmt.Errorf("read the last call to the vendor: %w", err)
	}
	switch {
	case lastCall.Status == call.Running:
		return &lastPage{wait: flow.SearchAwaitsVendor}, nil
	case lastCall.Status == call.OutcomeUnknown:
		return &lastPage{wait: flow.SearchCostIsUnknown}, nil
	case lastCall.Status != call.Succeeded:
		return &lastPage{}, nil
	case lastCall.SettledBy != nil:
		// A person has found that the vendor served the page that it was asked for.
		return &lastPage{unseen: j.terms.PageSize}, nil
	}
	configured, err := loadSources(ctx, s.DB.Queries, j.OrganizationID)
	if err != nil {
		return nil, err
	}
	settings := configured.settingsOf(j.criteria.Source)
	page, _ := j.readAnswer(&settings, lastCall) // An answer that cannot be read has no candidates.
	return &lastPage{candidates: page.Candidates}, nil
}
