package notify_test

import (
	"log/slog"
	"testing"

	"github.com/google/uuid"

	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/org/notify"
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
)

// newService returns a service without a mail server, on an instance's database.
func newService(t *testing.T, sluice *apptest.Instance) (*notify.Service, *store.DB) {
	t.Helper()
	quiet := slog.New(slog.DiscardHandler)
	database, err := store.Open(t.Context(), sluice.Setting("SLUICE_DATABASE_URL"), quiet)
	assert.NoError(t, err)
	t.Cleanup(database.Close)
	return notify.New(notify.Config{DB: database, Log: quiet}), database
}

func TestAPersonHearsOfTheSameFailureOnceAnHour(t *testing.T) {
	t.Parallel()
	sluice := apptest.Shared(t)
	owner := sluice.NewOrganization(t)
	member := owner.NewMember("member")
	service, database := newService(t, sluice)
	tell := func(person *apptest.Client, title, path, topic string) int {
		notice := notify.Notice{
			Kind:         notify.WorkFailed,
			Organization: uuid.MustParse(owner.OrganizationID),
			Members:      []uuid.UUID{uuid.MustParse(person.ID)},
			Title:        i18n.Verbatim(title),
			Body:         i18n.Verbatim(uuid.NewString()),
			Path:         path,
			Topic:        topic,
		}
		assert.NoError(t, database.Transact(t.Context(), func(tx *store.Tx) error {
			return service.Send(t.Context(), tx, notice)
		}))
		return len(person.Notifications())
	}

	assert.Equal(t, "after the first", tell(owner, "Failed", "/runs/1", ""), 1)
	assert.NoError(t, service.CleanUp(t.Context()))
	assert.Equal(t, "after a repeat", tell(owner, "Failed", "/runs/1", ""), 1)
	assert.Equal(t, "after another run", tell(owner, "Failed", "/runs/2", ""), 2)
	assert.Equal(t, "after another title", tell(owner, "Lost", "/runs/1", ""), 3)
	assert.Equal(t, "after another topic", tell(owner, "Failed", "/runs/1", "other"), 4)
	assert.Equal(t, "another person's", tell(member, "Failed", "/runs/1", ""), 1)

	sluice.Query(t, "UPDATE failure_notices SET sent_at = now() - interval '1 hour' WHERE recipient_id = $1", owner.ID)
	assert.Equal(t, "after an hour", tell(owner, "Failed", "/runs/1", ""), 5)
	assert.NoError(t, service.CleanUp(t.Context()))
	assert.Equal(t, "the records that are kept",
		len(sluice.Query(t, "SELECT '' FROM failure_notices WHERE recipient_id = $1", owner.ID)), 1)
}

func TestMailsThatExpireAreDroppedWithOneNotification(t *testing.T) {
	t.Parallel()
	// On the shared instance, Housekeeping could give these mails a workflow.
	sluice := apptest.Start(t)
	owner := sluice.Administrator(t)
	service, _ := newService(t, sluice)

	for range 3 {
		mail := sluice.Query(t, `INSERT INTO deliveries (id, organization_id, user_id, message)
			VALUES (gen_random_uuid(), $1, $2, '') RETURNING id::text`, owner.OrganizationID, owner.ID)[0]
		assert.NoError(t, service.ExpireMail(t.Context(), uuid.MustParse(mail)))
	}

	assert.Contains(t, owner.AwaitNotifications("work_failed")[0].Body, "for 7 days")
	assert.Equal(t, "the deliveries",
		sluice.Query(t, "SELECT id::text FROM deliveries WHERE organization_id = $1", owner.OrganizationID), []string{})
}
