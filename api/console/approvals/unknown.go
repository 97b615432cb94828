package approvals

import (
	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/api/console/text"
	"sluice/internal/gateway/call"
)

func showUnknown(v *page.Request) error {
	calls, err := page.Invoke(v, call.ListUnknown, v.Cursor())
	if err != nil {
		return err
	}
	return showTab(v, paths.UnknownCalls, text.T(v.Ctx, "unknown.lead"), unknownPage(calls.Items, v.LogLinks(calls.NextCursor)))
}

func settleCall(v *page.Request) error {
	c, err := page.Invoke(v, call.Settle, call.Settlement{ID: v.ID(), Outcome: call.Finding(v.Posted.Get("outcome"))})
	switch {
	case err != nil:
		return v.Refused(err, showUnknown)
	case c.Durable:
		return v.Redirect(paths.Approval(c.ID))
	}
	return v.Done(paths.UnknownCalls, "done.saved")
}
