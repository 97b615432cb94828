package testkit_test

import (
	"testing"
	"testing/synctest"
	"time"

	"sluice/internal/testkit"
)

func TestATestWaitsOnlyForABoundaryThatIsNear(t *testing.T) {
	for _, c := range []struct {
		guard      func(testing.TB)
		from, want string
	}{
		{testkit.WithinOneDay, "2030-06-15 23:50", "2030-06-15 23:50"},
		{testkit.WithinOneDay, "2030-06-15 23:58", "2030-06-16 00:00"},
		{testkit.WithinOneMonth, "2030-06-15 23:58", "2030-06-15 23:58"},
		{testkit.WithinOneMonth, "2030-12-31 23:58", "2031-01-01 00:00"},
	} {
		synctest.Test(t, func(t *testing.T) {
			const layout = "2006-01-02 15:04"
			from, err := time.Parse(layout, c.from)
			if err != nil {
				t.Fatal(err)
			}
			time.Sleep(time.Until(from))
			c.guard(t)
			if got := time.Now().UTC().Format(layout); got != c.want {
				t.Errorf("from %s the test went on at %s, want %s", c.from, got, c.want)
			}
		})
	}
}

func TestAStepThatWasTooSlowIsRepeated(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		next := 3 * time.Second
		testkit.InTime(t, 2*time.Second, func() {
			time.Sleep(next)
			next -= time.Second
		})
		if next != 0 {
			t.Errorf("it stopped before the try of %s", next)
		}
	})
}
