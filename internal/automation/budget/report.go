package budget

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
)

// MonthFormat is how a month is written.
const MonthFormat = "2006-01"

// Period is the input of Get.
type Period struct {
	Month   string    `json:"month,omitzero" query:"month" doc:"Like 2030-01, in UTC. By default, this one."`
	AgentID uuid.UUID `json:"agent_id,omitzero" query:"agent_id" doc:"Only this agent's."`
}

// Spend is what a month's runs took.
type Spend struct {
	Month string `json:"month"`
	Usage
	Reserved    float64      `json:"reserved" doc:"US dollars set aside for requests under way: the most that they can cost. No part of cost."`
	Unconfirmed float64      `json:"unconfirmed" doc:"The same for requests whose end Sluice did not see, as after a crash. Budgets count it as spent."`
	Days        []DaySpend   `json:"days" doc:"Every day of the month."`
	Agents      []AgentSpend `json:"agents" doc:"The costliest first. Embeddings, and agents that are not shared with you, count only in the sums."`
}

// DaySpend is one day's part.
type DaySpend struct {
	Day time.Time `json:"day"`
	Usage
}

// AgentSpend is one agent's part.
type AgentSpend struct {
	AgentID   uuid.UUID `json:"agent_id"`
	AgentName string    `json:"agent_name"`
	Usage
}

// Get reports a month.
var Get = op.Operation[Period, Spend]{
	Name: "get_spend", Route: "GET /spend", Needs: []op.Permission{op.RunsView}, ReadOnly: true,
	Summary: "Sum up the tokens and the cost of a month's runs, by day and by agent.",
	Tool: &op.Tool{
		Description: "Sum up the tokens and US dollars that a month's runs took, by day and by agent.",
	},
}

func (s *Service) get(ctx context.Context, r *op.Request, in Period) (Spend, error) {
	month, err := time.Parse(MonthFormat, cmp.Or(in.Month, time.Now().UTC().Format(MonthFormat)))
	if err != nil {
		return Spend{}, fault.Invalid("month", "budget.month_malformed")
	}
	filter := db.SpendBetweenParams{
		OrganizationID: r.Actor.OrganizationID, Since: month, Until: month.AddDate(0, 1, 0), Among: r.Actor.AgentIDs, Principals: r.Actor.Principals(),
	}
	if in.AgentID != uuid.Nil {
		if _, err := s.agents.Find(ctx, s.db.Queries, r.Actor, in.AgentID); err != nil {
			return Spend{}, err
		}
		filter.Among = []uuid.UUID{in.AgentID}
	}
	rows, err := s.db.SpendBetween(ctx, filter)
	if err != nil {
		return Spend{}, err
	}
	open, err := s.db.ReservedBetween(ctx, db.ReservedBetweenParams{
		OrganizationID: filter.OrganizationID, Since: filter.Since, Until: filter.Until, Among: filter.Among,
	})
	if err != nil {
		return Spend{}, err
	}
	var total spendTotal
	days, agents := make([]spendTotal, filter.Until.AddDate(0, 0, -1).Day()), map[uuid.UUID]spendTotal{}
	for _, row := range rows {
		day := row.Spend.Day.UTC().Day() - 1
		total, days[day] = total.plus(row.Spend), days[day].plus(row.Spend)
		if row.Visible && row.Spend.AgentID != uuid.Nil {
			agents[row.Spend.AgentID] = agents[row.Spend.AgentID].plus(row.Spend)
		}
	}
	out := Spend{Month: month.Format(MonthFormat), Usage: total.usage(), Reserved: *toDollars(&open.Reserved), Unconfirmed: *toDollars(&open.Unconfirmed)}
	for i, day := range days {
		out.Days = append(out.Days, DaySpend{month.AddDate(0, 0, i), day.usage()})
	}
	for _, a := range slices.SortedFunc(maps.Values(agents), func(a, b spendTotal) int {
		return cmp.Or(cmp.Compare(b.Cost, a.Cost), cmp.Compare(a.AgentName, b.AgentName))
	}) {
		out.Agents = append(out.Agents, AgentSpend{a.AgentID, a.AgentName, a.usage()})
	}
	return out, nil
}

// spendTotal is of some rows, under the names of the latest.
type spendTotal db.Spend

func (s spendTotal) plus(row db.Spend) spendTotal {
	row.InputTokens, row.OutputTokens, row.Cost = s.InputTokens+row.InputTokens, s.OutputTokens+row.OutputTokens, s.Cost+row.Cost
	return spendTotal(row)
}

func (s spendTotal) usage() Usage { return UsageOf(s.InputTokens, s.OutputTokens, s.Cost) }
