package admission_test

import (
	"bytes"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"

	"sluice/internal/gateway/call/admission"
	"sluice/internal/testkit/assert"
)

// control is an admission.Control that records which calls it invites.
type control struct {
	*admission.Control
	signals chan []uuid.UUID
}

func newControl() *control {
	signals := make(chan []uuid.UUID, 100)
	return &control{Control: admission.New(func(calls []uuid.UUID) { signals <- calls }), signals: signals}
}

// invited returns the calls that have been invited since it was last called.
func (c *control) invited() (calls []uuid.UUID) {
	synctest.Wait()
	for len(c.signals) > 0 {
		calls = append(calls, <-c.signals...)
	}
	return calls
}

// fill takes all of a destination's room, as calls without a workflow do.
func (c *control) fill(to admission.Destination) (releases []func()) {
	for {
		release, ok := c.TryTake(to)
		if !ok {
			return releases
		}
		releases = append(releases, release)
	}
}

// queue puts new calls in the line of a destination that is full.
func (c *control) queue(t *testing.T, to admission.Destination, count int) (calls []uuid.UUID) {
	t.Helper()
	for range count {
		call := uuid.New()
		if c.HasRoomOrJoinLine(call, to) {
			t.Fatal("a full destination has room")
		}
		calls = append(calls, call)
	}
	return calls
}

// sorted returns a copy of the calls in the order of their ids.
func sorted(calls []uuid.UUID) []uuid.UUID {
	return slices.SortedFunc(slices.Values(calls), func(a, b uuid.UUID) int { return bytes.Compare(a[:], b[:]) })
}

func newConnection(organization uuid.UUID) admission.Destination {
	return admission.Destination{Organization: organization, Connection: uuid.New()}
}

func TestAConnectionAndAnOrganizationHaveCaps(t *testing.T) {
	c := newControl()
	organization := uuid.New()
	first := newConnection(organization)
	releases := c.fill(first)
	if len(releases) != 64 {
		t.Fatalf("a connection has room for %d calls, want 64", len(releases))
	}

	releases[0]()
	releases[0]()
	assert.Equal(t, "the room after a call is released twice", len(c.fill(first)), 1)

	for range 7 {
		assert.Equal(t, "another connection's room", len(c.fill(newConnection(organization))), 64)
	}
	assert.Equal(t, "the room with 512 calls in flight", len(c.fill(newConnection(organization))), 0)
	assert.Equal(t, "another organization's room", len(c.fill(newConnection(uuid.New()))), 64)
}

func TestEachBusyOrganizationLeavesHalfOfTheFreeSlots(t *testing.T) {
	c := newControl()
	takeShare := func(organization uuid.UUID) (taken int) {
		for {
			if _, ok := c.TakeOrJoinLine(uuid.New(), newConnection(organization)); !ok {
				return taken
			}
			taken++
		}
	}
	for _, want := range []int{128, 64, 32} {
		assert.Equal(t, "the next share", takeShare(uuid.New()), want)
	}
}

func TestFreedRoomIsKeptForTheFirstCallInLine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newControl()
		to := newConnection(uuid.New())
		releases := c.fill(to)
		line := c.queue(t, to, 3)
		assert.Equal(t, "whether a call that asks again has room", c.HasRoomOrJoinLine(line[0], to), false)
		c.Leave(line[1])
		assert.Equal(t, "the invitations while there is no room", len(c.invited()), 0)

		releases[0]()
		assert.Equal(t, "the calls invited first", c.invited(), line[:1])
		assert.Equal(t, "the room for new calls", len(c.fill(to)), 0)
		release, ok := c.TakeOrJoinLine(line[0], to)
		if !ok {
			t.Fatal("the invited call has no room")
		}

		release()
		assert.Equal(t, "the calls invited next", c.invited(), line[2:])
	})
}

func TestRoomThatIsNotTakenGoesToTheNextCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newControl()
		to := newConnection(uuid.New())
		releases := c.fill(to)
		line := c.queue(t, to, 2)
		releases[0]()
		assert.Equal(t, "the calls invited first", c.invited(), line[:1])

		time.Sleep(3 * time.Second)
		assert.Equal(t, "the calls invited next", c.invited(), line[1:])

		time.Sleep(3 * time.Second)
		assert.Equal(t, "the invitations once the line is empty", len(c.invited()), 0)
		assert.Equal(t, "the room for new calls", len(c.fill(to)), 1)
	})
}

func TestALongLineLeavesRoomForNewCalls(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newControl()
		to := newConnection(uuid.New())
		releases := c.fill(to)
		line := c.queue(t, to, 100)
		for _, release := range releases {
			release()
		}
		assert.Equal(t, "the calls invited first", sorted(c.invited()), sorted(line[:16]))

		_, ok := c.TakeOrJoinLine(line[0], to)
		if !ok {
			t.Fatal("the invited call has no room")
		}
		assert.Equal(t, "the calls invited when a call arrives", c.invited(), line[16:17])
		assert.Equal(t, "the room for new calls", len(c.fill(to)), 64-17)
	})
}
