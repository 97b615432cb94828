package op

import (
	"sync"
	"time"

	"github.com/google/uuid"
	"golang.org/x/time/rate"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
)

// RateClass is an allowance that requests share.
type RateClass int

// The allowances.
const (
	Operations RateClass = iota
	ToolCalls
	// Registrations of MCP clients get a tenth of the allowance of operations, since a stranger's is stored for a day.
	Registrations
	// Research is the research tools, and Searches those of their requests that are quoted or start a job. A member's
	// credentials share each.
	Research
	Searches
)

// The allowances of research, in requests a minute for each member in each process.
const (
	ResearchRate = 120
	SearchRate   = 30
)

// Rates are the allowances, in requests a minute for each credential in each process.
type Rates struct{ Operations, ToolCalls int }

// spender is a credential, or the address of a request that has none.
type spender struct {
	// kind keeps an agent that acts for a credential from spending that credential's allowance.
	kind       ActorKind
	credential uuid.UUID
	address    string
	// member and organization stand in place of the rest, where a member's credentials share an allowance.
	member, organization uuid.UUID
}

type limiter struct {
	perMinute int
	noun      i18n.Message
	byMember  bool

	mu      sync.Mutex
	buckets map[spender]*rate.Limiter
	swept   time.Time
}

func newLimiter(perMinute int, noun i18n.Message) *limiter {
	return &limiter{perMinute: perMinute, noun: noun, buckets: map[spender]*rate.Limiter{}}
}

func newMemberLimiter(perMinute int, noun i18n.Message) *limiter {
	l := newLimiter(perMinute, noun)
	l.byMember = true
	return l
}

func (l *limiter) spend(actor Actor) *fault.Error {
	who := spender{kind: actor.Kind, credential: actor.ID}
	if actor.Kind == "" {
		who.address = actor.Network()
	} else if l.byMember {
		who = spender{member: actor.UserID, organization: actor.OrganizationID}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	l.sweep(now)
	bucket := l.buckets[who]
	if bucket == nil {
		bucket = rate.NewLimiter(rate.Limit(l.perMinute)/60, l.perMinute)
		l.buckets[who] = bucket
	}
	if bucket.AllowN(now, 1) {
		return nil
	}
	refusal := fault.New(fault.RateLimited, "op.rate_limited", "Limit", l.perMinute, "Things", l.noun)
	refusal.RetryAfter = time.Minute / time.Duration(l.perMinute)
	return refusal
}

// sweep forgets full buckets, which are as good as new ones.
func (l *limiter) sweep(now time.Time) {
	if now.Sub(l.swept) < time.Minute {
		return
	}
	l.swept = now
	for who, bucket := range l.buckets {
		if bucket.TokensAt(now) >= float64(l.perMinute) {
			delete(l.buckets, who)
		}
	}
}
