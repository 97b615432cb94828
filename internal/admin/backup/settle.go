package backup

import (
	"cmp"
	"context"
	"time"

	"sluice/internal/core/flow"
	"sluice/internal/core/store/db"
)

// Settled counts what was open in a backup, by what has become of it.
type Settled struct {
	UnknownCalls, HeldCalls, FailedRuns, PausedRoutines, Sessions, Deliveries, Revocations int64
	EndedSearches, PausedPipelines                                                         int64
}

const restored = "Sluice was restored from a backup"

// settle ends or stops whatever would act by itself, since the deployment that was backed up may have done it already.
// Every statement is in one transaction, which the first to fail ends, so that one's error is returned.
func settle(ctx context.Context, q *db.Queries, madeAt time.Time) (s Settled, err error) {
	do := func(failure error) { err = cmp.Or(err, failure) }
	count := func(rows int64, failure error) int64 {
		do(failure)
		return rows
	}
	s.UnknownCalls = count(q.DoubtOpenCalls(ctx, restored+" in which this call was open, so it may or may not have run."))
	s.FailedRuns = count(q.FailOpenRuns(ctx, restored+" in which this run was open. It may have gone on after that, and done more than is shown."))
	s.PausedRoutines = count(q.PauseActiveRoutines(ctx))
	do(q.FailOpenDocuments(ctx, restored+" in which this document was being taken in. Try it again."))

	// A provider that sees a code twice may end the grant that came of it.
	do(q.FailOpenConsents(ctx, restored+". Sign in again."))
	// Any of these may have been spent, rotated or taken back.
	s.Sessions = count(q.DropSessions(ctx))
	do(q.DropClientTokens(ctx))
	do(q.DropIdleClientGrants(ctx))
	do(q.DropAllowances(ctx))

	s.Deliveries = count(q.DropDeliveries(ctx))
	// At some providers, revoking a token ends the sign-ins that came after it too.
	s.Revocations = count(q.DropRevocations(ctx))
	do(q.DropOutbox(ctx))

	held, failure := q.DoubtHeldCalls(ctx)
	do(failure)
	s.HeldCalls = int64(len(held))
	// Their workflows keep the time of the reminder and the expiry.
	for _, id := range held {
		do(q.AddToOutbox(ctx, flow.Call, id.String()))
	}
	s.PausedPipelines = count(q.PauseActivePipelines(ctx))
	searches, failure := q.EndOpenResearchJobs(ctx, restored+" in which this search was open.")
	do(failure)
	s.EndedSearches = int64(len(searches))
	for _, id := range searches {
		do(q.AddToOutbox(ctx, flow.ResearchJob, id.String()))
	}
	do(q.AuditEverywhere(ctx, "sluice restore", "restore", "from a backup of "+madeAt.Format(time.RFC3339)+", which undoes every later change"))
	return s, err
}
