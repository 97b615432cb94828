package health

import (
	"sync"

	"github.com/google/uuid"

	"sluice/internal/core/store/db"
)

// A host with so many slow probes in a batch waits for the second pass. An organization takes more, so that it is not
// blamed for one host.
const (
	slowForHost         = 4
	slowForOrganization = 8
)

// laggards counts a batch's slow probes, to find the hosts and organizations that would hold up everyone else.
type laggards struct {
	mu            sync.Mutex
	hosts         map[string]int
	organizations map[uuid.UUID]int
}

// add counts one, and names the host or else the organization that it was one too many for.
func (l *laggards) add(q db.SweepQueue) (host string, organization uuid.UUID, enough bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.hosts == nil {
		l.hosts, l.organizations = map[string]int{}, map[uuid.UUID]int{}
	}
	if l.hosts[q.Host]++; l.hosts[q.Host] >= slowForHost {
		return q.Host, uuid.Nil, l.hosts[q.Host] == slowForHost
	}
	l.organizations[q.OrganizationID]++
	return "", q.OrganizationID, l.organizations[q.OrganizationID] == slowForOrganization
}

func (l *laggards) include(q db.SweepQueue) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return !q.SecondPass && (l.hosts[q.Host] >= slowForHost || l.organizations[q.OrganizationID] >= slowForOrganization)
}
