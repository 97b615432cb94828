package health

import (
	"sync"

	"github.com/google/uuid"

	"sluice/internal/core/store/db"
)

// After this many slow probes in one batch, the other connections of a host or an organization wait for the second pass.
// The limit for an organization is higher, so that it is not blamed for one slow host.
const (
	slowLimitPerHost         = 4
	slowLimitPerOrganization = 8
)

// slowProbes counts a batch's slow probes, to find the hosts and organizations that would hold up everyone else.
type slowProbes struct {
	mu             sync.Mutex
	byHost         map[string]int
	byOrganization map[uuid.UUID]int
}

// add counts a slow probe against its host and, while the host is under its limit, against its organization. If this
// probe is the one that reaches a limit, add reports that, and returns either the host or the organization.
func (s *slowProbes) add(entry db.SweepQueue) (host string, organization uuid.UUID, reachedLimit bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byHost == nil {
		s.byHost = map[string]int{}
		s.byOrganization = map[uuid.UUID]int{}
	}
	s.byHost[entry.Host]++
	if count := s.byHost[entry.Host]; count >= slowLimitPerHost {
		return entry.Host, uuid.Nil, count == slowLimitPerHost
	}
	s.byOrganization[entry.OrganizationID]++
	return "", entry.OrganizationID, s.byOrganization[entry.OrganizationID] == slowLimitPerOrganization
}

// defers reports whether a connection must wait for the second pass.
func (s *slowProbes) defers(entry db.SweepQueue) bool {
	if entry.SecondPass {
		return false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.byHost[entry.Host] >= slowLimitPerHost ||
		s.byOrganization[entry.OrganizationID] >= slowLimitPerOrganization
}
