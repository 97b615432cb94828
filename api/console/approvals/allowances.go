package approvals

import (
	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/internal/core/op"
	"sluice/internal/gateway/call"
)

const allowancesURL = "/approvals/allowances"

func showAllowances(v *page.Request) error {
	pager := v.Pager(allowancesURL)
	list, err := page.Invoke(v, call.ListAllowances, pager.Page())
	if err != nil {
		return err
	}
	return showTab(v, allowancesURL, text.T(v.Ctx, "allowances.lead"), allowancesPage(list.Items, pager.Links(list.Total)))
}

func revokeAllowance(v *page.Request) error {
	if _, err := page.Invoke(v, call.RevokeAllowance, op.ByID{ID: v.ID()}); err != nil {
		return v.Refused(err, showAllowances)
	}
	return v.Done(allowancesURL, "done.allowance_revoked")
}
