package console

import (
	"sluice/api/console/text"
	"sluice/internal/call"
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
	return v.page(text.T(v.ctx, "approvals.title"), approvalsPage(list.Items, pager.links(list.Total), v.actor.DecidesAll, silence))
}
