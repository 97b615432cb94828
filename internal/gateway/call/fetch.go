package call

import (
	"context"
	"time"

	"sluice/internal/client/mcp"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/gateway/agent"
)

// Fetch reads a resource or a prompt, once [Submit] has admitted the caller. It is logged as a read named after its
// method, and never held. Its error is that of [connection.Service.Query].
func (s *Service) Fetch(ctx context.Context, actor op.Actor, source *agent.Source, q mcp.Query) (mcp.Result, error) {
	s.sending.RLock()
	defer s.sending.RUnlock()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.lifetime, cancel)()
	c, o := Call{ID: store.NewID(), Tool: q.Method, ServerTool: q.Method, CreatedAt: time.Now()}, outcome{status: Succeeded}
	result, err := s.connections.Query(ctx, source.Account, q)
	if err != nil {
		o = outcomeOfError(err).forRead()
	}
	s.reads.add(actor, source, c.endedAs(o))
	result.Raw = source.Relink(result.Raw)
	return result, err
}
