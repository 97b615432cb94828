package testkit

import (
	"sync"
	"testing"
	"time"
)

// Receive waits for a value, and ends the test if none comes. The argument what completes "waited for …".
func Receive[T any](t testing.TB, what string, from <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-from:
	case <-time.After(Timeout):
		t.Fatalf("waited %s for %s", Timeout, what)
	}
	return value
}

// Together runs the steps at the same moment, and returns their results in order.
func Together[T any](count int, step func(i int) T) []T {
	results, begin := make([]T, count), make(chan struct{})
	var steps sync.WaitGroup
	for i := range count {
		steps.Go(func() {
			<-begin
			results[i] = step(i)
		})
	}
	close(begin)
	steps.Wait()
	return results
}
