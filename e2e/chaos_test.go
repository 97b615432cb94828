package e2e

import (
	"flag"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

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
	l := newTraffic(newStage(newSaboteur(t, seed)), seed)
	faults, writesPerFault := []mishap{killAt(atAccepted), cutOffAt(atMarked), killAt(atTokenEndpoint), killAPI, killAt(atServer), postgresCrash}, 8
	if *longChaos {
		faults, writesPerFault = slices.Repeat(everyMishap, 2), 17
		l.saboteur.random.Shuffle(len(faults), func(i, j int) { faults[i], faults[j] = faults[j], faults[i] })
	}

	var recoveries []time.Duration
	inflicted, writes := 0, func() int { return l.ledger.count(func(*write) bool { return true }) }
	for burst := range slices.Chunk(faults, 10) {
		stop := l.flow()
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
		recoveries = append(recoveries, l.settle(ready))
		patiently(t, "the OAuth connection to work", l.keepSignedIn)
		l.struck.Clear()
	}

	sum := l.ledger.audit(l.query(loggedWrites), l.lostSignIns > 0)
	equal(t, "the runs, by status", l.query("SELECT status || ' ' || count(*) FROM runs GROUP BY status HAVING status <> 'completed' OR count(*) <> $1", l.runs.Load()), []string{})
	equal(t, "the outages of servers that never failed", l.query("SELECT error FROM outages"), []string{})
	slices.Sort(recoveries)
	median, worst := (recoveries[len(recoveries)/2]+recoveries[(len(recoveries)-1)/2])/2, slices.Max(recoveries)
	t.Logf("CHAOS_SEED=%d: %d faults; %d writes, %d reads, %d runs, %d refreshes; %d sign-ins lost",
		seed, inflicted, writes(), l.reads.Load(), l.runs.Load(), len(l.provider.Requests(oauthserver.RefreshToken)), l.lostSignIns)
	t.Logf("the writes in the log: %v; of those with an unknown outcome, %d took effect", sum.statuses, sum.unknownButRan)
	t.Logf("from /readyz after a burst until all work had ended: median %.1f s, worst %.1f s, against %s promised for it to go on",
		median.Seconds(), worst.Seconds(), promisedRecovery)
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

// unsettled lists what Sluice has yet to do, or would be stuck on.
const unsettled = `
	SELECT 'call ' || id || ' ' || error FROM calls WHERE status = 'running'
	UNION ALL SELECT 'run ' || id FROM runs WHERE ended_at IS NULL
	UNION ALL SELECT 'outbox ' || workflow FROM outbox
	UNION ALL SELECT 'sweep' WHERE NOT EXISTS (SELECT FROM health WHERE connection_id = $1 AND swept_at > $2)`

// settle waits until every errand, call and run has ended and a sweep has passed, and returns how long after ready that was.
func (l *traffic) settle(ready time.Time) time.Duration {
	for last := []string{}; ; time.Sleep(500 * time.Millisecond) {
		// Nobody waits for a direct write whose process died. It ends when someone opens the log.
		if _, err := l.owner.try("GET", "/api/v1/calls?limit=1", nil); err != nil {
			l.t.Error(err)
		}
		left, errands := l.query(unsettled, l.idle.ID, ready), l.open.Load()
		took := time.Since(ready)
		switch {
		case len(left) == 0 && errands == 0:
			l.t.Logf("recovered in %.1f s; the last to end: %.200s", took.Seconds(), strings.Join(last, ", "))
			return took
		case took > patience:
			l.t.Fatalf("stuck: %s after /readyz, %d errands wait, and Sluice has yet to end %q", patience, errands, left)
		}
		last = left
	}
}
