package console

import (
	"sluice/api/console/text"
	"sluice/internal/core/op"
	"sluice/internal/gateway/call"
)

const allowancesURL = "/approvals/allowances"

func showAllowances(v *visit) error {
	pager := v.pager(allowancesURL)
	list, err := invoke(v, call.ListAllowances, pager.page())
	if err != nil {
		return err
	}
	return v.approvalsTab(allowancesURL, text.T(v.ctx, "allowances.lead"), allowancesPage(list.Items, pager.links(list.Total)))
}

func revokeAllowance(v *visit) error {
	if _, err := invoke(v, call.RevokeAllowance, op.ByID{ID: v.id()}); err != nil {
		return v.refused(err, showAllowances)
	}
	return v.done(allowancesURL, "done.allowance_revoked")
}
