package notify

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// repeatPeriod is how long a recipient is spared the repeats of a WorkFailed notice. One cause can fail hundreds of rows.
const repeatPeriod = time.Hour

// withoutRepeats returns the people and the webhooks that have not had a notice within repeatPeriod, and records that
// they get it. Two notices are the same if their organization, title, path and topic are.
func withoutRepeats(
	ctx context.Context, tx *store.Tx, notice *Notice, people []db.RecipientsRow, hooks []uuid.UUID,
) ([]db.RecipientsRow, []uuid.UUID, error) {
	recipients := slices.Clone(hooks)
	for _, person := range people {
		recipients = append(recipients, person.ID)
	}
	hash := sha256.Sum256(fmt.Appendf(nil, "%s %q %q %q", notice.Organization, notice.Title, notice.Path, notice.Topic))
	due, err := tx.RecordFailureNotice(ctx, hash[:], recipients, repeatPeriod)
	if err != nil {
		return nil, nil, fmt.Errorf("record who gets the notice: %w", err)
	}
	people = slices.DeleteFunc(people, func(person db.RecipientsRow) bool { return !slices.Contains(due, person.ID) })
	hooks = slices.DeleteFunc(hooks, func(hook uuid.UUID) bool { return !slices.Contains(due, hook) })
	return people, hooks, nil
}
