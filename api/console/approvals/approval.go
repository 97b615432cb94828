package approvals

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/gateway/call"
)

func verdictURL(id uuid.UUID) string { return paths.Approval(id) + "/verdict" }

func waitsForVisitor(a call.Approval) bool { return a.Status == call.AwaitingApproval && a.MayDecide }

func showApproval(v *page.Request) error {
	a, err := page.Invoke(v, call.GetApproval, op.ByID{ID: v.ID()})
	if fault.Is(err, fault.NotFound) {
		return fault.New(fault.NotFound, "%s", text.T(v.Ctx, "approval.missing"))
	} else if err != nil {
		return err
	}
	if !waitsForVisitor(a) {
		return v.Show(a.Tool, approvalPage(a, nil))
	}
	return v.Show(a.Tool, approvalPage(a, v.Form(paths.Approval(a.ID), nil)))
}

func showVerdict(v *page.Request) error {
	a, err := page.Invoke(v, call.GetApproval, op.ByID{ID: v.ID()})
	if err != nil {
		return err
	}
	return v.Render(verdict(a))
}

// decide goes on to the outcome and not back to the inbox, where the second click of a double click would land on
// the next call's button.
func decide(v *page.Request) error {
	approved, err := readDecision(v)
	if err != nil {
		return err
	}
	decision := call.Decision{ID: v.ID(), Approved: approved, Note: v.Posted.Text("note"), AllowMinutes: v.Posted.Number("allow_minutes")}
	if _, err := page.Invoke(v, call.Decide, decision); err != nil {
		return v.Refused(err, showApproval)
	}
	return v.Back(paths.Approval(v.ID()))
}

// readDecision is the button that was pressed.
func readDecision(v *page.Request) (approved bool, _ error) {
	button := v.Posted.Get("decision")
	if button != "approve" && button != "reject" {
		return false, fault.New(fault.InvalidInput, "%s", text.T(v.Ctx, "error.form_unreadable"))
	}
	return button == "approve", nil
}

// allowOptions are some round lengths of an allowance, up to the longest.
func allowOptions(ctx context.Context, longest int32) []ui.Option {
	options := []ui.Option{{Label: text.T(ctx, "approval.only_this")}}
	for _, minutes := range append(slices.DeleteFunc([]int32{15, 60, 8 * 60, 24 * 60}, func(m int32) bool { return m >= longest }), longest) {
		options = append(options, ui.Option{Value: fmt.Sprint(minutes), Label: text.T(ctx, "approval.allow_for", "Span", text.Duration(ctx, time.Duration(minutes)*time.Minute))})
	}
	return options
}

func cardAttributes(a call.Approval) templ.Attributes {
	id := a.ID.String()
	return templ.Attributes{"id": "call-" + id, "class": "card approval", "tabindex": "-1", "aria-labelledby": "tool-" + id, "data-verdict": verdictURL(a.ID)}
}

// urgency keeps the colour for a call that is about to expire, so that it stands out among the rest.
func urgency(expiry time.Time) ui.Tone {
	if time.Until(expiry) < 2*time.Hour {
		return ui.Warning
	}
	return ui.Neutral
}
