package chaos

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"sluice/internal/testkit/apptest"
)

// ledger is the test's own account of every write: what was asked, decided, answered and done.
type ledger struct {
	t      *testing.T
	mu     sync.Mutex
	writes []*write
}

// write is one request. No two have the same arguments.
type write struct {
	n         int
	arguments string
	// verdict is approve, reject or ignore for a write that must be held.
	verdict                    string
	direct, inRun, needsSignIn bool
	// turnedAwayFirst is a write whose first request its server refuses, so that a workflow must send it.
	turnedAwayFirst bool

	// approved is set just before the approval is first sent.
	approved bool
	// told is the last that its caller heard.
	told          apptest.Call
	effects       int
	wasTurnedAway bool
}

func (l *ledger) note(change func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change()
}

func (l *ledger) add(w write) *write {
	l.note(func() {
		// The arguments are in canonical form, so their hash is the one in Sluice's log.
		w.n = len(l.writes)
		w.arguments = fmt.Sprintf(`{"n":%d}`, w.n)
		if w.verdict != "" {
			w.arguments = `{"held":true,` + w.arguments[1:]
		}
		l.writes = append(l.writes, &w)
	})
	return &w
}

func (l *ledger) count(counts func(*write) bool) (count int) {
	l.note(func() {
		for _, w := range l.writes {
			if counts(w) {
				count++
			}
		}
	})
	return count
}

// turnsAway reports whether the server should refuse this request of a write, and notes that it has.
func (l *ledger) turnsAway(arguments string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	at := slices.IndexFunc(l.writes, func(w *write) bool { return w.arguments == arguments })
	if at < 0 || !l.writes[at].turnedAwayFirst || l.writes[at].wasTurnedAway {
		return false
	}
	l.writes[at].wasTurnedAway = true
	return true
}

func (l *ledger) tookEffect(arguments string) *write {
	l.mu.Lock()
	defer l.mu.Unlock()
	at := slices.IndexFunc(l.writes, func(w *write) bool { return w.arguments == arguments })
	if at < 0 {
		l.t.Errorf("%s took effect, and nobody asked for it", arguments)
		return nil
	}
	w := l.writes[at]
	w.effects++
	if w.effects > 1 {
		l.t.Errorf("twice: %s took effect %d times", arguments, w.effects)
	}
	if w.verdict != "" && !w.approved {
		l.t.Errorf("without approval: %s took effect", arguments)
	}
	return w
}

const loggedWrites = `SELECT concat_ws(' ', encode(arguments_hash, 'hex'), id, status, coalesce(error->>'text', ''))
	FROM calls WHERE server_tool = 'write'`

// tally counts the writes in Sluice's log by status, and those with an unknown outcome that did take effect.
type tally struct {
	statuses      map[string]int
	unknownButRan int
}

// audit compares the ledger with the rows of loggedWrites, once all work has ended.
func (l *ledger) audit(rows []string, hashOf func(arguments string) string, signInWasLost bool) tally {
	logged := map[string][]apptest.Call{}
	sum := tally{statuses: map[string]int{}}
	for _, row := range rows {
		columns := strings.SplitN(row, " ", 4)
		logged[columns[0]] = append(logged[columns[0]], apptest.Call{ID: columns[1], Status: columns[2], Error: columns[3]})
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, w := range l.writes {
		calls := logged[hashOf(w.arguments)]
		if violation := w.contradicts(calls, signInWasLost); violation != "" {
			l.t.Errorf("%s: %s took effect %d times; its caller was told %q (%s), and the log has %+v",
				violation, w.arguments, w.effects, w.told.Status, w.told.ID, calls)
		}
		for _, c := range calls {
			sum.statuses[c.Status]++
			if c.Status == "outcome_unknown" {
				sum.unknownButRan += w.effects
			}
		}
	}
	return sum
}

// contradicts names the promise that a write's rows in the log break, if there is one.
func (w *write) contradicts(logged []apptest.Call, signInWasLost bool) string {
	switch {
	case len(logged) == 0 && w.direct && w.effects == 0 && w.told.Status == "":
		return "" // It never reached Sluice, or was refused.
	case len(logged) == 0:
		return "lost"
	case len(logged) > 1:
		return "twice"
	}
	c := logged[0]
	allowed := map[string][]string{"reject": {"rejected"}, "ignore": {"awaiting_approval"}}[w.verdict]
	if allowed == nil {
		allowed = []string{"succeeded", "outcome_unknown"}
	}
	if w.needsSignIn && signInWasLost {
		allowed = append(allowed, "failed", "cancelled")
	}
	// A direct write's caller gets its result even if the log cannot. Any other end that a caller hears is final,
	// except that a late answer replaces an unknown outcome.
	directMayDiffer := w.direct && (w.told.Status == "" || c.Status == "outcome_unknown")
	agrees := w.inRun || w.told.Status == c.Status || w.told.Status == "outcome_unknown" || directMayDiffer
	ran := w.effects > 0
	logIsWrong := c.Status != "outcome_unknown" && ran != (c.Status == "succeeded")
	switch {
	case !slices.Contains(allowed, c.Status), w.told.ID != "" && w.told.ID != c.ID:
		return "lost"
	case !agrees, logIsWrong, w.told.Status == "succeeded" && !ran:
		return "untrue"
	case w.told.Status == "succeeded" && !w.direct && !strings.Contains(string(w.told.Result), w.arguments):
		return "another's result"
	}
	return ""
}
