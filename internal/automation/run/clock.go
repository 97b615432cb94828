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

// DefaultZone returns the time zone for work that an actor starts without naming a zone. This is the zone of the run
// that the actor acts for, or else of the latest conversation that the actor's member held in person. It is empty if
// there is neither.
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

// setConversationZone gives a conversation the time zone that an order names. If the order names none, the conversation
// keeps its zone, or takes the default if it has none.
func setConversationZone(ctx context.Context, tx *store.Tx, order Order, conversation uuid.UUID) error {
	if order.Timezone != "" {
		return tx.SetConversationZone(ctx, order.Timezone, conversation)
	}
	zone, err := DefaultZone(ctx, tx.Queries, order.Starter)
	if err != nil {
		return fmt.Errorf("read the default time zone: %w", err)
	}
	if zone == "" {
		return nil
	}
	return tx.FillConversationZone(ctx, zone, conversation)
}

// describeTime tells a model the local date and time of a turn that begins now, given when the run and its earlier
// turns began. The words stay the same from turn to turn, until the date changes or clockTolerance has passed.
func describeTime(zone *time.Location, runBegan time.Time, turnsBegan []time.Time, now time.Time) string {
	date := func(moment time.Time) string { return moment.In(zone).Format(dateLayout) }
	stated := runBegan
	for _, began := range append(turnsBegan, now) {
		if began.Sub(stated) > clockTolerance || date(began) != date(stated) {
			stated = began
		}
	}

	local := stated.In(zone)
	sentences := []string{
		fmt.Sprintf("Today is %s, and the time is about %s, in the time zone %s (UTC%s).",
			date(stated), local.Format("15:04"), zone, local.Format("-07:00")),
	}
	if date(runBegan) != date(stated) {
		// Otherwise "today" in the prompt would move to the day on which a held call was approved.
		sentences = append(sentences, fmt.Sprintf("The latest prompt was given on %s, at %s.",
			date(runBegan), runBegan.In(zone).Format("15:04")))
	}
	return strings.Join(sentences, " ")
}

// addLocalTime tells the model the local date and time.
func (a *attempt) addLocalTime(request *modelRequest, steps []*storedStep, now time.Time) {
	zone, err := schedule.LoadZone(a.conversation.Zone)
	if err != nil {
		// The machine that stored this zone knew it, but this machine does not. The text names UTC, so it stays true.
		zone = time.UTC
	}
	turnsBegan := op.Map(steps, func(step *storedStep) time.Time { return step.row.StartedAt })
	request.addInstruction("%s", describeTime(zone, a.run.CreatedAt, turnsBegan, now))
}
