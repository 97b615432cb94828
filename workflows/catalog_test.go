package workflows_test

import (
	"context"
	"testing"
	"time"

	"github.com/google/uuid"
	"go.temporal.io/sdk/activity"

	"sluice/activities"
	"sluice/internal/core/flow"
	"sluice/internal/testkit/assert"
)

var catalog *activities.Catalog

var (
	morePages    = flow.SyncState{Stage: flow.SyncHasMorePages}
	allPages     = flow.SyncState{Stage: flow.SyncHasAllPages}
	registryAway = flow.SyncState{Stage: flow.SyncRegistryIsAway}
)

func newSync(t *testing.T, pages func(uuid.UUID) (flow.SyncState, error)) *trial {
	r := newTrial(t)
	answer(r, catalog.SyncPage, pages)
	perform(r, catalog.PruneMirror, nil)
	perform(r, catalog.FailSync, nil)
	perform(r, catalog.GiveUpSync, nil)
	return r
}

func TestASyncStoresEachPageAndThenPrunes(t *testing.T) {
	r := newSync(t, inTurn(morePages, morePages, allPages))
	r.complete(flow.RegistrySync)
	r.wantSteps("0s SyncPage", "0s SyncPage", "0s SyncPage", "0s PruneMirror")
}

func TestASyncThatHasEndedPrunesNothing(t *testing.T) {
	r := newSync(t, inTurn(morePages, flow.SyncState{Stage: flow.SyncHasEnded}))
	r.complete(flow.RegistrySync)
	r.wantSteps("0s SyncPage", "0s SyncPage")
}

func TestASyncBacksOffAnewForEachPage(t *testing.T) {
	r := newSync(t, inTurn(registryAway, registryAway, morePages, registryAway, allPages))
	r.complete(flow.RegistrySync)
	r.wantSteps("0s SyncPage", "1s SyncPage", "3s SyncPage", "3s SyncPage", "4s SyncPage", "4s PruneMirror")
}

func TestASyncWaitsAsTheRegistryAsksForUpToTenMinutes(t *testing.T) {
	asksFor := func(pause time.Duration) flow.SyncState {
		return flow.SyncState{Stage: flow.SyncRegistryIsAway, RetryAfter: pause}
	}
	r := newSync(t, inTurn(asksFor(2*time.Minute), asksFor(24*time.Hour), allPages))
	r.complete(flow.RegistrySync)
	r.wantSteps("0s SyncPage", "2m0s SyncPage", "12m0s SyncPage", "12m0s PruneMirror")
}

func TestTheTenthFailureOfAPageEndsItsSync(t *testing.T) {
	r := newSync(t, inTurn(registryAway))
	r.complete(flow.RegistrySync)
	r.wantSteps("0s SyncPage", "1s SyncPage", "3s SyncPage", "7s SyncPage", "15s SyncPage", "31s SyncPage",
		"1m3s SyncPage", "2m3s SyncPage", "3m3s SyncPage", "4m3s SyncPage", "4m3s FailSync")
}

func TestASyncWhosePageCannotBeStoredIsGivenUp(t *testing.T) {
	r := newSync(t, func(uuid.UUID) (flow.SyncState, error) {
		return flow.SyncState{}, failureOfClass(flow.ErrorPermanent)
	})
	if r.run(flow.RegistrySync) == nil {
		t.Error("the workflow succeeded")
	}
	r.wantSteps("0s SyncPage", "0s GiveUpSync")
}

func TestKeepMirroredBeginsASync(t *testing.T) {
	r := newTrial(t)
	name := activityName(catalog.BeginSync)
	begin := func(context.Context) error {
		r.record(name)
		return nil
	}
	r.RegisterActivityWithOptions(begin, activity.RegisterOptions{Name: name})
	r.ExecuteWorkflow(flow.KeepMirrored)
	assert.NoError(t, r.GetWorkflowError())
	r.wantSteps("0s BeginSync")
}

func newCatalogCheck(t *testing.T, publish func(uuid.UUID) error) *trial {
	r := newTrial(t)
	answer(r, catalog.CheckCatalogBatch, inTurn(true, false))
	perform(r, catalog.PublishFindings, publish)
	perform(r, catalog.GiveUpCatalogCheck, nil)
	return r
}

func TestACatalogCheckPublishesAfterItsLastBatch(t *testing.T) {
	r := newCatalogCheck(t, nil)
	r.complete(flow.CatalogCheck)
	r.wantSteps("0s CheckCatalogBatch", "0s CheckCatalogBatch", "0s PublishFindings")
}

func TestACatalogCheckThatCannotPublishIsGivenUp(t *testing.T) {
	r := newCatalogCheck(t, alwaysFail(flow.ErrorPermanent))
	if r.run(flow.CatalogCheck) == nil {
		t.Error("the workflow succeeded")
	}
	r.wantSteps("0s CheckCatalogBatch", "0s CheckCatalogBatch", "0s PublishFindings", "0s GiveUpCatalogCheck")
}
