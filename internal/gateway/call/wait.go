package call

import (
	"context"
	"time"

	"sluice/internal/core/store"
)

// pollInterval bounds how late a waiter learns of a change whose announcement was lost, or was never made.
const pollInterval = time.Second

// Await returns a call as it stands when it ends, when the wait is over, or when Sluice begins to stop.
func (s *Service) Await(ctx context.Context, c Call, wait time.Duration) (Call, error) {
	deadline := time.Now().Add(wait)
	if c.sender != nil && wait > 0 {
		c = s.awaitSender(ctx, c, wait)
		wait = max(time.Until(deadline), time.Millisecond)
	}
	return s.awaitUntil(ctx, c, wait, func(Call) bool { return false })
}

// awaitSender waits, without Postgres, for a recorded call that this process is sending. It returns the call's end if
// the sender stores that in time. Otherwise it returns the call as it was, and the rest must be read from Postgres.
func (s *Service) awaitSender(ctx context.Context, c Call, wait time.Duration) Call {
	sender := c.sender
	if sender == nil {
		return c
	}
	c.sender = nil
	timeout := time.NewTimer(wait)
	defer timeout.Stop()
	select {
	case <-sender.news:
	case <-timeout.C:
	case <-s.draining.Done():
	case <-ctx.Done():
	}
	sender.callerLeft.Store(true)
	if ended := sender.ended.Load(); ended != nil {
		return *ended
	}
	return c
}

// awaitUntil is Await for a caller who can act on more than the end. It also returns once isNews is true of the call.
func (s *Service) awaitUntil(ctx context.Context, c Call, wait time.Duration, isNews func(Call) bool) (Call, error) {
	if c.Status.Ended() || isNews(c) || wait <= 0 {
		return c, nil
	}
	announced, stopWatching := s.db.Watch(c.ID.String())
	defer stopWatching()
	timeout := time.After(wait)
	polls := time.Tick(pollInterval)
	isLastRead := false
	for {
		latest, err := s.showCurrent(ctx, c.ID)
		if err == nil {
			c = latest
			if c.Status.Ended() || isNews(c) {
				return c, nil
			}
		} else if !store.Unreachable(err) && ctx.Err() == nil {
			return c, err
		}
		if isLastRead {
			// This holds during an outage too. The call is safe, and its caller needs its id more than an error.
			return c, nil
		}
		select {
		case <-announced:
		case <-polls:
		case <-timeout:
			isLastRead = true
		case <-s.draining.Done():
			isLastRead = true
		case <-ctx.Done():
			return c, ctx.Err()
		}
	}
}

// MarkReported records that the end of a held call is about to reach its caller, so that the same request is a new call
// from now on. It does nothing if ctx has ended, since a caller that has gone away has been told nothing.
func (s *Service) MarkReported(ctx context.Context, c Call) {
	neverHeld := c.ApprovalURL == ""
	if neverHeld || !c.Status.Ended() || ctx.Err() != nil {
		return
	}
	if err := s.db.MarkReported(ctx, c.ID); err != nil {
		s.log.WarnContext(ctx, "a call stays open to repeats until its window closes", "call", c.ID, "error", err)
	}
}
