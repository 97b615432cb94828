package chaos

import (
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"sluice/internal/testkit"
)

// step is a named point in Sluice's work, at which a fault can strike.
type step string

// The steps that the stand-in servers see.
const (
	atLastCheck      step = "last check of the server"
	atServer         step = "request at the server"
	atServerDirect   step = "direct write at the server"
	atServerRecorded step = "recorded call at the server"
	atServerWithKey  step = "write at a server that takes a key"
	atTokenEndpoint  step = "token request at the provider"
	atModel          step = "model request"
	atProbe          step = "probe of a sweep"
)

// The steps that the valves before Postgres see.
const (
	atAccepted   step = "accepted"
	atDecided    step = "decided"
	atRelayed    step = "workflow woken"
	atMarked     step = "marked as sent"
	atAnswer     step = "answer on its way back"
	atNewToken   step = "new token on its way back"
	atTurnStored step = "model's turn stored"
)

// The steps of the recorded path, which the same valves see.
const (
	atRecording   step = "about to be recorded"
	atReserving   step = "recorded, and about to reserve its credits"
	atRecorded    step = "recorded and marked"
	atEnding      step = "recorded call's answer on its way back"
	atEnded       step = "recorded call's end stored"
	atHandingOver step = "turned away, and about to be handed over"
	atHandedOver  step = "handed over to its workflow"
	atRecovering  step = "found abandoned"
)

var stepsInSQL = map[sqlMoment]step{
	{"CreateCallPayload", afterCommit}:   atAccepted,
	{"DecideCall", afterCommit}:          atDecided,
	{"DeleteFromOutbox", beforePostgres}: atRelayed,
	{"MarkCall", afterCommit}:            atMarked,
	{"SetCallResult", beforePostgres}:    atAnswer,
	{"RotateGrant", beforePostgres}:      atNewToken,
	{"CreateTurn", afterCommit}:          atTurnStored,

	{"RecordCalls", beforePostgres}:      atRecording,
	{"AddReservations", beforePostgres}:  atReserving,
	{"RecordCalls", afterCommit}:         atRecorded,
	{"EndRecordedCalls", beforePostgres}: atEnding,
	{"EndRecordedCalls", afterCommit}:    atEnded,
	{"HandOverCall", beforePostgres}:     atHandingOver,
	{"HandOverCall", afterCommit}:        atHandedOver,
	{"HandOverAbandonedCalls", updated}:  atRecovering,
}

// trap holds the first to reach a step there, until a fault has struck.
type trap struct {
	at      step
	caught  chan []*node
	release chan struct{}
}

// injector makes the faults, all from the test's goroutine.
type injector struct {
	*cluster
	random *rand.Rand
	armed  atomic.Pointer[trap]
	// struck has each process that has been killed or cut off from Postgres since all was last calm.
	struck sync.Map
	// refresher is the process that last claimed a refresh token.
	refresher atomic.Pointer[node]
}

func newInjector(t *testing.T, seed uint64) *injector {
	inj := &injector{random: rand.New(rand.NewPCG(seed, 1))}
	inj.cluster = newCluster(t, func(n *node, m sqlMoment) bool {
		if m == (sqlMoment{"ClaimGrant", updated}) {
			inj.refresher.Store(n)
		}
		return !inj.reach(stepsInSQL[m], n)
	})
	return inj
}

// reach says that one of the processes is at a step, and reports whether a fault struck them there.
func (inj *injector) reach(at step, suspects ...*node) bool {
	t := inj.armed.Load()
	if t == nil || t.at != at || !inj.armed.CompareAndSwap(t, nil) {
		return false
	}
	t.caught <- suspects
	<-t.release
	return true
}

// strikeAt waits until a process reaches a step, and holds it there while the fault strikes.
func (inj *injector) strikeAt(at step, strike func(...*node)) {
	t := &trap{at: at, caught: make(chan []*node, 1), release: make(chan struct{})}
	defer close(t.release)
	inj.armed.Store(t)
	strike(testkit.Receive(inj.t, "the step "+string(at), t.caught)...)
}

// markStruck notes that a fault has reached the processes.
func (inj *injector) markStruck(nodes []*node) {
	for _, n := range nodes {
		inj.struck.Store(n, true)
	}
}

