package settings

import (
	"cmp"
	"strings"

	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/api/console/widget/sharing"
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

func showCredits(v *page.Request) error {
	ledger, err := page.Invoke(v, credit.ListEntries, v.Cursor())
	if err != nil {
		return err
	}
	view := creditsView{entries: ledger.Items, pages: v.LogLinks(ledger.NextCursor), grant: v.Form("/credits/grant", nil), limit: v.Form("/credits/cap", nil)}
	if view.Balance, err = page.Invoke(v, credit.GetBalance, op.Nothing{}); err != nil {
		return err
	}
	if view.holders, err = page.ListAll(v, credit.ListCaps); err != nil {
		return err
	}
	agents, err := page.ListAll(v, agent.List)
	if err != nil {
		return err
	}
	members, err := page.ListAll(v, identity.ListMembers)
	if err != nil {
		return err
	}
	view.candidates = append(
		op.Map(agents, func(a agent.Agent) ui.Option {
			return ui.Option{Value: agentMark + a.ID.String(), Label: text.T(v.Ctx, "credits.the_agent", "Name", a.Name)}
		}),
		op.Map(members, func(m identity.Member) ui.Option { return ui.Option{Value: m.ID.String(), Label: sharing.NameOf(m)} })...)
	return v.Show(text.T(v.Ctx, "credits.title"), creditsPage(view))
}

func grantCredits(v *page.Request) error {
	if _, err := page.Invoke(v, credit.Grant, credit.NewGrant{Amount: *cmp.Or(v.Posted.Whole("amount"), new(int64)), Note: v.Posted.Get("note")}); err != nil {
		return v.Refused(err, showCredits)
	}
	return v.Done("/credits", "done.credits_granted")
}

func capCredits(v *page.Request) error {
	id, isAgent := strings.CutPrefix(v.Posted.Get("id"), agentMark)
	set := credit.CapMember
	if isAgent {
		set = credit.CapAgent
	}
	if _, err := page.Invoke(v, set, credit.Cap{ID: page.ParseID(id), Monthly: v.Posted.Whole("monthly")}); err != nil {
		return v.Refused(err, showCredits)
	}
	return v.Done("/credits", "done.saved")
}
