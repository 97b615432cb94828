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

// GrantScopes lists the scopes of every endpoint. A model holds a grant's tokens, so none of these scopes allows
// deciding calls, creating keys or changing roles.
func GrantScopes() []op.Permission {
	scopes := slices.Concat(PlatformScopes(), feature.EndpointScopes())
	slices.Sort(scopes)
	return slices.Compact(scopes)
}

// KeyMayHold reports whether a permission can be the scope of an API key.
func KeyMayHold(scope op.Permission) bool {
	withheld := feature.Permissions(func(permission feature.Permission) bool { return permission.NoKeys })
	return !slices.Contains(withheld, scope)
}
