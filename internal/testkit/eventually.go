package testkit

import (
	"testing"
	"time"
)

const patience = 2 * time.Minute

// Eventually polls until holds returns true, and fails the test if it has not after two minutes. The argument what
// completes the sentence "waited for …".
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited %s for %s", patience, what)
		}
	}
}
