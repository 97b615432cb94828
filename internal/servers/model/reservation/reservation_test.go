package reservation

import (
	"errors"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"sluice/internal/core/fault"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/testkit"
)

const cent = 10_000_000

// halfDollar is a request of at most 10 cents for its input and 40 for its output, at a tenth of a cent for a token.
var halfDollar = Quote{Prices: Prices{Input: 1000, Output: 1000}, InputTokens: 100, OutputTokens: 400}

func mustSucceed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAQuoteIsFittedIntoTheBudgets(t *testing.T) {
	t.Parallel()
	month := func(limit, spent, reserved, unconfirmed int64) Budget {
		return Budget{
			holder: "agent", period: "month", limit: limit * cent,
			spent: spent * cent, reserved: reserved * cent, unconfirmed: unconfirmed * cent,
		}
	}
	perRun := Budget{holder: "organization", period: "run", limit: 20 * cent}
	for name, c := range map[string]struct {
		budgets            []Budget
		cents, outputLimit int64
		refusal            string
	}{
		"no budget":                  {cents: 50},
		"just enough":                {budgets: []Budget{month(100, 25, 25, 0)}, cents: 50, outputLimit: 400},
		"a shorter answer":           {budgets: []Budget{month(100, 70, 0, 0)}, cents: 30, outputLimit: 200},
		"the tighter of two":         {budgets: []Budget{month(100, 0, 80, 0), perRun}, cents: 20, outputLimit: 100},
		"reserved by others":         {budgets: []Budget{month(100, 0, 51, 0)}, refusal: ErrBusy.Error()},
		"reserved in the wider":      {budgets: []Budget{month(100, 0, 81, 0), perRun}, refusal: ErrBusy.Error()},
		"no use in waiting":          {budgets: []Budget{month(100, 89, 11, 0)}, refusal: "must reserve at least $0.116, and $0.11 is left"},
		"used up":                    {budgets: []Budget{perRun, month(100, 100, 0, 0)}, refusal: "agent's budget of $1 for this month is used up"},
		"used up by a lost request":  {budgets: []Budget{month(100, 50, 0, 50)}, refusal: "counts $0.5 for requests whose end"},
		"lowered below what it held": {budgets: []Budget{month(10, 50, 50, 0)}, refusal: "is used up"},
	} {
		granted, err := allocate(c.budgets, halfDollar)
		if (err != nil) != (c.refusal != "") || (err != nil && !strings.Contains(err.Error(), c.refusal)) {
			t.Errorf("%s: got the error %v, want %q", name, err, c.refusal)
		}
		if granted.amount != c.cents*cent || granted.outputLimit != c.outputLimit {
			t.Errorf("%s: got %+v, want %d cents and %d tokens", name, granted, c.cents, c.outputLimit)
		}
	}
}

// organization has a database of its own, and a budget of $1 a month.
type organization struct {
	*testing.T
	url   string
	db    *store.DB
	payer Payer
}

func newOrganization(t *testing.T) *organization {
	testkit.WithinOneMonth(t)
	o := &organization{T: t, url: testkit.MigratedDatabase(t), payer: Payer{Organization: uuid.New()}}
	o.db = o.connect()
	o.exec("INSERT INTO organizations (id, name) VALUES ($1, 'Test')", o.payer.Organization)
	mustSucceed(t, o.db.SetBudget(t.Context(), db.SetBudgetParams{OrganizationID: o.payer.Organization, Monthly: new(int64(100 * cent))}))
	return o
}

// connect opens a pool, as another process would.
func (o *organization) connect() *store.DB {
	database, err := store.Open(o.Context(), o.url, slog.New(slog.DiscardHandler))
	mustSucceed(o.T, err)
	o.Cleanup(database.Close)
	return database
}

func (o *organization) exec(statement string, args ...any) {
	o.Helper()
	conn, err := pgx.Connect(o.Context(), o.url)
	mustSucceed(o.T, err)
	defer conn.Close(o.Context())
	_, err = conn.Exec(o.Context(), statement, args...)
	mustSucceed(o.T, err)
}

func (o *organization) reserve() *Reservation {
	o.Helper()
	r, err := Reserve(o.Context(), o.db, o.payer, halfDollar)
	mustSucceed(o.T, err)
	o.Cleanup(r.Close)
	return r
}

// counts compares what this month's budget counts, in cents.
func (o *organization) counts(spent, reserved, unconfirmed int64) {
	o.Helper()
	budgets, err := budgetsOver(o.Context(), o.db.Queries, o.payer, time.Now())
	mustSucceed(o.T, err)
	if b := budgets[0]; b.spent != spent*cent || b.reserved != reserved*cent || b.unconfirmed != unconfirmed*cent {
		o.Errorf("got %+v, want %d cents spent, %d reserved and %d unconfirmed", b, spent, reserved, unconfirmed)
	}
}

func TestSimultaneousReservationsOfTwoProcessesShareOneBudget(t *testing.T) {
	t.Parallel()
	o := newOrganization(t)
	pools := []*store.DB{o.db, o.connect()}
	var made atomic.Int32
	var all sync.WaitGroup
	for i := range 30 {
		all.Go(func() {
			r, err := Reserve(t.Context(), pools[i%2], o.payer, halfDollar)
			if err == nil {
				made.Add(1)
				t.Cleanup(r.Close)
			} else if !errors.Is(err, ErrBusy) {
				t.Error(err)
			}
		})
	}
	all.Wait()
	if made.Load() != 2 {
		t.Errorf("%d reservations were made, want 2", made.Load())
	}
	o.counts(0, 100, 0)
}

func TestALostRequestCountsInFullUntilItsProcessComesBack(t *testing.T) {
	t.Parallel()
	o := newOrganization(t)
	first, second := o.reserve(), o.reserve()
	first.Close()
	second.Close()
	o.exec("UPDATE reservations SET leased_until = now()")
	o.counts(0, 0, 100)
	if _, err := Reserve(t.Context(), o.db, o.payer, halfDollar); !fault.Is(err, fault.BudgetExceeded) {
		t.Errorf("got %v, want a refusal, since nothing is under way to wait for", err)
	}

	second.renew(t.Context())
	for range 2 {
		mustSucceed(t, first.Settle(t.Context(), Charge{Cost: 7 * cent}))
	}
	o.counts(7, 50, 0)
}

func TestARequestAcrossTheEndOfAMonthCountsInTheMonthThatCoveredIt(t *testing.T) {
	t.Parallel()
	o := newOrganization(t)
	late := o.reserve()
	lastDay := MonthOf(time.Now()).AddDate(0, 0, -1)
	o.exec("UPDATE reservations SET day = $1", lastDay)
	o.reserve()
	o.reserve()
	mustSucceed(t, late.Settle(t.Context(), Charge{Cost: 50 * cent}))
	o.counts(0, 100, 0)

	rows, err := o.db.SpendBetween(t.Context(), db.SpendBetweenParams{OrganizationID: o.payer.Organization, Since: lastDay, Until: lastDay.AddDate(0, 0, 1)})
	mustSucceed(t, err)
	if len(rows) != 1 || rows[0].Spend.Cost != 50*cent {
		t.Errorf("the last day of the month before has %+v, want 50 cents", rows)
	}
}
