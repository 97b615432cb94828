package notify_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

func TestAWebhookThatHangsGetsFourRequestsAtOnceAndHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	const slots, notices = 4, 6
	sluice := apptest.Shared(t)
	var open, mostOpen atomic.Int32
	released := make(chan struct{})
	hanging := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		// The server notices that a request is abandoned only once it has read the body.
		_, _ = io.Copy(io.Discard, r.Body)
		count := open.Add(1)
		defer open.Add(-1)
		mostOpen.CompareAndSwap(count-1, count)
		select {
		case <-released:
		case <-r.Context().Done():
		}
	}))
	defer hanging.Close()
	s := sluice.NewScene(t, "writes", mcpserver.Options{})
	working := apptest.NewWebhookReceiver(t)
	s.Owner.NewWebhook(hanging.URL)
	s.Owner.NewWebhook(working.URL)

	for n := range notices {
		s.Hold(fmt.Sprintf(`{"n":%d}`, n))
	}
	working.Await(t, notices)
	testkit.Eventually(t, "the hanging webhook's slots to fill", func() bool { return mostOpen.Load() >= slots })
	assert.Equal(t, "the most requests at once", mostOpen.Load(), slots)

	close(released)
	testkit.Eventually(t, "the rest to be sent", func() bool {
		return len(sluice.Query(t, "SELECT '' FROM deliveries WHERE organization_id = $1", s.Owner.OrganizationID)) == 0
	})
}

func TestADeliveryThatCannotBeReadIsGivenUpAndToldInTheConsoleOnly(t *testing.T) {
	t.Parallel()
	sluice := apptest.Shared(t)
	owner := sluice.NewOrganization(t)
	service := apptest.NewWebhookReceiver(t)
	hook := owner.NewWebhook(service.URL)

	// Its workflow is lost too.
	sluice.Query(t,
		"INSERT INTO deliveries (id, organization_id, webhook_id, message) VALUES (gen_random_uuid(), $1, $2, 'broken')",
		owner.OrganizationID, hook.ID)
	sluice.TriggerSchedule(t, "Housekeeping")

	assert.Contains(t, owner.AwaitNotifications("work_failed")[0].Title, "could not be sent")
	assert.Equal(t, "the deliveries",
		sluice.Query(t, "SELECT id::text FROM deliveries WHERE organization_id = $1", owner.OrganizationID), []string{})
	assert.Equal(t, "the webhook's requests", len(service.Await(t, 0)), 0)
}
