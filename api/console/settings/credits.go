package settings

import (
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
	// candidates can be given a cap. An agent's value starts with agentPrefix.
	candidates []ui.Option
}

const agentPrefix = "agent:"

func showCredits(r *page.Request) error {
	ledger, err := page.Invoke(r, credit.ListEntries, r.Cursor())
	if err != nil {
		return err
	}
	view := creditsView{
		entries: ledger.Items,
		pages:   r.LogLinks(ledger.NextCursor),
		grant:   r.Form("/credits/grant", nil),
		limit:   r.Form("/credits/cap", nil),
	}
	if view.Balance, err = page.Invoke(r, credit.GetBalance, op.Nothing{}); err != nil {
		return err
	}
	if view.holders, err = page.ListAll(r, credit.ListCaps); err != nil {
		return err
	}
	agents, err := page.ListAll(r, agent.List)
	if err != nil {
		return err
	}
	members, err := page.ListAll(r, identity.ListMembers)
	if err != nil {
		return err
	}
	view.candidates = append(
		op.Map(agents, func(a agent.Agent) ui.Option {
			return ui.Option{
				Value: agentPrefix + a.ID.String(),
				Label: text.T(r.Ctx, "credits.the_agent", "Name", a.Name),
			}
		}),
		op.Map(members, func(m identity.Member) ui.Option {
			return ui.Option{Value: m.ID.String(), Label: sharing.NameOf(m)}
		})...)
	return r.Show(text.T(r.Ctx, "credits.title"), creditsPage(view))
}

func grantCredits(r *page.Request) error {
	grant := credit.NewGrant{Amount: r.Posted.WholeOrZero("amount"), Note: r.Posted.Get("note")}
	if _, err := page.Invoke(r, credit.Grant, grant); err != nil {
		return r.Refused(err, showCredits)
	}
	return r.Done("/credits", "done.credits_granted")
}

func capCredits(r *page.Request) error {
	id, isAgent := strings.CutPrefix(r.Posted.Get("id"), agentPrefix)
	set := credit.CapMember
	if isAgent {
		set = credit.CapAgent
	}
	if _, err := page.Invoke(r, set, credit.Cap{ID: page.ParseID(id), Monthly: r.Posted.Whole("monthly")}); err != nil {
		return r.Refused(err, showCredits)
	}
	return r.Done("/credits", "done.saved")
}
