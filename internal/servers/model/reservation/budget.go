package reservation

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/store/db"
)

// Budget is one limit over a request, with what counts against it.
type Budget struct {
	// holder and period name the budget in the keys of its texts.
	holder, period string
	limit, spent   int64
	// reserved is held by requests under way, and unconfirmed by those whose process was lost.
	reserved, unconfirmed int64
}

// budgetsOver reads the organization's and the agent's budgets, for the month and for one run.
func budgetsOver(ctx context.Context, q *db.Queries, payer Payer, now time.Time) ([]Budget, error) {
	rows, err := q.BudgetsOver(ctx, db.BudgetsOverParams{
		OrganizationID: payer.Organization,
		AgentID:        payer.Agent,
		RunID:          payer.Run,
		Since:          MonthOf(now),
	})
	if err != nil {
		return nil, fmt.Errorf("read the budgets: %w", err)
	}
	var budgets []Budget
	for _, row := range rows {
		holder := "agent"
		if row.AgentID == nil {
			holder = "organization"
		}
		if row.Monthly != nil {
			budgets = append(budgets, Budget{
				holder:      holder,
				period:      "month",
				limit:       *row.Monthly,
				spent:       row.MonthSpent,
				reserved:    row.MonthReserved,
				unconfirmed: row.MonthUnconfirmed,
			})
		}
		if row.PerRun != nil && payer.Agent != uuid.Nil {
			budgets = append(budgets, Budget{
				holder:      holder,
				period:      "run",
				limit:       *row.PerRun,
				spent:       row.RunSpent,
				reserved:    row.RunReserved,
				unconfirmed: row.RunUnconfirmed,
			})
		}
	}
	return budgets, nil
}

// Check refuses with fault.BudgetExceeded a request that Reserve would refuse. It reserves nothing.
func Check(ctx context.Context, q *db.Queries, payer Payer, quote Quote) error {
	budgets, err := budgetsOver(ctx, q, payer, time.Now())
	if err != nil {
		return err
	}
	if len(budgets) == 0 {
		return nil
	}
	return tightestOf(budgets).check(quote)
}

// left is what the budget has if no request under way costs anything.
func (b Budget) left() int64 { return b.limit - b.spent - b.unconfirmed }

func tightestOf(budgets []Budget) Budget {
	return slices.MinFunc(budgets, func(a, b Budget) int { return cmp.Compare(a.left(), b.left()) })
}

// check refuses a quote whose least cost is more than the budget has left.
func (b Budget) check(quote Quote) error {
	if b.left() <= 0 {
		usedUp := i18n.Of("reservation.used_up", b.kind(), "Amount", Dollars(b.limit))
		return fault.NewFrom(fault.BudgetExceeded, b.explain(usedUp))
	}
	if needed := quote.leastCost(); needed > b.left() {
		need := i18n.New("reservation.needs", "Needed", Dollars(needed), "Left", Dollars(b.left()))
		return fault.NewFrom(fault.BudgetExceeded, i18n.Join(b.Shortage(), need))
	}
	return nil
}

// Shortage tells a person that the budget could not cover a request.
func (b Budget) Shortage() i18n.Message {
	return b.explain(i18n.Of("reservation.too_little", b.kind(), "Amount", Dollars(b.limit)))
}

// kind chooses among the variants of a text, such as agent_month.
func (b Budget) kind() string { return b.holder + "_" + b.period }

// explain adds to a budget's state that the budget can be raised, and how much of its spend is unconfirmed.
func (b Budget) explain(state i18n.Message) i18n.Message {
	message := i18n.Join(state, i18n.New("reservation.can_be_raised"))
	if b.unconfirmed == 0 {
		return message
	}
	return i18n.Join(message, i18n.New("reservation.unconfirmed", "Amount", Dollars(b.unconfirmed)))
}

// Dollars writes an amount for a message, with all of its digits.
func Dollars(amount int64) string { return "$" + strconv.FormatFloat(float64(amount)/1e9, 'f', -1, 64) }

// MonthOf is the start of the budgets' month that a moment is in.
func MonthOf(moment time.Time) time.Time {
	year, month, _ := moment.UTC().Date()
	return time.Date(year, month, 1, 0, 0, 0, 0, time.UTC)
}
