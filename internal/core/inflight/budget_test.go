package inflight_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"sluice/internal/core/inflight"
)

const (
	mebibyte = 1 << 20
	limit    = 96 * mebibyte
	largest  = 32 * mebibyte
)

func newBudget() *inflight.Budget { return inflight.NewBudgets(limit).Replies }

// fill opens accounts of one size until another has no room.
func fill(budget *inflight.Budget, size int64) (accounts []*inflight.Account) {
	for {
		account := budget.NewAccount()
		if !account.TryTake(size) {
			return accounts
		}
		accounts = append(accounts, account)
	}
}

func wantUsage(t *testing.T, budget *inflight.Budget, bytes int64, waiting int) {
	t.Helper()
	want := inflight.Usage{Bytes: bytes, Limit: limit, Waiting: waiting}
	if got := budget.Usage(); got != want {
		t.Fatalf("the usage is %+v, want %+v", got, want)
	}
}

func TestAReaderWaitsForRoomAndTheOldestGetsItFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		budget := newBudget()
		holders := fill(budget, largest)
		if len(holders) != 3 {
			t.Fatalf("%d replies of 32 MiB have room, want 3", len(holders))
		}
		first, second := budget.NewAccount(), budget.NewAccount()
		for _, account := range []*inflight.Account{first, second} {
			go func() { _ = account.Take(t.Context(), largest) }()
			synctest.Wait()
		}
		wantUsage(t, budget, 3*(largest-inflight.Free), 2)

		holders[0].Close()
		synctest.Wait()
		if first.Held() != largest || second.Held() != 0 {
			t.Errorf("the waiters hold %d and %d bytes, want only the first to have room", first.Held(), second.Held())
		}
	})
}

func TestALongQueueOfOnePartyDoesNotStandBeforeTheOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		budget := newBudget()
		holders := fill(budget, largest)
		arrivals := []string{"slow", "slow", "slow", "slow", "quick", "other", "quick"}
		served := make(chan string, len(arrivals))
		for _, party := range arrivals {
			go func() {
				account := budget.NewAccount()
				defer account.Close()
				_ = account.TakeInTurn(t.Context(), party, largest)
				served <- party
			}()
			synctest.Wait()
		}
		holders[0].Close()
		for turn, want := range []string{"slow", "slow", "quick", "other", "slow", "quick", "slow"} {
			if got := <-served; got != want {
				t.Errorf("turn %d went to %s, want %s", turn, got, want)
			}
		}
	})
}

func TestAReaderThatGivesUpTakesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		budget := newBudget()
		holders := fill(budget, largest)
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		if err := budget.NewAccount().Take(ctx, largest); !errors.Is(err, context.DeadlineExceeded) {
			t.Fatalf("Take returned %v", err)
		}
		for _, holder := range holders {
			holder.Close()
		}
		wantUsage(t, budget, 0, 0)
	})
}

func TestLargeBodiesLeaveRoomForSmallerOnes(t *testing.T) {
	budget := newBudget()
	for _, size := range []int64{largest, inflight.Medium, inflight.Small} {
		if len(fill(budget, size)) == 0 {
			t.Errorf("beside larger bodies, there is no room for %d bytes", size)
		}
	}
	before := budget.Usage()
	if !budget.NewAccount().TryTake(inflight.Free) {
		t.Error("a full budget refuses what is free")
	}
	wantUsage(t, budget, before.Bytes, 0)
}

func TestBytesStayCountedUntilEveryoneHasClosedTheAccount(t *testing.T) {
	budget := newBudget()
	ctx, request := budget.Open(t.Context())
	reader, straggler := budget.Join(ctx), budget.Join(ctx)
	reader.TryTake(inflight.Free + mebibyte)
	reader.Close()
	request.Close()
	wantUsage(t, budget, mebibyte, 0)
	straggler.Close()
	wantUsage(t, budget, 0, 0)

	late := budget.Join(ctx)
	late.TryTake(inflight.Free + mebibyte)
	wantUsage(t, budget, mebibyte, 0)
	late.Close()
	wantUsage(t, budget, 0, 0)
}

func TestMovedBytesEndWithTheirNewAccount(t *testing.T) {
	budget := newBudget()
	stream, request := budget.NewAccount(), budget.NewAccount()
	stream.TryTake(inflight.Free + mebibyte)
	stream.Move(stream.Held(), request)
	stream.Close()
	wantUsage(t, budget, mebibyte, 0)
	request.Close()
	wantUsage(t, budget, 0, 0)
}

// If the readers blocked one another, synctest would report the deadlock.
func TestReadersThatGrowBitByBitAllFinishWithinTheBound(t *testing.T) {
	for seed := range uint64(20) {
		synctest.Test(t, func(t *testing.T) {
			budget := newBudget()
			var readers sync.WaitGroup
			for reader := range uint64(60) {
				readers.Go(func() {
					random := rand.New(rand.NewPCG(seed, reader))
					account := budget.NewAccount()
					defer account.Close()
					for size := random.Int64N(largest); account.Held() < size; {
						step := min(1+random.Int64N(2*mebibyte), size-account.Held())
						if err := account.Take(t.Context(), step); err != nil {
							t.Error(err)
						}
						if used := budget.Usage().Bytes; used > limit+largest {
							t.Errorf("%d bytes are in flight", used)
						}
						if random.IntN(10) == 0 {
							account.Release(account.Held() / 2)
						}
						time.Sleep(time.Duration(random.IntN(100)) * time.Millisecond)
					}
				})
			}
			readers.Wait()
			wantUsage(t, budget, 0, 0)
		})
	}
}

// BenchmarkSmallReply is what the budget adds to an ordinary call.
func BenchmarkSmallReply(b *testing.B) {
	budget := newBudget()
	for b.Loop() {
		ctx, request := budget.Open(b.Context())
		reader := budget.Join(ctx)
		reader.TryTake(1000)
		reader.Close()
		request.Close()
	}
}
