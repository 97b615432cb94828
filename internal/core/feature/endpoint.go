package feature

import (
	"slices"

	"sluice/internal/core/op"
)

// Endpoint is a feature's own MCP endpoint, at which a client can sign in.
type Endpoint struct {
	// Path has no final slash.
	Path string
	// Scopes are the default scopes, for a client that asks for none. OnRequest are the further scopes that a client
	// can ask for. A model holds a grant's tokens, so neither may allow deciding calls, creating keys or changing roles.
	Scopes    []op.Permission
	OnRequest []op.Permission
}

// endpoints changes only while the program initializes.
var endpoints = map[string]Endpoint{}

// DefineEndpoint lets the authorization server issue tokens for an endpoint. Call it from init, in the feature's
// feature.go.
func DefineEndpoint(endpoint Endpoint) {
	if _, defined := endpoints[endpoint.Path]; defined {
		panic("feature: two features define the endpoint " + endpoint.Path)
	}
	endpoints[endpoint.Path] = endpoint
}

// FindEndpoint returns a copy of the endpoint at a path, and false if no feature defines it.
func FindEndpoint(path string) (Endpoint, bool) {
	endpoint, defined := endpoints[path]
	endpoint.Scopes = slices.Clone(endpoint.Scopes)
	endpoint.OnRequest = slices.Clone(endpoint.OnRequest)
	return endpoint, defined
}

// EndpointScopes lists the scopes of all the defined endpoints, in no particular order.
func EndpointScopes() []op.Permission {
	var scopes []op.Permission
	for _, endpoint := range endpoints {
		scopes = slices.Concat(scopes, endpoint.Scopes, endpoint.OnRequest)
	}
	return scopes
}
