package chat

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/internal/automation/run"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/gateway/call"
)

// thread is a run as the chat and the run's own page draw it: the turns that will not change, and a tail that follows
// the run for as long as it is open.
type thread struct {
	run.Transcript
	// inChat is false on the run's own page, which shows times and tokens too.
	inChat    bool
	mayCancel bool
	// approvals are those that wait and that the visitor may decide, by call.
	approvals map[uuid.UUID]call.Approval
}

func loadThread(r *page.Request, t run.Transcript, inChat bool) (thread, error) {
	th := thread{Transcript: t, inChat: inChat, mayCancel: t.IsOwn || r.Actor.DecidesAll, approvals: map[uuid.UUID]call.Approval{}}
	for _, wait := range t.WaitingFor {
		if wait.CallID == uuid.Nil || !call.GetApproval.Allows(r.Actor) {
			continue
		}
		if a, err := page.Invoke(r, call.GetApproval, op.ByID{ID: wait.CallID}); err == nil && a.Status == call.AwaitingApproval && a.MayDecide {
			th.approvals[a.ID] = a
		} else if err != nil && !fault.Is(err, fault.NotFound) {
			return th, err
		}
	}
	return th, nil
}

// home is the page that the thread is on.
func (th thread) home() string {
	if th.inChat {
		return paths.Chat(th.ConversationID)
	}
	return run.Path(th.ID)
}

// action is the address of a form that leads back to that page.
func (th thread) action(path string) string {
	return path + "?" + url.Values{"back": {th.home()}}.Encode()
}

// split parts the turns that are settled from the last, if that is not.
func (th thread) split() (settled, open []run.Turn) {
	unsettled := func(u run.ToolUse) bool { return u.EndedAt == nil }
	if last := len(th.Turns) - 1; th.EndedAt == nil && last >= 0 && slices.ContainsFunc(th.Turns[last].Uses, unsettled) {
		return th.Turns[:last], th.Turns[last:]
	}
	return th.Turns, nil
}

func (th thread) followURL() string {
	_, open := th.split()
	query := url.Values{"from": {fmt.Sprint(int(th.Steps) + 1 - len(open))}, "after": {th.Mark}}
	if th.inChat {
		query.Set("in", "chat")
	}
	return run.Path(th.ID) + "/news?" + query.Encode()
}

// showNews answers, once there is any, with what takes the place of a thread's tail.
func showNews(r *page.Request) error {
	query := r.Query()
	part, inChat := run.TranscriptPart{ID: r.ID(), From: query.Number("from"), After: query.Get("after"), Wait: "25s"}, query.Has("in", "chat")
	if inChat {
		part.Results = "brief"
	}
	t, err := page.Invoke(r, run.GetTranscript, part)
	if err != nil {
		return err
	} else if t.Mark == part.After {
		return r.Echo.NoContent(http.StatusNoContent)
	}
	th, err := loadThread(r, t, inChat)
	if err != nil {
		return err
	} else if inChat {
		return r.Render(threadTurns(th))
	}
	return r.Render(templ.Join(threadTurns(th), runFacts(t.Run)))
}
