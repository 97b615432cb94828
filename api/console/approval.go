package console

import (
	"github.com/google/uuid"

	"sluice/api/console/text"
	"sluice/internal/call"
	"sluice/internal/fault"
	"sluice/internal/op"
)

func approvalURL(id uuid.UUID) string { return "/approvals/" + id.String() }

func showApproval(v *visit) error {
	a, err := invoke(v, call.GetApproval, op.ByID{ID: v.id()})
	if fault.Is(err, fault.NotFound) {
		return fault.New(fault.NotFound, "%s", text.T(v.ctx, "approval.missing"))
	} else if err != nil {
		return err
	}
	if a.Status != call.AwaitingApproval {
		return v.page(a.Tool, approvalPage(a, nil))
	}
	return v.page(a.Tool, approvalPage(a, v.form(approvalURL(a.ID), nil)))
}

// decide goes on to the outcome and not back to the inbox, where the second click of a double click would land on
// the next call's button.
func decide(v *visit) error {
	button := v.posted.Get("decision")
	if button != "approve" && button != "reject" {
		return fault.New(fault.InvalidInput, "%s", text.T(v.ctx, "error.form_unreadable"))
	}
	decision := call.Decision{ID: v.id(), Approved: button == "approve", Note: v.posted.Text("note")}
	if _, err := invoke(v, call.Decide, decision); err != nil {
		return v.refused(err, showApproval)
	}
	return v.back(approvalURL(v.id()))
}
