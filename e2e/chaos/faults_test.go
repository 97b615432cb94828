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
	atLastCheck     step = "last check of the server"
	atServer        step = "request at the server"
	atServerDirect  step = "direct write at the server"
	atTokenEndpoint step = "token request at the provider"
	atModel         step = "model request"
	atProbe         step = "probe of a sweep"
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

var stepsInSQL = map[sqlMoment]step{
	{"CreateCallPayload", afterCommit}:   atAccepted,
	{"DecideCall", afterCommit}:          atDecided,
	{"DeleteFromOutbox", beforePostgres}: atRelayed,
	{"MarkCall", afterCommit}:            atMarked,
	{"SetCallResult", beforePostgres}:    atAnswer,
	{"RotateGrant", beforePostgres}:      atNewToken,
	{"CreateTurn", afterCommit}:          atTurnStored,
}

// trap holds the first to reach a step there, until a fault has struck.
type trap struct {
	at      step
	caught  chan []*node
	release chan struct{}
}

// saboteur makes the faults, all from the test's goroutine.
type saboteur struct {
	*cluster
	random *rand.Rand
	armed  atomic.Pointer[trap]
	// struck has each process that has been killed or cut off from Postgres since all was last calm.
	struck sync.Map
	// refresher is the process that last claimed a refresh token.
	refresher atomic.Pointer[node]
}

func newSaboteur(t *testing.T, seed uint64) *saboteur {
	s := &saboteur{random: rand.New(rand.NewPCG(seed, 1))}
	s.cluster = newCluster(t, func(n *node, m sqlMoment) bool {
		if m == (sqlMoment{"ClaimGrant", updatedOne}) {
			s.refresher.Store(n)
		}
		return !s.reach(stepsInSQL[m], n)
	})
	return s
}

// reach says that one of the processes is at a step, and reports whether a fault struck them there.
func (s *saboteur) reach(at step, suspects ...*node) bool {
	t := s.armed.Load()
	if t == nil || t.at != at || !s.armed.CompareAndSwap(t, nil) {
		return false
	}
	t.caught <- suspects
	<-t.release
	return true
}

func (s *saboteur) ambush(at step, strike func(...*node)) {
	t := &trap{at: at, caught: make(chan []*node, 1), release: make(chan struct{})}
	defer close(t.release)
	s.armed.Store(t)
	strike(testkit.Receive(s.t, "the step "+string(at), t.caught)...)
}

func (s *saboteur) each(nodes []*node, strike func(*node)) {
	for _, n := range nodes {
		s.struck.Store(n, true)
	}
	for _, n := range nodes {
		strike(n)
	}
}

func (s *saboteur) kill(nodes ...*node) { s.each(nodes, (*node).Kill) }

func (s *saboteur) cutOff(nodes ...*node) { s.each(nodes, func(n *node) { n.postgres.refuse() }) }

func (s *saboteur) oneOf(nodes []*node) *node { return nodes[s.random.IntN(len(nodes))] }

// mishap is a kind of fault. It lasts until the cluster is healed.
type mishap struct {
	name   string
	strike func(*saboteur)
}

func killAt(at step) mishap {
	return mishap{"kill -9 at: " + string(at), func(s *saboteur) { s.ambush(at, s.kill) }}
}

func cutOffAt(at step) mishap {
	return mishap{"Postgres cut off at: " + string(at), func(s *saboteur) { s.ambush(at, s.cutOff) }}
}

func cutTemporal(cut func(*valve)) func(*saboteur) {
	return func(s *saboteur) {
		for _, n := range s.nodes() {
			cut(n.temporal)
		}
	}
}

var killAPI = mishap{"kill -9 of an API process", func(s *saboteur) { s.kill(s.oneOf(s.apis)) }}

var temporalHole = mishap{"Temporal in a black hole", cutTemporal((*valve).swallow)}

var postgresCrash = mishap{"Postgres crashes, and Temporal with it", func(s *saboteur) { s.each(s.nodes(), func(*node) {}); s.crashPostgres() }}

var everyMishap = []mishap{
	killAt(atAccepted), killAt(atDecided), killAt(atRelayed), killAt(atLastCheck), killAt(atMarked), killAt(atServer),
	killAt(atServerDirect),
	killAt(atAnswer), killAt(atTokenEndpoint), killAt(atNewToken), killAt(atModel), killAt(atTurnStored), killAt(atProbe),
	cutOffAt(atAccepted), cutOffAt(atDecided), cutOffAt(atRelayed), cutOffAt(atMarked), cutOffAt(atAnswer),
	cutOffAt(atNewToken), cutOffAt(atTurnStored),
	killAPI,
	{"kill -9 of a worker", func(s *saboteur) { s.kill(s.oneOf(s.workers)) }},
	{"kill -9 of every process", func(s *saboteur) { s.kill(s.nodes()...) }},
	{"SIGTERM for a process", func(s *saboteur) { s.oneOf(s.nodes()).Stop(s.t) }},
	postgresCrash,
	{"Postgres refuses connections", func(s *saboteur) { s.cutOff(s.nodes()...) }},
	{"Postgres in a black hole", func(s *saboteur) { s.each(s.nodes(), func(n *node) { n.postgres.swallow() }) }},
	{"kill -9 of Temporal, and Postgres restarts", func(s *saboteur) { s.each(s.nodes(), func(*node) {}); s.killTemporal() }},
	{"Temporal refuses connections", cutTemporal((*valve).refuse)},
	temporalHole,
}

// inflict returns when the fault is over, and every process is ready.
func (s *saboteur) inflict(m mishap) {
	time.Sleep(time.Duration(s.random.IntN(300)) * time.Millisecond)
	m.strike(s)
	time.Sleep(time.Duration(200+s.random.IntN(1000)) * time.Millisecond)
	s.heal()
}
