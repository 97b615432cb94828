package research_test

import (
	"testing"

	"go.temporal.io/api/enums/v1"

	"sluice/internal/core/flow"
	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mapserver"
)

func TestAPageThatIsPaidForOutlastsTheCancellationOfItsActivity(t *testing.T) {
	t.Parallel()
	sluice := apptest.Shared(t)
	owner := sluice.NewOrganization(t).GrantCredits(1000)
	server := owner.AddPlacesSource(nil, mapserver.Many(40)...)
	arrived, release := apptest.StallPage(server, "pageToken")
	search := owner.StartSearch(apptest.Dentists, object{"maxResults": 40})
	testkit.Receive(t, "the second page", arrived)

	// The activity's next heartbeat is refused, as it is after Temporal has missed the earlier ones.
	workflow := "research/" + search.JobID
	apptest.TerminateWorkflow(t, workflow)
	sluice.Query(t, "INSERT INTO outbox (workflow, subject) VALUES ($1, $2)", flow.ResearchJob, search.JobID)
	testkit.Eventually(t, "a new workflow to wait past that heartbeat", func() bool { return timersFired(t, workflow) >= 2 })

	release()
	owner.WantJobEnd(search, "COMPLETE", "target_reached", 40, 40)
	assert.Equal(t, "the requests for two pages", len(server.Queries()), 2)
}

// timersFired counts the timers that have fired in the latest execution of a workflow.
func timersFired(t *testing.T, workflow string) (count int) {
	t.Helper()
	client := apptest.TemporalClient(t)
	events := client.GetWorkflowHistory(t.Context(), workflow, "", false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT)
	for events.HasNext() {
		event, err := events.Next()
		assert.NoError(t, err)
		if event.GetEventType() == enums.EVENT_TYPE_TIMER_FIRED {
			count++
		}
	}
	return count
}
