package chaos

import (
	"flag"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/oauthserver"
)

var longChaos = flag.Bool("chaos", false, "run the long form of TestChaos, as make chaos does")

// promisedRecovery is the contract's bound on how soon interrupted work goes on.
const promisedRecovery = 30 * time.Second

// The long form fails unless it reaches these.
const (
	minFaults = 300
	minCalls  = 100_000
	// minCallsWithKey is for the tool that takes an idempotency key.
	minCallsWithKey = 10_000
)

const faultsPerBurst = 12

// plan is the size of a run.
type plan struct {
	faults  []fault
	streams []*stream
	// Each fault waits until there have been this many writes, and this many answered calls, for it and each before it.
	writesPerFault, callsPerFault int
}

func shortPlan() plan {
	return plan{
		faults: []fault{
			killAt(atAccepted), cutOffAt(atMarked), killAt(atTokenEndpoint), killAPI, killAt(atServer),
			cutOffAt(atRecorded), killAt(atEnding), postgresCrash,
		},
		streams:        []*stream{{interval: 60 * time.Millisecond, atOnce: 25, play: (*scenario).anyKind}},
		writesPerFault: 8,
	}
}

func longPlan(random *rand.Rand) plan {
	rounds := (minFaults + len(allFaults) - 1) / len(allFaults)
	faults := slices.Repeat(allFaults, rounds)
	random.Shuffle(len(faults), func(i, j int) { faults[i], faults[j] = faults[j], faults[i] })
	// A crash loses the last reads from the log, in which the calls are counted at the end.
	const withMargin = minCalls * 105 / 100
	return plan{
		faults: faults,
		streams: []*stream{
			{interval: 60 * time.Millisecond, atOnce: 60, play: (*scenario).anyKind},
			{interval: 6 * time.Millisecond, atOnce: 200, play: (*scenario).cheapKind},
		},
		callsPerFault: withMargin / len(faults),
	}
}

// TestChaos strikes a cluster under load with bursts of faults, one fault straight after another, and lets it recover
// after each burst. The seed fixes the order of the faults, their victims and the scenarios, though not how they interleave.
func TestChaos(t *testing.T) {
	t.Parallel()
	seed := chaosSeed(t)
	t.Logf("CHAOS_SEED=%d", seed)
	inj := newInjector(t, seed)
	size := shortPlan()
	if *longChaos {
		size = longPlan(inj.random)
	}
	load := newWorkload(newStage(inj), seed, size.streams)

	var all, promised recovery
	injected := 0
	for burst := range slices.Chunk(size.faults, faultsPerBurst) {
		stop := load.start()
		for _, f := range burst {
			injected++
			waitUntil(t, "more traffic", func() bool {
				return load.ledger.size() >= injected*size.writesPerFault &&
					load.answered.Load() >= int64(injected*size.callsPerFault)
			})
			if strings.Contains(f.name, "token") {
				// Without a sign-in, there would be no refresh to strike.
				waitUntil(t, "the OAuth connection to work", load.keepSignedIn)
			}
			began := time.Now()
			load.inject(f)
			t.Logf("fault %d, %.1f s, %d calls so far: %s", injected, time.Since(began).Seconds(), load.answered.Load(), f.name)
		}
		ready := time.Now()
		stop()
		r := load.settle(ready)
		all.add(r)
		// Temporal hands tasks to the pollers that a black hole took, for up to a minute. That is no crash.
		if !slices.ContainsFunc(burst, func(f fault) bool { return f.name == temporalHole.name }) {
			promised.add(r)
		}
		waitUntil(t, "the OAuth connection to work", load.keepSignedIn)
		load.struck.Clear()
	}

	hashOf := digester(t, load.engine.DatabaseURL, load.apis[0].Setting("SLUICE_MASTER_KEY"))
	sum := load.ledger.audit(load.query(loggedWrites), hashOf, load.lostSignIns > 0)
	priced := func(status string) int {
		return len(load.query("SELECT id::text FROM calls WHERE price > 0 AND status = $1", status))
	}
	inDoubt := priced("outcome_unknown")
	load.owner.WantCredits(grantedCredits-priced("succeeded")-inDoubt, inDoubt)
	assert.Equal(t, "the runs, by status",
		load.query("SELECT status || ' ' || count(*) FROM runs GROUP BY status HAVING status <> 'completed' OR count(*) <> $1", load.runs.Load()), []string{})
	assert.Equal(t, "the outages of servers that never failed",
		load.query("SELECT error->>'text' FROM outages WHERE cause <> 'credential'"), []string{})
	assert.Equal(t, "the outages beyond one for each lost sign-in",
		load.query("SELECT error->>'text' FROM outages WHERE cause = 'credential' OFFSET $1", load.lostSignIns), []string{})
	calls := len(load.query("SELECT '' FROM calls"))
	callsWithKey, repeats := load.keyedTool.counts()
	t.Logf("%d calls in the log; %d to the tool that takes a key, which got %d repeats", calls, callsWithKey, repeats)
	t.Logf("CHAOS_SEED=%d: %d faults; %d writes, %d reads, %d runs, %d refreshes; %d sign-ins lost",
		seed, injected, load.ledger.size(), load.reads.Load(), load.runs.Load(), len(load.provider.Requests(oauthserver.RefreshToken)), load.lostSignIns)
	t.Logf("the writes in the log: %v; of those with an unknown outcome, %d took effect", sum.statuses, sum.unknownButRan)
	t.Logf("recovery, from /readyz after a burst: %s", all)
	t.Logf("in bursts without a black hole before Temporal: %s", promised)
	if !*longChaos {
		return
	}
	if injected < minFaults || calls < minCalls || callsWithKey < minCallsWithKey {
		t.Errorf("the run needs %d faults, %d calls, and %d calls with a key", minFaults, minCalls, minCallsWithKey)
	}
	// The short form shares its machine with other tests, so only the long one is timed.
	if len(promised.resumed) > 0 && slices.Max(promised.resumed) > promisedRecovery {
		t.Errorf("some work took longer to go on than the %s that are promised", promisedRecovery)
	}
}

func chaosSeed(t *testing.T) uint64 {
	text := os.Getenv("CHAOS_SEED")
	if text == "" {
		return rand.Uint64N(1_000_000)
	}
	seed, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		t.Fatalf("CHAOS_SEED must be a whole number: %v", err)
	}
	return seed
}
