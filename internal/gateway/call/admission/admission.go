// Package admission bounds the durable calls that one process has at their servers, so that a server which hangs ties up
// a bounded amount of memory, sockets, leases and worker slots.
//
// A workflow's call that finds no room joins the line of its destination. When room is freed, the first call in the line
// is invited: the room is kept for it, and its workflow is signalled.
package admission

import (
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
)

const (
	// MaxPerConnection caps the calls that are in flight to one connection.
	MaxPerConnection = 64
	// MaxPerOrganization caps the calls that are in flight to all of an organization's connections.
	MaxPerOrganization = 512

	// maxInvitedPerConnection bounds the room that is kept for calls which are on their way from the line. The rest stays
	// open to new calls, which can use it at once, so that a line does not slow a healthy server to Temporal's pace.
	maxInvitedPerConnection = 16
	// invitationLifetime is how long that room is kept. The call may have ended, or have gone to another process.
	invitationLifetime = 3 * time.Second
)

// Destination is where a call goes. The organization is part of it, since Sluice's own tools have no connection id.
type Destination struct {
	Organization uuid.UUID
	Connection   uuid.UUID
	// Urgent gives a request a cap and a line apart from the connection's other calls, which may all be hanging.
	Urgent bool
}

// invitation is the room that is kept for a call whose turn has come.
type invitation struct {
	to    Destination
	lapse *time.Timer
}

// Control counts the calls in flight, and keeps the lines. It is safe for concurrent use.
type Control struct {
	signal func(calls []uuid.UUID)

	mu sync.Mutex
	// These count the calls that are in flight or invited.
	byDestination  map[Destination]int
	byOrganization map[uuid.UUID]int
	// These count only the calls of workflows, each of which takes a slot of the call queue.
	slotsByOrganization map[uuid.UUID]int
	slots               int

	lines                map[Destination][]uuid.UUID
	inLine               map[uuid.UUID]Destination
	invitations          map[uuid.UUID]*invitation
	invitedByDestination map[Destination]int
}

// New returns a Control. It calls signal, in a goroutine of its own, with the calls that it invites.
func New(signal func(calls []uuid.UUID)) *Control {
	return &Control{
		signal:               signal,
		byDestination:        map[Destination]int{},
		byOrganization:       map[uuid.UUID]int{},
		slotsByOrganization:  map[uuid.UUID]int{},
		lines:                map[Destination][]uuid.UUID{},
		inLine:               map[uuid.UUID]Destination{},
		invitations:          map[uuid.UUID]*invitation{},
		invitedByDestination: map[Destination]int{},
	}
}

// TryTake takes room for a call that is sent without a workflow, and never waits. If ok is true, the caller must call
// release once the call has left its server. release may be called more than once.
func (c *Control) TryTake(to Destination) (release func(), ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.hasRoom(to) {
		return nil, false
	}
	c.countCall(to, 1)
	return c.releaseWith(func() { c.countCall(to, -1) }), true
}

// IsFull reports whether TryTake would refuse a call.
func (c *Control) IsFull(to Destination) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return !c.hasRoom(to)
}

// TakeOrJoinLine is TryTake for a workflow's call, which also needs a slot.
func (c *Control) TakeOrJoinLine(call uuid.UUID, to Destination) (release func(), ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.admits(call, to) {
		c.joinLine(call, to)
		return nil, false
	}
	c.leaveLine(call)
	c.endInvitation(call)
	c.countCallAndSlot(to, 1)
	c.inviteNext()
	return c.releaseWith(func() { c.countCallAndSlot(to, -1) }), true
}

// HasRoomOrJoinLine is TakeOrJoinLine without taking anything.
func (c *Control) HasRoomOrJoinLine(call uuid.UUID, to Destination) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.admits(call, to) {
		c.leaveLine(call)
		return true
	}
	c.joinLine(call, to)
	return false
}

