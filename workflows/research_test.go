package workflows_test

import (
	"testing"
	"time"

	"github.com/google/uuid"

	"sluice/activities"
	"sluice/internal/core/flow"
)

var searches *activities.Research

type searchScript = func(uuid.UUID) (flow.SearchState, error)

func newSearch(t *testing.T, pages, charges searchScript) *trial {
	r := newTrial(t)
	answer(r, searches.FetchLeads, pages)
	answer(r, searches.ChargeForSearch, charges)
	perform(r, searches.GiveUpSearch, nil)
	return r
}

func searchPhases(phases ...flow.SearchPhase) searchScript {
	states := make([]flow.SearchState, len(phases))
	for i, phase := range phases {
		states[i].Phase = phase
	}
	return inTurn(states...)
}

func TestASearchGivesABusySourceLongerPausesAndStartsAfreshAfterAPage(t *testing.T) {
	busy := flow.SearchState{Phase: flow.SearchSourceIsBusy}
	askedToWait := flow.SearchState{Phase: flow.SearchSourceIsBusy, Wait: 30 * time.Second}
	page := flow.SearchState{Phase: flow.SearchNeedsPage}
	r := newSearch(t, inTurn(busy, busy, askedToWait, page, busy, flow.SearchState{Phase: flow.SearchSettled}), nil)
	r.complete(flow.ResearchJob)
	r.wantSteps("0s FetchLeads", "1s FetchLeads", "3s FetchLeads", "33s FetchLeads", "33s FetchLeads", "34s FetchLeads")
}

func TestASearchWaitsItsTurnUntilItIsCancelled(t *testing.T) {
	for _, phase := range []flow.SearchPhase{flow.SearchAwaitsSlot, flow.SearchAwaitsOverpass, flow.SearchSourceIsBusy} {
		r := newSearch(t, searchPhases(phase, phase, phase, flow.SearchSettled), nil)
		r.signalAt(4*time.Second, flow.Cancelled)
		r.complete(flow.ResearchJob)
		r.wantSteps("0s FetchLeads", "1s FetchLeads", "3s FetchLeads", "4s FetchLeads")
	}
}

func TestASearchWaitsForItsVendorsCall(t *testing.T) {
	for _, phase := range []flow.SearchPhase{flow.SearchAwaitsApproval, flow.SearchAwaitsVendor} {
		for _, signal := range []flow.Signal{flow.CallEnded, flow.Cancelled} {
			r := newSearch(t, searchPhases(phase, phase, flow.SearchSettled), nil)
			r.signalAt(90*time.Second, signal)
			r.complete(flow.ResearchJob)
			r.wantSteps("0s FetchLeads", "1m0s FetchLeads", "1m30s FetchLeads")
		}
	}
}

func TestAnEndedSearchWaitsForItsLastCallButNotForAPerson(t *testing.T) {
	for _, last := range []flow.SearchPhase{flow.SearchSettled, flow.SearchCostIsUnknown} {
		r := newSearch(t, searchPhases(flow.SearchHoldsCredits), searchPhases(flow.SearchAwaitsVendor, last))
		r.signalAt(20*time.Second, flow.CallEnded)
		r.complete(flow.ResearchJob)
		r.wantSteps("0s FetchLeads", "0s ChargeForSearch", "20s ChargeForSearch")
	}
}

func TestASearchWhoseStepCannotSucceedIsGivenUp(t *testing.T) {
	fail := func(uuid.UUID) (flow.SearchState, error) {
		return flow.SearchState{}, failureOfClass(flow.ErrorPermanent)
	}
	fetching := newSearch(t, fail, nil)
	if fetching.run(flow.ResearchJob) == nil {
		t.Fatal("the workflow succeeded, want an error")
	}
	fetching.wantSteps("0s FetchLeads", "0s GiveUpSearch")

	charging := newSearch(t, searchPhases(flow.SearchHoldsCredits), fail)
	if charging.run(flow.ResearchJob) == nil {
		t.Fatal("the workflow succeeded, want an error")
	}
	charging.wantSteps("0s FetchLeads", "0s ChargeForSearch", "0s GiveUpSearch")
}
