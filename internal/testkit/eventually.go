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
	for deadline := time.Now().Add(Timeout); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited %s for %s", Timeout, what)
		}
	}
}