// Enqueue puts a call in line without asking for room. If there is room, the call is invited at once.
func (c *Control) Enqueue(call uuid.UUID, to Destination) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.invitations[call] == nil {
		c.joinLine(call, to)
		c.inviteNext()
	}
}

// Leave forgets a call that has ended, if it was in line or invited.
func (c *Control) Leave(call uuid.UUID) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.leaveLine(call)
	c.endInvitation(call)
	c.inviteNext()
}

// releaseWith returns a function that frees room, once, and passes it on to the lines.
func (c *Control) releaseWith(free func()) func() {
	return sync.OnceFunc(func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		free()
		c.inviteNext()
	})
}

// The methods below need c.mu to be locked.

func (c *Control) admits(call uuid.UUID, to Destination) bool {
	return c.invitations[call] != nil || c.hasRoomAndSlot(to)
}

func (c *Control) hasRoom(to Destination) bool {
	return c.byDestination[to] < MaxPerConnection && c.byOrganization[to.Organization] < MaxPerOrganization
}

// hasRoomAndSlot lets an organization take another slot only while it has fewer than are free. So a lone organization
// gets half of the queue, and each further busy one leaves half of the rest.
func (c *Control) hasRoomAndSlot(to Destination) bool {
	freeSlots := flow.CallQueueSlots - c.slots
	return c.hasRoom(to) && c.slotsByOrganization[to.Organization] < freeSlots
}

func (c *Control) countCall(to Destination, change int) {
	addTo(c.byDestination, to, change)
	addTo(c.byOrganization, to.Organization, change)
}

func (c *Control) countCallAndSlot(to Destination, change int) {
	c.countCall(to, change)
	addTo(c.slotsByOrganization, to.Organization, change)
	c.slots += change
}

// joinLine leaves a call that is in line already where it is, unless the call has become urgent.
func (c *Control) joinLine(call uuid.UUID, to Destination) {
	current, waits := c.inLine[call]
	becameUrgent := to.Urgent && !current.Urgent
	if waits && !becameUrgent {
		return
	}
	c.leaveLine(call)
	c.inLine[call] = to
	c.lines[to] = append(c.lines[to], call)
}

func (c *Control) leaveLine(call uuid.UUID) {
	to, waits := c.inLine[call]
	if !waits {
		return
	}
	delete(c.inLine, call)
	place := slices.Index(c.lines[to], call)
	c.lines[to] = slices.Delete(c.lines[to], place, place+1)
	if len(c.lines[to]) == 0 {
		delete(c.lines, to)
	}
}

// inviteNext invites the first calls of each line that has room. Lines that compete for a slot come in the map's order,
// which is random.
func (c *Control) inviteNext() {
	var invited []uuid.UUID
	for to := range c.lines {
		for len(c.lines[to]) > 0 && c.invitedByDestination[to] < maxInvitedPerConnection && c.hasRoomAndSlot(to) {
			first := c.lines[to][0]
			c.leaveLine(first)
			c.invite(first, to)
			invited = append(invited, first)
		}
	}
	if len(invited) > 0 {
		go c.signal(invited)
	}
}

func (c *Control) invite(call uuid.UUID, to Destination) {
	kept := &invitation{to: to}
	kept.lapse = time.AfterFunc(invitationLifetime, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.invitations[call] == kept {
			c.endInvitation(call)
			c.inviteNext()
		}
	})
	c.invitations[call] = kept
	addTo(c.invitedByDestination, to, 1)
	c.countCallAndSlot(to, 1)
}

// endInvitation frees the room that was kept for a call, if any was.
func (c *Control) endInvitation(call uuid.UUID) {
	kept := c.invitations[call]
	if kept == nil {
		return
	}
	kept.lapse.Stop()
	delete(c.invitations, call)
	addTo(c.invitedByDestination, kept.to, -1)
	c.countCallAndSlot(kept.to, -1)
}

// addTo changes a count, and forgets it at zero.
func addTo[K comparable](counts map[K]int, key K, change int) {
	counts[key] += change
	if counts[key] == 0 {
		delete(counts, key)
	}
}
