package console

import (
	"cmp"
	"strings"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/op"
	"sluice/internal/gateway/agent"
	"sluice/internal/gateway/credit"
	"sluice/internal/org/identity"
)

type creditsView struct {
	credit.Balance
	holders      []credit.Holder
	entries      []credit.CreditEntry
	pages        []ui.Link
	grant, limit *ui.Form
	// candidates can be given a cap. An agent's value starts with agentMark.
	candidates []ui.Option
}

const agentMark = "agent:"

func showCredits(v *visit) error {
	ledger, err := invoke(v, credit.ListEntries, v.cursor())
	if err != nil {
		return err
	}
	view := creditsView{entries: ledger.Items, pages: v.logLinks(ledger.NextCursor), grant: v.form("/credits/grant", nil), limit: v.form("/credits/cap", nil)}
	if view.Balance, err = invoke(v, credit.GetBalance, op.Nothing{}); err != nil {
		return err
	}
	if view.holders, err = listAll(v, credit.ListCaps); err != nil {
		return err
	}
	agents, err := listAll(v, agent.List)
	if err != nil {
		return err
	}
	members, err := listAll(v, identity.ListMembers)
	if err != nil {
		return err
	}
	view.candidates = append(
		op.Map(agents, func(a agent.Agent) ui.Option {
			return ui.Option{Value: agentMark + a.ID.String(), Label: text.T(v.ctx, "credits.the_agent", "Name", a.Name)}
		}),
		op.Map(members, func(m identity.Member) ui.Option { return ui.Option{Value: m.ID.String(), Label: nameOf(m)} })...)
	return v.page(text.T(v.ctx, "credits.title"), creditsPage(view))
}

func grantCredits(v *visit) error {
	if _, err := invoke(v, credit.Grant, credit.NewGrant{Amount: *cmp.Or(v.posted.Whole("amount"), new(int64)), Note: v.posted.Get("note")}); err != nil {
		return v.refused(err, showCredits)
	}
	return v.done("/credits", "done.credits_granted")
}

func capCredits(v *visit) error {
	id, isAgent := strings.CutPrefix(v.posted.Get("id"), agentMark)
	set := credit.CapMember
	if isAgent {
		set = credit.CapAgent
	}
	if _, err := invoke(v, set, credit.Cap{ID: parseID(id), Monthly: v.posted.Whole("monthly")}); err != nil {
		return v.refused(err, showCredits)
	}
	return v.done("/credits", "done.saved")
}
