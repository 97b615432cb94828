package admission_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"sluice/internal/gateway/call/admission"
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
		require.False(t, c.HasRoomOrJoinLine(call, to))
		calls = append(calls, call)
	}
	return calls
}

func newConnection(organization uuid.UUID) admission.Destination {
	return admission.Destination{Organization: organization, Connection: uuid.New()}
}

func TestAConnectionAndAnOrganizationHaveCaps(t *testing.T) {
	c := newControl()
	organization := uuid.New()
	first := newConnection(organization)
	releases := c.fill(first)
	require.Len(t, releases, 64)

	releases[0]()
	releases[0]()
	require.Len(t, c.fill(first), 1, "releasing a call twice frees one place")

	for range 7 {
		require.Len(t, c.fill(newConnection(organization)), 64)
	}
	require.Empty(t, c.fill(newConnection(organization)), "the organization has 512 calls in flight")
	require.Len(t, c.fill(newConnection(uuid.New())), 64, "another organization has its own room")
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
		require.Equal(t, want, takeShare(uuid.New()))
	}
}

func TestFreedRoomIsKeptForTheFirstCallInLine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newControl()
		to := newConnection(uuid.New())
		releases := c.fill(to)
		line := c.queue(t, to, 3)
		require.False(t, c.HasRoomOrJoinLine(line[0], to), "a call that asks again keeps its place")
		c.Leave(line[1])
		require.Empty(t, c.invited())

		releases[0]()
		require.Equal(t, line[:1], c.invited())
		require.Empty(t, c.fill(to), "a new call cannot take the room")
		release, ok := c.TakeOrJoinLine(line[0], to)
		require.True(t, ok)

		release()
		require.Equal(t, line[2:], c.invited())
	})
}

func TestRoomThatIsNotTakenGoesToTheNextCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newControl()
		to := newConnection(uuid.New())
		releases := c.fill(to)
		line := c.queue(t, to, 2)
		releases[0]()
		require.Equal(t, line[:1], c.invited())

		time.Sleep(3 * time.Second)
		require.Equal(t, line[1:], c.invited())

		time.Sleep(3 * time.Second)
		require.Empty(t, c.invited())
		require.Len(t, c.fill(to), 1)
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
		require.ElementsMatch(t, line[:16], c.invited())

		_, ok := c.TakeOrJoinLine(line[0], to)
		require.True(t, ok)
		require.Equal(t, line[16:17], c.invited(), "each call that arrives makes way for the next")
		require.Len(t, c.fill(to), 64-17)
	})
}
