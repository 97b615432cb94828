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
// after each burst. The seed fixes the order of the faults, their victims and the errands, though not how they interleave.
func TestChaos(t *testing.T) {
	t.Parallel()
	seed := chaosSeed(t)
	t.Logf("CHAOS_SEED=%d", seed)
	l := newWorkload(newStage(newSaboteur(t, seed)), seed)
	faults := []mishap{killAt(atAccepted), cutOffAt(atMarked), killAt(atTokenEndpoint), killAPI, killAt(atServer), postgresCrash}
	writesPerFault, atOnce := 8, int64(25)
	if *longChaos {
		faults, writesPerFault, atOnce = slices.Repeat(everyMishap, 2), 17, 60
		l.saboteur.random.Shuffle(len(faults), func(i, j int) { faults[i], faults[j] = faults[j], faults[i] })
	}

	var all, promised recovery
	inflicted, writes := 0, func() int { return l.ledger.count(func(*write) bool { return true }) }
	for burst := range slices.Chunk(faults, 12) {
		stop := l.flow(atOnce)
		for _, m := range burst {
			inflicted++
			patiently(t, "more traffic", func() bool { return writes() >= inflicted*writesPerFault })
			if strings.Contains(m.name, "token") {
				// Without a sign-in, there would be no refresh to strike.
				patiently(t, "the OAuth connection to work", l.keepSignedIn)
			}
			began := time.Now()
			l.inflict(m)
			t.Logf("fault %d, %.1f s: %s", inflicted, time.Since(began).Seconds(), m.name)
		}
		ready := time.Now()
		stop()
		r := l.settle(ready)
		// Temporal hands tasks to the pollers that a black hole took, for up to a minute. That is no crash.
		if all.add(r); !slices.ContainsFunc(burst, func(m mishap) bool { return m.name == temporalHole.name }) {
			promised.add(r)
		}
		patiently(t, "the OAuth connection to work", l.keepSignedIn)
		l.struck.Clear()
	}

	hashOf := digester(t, l.engine.DatabaseURL, l.apis[0].Setting("SLUICE_MASTER_KEY"))
	sum := l.ledger.audit(l.query(loggedWrites), hashOf, l.lostSignIns > 0)
	assert.Equal(t, "the runs, by status",
		l.query("SELECT status || ' ' || count(*) FROM runs GROUP BY status HAVING status <> 'completed' OR count(*) <> $1", l.runs.Load()), []string{})
	assert.Equal(t, "the outages of servers that never failed",
		l.query("SELECT error->>'text' FROM outages WHERE cause <> 'credential'"), []string{})
	assert.Equal(t, "the outages beyond one for each lost sign-in",
		l.query("SELECT error->>'text' FROM outages WHERE cause = 'credential' OFFSET $1", l.lostSignIns), []string{})
	t.Logf("CHAOS_SEED=%d: %d faults; %d writes, %d reads, %d runs, %d refreshes; %d sign-ins lost",
		seed, inflicted, writes(), l.reads.Load(), l.runs.Load(), len(l.provider.Requests(oauthserver.RefreshToken)), l.lostSignIns)
	t.Logf("the writes in the log: %v; of those with an unknown outcome, %d took effect", sum.statuses, sum.unknownButRan)
	t.Logf("recovery, from /readyz after a burst: %s", all)
	t.Logf("in bursts without a black hole before Temporal: %s", promised)
	// The short form shares its machine with other tests, so only the long one is timed.
	if *longChaos && len(promised.wentOn) > 0 && slices.Max(promised.wentOn) > promisedRecovery {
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
