package mcp

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestACallsTimeLimitLeavesOutItsWaitsForRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		began := time.Now()
		ctx, cancel := WithTimeout(t.Context(), time.Minute)
		defer cancel()
		pool, call := &Pool{backlog: newBacklog()}, &request{}
		time.Sleep(20 * time.Second)
		endFirst, endSecond := pool.beginWait(ctx, call), pool.beginWait(ctx, call)
		time.Sleep(time.Hour)
		endFirst()
		time.Sleep(time.Hour)
		endSecond()

		<-ctx.Done()
		if took := time.Since(began); took != 2*time.Hour+time.Minute {
			t.Errorf("the call timed out after %s", took)
		}
		if failure := contextFailure(ctx, Unknown); failure.Kind != Timeout {
			t.Errorf("the failure is %s", failure.Kind)
		}
	})
}

func TestACallIsQueuedBehindItsToolsBacklogAndThenRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, export := newBacklog(), source{account: "ada", tool: "export"}
		remove := b.add(export)
		// The call's own limit is shorter than its time in the queue, which does not count against it.
		ctx, cancel := WithTimeout(t.Context(), time.Second)
		defer cancel()

		began := time.Now()
		refusal := b.admit(ctx, export, writeBacklog, 10*time.Second)
		if refusal == nil || refusal.Delivery != NotRun || time.Since(began) != 10*time.Second {
			t.Fatalf("after %s, the refusal is %+v", time.Since(began), refusal)
		}
		time.AfterFunc(5*time.Second, remove)
		if refusal := b.admit(ctx, export, writeBacklog, 10*time.Second); refusal != nil || ctx.Err() != nil {
			t.Errorf("once the backlog has gone, the refusal is %v and the context's error %v", refusal, ctx.Err())
		}
	})
}
