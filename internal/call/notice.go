package call

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"

	"sluice/internal/agent"
	"sluice/internal/connection"
	"sluice/internal/flow"
	"sluice/internal/identity"
	"sluice/internal/notify"
	"sluice/internal/store"
)

// reportGrace is how long a caller that is still waiting has to collect a held call's end, before its member is told.
const reportGrace = 2 * time.Second

func noticeOf(kind notify.Kind, row *store.Call) notify.Notice {
	return notify.Notice{
		Kind: kind, Organization: row.OrganizationID, Members: []uuid.UUID{row.UserID}, Private: row.Personal,
		Path: "/approvals/" + row.ID.String(), ConnectionID: &row.ConnectionID, CallID: &row.ID,
	}
}

// askToDecide tells everyone who may decide a call that it waits.
func (s *Service) askToDecide(ctx context.Context, tx *store.Tx, row *store.Call, route *agent.Route) error {
	n := noticeOf(notify.ApprovalRequested, row)
	if !row.Personal {
		n.Roles = identity.Deciders()
	}
	n.Title = row.Tool + " waits for approval"
	n.Body = fmt.Sprintf("%s asks, through the agent %s and the account %s. The approval is open until %s.",
		row.Caller, row.AgentName, connection.Title(route.Source.Name, route.Account.Label), notify.Moment(*row.ExpiresAt))
	return s.notices.Send(ctx, tx, n)
}

// tellOfEnd wakes the run that made a call, or tells a member of a held call's end that its caller has not come for. It
// returns how long that must wait.
func (s *Service) tellOfEnd(ctx context.Context, row store.CallRow) (wait time.Duration, err error) {
	c := &row.Call
	if byRun(c) {
		return 0, s.db.Transact(ctx, func(tx *store.Tx) error { return tx.WakeAll(ctx, flow.AgentRun, c.CallerID) })
	}
	if !wasHeld(c) || c.Told {
		return 0, nil
	}
	if wait = reportGrace - row.Now.Sub(*c.EndedAt); wait > 0 {
		return wait, nil
	}
	return 0, s.db.Transact(ctx, func(tx *store.Tx) error {
		if first, err := tx.MarkTold(ctx, c.ID); first == 0 {
			return err
		}
		n := noticeOf(notify.CallEnded, c)
		n.Title = fmt.Sprintf("%s ended: %s", c.Tool, strings.ReplaceAll(c.Status, "_", " "))
		n.Body = strings.TrimSpace(fmt.Sprintf("%s asked for it through the agent %s, and was no longer waiting. %s", c.Caller, c.AgentName, c.Error))
		return s.notices.Send(ctx, tx, n)
	})
}
