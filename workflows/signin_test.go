package workflows_test

import (
	"testing"
	"time"

	"github.com/google/uuid"

	"sluice/activities"
	"sluice/internal/core/flow"
)

var signIns *activities.SignIn

var (
	signInPreparing  = flow.SignInState{Status: flow.SignInPreparing}
	signInWaiting    = flow.SignInState{Status: flow.SignInWaiting, ExpiresIn: 10 * time.Minute}
	signInExchanging = flow.SignInState{Status: flow.SignInExchanging}
	signInChecking   = flow.SignInState{Status: flow.SignInChecking}
	signInEnded      = flow.SignInState{Status: flow.SignInEnded}
)

// newConsent scripts a sign-in whose steps return the states in turn, whichever step it is.
func newConsent(t *testing.T, states ...flow.SignInState) *trial {
	r := newTrial(t)
	next := inTurn(states...)
	answer(r, signIns.DiscoverProvider, next)
	answer(r, signIns.RegisterClient, next)
	answer(r, signIns.ExpireSignInIfLate, next)
	answer(r, signIns.ExchangeCode, next)
	answer(r, signIns.CheckSignedInServer, next)
	return r
}

func TestASignInGoesOnWhenTheBrowserComesBack(t *testing.T) {
	for _, signal := range []flow.Signal{flow.Callback, flow.Changed} {
		r := newConsent(t, signInPreparing, signInWaiting, signInExchanging, signInChecking, signInEnded)
		r.signalAt(time.Minute, signal)
		r.complete(flow.Consent)
		r.wantSteps("0s DiscoverProvider", "0s RegisterClient",
			"1m0s ExpireSignInIfLate", "1m0s ExchangeCode", "1m0s CheckSignedInServer")
	}
}

func TestASignInExpiresThoughASignalClaimedACallback(t *testing.T) {
	stillWaiting := flow.SignInState{Status: flow.SignInWaiting, ExpiresIn: 9 * time.Minute}
	r := newConsent(t, signInPreparing, signInWaiting, stillWaiting, signInEnded)
	r.signalAt(time.Minute, flow.Callback)
	r.complete(flow.Consent)
	r.wantSteps("0s DiscoverProvider", "0s RegisterClient", "1m0s ExpireSignInIfLate", "10m0s ExpireSignInIfLate")
}

func TestASignInThatFailsTakesNoLaterStep(t *testing.T) {
	r := newConsent(t, signInPreparing, signInEnded)
	r.complete(flow.Consent)
	r.wantSteps("0s DiscoverProvider", "0s RegisterClient")
}

func TestAnExchangeIsTriedAgainAfterAPause(t *testing.T) {
	r := newConsent(t, signInExchanging, signInExchanging, signInExchanging, signInEnded)
	r.complete(flow.Consent)
	r.wantSteps("0s DiscoverProvider", "0s ExchangeCode", "2s ExchangeCode", "4s ExchangeCode")
}

func TestASignInThatIsStartedAgainPassesOverWhatIsDone(t *testing.T) {
	checking := newConsent(t, signInChecking, signInEnded)
	checking.complete(flow.Consent)
	checking.wantSteps("0s DiscoverProvider", "0s CheckSignedInServer")

	ended := newConsent(t, signInEnded)
	ended.complete(flow.Consent)
	ended.wantSteps("0s DiscoverProvider")
}

func TestASignInWaitsForAFreeSlotOfItsOrganization(t *testing.T) {
	busy := signInPreparing
	busy.Busy = true
	r := newConsent(t, busy, busy, signInPreparing, signInEnded)
	r.complete(flow.Consent)
	r.wantSteps("0s DiscoverProvider", "1s DiscoverProvider", "3s DiscoverProvider", "3s RegisterClient")
}

func TestASignInWhoseStepFailsForGoodIsGivenUp(t *testing.T) {
	r := newTrial(t)
	answer(r, signIns.DiscoverProvider, func(uuid.UUID) (flow.SignInState, error) {
		return flow.SignInState{}, failureOfClass(flow.ErrorPermanent)
	})
	perform(r, signIns.GiveUpSignIn, nil)
	if r.run(flow.Consent) == nil {
		t.Error("the workflow succeeded")
	}
	r.wantSteps("0s DiscoverProvider", "0s GiveUpSignIn")
}
