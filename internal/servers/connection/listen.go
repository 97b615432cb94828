package connection

import (
	"context"
	"errors"
	"sync"
	"time"

	"sluice/internal/client/mcp"
)

const (
	// noticeSpacing keeps a server that announces changes without end from being listed without end.
	noticeSpacing  = time.Second
	maxListenPause = time.Minute
)

// audiences holds this process's one stream to each server that any client wants notices from.
type audiences struct {
	mu        sync.Mutex
	byAccount map[string]*audience
}

type audience struct {
	opened context.Context
	end    context.CancelFunc
	// members is guarded by audiences.mu.
	members map[*func(list string)]bool
}

// Listen calls changed, which must not block, with each list that an account's server says has changed, until ctx ends.
// A change of tools has been stored by then. The channel is closed once the server is being heard, or cannot be.
func (s *Service) Listen(ctx context.Context, a *Account, changed func(list string)) (opened <-chan struct{}) {
	all, key := &s.audiences, sessionKey(a.ID, a.Generation)
	all.mu.Lock()
	defer all.mu.Unlock()
	au := all.byAccount[key]
	if au == nil {
		life, end := context.WithCancel(context.Background())
		opening, open := context.WithCancel(life)
		au = &audience{opened: opening, end: end, members: map[*func(string)]bool{}}
		all.byAccount[key] = au
		go s.attend(life, a, open, func(list string) {
			all.mu.Lock()
			defer all.mu.Unlock()
			for tell := range au.members {
				(*tell)(list)
			}
		})
	}
	au.members[&changed] = true
	context.AfterFunc(ctx, func() {
		all.mu.Lock()
		defer all.mu.Unlock()
		if delete(au.members, &changed); len(au.members) == 0 {
			au.end()
			delete(all.byAccount, key)
		}
	})
	return au.opened.Done()
}

func (s *Service) attend(ctx context.Context, a *Account, opened func(), tell func(list string)) {
	toolsChanged := make(chan struct{}, 1)
	go s.relist(ctx, a, toolsChanged, func() { tell(mcp.Tools) })
	heard := func(list string) {
		if list != mcp.Tools {
			tell(list)
			return
		}
		select {
		case toolsChanged <- struct{}{}:
		default:
		}
	}
	for pause := time.Second; ; pause = min(2*pause, maxListenPause) {
		began := time.Now()
		_, err := speak(ctx, s, a, func(ctx context.Context, t mcp.Target) (none struct{}, _ error) {
			return none, s.servers.Listen(ctx, t, opened, heard)
		})
		if opened(); time.Since(began) > maxListenPause {
			pause = time.Second
		}
		if errors.Is(err, mcp.ErrNoNotices) || !sleep(ctx, pause) {
			return
		}
	}
}

func (s *Service) relist(ctx context.Context, a *Account, changed <-chan struct{}, done func()) {
	for more := true; more; more = sleep(ctx, noticeSpacing) {
		select {
		case <-changed:
			if failure, err := s.ProbeNow(ctx, a); failure == nil && err == nil {
				done()
			}
		case <-ctx.Done():
		}
	}
}

// sleep reports false if ctx ends first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
