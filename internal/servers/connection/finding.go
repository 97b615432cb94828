package connection

import (
	"errors"
	"net/http"

	"sluice/internal/client/mcp"
)

// Finding is what a check or a call has shown about a connection.
type Finding int

const (
	// Inconclusive means that the trouble was Sluice's own, or that the connection was changed meanwhile.
	Inconclusive Finding = iota
	// Working means that the server answered.
	Working
	// AccessRefused means that the server is up, and answered 401 or 403.
	AccessRefused
	// RateLimited means that the server is up, and answered 429.
	RateLimited
	// ServerFailing means that the server could not be reached, or gave no usable answer.
	ServerFailing
	// ProviderFailing means that the token could not be renewed, though the provider has not refused it for good.
	ProviderFailing
	// CredentialUnusable means that nothing can be sent until a person signs in or enters the credential again.
	CredentialUnusable
)

// FindingOf classifies the failure of a check or a call. failure is nil after a success.
func FindingOf(failure error) Finding {
	if failure == nil {
		return Working
	}
	if unusable, ok := errors.AsType[*Unusable](failure); ok {
		return unusable.finding()
	}
	fromServer, ok := errors.AsType[*mcp.Error](failure)
	if !ok {
		return Inconclusive
	}
	switch fromServer.Kind {
	case mcp.Cancelled:
		return Inconclusive
	case mcp.Unauthorized, mcp.Forbidden:
		return AccessRefused
	case mcp.RateLimited:
		if fromServer.Status != http.StatusTooManyRequests {
			// It was Sluice that held the request back.
			return Inconclusive
		}
		return RateLimited
	}
	return ServerFailing
}

func (u *Unusable) finding() Finding {
	switch {
	case u == errDisabled:
		return Inconclusive
	case !u.Passing:
		return CredentialUnusable
	case u.atProvider:
		return ProviderFailing
	}
	return Inconclusive
}
