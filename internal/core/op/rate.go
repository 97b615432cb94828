package op

import (
	"sync"
	"time"

	"github.com/google/uuid"
	"golang.org/x/time/rate"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
)

// RateClass names a rate limit that several operations share.
type RateClass int

// The rate limits.
const (
	Operations RateClass = iota
	ToolCalls
	// Registrations of MCP clients get a tenth of the limit of Operations, since even a stranger's registration is
	// stored for a day.
	Registrations

	// firstMemberRate is the first class that DefineMemberRate returns.
	firstMemberRate
)

// memberRate is a feature's own rate limit.
type memberRate struct {
	perMinute int
	noun      i18n.Message
}

// memberRates changes only while the program initializes.
var memberRates = map[RateClass]memberRate{}

// DefineMemberRate adds a limit that all of a member's credentials share, in requests a minute in each process. The
// noun names what is counted, in a refusal. Call it only to initialize a package's variable.
func DefineMemberRate(perMinute int, noun i18n.Message) RateClass {
	class := firstMemberRate + RateClass(len(memberRates))
	memberRates[class] = memberRate{perMinute: perMinute, noun: noun}
	return class
}

// Rates are the configured limits, in requests a minute for each credential in each process.
type Rates struct {
	Operations int
	ToolCalls  int
}

// bucketKey says whose requests are counted together: a credential's, a member's, or an address's if the request has no
// credential.
type bucketKey struct {
	// kind keeps an agent that acts for a credential from using up that credential's own limit.
	kind       ActorKind
	credential uuid.UUID
	address    string
	// Only member and organization are set for a limit that a member's credentials share.
	member       uuid.UUID
	organization uuid.UUID
}

// limiter enforces one rate limit, with a token bucket for each key.
type limiter struct {
	perMinute int
	// noun names what is counted, in a refusal.
	noun     i18n.Message
	byMember bool

	mu      sync.Mutex
	buckets map[bucketKey]*rate.Limiter
	sweptAt time.Time
}

// newLimiters returns a limiter for every rate class.
func newLimiters(rates Rates) map[RateClass]*limiter {
	limiters := map[RateClass]*limiter{
		Operations:    newLimiter(rates.Operations, i18n.New("op.rate_of_requests")),
		ToolCalls:     newLimiter(rates.ToolCalls, i18n.New("op.rate_of_tool_calls")),
		Registrations: newLimiter(max(rates.Operations/10, 1), i18n.New("op.rate_of_registrations")),
	}
	for class, limit := range memberRates {
		limiters[class] = newMemberLimiter(limit.perMinute, limit.noun)
	}
	return limiters
}

func newLimiter(perMinute int, noun i18n.Message) *limiter {
	return &limiter{perMinute: perMinute, noun: noun, buckets: map[bucketKey]*rate.Limiter{}}
}

func newMemberLimiter(perMinute int, noun i18n.Message) *limiter {
	l := newLimiter(perMinute, noun)
	l.byMember = true
	return l
}

func (l *limiter) keyOf(actor Actor) bucketKey {
	switch {
	case actor.Kind == "":
		return bucketKey{credential: actor.ID, address: actor.Network()}
	case l.byMember:
		return bucketKey{member: actor.UserID, organization: actor.OrganizationID}
	}
	return bucketKey{kind: actor.Kind, credential: actor.ID}
}

// spend counts one request. It returns a refusal if the actor is over the limit, and otherwise nil.
func (l *limiter) spend(actor Actor) *fault.Error {
	key := l.keyOf(actor)
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	l.sweep(now)
	bucket := l.buckets[key]
	if bucket == nil {
		perSecond := rate.Limit(l.perMinute) / 60
		bucket = rate.NewLimiter(perSecond, l.perMinute)
		l.buckets[key] = bucket
	}
	if bucket.AllowN(now, 1) {
		return nil
	}
	refusal := fault.New(fault.RateLimited, "op.rate_limited", "Limit", l.perMinute, "Things", l.noun)
	refusal.RetryAfter = time.Minute / time.Duration(l.perMinute)
	return refusal
}

// sweep deletes the full buckets, at most once a minute. A full bucket behaves just like a new bucket.
func (l *limiter) sweep(now time.Time) {
	if now.Sub(l.sweptAt) < time.Minute {
		return
	}
	l.sweptAt = now
	for key, bucket := range l.buckets {
		if bucket.TokensAt(now) >= float64(l.perMinute) {
			delete(l.buckets, key)
		}
	}
}
