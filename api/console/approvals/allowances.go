package approvals

import (
	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/internal/core/op"
	"sluice/internal/gateway/call"
)

const allowancesURL = "/approvals/allowances"

func showAllowances(r *page.Request) error {
	pager := r.Pager(allowancesURL)
	list, err := page.Invoke(r, call.ListAllowances, pager.Page())
	if err != nil {
		return err
	}
	body := allowancesPage(list.Items, pager.Links(list.Total))
	return showTab(r, allowancesURL, text.T(r.Ctx, "allowances.lead"), body)
}

func revokeAllowance(r *page.Request) error {
	if _, err := page.Invoke(r, call.RevokeAllowance, op.ByID{ID: r.ID()}); err != nil {
		return r.Refused(err, showAllowances)
	}
	return r.Done(allowancesURL, "done.allowance_revoked")
}
