package identity

import (
	"slices"

	"sluice/internal/core/feature"
	"sluice/internal/core/op"
)

// AgentScopes lists the scopes that a grant can hold at an agent's endpoint.
func AgentScopes() []op.Permission {
	return []op.Permission{op.AgentsView, op.AgentsRun, op.AccountsUse}
}

// PlatformScopes lists the scopes that a grant can hold at /mcp: the permissions that the platform's tools need.
func PlatformScopes() []op.Permission {
	return feature.Permissions(func(permission feature.Permission) bool { return permission.Platform })
}

// ResearchScopes lists the scopes of the research tools, other than the tools for pipelines.
func ResearchScopes() []op.Permission {
	return []op.Permission{op.LeadsRead, op.AccountRead, op.LeadsSearch, op.LeadsCancel}
}

// PipelineScopes lists the scopes of the research tools for pipelines. A grant holds them only if its client asks for
// them.
func PipelineScopes() []op.Permission {
	return []op.Permission{op.PipelinesRead, op.PipelinesWrite, op.PipelinesApprove}
}

// GrantScopes lists the scopes of every endpoint. A model holds a grant's tokens, so none of these scopes allows
// deciding calls, creating keys or changing roles.
func GrantScopes() []op.Permission {
	scopes := slices.Concat(PlatformScopes(), ResearchScopes(), PipelineScopes())
	slices.Sort(scopes)
	return scopes
}

// KeyMayHold reports whether a permission can be the scope of an API key.
func KeyMayHold(scope op.Permission) bool {
	withheld := feature.Permissions(func(permission feature.Permission) bool { return permission.NoKeys })
	return !slices.Contains(withheld, scope)
}