// each marks all the processes as struck, and then strikes them in turn.
func (inj *injector) each(nodes []*node, strike func(*node)) {
	inj.markStruck(nodes)
	for _, n := range nodes {
		strike(n)
	}
}

func (inj *injector) kill(nodes ...*node) { inj.each(nodes, (*node).Kill) }

func (inj *injector) cutOff(nodes ...*node) { inj.each(nodes, func(n *node) { n.postgres.refuse() }) }

func (inj *injector) oneOf(nodes []*node) *node { return nodes[inj.random.IntN(len(nodes))] }

// fault is one way to break the cluster. It lasts until the cluster is healed.
type fault struct {
	name   string
	strike func(*injector)
}

func killAt(at step) fault {
	return fault{"kill -9 at: " + string(at), func(inj *injector) { inj.strikeAt(at, inj.kill) }}
}

func cutOffAt(at step) fault {
	return fault{"Postgres cut off at: " + string(at), func(inj *injector) { inj.strikeAt(at, inj.cutOff) }}
}

func cutTemporal(cut func(*valve)) func(*injector) {
	return func(inj *injector) {
		for _, n := range inj.nodes() {
			cut(n.temporal)
		}
	}
}

var killAPI = fault{"kill -9 of an API process", func(inj *injector) { inj.kill(inj.oneOf(inj.apis)) }}

var killSenderAndRecoverer = fault{"kill -9 of a recorded call's sender, and of the process that recovers it", func(inj *injector) {
	inj.strikeAt(atServerRecorded, inj.kill)
	inj.strikeAt(atRecovering, inj.kill)
}}

var temporalHole = fault{"Temporal in a black hole", cutTemporal((*valve).blackHole)}

var postgresCrash = fault{"Postgres crashes, and Temporal with it", func(inj *injector) {
	inj.markStruck(inj.nodes())
	inj.crashPostgres()
}}

var allFaults = []fault{
	killAt(atAccepted), killAt(atDecided), killAt(atRelayed), killAt(atLastCheck), killAt(atMarked), killAt(atServer),
	killAt(atServerDirect), killAt(atServerWithKey),
	killAt(atAnswer), killAt(atTokenEndpoint), killAt(atNewToken), killAt(atModel), killAt(atTurnStored), killAt(atProbe),
	cutOffAt(atAccepted), cutOffAt(atDecided), cutOffAt(atRelayed), cutOffAt(atMarked), cutOffAt(atAnswer),
	cutOffAt(atNewToken), cutOffAt(atTurnStored),
	killAt(atRecording), killAt(atReserving), killAt(atRecorded), killAt(atServerRecorded), killAt(atEnding), killAt(atEnded),
	killAt(atHandingOver), killAt(atHandedOver), killSenderAndRecoverer,
	cutOffAt(atRecording), cutOffAt(atReserving), cutOffAt(atRecorded), cutOffAt(atEnding), cutOffAt(atEnded),
	cutOffAt(atHandingOver), cutOffAt(atHandedOver),
	killAPI,
	{"kill -9 of a worker", func(inj *injector) { inj.kill(inj.oneOf(inj.workers)) }},
	{"kill -9 of every process", func(inj *injector) { inj.kill(inj.nodes()...) }},
	{"SIGTERM for a process", func(inj *injector) { inj.oneOf(inj.nodes()).Stop(inj.t) }},
	postgresCrash,
	{"Postgres refuses connections", func(inj *injector) { inj.cutOff(inj.nodes()...) }},
	{"Postgres in a black hole", func(inj *injector) { inj.each(inj.nodes(), func(n *node) { n.postgres.blackHole() }) }},
	{"kill -9 of Temporal, and Postgres restarts", func(inj *injector) {
		inj.markStruck(inj.nodes())
		inj.killTemporal()
	}},
	{"Temporal refuses connections", cutTemporal((*valve).refuse)},
	temporalHole,
}

// inject returns when the fault is over, and every process is ready.
func (inj *injector) inject(f fault) {
	time.Sleep(time.Duration(inj.random.IntN(300)) * time.Millisecond)
	f.strike(inj)
	time.Sleep(time.Duration(200+inj.random.IntN(1000)) * time.Millisecond)
	inj.heal()
}
