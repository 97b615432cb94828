package oauthserver

import (
	"slices"
	"strings"

	"sluice/internal/core/op"
	"sluice/internal/org/identity"
)

// scopesFor returns the scopes that a scope parameter asks for at the endpoint. A parameter that names none of Sluice's
// scopes, such as "offline_access", gets the default scopes. Scopes that the endpoint has no use for are left out
// rather than refused, because some clients ask for every scope that they have heard of.
func (e Endpoint) scopesFor(parameter string) ([]op.Permission, *Error) {
	words := strings.Fields(parameter)
	isRequested := func(scope op.Permission) bool { return slices.Contains(words, string(scope)) }
	allScopes := identity.RolePermissions(identity.RoleOwner)
	if !slices.ContainsFunc(allScopes, isRequested) {
		return e.Scopes, nil
	}
	grantable := e.grantable()
	requested := filterScopes(grantable, isRequested)
	if len(requested) == 0 {
		return nil, Refuse(InvalidScope,
			"This endpoint grants none of these scopes. Ask for none, or for some of: %s.",
			strings.Join(ScopeNames(grantable), " "))
	}
	return requested, nil
}

// grantable lists, in alphabetical order, every scope that a grant for the endpoint can hold.
func (e Endpoint) grantable() []op.Permission {
	scopes := slices.Concat(e.Scopes, e.OnRequest)
	slices.Sort(scopes)
	return scopes
}

// intersect returns the scopes that are also among the allowed scopes, in their own order.
func intersect(scopes, allowed []op.Permission) []op.Permission {
	return filterScopes(scopes, func(scope op.Permission) bool { return slices.Contains(allowed, scope) })
}

func filterScopes(scopes []op.Permission, keep func(op.Permission) bool) []op.Permission {
	return slices.DeleteFunc(slices.Clone(scopes), func(scope op.Permission) bool { return !keep(scope) })
}

// ScopeNames converts scopes to strings.
func ScopeNames(scopes []op.Permission) []string {
	return op.Map(scopes, func(p op.Permission) string { return string(p) })
}

func toPermissions(names []string) []op.Permission {
	return op.Map(names, func(name string) op.Permission { return op.Permission(name) })
}
