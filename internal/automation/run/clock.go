package run

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"

	"sluice/internal/automation/schedule"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

const (
	// clockTolerance is how old the time that a model is told may be. Providers cache a request by its start, and sign
	// reasoning together with it, so instructions that changed every minute would lose both.
	clockTolerance = 10 * time.Minute

	dateLayout = "Monday, 2 January 2006"
)

// DefaultZone is the zone for work that an actor starts without naming one: that of the run which the actor acts for, or
// else that of the latest conversation which its member held in person. It is empty if there is neither.
func DefaultZone(ctx context.Context, q *db.Queries, actor op.Actor) (string, error) {
	if actor.Kind == op.Delegate {
		// There is no row if the delegate's caller is not a run.
		if zone, err := q.RunZone(ctx, actor.CallerID); !store.NoRows(err) {
			return zone, err
		}
	}
	zone, err := q.MemberZone(ctx, actor.OrganizationID, actor.UserID)
	if store.NoRows(err) {
		return "", nil
	}
	return zone, err
}

// setConversationZone gives a conversation the zone that an order names. Otherwise it keeps its own, or takes the default.
func setConversationZone(ctx context.Context, tx *store.Tx, o Order, conversation uuid.UUID) error {
	if o.Timezone != "" {
		return tx.SetConversationZone(ctx, o.Timezone, conversation)
	}
	zone, err := DefaultZone(ctx, tx.Queries, o.Starter)
	if err != nil || zone == "" {
		return err
	}
	return tx.FillConversationZone(ctx, zone, conversation)
}

// describeTime tells a model the local date and time of a turn that begins now, given when the run and its earlier
// turns began. The words stay the same from turn to turn, until the date changes or clockTolerance has passed.
func describeTime(zone *time.Location, runBegan time.Time, turnsBegan []time.Time, now time.Time) string {
	date := func(moment time.Time) string { return moment.In(zone).Format(dateLayout) }
	told := runBegan
	for _, began := range append(turnsBegan, now) {
		if began.Sub(told) > clockTolerance || date(began) != date(told) {
			told = began
		}
	}

	local := told.In(zone)
	sentences := []string{
		fmt.Sprintf("Today is %s, and the time is about %s, in the time zone %s (UTC%s).", date(told), local.Format("15:04"), zone, local.Format("-07:00")),
	}
	if date(runBegan) != date(told) {
		// Otherwise "today" in the prompt would move to the day on which a held call was approved.
		sentences = append(sentences, fmt.Sprintf("The latest prompt was given on %s, at %s.", date(runBegan), runBegan.In(zone).Format("15:04")))
	}
	return strings.Join(sentences, " ")
}

// addLocalTime adds the local date and time to a briefing.
func (w *attempt) addLocalTime(b *modelRequest, steps []*step, now time.Time) {
	zone, err := schedule.LoadZone(w.conversation.Zone)
	if err != nil {
		// Another machine knew this zone. The words name UTC, so they are still true.
		zone = time.UTC
	}
	turnsBegan := op.Map(steps, func(st *step) time.Time { return st.row.StartedAt })
	b.addInstruction("%s", describeTime(zone, w.run.CreatedAt, turnsBegan, now))
}
