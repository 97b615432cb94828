package mcp

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"sluice/api/wire"
	mcpclient "sluice/internal/client/mcp"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/gateway/agent"
)

const (
	maxStreams = 1000
	// lookEvery is how soon a stream tells of a change, and ends with its credential.
	lookEvery = 500 * time.Millisecond
	// keepAliveEvery is within what proxies allow a silent stream.
	keepAliveEvery  = 20 * time.Second
	openingPatience = 2 * time.Second
)

// streams counts each caller's open ones in this process.
type streams struct {
	mu       sync.Mutex
	byCaller map[uuid.UUID]int
}

func (s *streams) add(caller uuid.UUID, change int) (open int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if open = s.byCaller[caller] + change; open == 0 {
		delete(s.byCaller, caller)
	} else {
		s.byCaller[caller] = open
	}
	return open
}

// subscription is one client's stream of notices. The SDK's own tells only of the changes that were made to it.
type subscription struct {
	*Gateway
	*visit
	w http.ResponseWriter
	// due holds the lists that have changed since the client was last told.
	due sync.Map

	edition [sha256.Size]byte
	// shape is that of the sources that are being heard, until leave.
	shape string
	leave context.CancelFunc
}

// listen answers subscriptions/listen. The stream ends without a result, which tells the client to open another.
func (g *Gateway) listen(w http.ResponseWriter, r *http.Request, v *visit) error {
	ctx := r.Context()
	if err := g.Pipeline.Admit(ctx, op.Spec(agent.ListTools), v.actor); err != nil {
		return err
	}
	if v.bodySize > wire.MaxUncounted {
		return fault.New(fault.TooLarge, "The request is larger than the limit of %d KiB.", wire.MaxUncounted>>10)
	}
	defer g.streams.add(v.actor.ID, -1)
	if g.streams.add(v.actor.ID, 1) > maxStreams {
		refusal := fault.New(fault.RateLimited, "This caller is at the limit of 1,000 open streams. Close some.")
		refusal.RetryAfter = time.Minute
		return refusal
	}
	s := &subscription{Gateway: g, visit: v, w: w, leave: func() {}}
	if err := s.look(ctx); err != nil {
		return err
	}
	s.due.Clear()
	wanted := v.message.Params.Notifications
	wants := map[string]bool{mcpclient.Tools: wanted.ToolsListChanged, mcpclient.Prompts: wanted.PromptsListChanged, mcpclient.Resources: wanted.ResourcesListChanged}
	beginEvents(w)
	wanted.ResourceSubscriptions = nil
	open := s.notify("subscriptions/acknowledged", map[string]any{"notifications": wanted})
	for looks, keepAlive := time.Tick(lookEvery), time.Tick(keepAliveEvery); open; {
		select {
		case <-looks:
			actor, err := g.Auth.Bearer(r)
			v.actor, open = actor, err == nil && mayList(actor) && s.look(ctx) == nil
			for list, wanted := range wants {
				if _, due := s.due.LoadAndDelete(list); due && wanted && open {
					open = s.notify(list+"/list_changed", map[string]any{})
				}
			}
		case <-keepAlive:
			open = writeNow(w, []byte(":\n\n"))
		case <-ctx.Done():
			return nil
		case <-g.Calls.Draining():
			return nil
		}
	}
	return nil
}

// look notes what has changed about the agent, and hears its servers for as long as ctx.
func (s *subscription) look(ctx context.Context) error {
	edition, err := s.Agents.Edition(ctx, s.actor, s.agentID)
	if err != nil {
		return err
	}
	if edition != s.edition {
		s.edition = edition
		s.due.Store(mcpclient.Tools, true)
	}
	sources, err := s.Agents.Sources(ctx, s.actor, s.agentID)
	shape := fmt.Sprint(op.Map(sources, func(source *agent.Source) string {
		return fmt.Sprint(source.Account.ID, source.Account.Generation, source.URI(""), source.Prompts, source.Resources)
	}))
	if err != nil || shape == s.shape {
		return err
	}
	s.due.Store(mcpclient.Prompts, true)
	s.due.Store(mcpclient.Resources, true)
	hearing, leave := context.WithCancel(ctx)
	openings := op.Map(sources, func(source *agent.Source) <-chan struct{} {
		return s.Agents.Listen(hearing, source, func(list string) { s.due.Store(list, true) })
	})
	s.leave()
	s.shape, s.leave = shape, leave
	patience, cancel := context.WithTimeout(ctx, openingPatience)
	defer cancel()
	for _, opened := range openings {
		select {
		case <-opened:
		case <-patience.Done():
		}
	}
	return nil
}

func (s *subscription) notify(name string, params map[string]any) (open bool) {
	params["_meta"] = map[string]any{mcp.MetaKeySubscriptionID: s.message.ID}
	data, err := rawjson.Marshal(map[string]any{"jsonrpc": "2.0", "method": "notifications/" + name, "params": params})
	return err == nil && writeEvent(s.w, data)
}
