package limits

import (
	"strings"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mapserver"
)

func TestOneOrganizationsSearchesLeaveSlotsForAnothers(t *testing.T) {
	t.Parallel()
	const share = 16
	busy := apptest.Shared(t).NewOrganization(t).GrantCredits(1000)
	server := busy.AddPlacesSource(nil, mapserver.Many(1)...)
	arrived, release := apptest.StallPage(server, "dentist")
	for range share {
		busy.StartSearch(apptest.Dentists, apptest.Spending(23))
		testkit.Receive(t, "the search's request", arrived)
	}
	waiting := busy.StartSearch(apptest.Dentists, apptest.Spending(23))
	testkit.Eventually(t, "one more search to wait",
		func() bool { return apptest.WaitsFor(t, "research/"+waiting.JobID, "a slot") })

	other := apptest.Shared(t).NewOrganization(t).GrantCredits(1000)
	other.AddPlacesSource(nil, mapserver.Many(1)...)
	other.WantJobEnd(other.StartSearch(apptest.Dentists), "PARTIAL", "source_exhausted", 1, 23)
	assert.Equal(t, "the busy organization's requests", len(server.Queries()), share)

	release()
	busy.WantJobEnd(waiting, "PARTIAL", "source_exhausted", 1, 23)
}

func TestASearchWhoseStepKeepsFailingIsGivenUpAndReleasesItsCredits(t *testing.T) {
	t.Parallel()
	sluice := apptest.Start(t)
	owner := sluice.Administrator(t).GrantCredits(100)
	owner.AddPlacesSource(nil, mapserver.Many(1)...)
	sluice.Query(t, "ALTER TABLE research_leads ADD CONSTRAINT no_leads CHECK (false) NOT VALID")

	search := owner.StartSearch(apptest.Dentists)
	testkit.Eventually(t, "most of the step's tries", func() bool { return strings.Count(sluice.Log.String(), "no_leads") >= 7 })
	assert.Contains(t, owner.WantJobEnd(search, "FAILED", "given_up", 0, 0).Terminal.Detail, "given up")
	owner.WantCredits(100, 0)
	owner.AwaitNotifications("work_failed")
}
