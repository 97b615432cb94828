package identity

import (
	"context"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// jobAuthority is a research job's starter, for as long as they may research and the job is open. It has no permission,
// since all that it does is call the tool that an administrator chose.
func jobAuthority(ctx context.Context, q *db.Queries, id, organization uuid.UUID) (op.Actor, error) {
	job, err := q.ResearchJob(ctx, id)
	if store.NoRows(err) || job.EndedAt != nil {
		return op.Actor{}, fault.New(fault.Unauthenticated, "identity.search_ended")
	} else if err != nil {
		return op.Actor{}, err
	}
	actor, err := Authority(ctx, q, job.StarterKind, job.StarterID, organization)
	if err != nil {
		return op.Actor{}, err
	}
	if !actor.Can(op.LeadsSearch) && !actor.Can(op.PipelinesWrite) {
		return op.Actor{}, fault.New(fault.Unauthenticated, "identity.searcher_lost_access")
	}
	actor.Kind, actor.ID, actor.Label, actor.Permissions = op.Job, id, i18n.New("identity.search_label", "Caller", actor.Label), nil
	actor.DecidesAll, actor.DeploymentAdmin = false, false
	return actor, nil
}
