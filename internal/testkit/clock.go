package testkit

import (
	"testing"
	"time"
)

// InTime is for a step that must beat a limit in the product, such as a grace period. A try that the machine made too
// slow proves nothing, so InTime repeats the step until a try has taken less than the limit. Check the results after it.
func InTime(t testing.TB, limit time.Duration, step func()) {
	t.Helper()
	Eventually(t, "a try that takes less than "+limit.String(), func() bool {
		began := time.Now()
		step()
		return time.Since(began) < limit
	})
}

// calendarMargin is more than any test takes that counts by the day or the month.
const calendarMargin = 5 * time.Minute

// WithinOneDay is for a test that counts by the UTC day. If the day is about to end, it waits for the next.
func WithinOneDay(t testing.TB) {
	t.Helper()
	year, month, day := time.Now().UTC().Date()
	waitIfNear(t, time.Date(year, month, day+1, 0, 0, 0, 0, time.UTC))
}

// WithinOneMonth is WithinOneDay for the UTC month, by which budgets and caps count.
func WithinOneMonth(t testing.TB) {
	t.Helper()
	year, month, _ := time.Now().UTC().Date()
	waitIfNear(t, time.Date(year, month+1, 1, 0, 0, 0, 0, time.UTC))
}

func waitIfNear(t testing.TB, boundary time.Time) {
	t.Helper()
	if left := time.Until(boundary); left < calendarMargin {
		t.Logf("waiting %s for midnight in UTC", left.Round(time.Second))
		time.Sleep(left)
	}
}
