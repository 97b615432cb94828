package activities

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"sluice/internal/core/feature"
	"sluice/internal/core/flow"
)

// Housekeeping holds the activities of the features' clean-up. A new feature needs no activity here.
type Housekeeping struct {
	Features []feature.Feature
}

// TidyCalls runs the clean-up of calls, and deletes the history that is no longer kept.
func (a *Housekeeping) TidyCalls(ctx context.Context) error { return a.cleanUp(ctx, flow.TidyCalls) }

// TidyIdentity runs the clean-up of sessions and the other short-lived credentials.
func (a *Housekeeping) TidyIdentity(ctx context.Context) error {
	return a.cleanUp(ctx, flow.TidyIdentity)
}

// TidySignIns runs the clean-up of sign-ins at servers.
func (a *Housekeeping) TidySignIns(ctx context.Context) error {
	return a.cleanUp(ctx, flow.TidySignIns)
}

// TidyNotices runs the clean-up of notifications.
func (a *Housekeeping) TidyNotices(ctx context.Context) error {
	return a.cleanUp(ctx, flow.TidyNotices)
}

// TidyHealth runs the clean-up of health checks.
func (a *Housekeeping) TidyHealth(ctx context.Context) error { return a.cleanUp(ctx, flow.TidyHealth) }

// TidyCatalog runs the clean-up of the catalog.
func (a *Housekeeping) TidyCatalog(ctx context.Context) error {
	return a.cleanUp(ctx, flow.TidyCatalog)
}

// TidyRuns runs the clean-up of runs, and of every feature that names no other activity.
func (a *Housekeeping) TidyRuns(ctx context.Context) error { return a.cleanUp(ctx, flow.TidyRuns) }

// cleanUp runs the clean-up of the features that belong to an activity. A failure does not keep the rest from running.
func (a *Housekeeping) cleanUp(ctx context.Context, activityName string) error {
	var failures []error
	for _, f := range a.Features {
		if f.CleanUp == nil || cmp.Or(f.CleanUpActivity, flow.TidyRuns) != activityName {
			continue
		}
		if err := f.CleanUp(ctx); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", f.Name, err))
		}
	}
	return errors.Join(failures...)
}
