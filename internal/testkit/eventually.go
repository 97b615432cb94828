package testkit

import (
	"testing"
	"time"
)

// Timeout bounds every wait in a test. It is generous, since no test asserts how long something takes.
const Timeout = 2 * time.Minute

// Eventually polls until holds returns true, and fails the test if it has not after two minutes. The argument what
// completes the sentence "waited for …".
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	began := time.Now()
	for !holds() {
		waited := time.Since(began)
		if waited > Timeout {
			t.Fatalf("waited %s for %s", Timeout, what)
		}
		// A long wait polls less often, so that it leaves the processor to what it waits for.
		time.Sleep(min(max(waited/10, 20*time.Millisecond), 250*time.Millisecond))
	}
}
