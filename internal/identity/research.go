package identity

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"sluice/internal/fault"
	"sluice/internal/op"
	"sluice/internal/store"
)

// ResearchScopes are those of the research tools that are not about pipelines.
func ResearchScopes() []op.Permission {
	return []op.Permission{op.LeadsRead, op.AccountRead, op.LeadsSearch, op.LeadsCancel}
}

// PlatformScopes are GrantScopes without those of research, which has an endpoint of its own.
func PlatformScopes() []op.Permission {
	research := append(ResearchScopes(), piping...)
	return slices.DeleteFunc(GrantScopes(), func(p op.Permission) bool { return slices.Contains(research, p) })
}

// KeyMayHold reports whether a permission can be the scope of an API key.
func KeyMayHold(p op.Permission) bool { return !slices.Contains(piping, p) }

// jobAuthority is a research job's starter, for as long as they may research and the job is open. It has no permission,
// since all that it does is call the tool that an administrator chose.
func jobAuthority(ctx context.Context, q *store.Queries, id, organization uuid.UUID) (op.Actor, error) {
	job, err := q.ResearchJob(ctx, id)
	if store.NoRows(err) || job.EndedAt != nil {
		return op.Actor{}, fault.New(fault.Unauthenticated, "The search has ended.")
	} else if err != nil {
		return op.Actor{}, err
	}
	actor, err := Authority(ctx, q, op.ActorKind(job.StarterKind), job.StarterID, organization)
	if err != nil {
		return op.Actor{}, err
	}
	if !actor.Can(op.LeadsSearch) && !actor.Can(op.PipelinesWrite) {
		return op.Actor{}, fault.New(fault.Unauthenticated, "Whoever started the search may no longer research.")
	}
	actor.Kind, actor.ID, actor.Label, actor.Permissions = op.Job, id, "A search for "+actor.Label, nil
	actor.DecidesAll, actor.DeploymentAdmin = false, false
	return actor, nil
}
