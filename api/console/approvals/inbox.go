package approvals

import (
	"fmt"
	"slices"

	"github.com/a-h/templ"

	"sluice/api/console/notifications"
	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/gateway/call"
)

// cardsPerPage is small, since each card can stand for megabytes of arguments.
const cardsPerPage = 20

func showApprovals(r *page.Request) error {
	pager := r.Pager("/approvals")
	pager.Size = cardsPerPage
	list, err := page.Invoke(r, call.ListApprovals, pager.Page())
	if err != nil {
		return err
	}
	if len(list.Items) == 0 && pager.Page().Offset > 0 {
		// The calls of this page have been decided, and earlier ones may still wait.
		return r.Redirect("/approvals")
	}
	silence, err := notifications.SilenceNotice(r)
	if err != nil {
		return err
	}
	address := fmt.Sprintf("/approvals?offset=%d", pager.Page().Offset)
	lead := text.T(r.Ctx, "approvals.lead_own")
	if r.Actor.DecidesAll {
		lead = text.T(r.Ctx, "approvals.lead")
	}
	return showTab(r, "/approvals", lead, templ.Join(inbox(list, address, pager.Links(list.Total)), silence))
}

func showTab(r *page.Request, path, lead string, body templ.Component) error {
	tab := func(url, label string) ui.Link { return ui.Link{Label: label, URL: url, Current: url == path} }
	return r.Show(text.T(r.Ctx, "approvals.title"), templ.Join(ui.Header(text.T(r.Ctx, "approvals.title"), lead), ui.Tabs([]ui.Link{
		tab("/approvals", text.T(r.Ctx, "approvals.waiting")), tab(paths.UnknownCalls, text.T(r.Ctx, "unknown.title")), tab(allowancesURL, text.T(r.Ctx, "allowances.title")),
	}), body))
}

func decideSeveral(r *page.Request) error {
	approved, err := readDecision(r)
	if err != nil {
		return err
	}
	if len(r.Posted.Values["ids"]) == 0 {
		return r.Refused(fault.New(fault.InvalidInput, "approvals.none_chosen"), showApprovals)
	}
	decided, err := page.Invoke(r, call.DecideSeveral, call.Decisions{IDs: op.Map(r.Posted.Values["ids"], page.ParseID), Approved: approved})
	if refused := slices.DeleteFunc(decided.Items, func(d call.Decided) bool { return d.Error == nil }); len(refused) > 0 {
		err = fault.NewFrom(fault.Conflict, i18n.Join(i18n.New("approvals.some_refused", "Count", len(refused)), refused[0].Error.Message))
	}
	if err != nil {
		return r.Refused(err, showApprovals)
	}
	return r.Done("/approvals", "done.decided")
}
