package workflows_test

import (
	"testing"
	"time"

	"github.com/google/uuid"

	"sluice/activities"
	"sluice/internal/core/flow"
)

var notices *activities.Notify

// newNotify scripts a delivery whose tries have the outcomes in turn.
func newNotify(t *testing.T, delivery flow.DeliveryState, outcomes ...flow.DeliveryOutcome) *trial {
	r := newTrial(t)
	answer(r, notices.ReadDelivery, inTurn(delivery))
	answer(r, notices.SendDelivery, inTurn(outcomes...))
	perform(r, notices.DropDelivery, nil)
	perform(r, notices.ExpireMail, nil)
	return r
}

func TestADeliveryPausesForASecondAndAQuarterOfItsAge(t *testing.T) {
	r := newNotify(t, flow.DeliveryState{Age: time.Minute}, flow.DeliveryFailed, flow.DeliveryFailed, flow.DeliveryDone)
	r.complete(flow.Notify)
	r.wantSteps("0s ReadDelivery", "0s SendDelivery", "16s SendDelivery", "36s SendDelivery")
}

func TestAWebhookIsGivenUpAfterADayAndAMailIsNot(t *testing.T) {
	const age = 24*time.Hour - 15*time.Minute
	outcomes := []flow.DeliveryOutcome{flow.DeliveryFailed, flow.DeliveryFailed, flow.DeliveryFailed, flow.DeliveryDone}
	tries := []string{"0s ReadDelivery", "0s SendDelivery", "10m0s SendDelivery", "20m0s SendDelivery"}

	webhook := newNotify(t, flow.DeliveryState{Age: age, ToWebhook: true}, outcomes...)
	webhook.complete(flow.Notify)
	webhook.wantSteps(append(tries, "20m0s DropDelivery")...)

	mail := newNotify(t, flow.DeliveryState{Age: age}, outcomes...)
	mail.complete(flow.Notify)
	mail.wantSteps(append(tries, "30m0s SendDelivery")...)
}

func TestAnOldDeliveryThatFindsNoSlotSoonTriesAgain(t *testing.T) {
	r := newNotify(t, flow.DeliveryState{Age: time.Hour}, flow.DeliveryBusy, flow.DeliveryBusy, flow.DeliveryDone)
	r.complete(flow.Notify)
	r.wantSteps("0s ReadDelivery", "0s SendDelivery", "1s SendDelivery", "3s SendDelivery")
}

func TestAMailExpiresAfterSevenDays(t *testing.T) {
	r := newNotify(t, flow.DeliveryState{Age: 7*24*time.Hour - 5*time.Minute}, flow.DeliveryFailed)
	r.complete(flow.Notify)
	r.wantSteps("0s ReadDelivery", "0s SendDelivery", "10m0s SendDelivery", "10m0s ExpireMail")
}

func TestAMailToNoMailboxIsDroppedAtOnce(t *testing.T) {
	r := newNotify(t, flow.DeliveryState{}, flow.DeliveryRejected)
	r.complete(flow.Notify)
	r.wantSteps("0s ReadDelivery", "0s SendDelivery", "0s DropDelivery")
}

func TestADeliveryThatIsGoneIsNotTried(t *testing.T) {
	r := newNotify(t, flow.DeliveryState{Gone: true}, flow.DeliveryDone)
	r.complete(flow.Notify)
	r.wantSteps("0s ReadDelivery")
}

func TestADeliveryWaitsBehindItsRecipientsEarlierMessage(t *testing.T) {
	r := newTrial(t)
	behind := flow.DeliveryState{IsBehind: true}
	answer(r, notices.ReadDelivery, inTurn(behind, behind, flow.DeliveryState{}))
	answer(r, notices.SendDelivery, inTurn(flow.DeliveryDone))
	r.signalAt(12*time.Minute, flow.EarlierMessageEnded)
	r.complete(flow.Notify)
	r.wantSteps("0s ReadDelivery", "10m0s ReadDelivery", "12m0s ReadDelivery", "12m0s SendDelivery")
}

func TestADeliveryWhoseStepFailsForGoodIsGivenUp(t *testing.T) {
	r := newTrial(t)
	answer(r, notices.ReadDelivery, inTurn(flow.DeliveryState{}))
	answer(r, notices.SendDelivery, func(uuid.UUID) (flow.DeliveryOutcome, error) {
		return "", failureOfClass(flow.ErrorPermanent)
	})
	perform(r, notices.GiveUpDelivery, nil)
	if r.run(flow.Notify) == nil {
		t.Error("the workflow succeeded")
	}
	r.wantSteps("0s ReadDelivery", "0s SendDelivery", "0s GiveUpDelivery")
}
