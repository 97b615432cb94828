package inflight

import (
	"runtime"
	"runtime/metrics"
	"sync/atomic"
)

var collecting atomic.Bool

// collectInBackground runs the garbage collector after a large reply has been sent. The reply's room in the budget is
// free at once, but its memory only after a collection, and at Go's own pace about five such replies pile up. No request
// waits for the collection, and the budget does not depend on it.
func collectInBackground(freed int64) {
	if freed <= Medium {
		return
	}
	if !collecting.CompareAndSwap(false, true) {
		return
	}
	go func() {
		defer collecting.Store(false)
		samples := []metrics.Sample{{Name: "/gc/scan/total:bytes"}}
		metrics.Read(samples)
		// Scanning a much larger heap would cost more than reading the reply did.
		isWorthScanning := samples[0].Value.Uint64() < 4*uint64(freed) //nolint:gosec // freed is positive.
		if isWorthScanning {
			runtime.GC()
		}
	}()
}
