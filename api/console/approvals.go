package console

import (
	"fmt"
	"slices"

	"github.com/a-h/templ"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/gateway/call"
)

// cardsPerPage is small, since each card can stand for megabytes of arguments.
const cardsPerPage = 20

func showApprovals(v *visit) error {
	pager := v.pager("/approvals")
	pager.size = cardsPerPage
	list, err := invoke(v, call.ListApprovals, pager.page())
	if err != nil {
		return err
	}
	if len(list.Items) == 0 && pager.page().Offset > 0 {
		// The calls of this page have been decided, and earlier ones may still wait.
		return v.redirect("/approvals")
	}
	silence, err := v.silenceNotice()
	if err != nil {
		return err
	}
	address := fmt.Sprintf("/approvals?offset=%d", pager.page().Offset)
	lead := text.T(v.ctx, "approvals.lead_own")
	if v.actor.DecidesAll {
		lead = text.T(v.ctx, "approvals.lead")
	}
	return v.approvalsTab("/approvals", lead, templ.Join(inbox(list, address, pager.links(list.Total)), silence))
}

func (v *visit) approvalsTab(path, lead string, body templ.Component) error {
	tab := func(url, label string) ui.Link { return ui.Link{Label: label, URL: url, Current: url == path} }
	return v.page(text.T(v.ctx, "approvals.title"), templ.Join(ui.Header(text.T(v.ctx, "approvals.title"), lead), ui.Tabs([]ui.Link{
		tab("/approvals", text.T(v.ctx, "approvals.waiting")), tab(unknownURL, text.T(v.ctx, "unknown.title")), tab(allowancesURL, text.T(v.ctx, "allowances.title")),
	}), body))
}

func decideSeveral(v *visit) error {
	approved, err := v.decision()
	if err != nil {
		return err
	}
	if len(v.posted.Values["ids"]) == 0 {
		return v.refused(fault.New(fault.InvalidInput, "%s", text.T(v.ctx, "approvals.none_chosen")), showApprovals)
	}
	decided, err := invoke(v, call.DecideSeveral, call.Decisions{IDs: op.Map(v.posted.Values["ids"], parseID), Approved: approved})
	if refused := slices.DeleteFunc(decided.Items, func(d call.Decided) bool { return d.Error == nil }); len(refused) > 0 {
		err = fault.New(fault.Conflict, "%s %s", text.T(v.ctx, "approvals.some_refused", "Count", len(refused)), text.Sentences(v.ctx, refused[0].Error.Message))
	}
	if err != nil {
		return v.refused(err, showApprovals)
	}
	return v.done("/approvals", "done.decided")
}
