package research

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/identity"
)

// jobAuthority lets a research job act for its starter, for as long as the job is open and the starter may research.
// The job gets no permissions, since it only calls the tool that an administrator chose.
func jobAuthority(ctx context.Context, q *db.Queries, id, organization uuid.UUID) (op.Actor, error) {
	job, err := q.ResearchJob(ctx, id)
	if store.NoRows(err) || job.EndedAt != nil {
		return op.Actor{}, fault.New(fault.Unauthenticated, "research.job_no_longer_open")
	}
	if err != nil {
		return op.Actor{}, fmt.Errorf("read the research job: %w", err)
	}
	actor, err := identity.Authority(ctx, q, job.StarterKind, job.StarterID, organization)
	if err != nil {
		return op.Actor{}, err
	}
	if !actor.Can(LeadsSearch) && !actor.Can(PipelinesWrite) {
		return op.Actor{}, fault.New(fault.Unauthenticated, "research.starter_lost_access")
	}
	actor.Kind = op.Job
	actor.ID = id
	actor.Label = i18n.New("research.caller_label", "Caller", actor.Label)
	actor.Permissions = nil
	actor.DecidesAll = false
	actor.DeploymentAdmin = false
	return actor, nil
}
