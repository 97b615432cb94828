package inflight

import (
	"runtime"
	"runtime/metrics"
	"sync/atomic"
)

var collecting atomic.Bool

// collectInBackground frees a large reply that has been sent. Its room is free at once, but its memory only after a
// collection, and at Go's own pace about five such replies pile up. No request waits for this, and the bound does not
// depend on it. It does nothing beside a heap so large that scanning the heap would cost more than reading the reply did.
func collectInBackground(freed int64) {
	if freed <= Medium || !collecting.CompareAndSwap(false, true) {
		return
	}
	go func() {
		defer collecting.Store(false)
		scanned := []metrics.Sample{{Name: "/gc/scan/total:bytes"}}
		metrics.Read(scanned)
		if scanned[0].Value.Uint64() < 4*uint64(freed) { //nolint:gosec // freed is positive.
			runtime.GC()
		}
	}()
}
