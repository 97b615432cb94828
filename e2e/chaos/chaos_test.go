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

// TestChaos strikes a cluster under load with bursts of faults, one fault straight after another, and lets it recover
// after each burst. The seed fixes the order of the faults, their victims and the scenarios, though not how they interleave.
func TestChaos(t *testing.T) {
	t.Parallel()
	seed := chaosSeed(t)
	t.Logf("CHAOS_SEED=%d", seed)
	load := newWorkload(newStage(newInjector(t, seed)), seed)
	faults := []fault{
		killAt(atAccepted), cutOffAt(atMarked), killAt(atTokenEndpoint), killAPI, killAt(atServer),
		cutOffAt(atRecorded), killAt(atEnding), postgresCrash,
	}
	writesPerFault := 8
	atOnce := int64(25)
	if *longChaos {
		faults = slices.Repeat(allFaults, 2)
		writesPerFault = 17
		atOnce = 60
		load.injector.random.Shuffle(len(faults), func(i, j int) { faults[i], faults[j] = faults[j], faults[i] })
	}

	var all, promised recovery
	injected := 0
	writes := func() int { return load.ledger.count(func(*write) bool { return true }) }
	for burst := range slices.Chunk(faults, 12) {
		stop := load.start(atOnce)
		for _, f := range burst {
			injected++
			waitUntil(t, "more traffic", func() bool { return writes() >= injected*writesPerFault })
			if strings.Contains(f.name, "token") {
				// Without a sign-in, there would be no refresh to strike.
				waitUntil(t, "the OAuth connection to work", load.keepSignedIn)
			}
			began := time.Now()
			load.inject(f)
			t.Logf("fault %d, %.1f s: %s", injected, time.Since(began).Seconds(), f.name)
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
	t.Logf("CHAOS_SEED=%d: %d faults; %d writes, %d reads, %d runs, %d refreshes; %d sign-ins lost",
		seed, injected, writes(), load.reads.Load(), load.runs.Load(), len(load.provider.Requests(oauthserver.RefreshToken)), load.lostSignIns)
	t.Logf("the writes in the log: %v; of those with an unknown outcome, %d took effect", sum.statuses, sum.unknownButRan)
	t.Logf("recovery, from /readyz after a burst: %s", all)
	t.Logf("in bursts without a black hole before Temporal: %s", promised)
	// The short form shares its machine with other tests, so only the long one is timed.
	if *longChaos && len(promised.resumed) > 0 && slices.Max(promised.resumed) > promisedRecovery {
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
