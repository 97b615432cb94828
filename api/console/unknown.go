package console

import (
	"sluice/api/console/text"
	"sluice/internal/gateway/call"
)

const unknownURL = "/approvals/unknown"

func showUnknown(v *visit) error {
	calls, err := invoke(v, call.ListUnknown, v.cursor())
	if err != nil {
		return err
	}
	return v.approvalsTab(unknownURL, text.T(v.ctx, "unknown.lead"), unknownPage(calls.Items, v.logLinks(calls.NextCursor)))
}

func settleCall(v *visit) error {
	c, err := invoke(v, call.Settle, call.Settlement{ID: v.id(), Outcome: call.Finding(v.posted.Get("outcome"))})
	switch {
	case err != nil:
		return v.refused(err, showUnknown)
	case c.Durable:
		return v.redirect(approvalURL(c.ID))
	}
	return v.done(unknownURL, "done.saved")
}
