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
	"sluice/internal/core/op"
	"sluice/internal/gateway/call"
)

// cardsPerPage is small, since each card can stand for megabytes of arguments.
const cardsPerPage = 20

func showApprovals(v *page.Request) error {
	pager := v.Pager("/approvals")
	pager.Size = cardsPerPage
	list, err := page.Invoke(v, call.ListApprovals, pager.Page())
	if err != nil {
		return err
	}
	if len(list.Items) == 0 && pager.Page().Offset > 0 {
		// The calls of this page have been decided, and earlier ones may still wait.
		return v.Redirect("/approvals")
	}
	silence, err := notifications.SilenceNotice(v)
	if err != nil {
		return err
	}
	address := fmt.Sprintf("/approvals?offset=%d", pager.Page().Offset)
	lead := text.T(v.Ctx, "approvals.lead_own")
	if v.Actor.DecidesAll {
		lead = text.T(v.Ctx, "approvals.lead")
	}
	return showTab(v, "/approvals", lead, templ.Join(inbox(list, address, pager.Links(list.Total)), silence))
}

func showTab(v *page.Request, path, lead string, body templ.Component) error {
	tab := func(url, label string) ui.Link { return ui.Link{Label: label, URL: url, Current: url == path} }
	return v.Show(text.T(v.Ctx, "approvals.title"), templ.Join(ui.Header(text.T(v.Ctx, "approvals.title"), lead), ui.Tabs([]ui.Link{
		tab("/approvals", text.T(v.Ctx, "approvals.waiting")), tab(paths.UnknownCalls, text.T(v.Ctx, "unknown.title")), tab(allowancesURL, text.T(v.Ctx, "allowances.title")),
	}), body))
}

func decideSeveral(v *page.Request) error {
	approved, err := readDecision(v)
	if err != nil {
		return err
	}
	if len(v.Posted.Values["ids"]) == 0 {
		return v.Refused(fault.New(fault.InvalidInput, "%s", text.T(v.Ctx, "approvals.none_chosen")), showApprovals)
	}
	decided, err := page.Invoke(v, call.DecideSeveral, call.Decisions{IDs: op.Map(v.Posted.Values["ids"], page.ParseID), Approved: approved})
	if refused := slices.DeleteFunc(decided.Items, func(d call.Decided) bool { return d.Error == nil }); len(refused) > 0 {
		err = fault.New(fault.Conflict, "%s %s", text.T(v.Ctx, "approvals.some_refused", "Count", len(refused)), text.Sentences(v.Ctx, refused[0].Error.Message))
	}
	if err != nil {
		return v.Refused(err, showApprovals)
	}
	return v.Done("/approvals", "done.decided")
}
