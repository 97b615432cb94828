package activities

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"sluice/internal/core/flow"
)

// TidyCalls runs the clean-up of calls, and deletes the history that is no longer kept.
func (a *Activities) TidyCalls(ctx context.Context) error { return a.cleanUp(ctx, flow.TidyCalls) }

// TidyIdentity runs the clean-up of sessions and the other short-lived credentials.
func (a *Activities) TidyIdentity(ctx context.Context) error {
	return a.cleanUp(ctx, flow.TidyIdentity)
}

// TidySignIns runs the clean-up of sign-ins at servers.
func (a *Activities) TidySignIns(ctx context.Context) error { return a.cleanUp(ctx, flow.TidySignIns) }

// TidyNotices runs the clean-up of notifications.
func (a *Activities) TidyNotices(ctx context.Context) error { return a.cleanUp(ctx, flow.TidyNotices) }

// TidyHealth runs the clean-up of health checks.
func (a *Activities) TidyHealth(ctx context.Context) error { return a.cleanUp(ctx, flow.TidyHealth) }

// TidyCatalog runs the clean-up of the catalog.
func (a *Activities) TidyCatalog(ctx context.Context) error { return a.cleanUp(ctx, flow.TidyCatalog) }

// TidyRuns runs the clean-up of runs, and of every feature that names no other activity.
func (a *Activities) TidyRuns(ctx context.Context) error { return a.cleanUp(ctx, flow.TidyRuns) }

// cleanUp runs the clean-up of the features that belong to an activity. A failure does not keep the rest from running.
func (a *Activities) cleanUp(ctx context.Context, activityName string) error {
	var failures []error
	for _, f := range a.Features {
		if f.CleanUp == nil || cmp.Or(f.CleanUpActivity, flow.TidyRuns) != activityName {
			continue
		}
		if err := f.CleanUp(ctx); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", f.Name, err))
		}
	}
	return a.retryable(ctx, errors.Join(failures...))
}
