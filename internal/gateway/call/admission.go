package call

import (
	"sync"

	"github.com/google/uuid"
)

// The caps on the durable calls that one process has at their servers at a time.
const (
	maxInFlightPerConnection   = 64
	maxInFlightPerOrganization = 512
)

// destination is where a call goes. The organization is part of it, since Sluice's own tools have no connection id.
type destination struct {
	organization uuid.UUID
	connection   uuid.UUID
}

// admission counts the durable calls that this process has in flight, so that a server which hangs ties up a bounded
// amount of memory, sockets and leases.
type admission struct {
	mu             sync.Mutex
	byDestination  map[destination]int
	byOrganization map[uuid.UUID]int
}

func newAdmission() *admission {
	return &admission{byDestination: map[destination]int{}, byOrganization: map[uuid.UUID]int{}}
}

// tryAdmit takes room for one durable call, and never waits. If ok is true, the caller must call release once the call
// has left its server. release may be called more than once. A call that gets no room belongs to its workflow.
func (s *Service) tryAdmit(organization, connection uuid.UUID) (release func(), ok bool) {
	a := s.admission
	to := destination{organization: organization, connection: connection}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.byDestination[to] >= maxInFlightPerConnection || a.byOrganization[organization] >= maxInFlightPerOrganization {
		return nil, false
	}
	a.byDestination[to]++
	a.byOrganization[organization]++
	return sync.OnceFunc(func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		decrement(a.byDestination, to)
		decrement(a.byOrganization, organization)
	}), true
}

// decrement lowers a count, and forgets it at zero.
func decrement[K comparable](counts map[K]int, key K) {
	counts[key]--
	if counts[key] == 0 {
		delete(counts, key)
	}
}
