package identity

import (
	"slices"

	"sluice/internal/core/feature"
	"sluice/internal/core/op"
)

// AgentScopes are all that a grant can hold at an agent's endpoint.
func AgentScopes() []op.Permission {
	return []op.Permission{op.AgentsView, op.AgentsRun, op.AccountsUse}
}

// PlatformScopes are all that a grant can hold at /mcp: the permissions that the platform's tools ask for.
func PlatformScopes() []op.Permission {
	return feature.Permissions(func(permission feature.Permission) bool { return permission.Platform })
}

// ResearchScopes are those of the research tools that are not about pipelines.
func ResearchScopes() []op.Permission {
	return []op.Permission{op.LeadsRead, op.AccountRead, op.LeadsSearch, op.LeadsCancel}
}

// PipelineScopes are those of the research tools about pipelines. A grant holds them only if its client asks for them.
func PipelineScopes() []op.Permission {
	return []op.Permission{op.PipelinesRead, op.PipelinesWrite, op.PipelinesApprove}
}

// GrantScopes lists the scopes of every endpoint. A model holds a grant's tokens, so none of these decides calls, makes
// keys or changes roles.
func GrantScopes() []op.Permission {
	scopes := slices.Concat(PlatformScopes(), ResearchScopes(), PipelineScopes())
	slices.Sort(scopes)
	return scopes
}

// KeyMayHold reports whether a permission can be the scope of an API key.
func KeyMayHold(p op.Permission) bool {
	withheld := feature.Permissions(func(permission feature.Permission) bool { return permission.NoKeys })
	return !slices.Contains(withheld, p)
}
