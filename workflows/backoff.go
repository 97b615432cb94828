package workflows

import "time"

// backoff paces the tries at a peer that is busy or away: a server, a provider, a model or a registry. Each pause is
// twice the last.
type backoff struct {
	First, Longest time.Duration

	last time.Duration
}

// next returns the pause before another try. It is at least as long as the peer asked for.
func (b *backoff) next(asked time.Duration) time.Duration {
	b.last = min(max(2*b.last, b.First), b.Longest)
	return max(b.last, asked)
}
