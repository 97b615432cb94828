package connection

import (
	"context"
	"fmt"
	"testing"

	"sluice/internal/client/mcp"
)

func TestEachFailureIsPutDownToItsCause(t *testing.T) {
	fromServer := func(kind mcp.Kind) error { return fmt.Errorf("%w and more", &mcp.Error{Kind: kind}) }
	for name, c := range map[string]struct {
		failure error
		finding Finding
		status  Status
	}{
		"an answer":                    {nil, Working, StatusOK},
		"a 401":                        {fromServer(mcp.Unauthorized), AccessRefused, StatusNeedsAuthorization},
		"a 403":                        {fromServer(mcp.Forbidden), AccessRefused, StatusNeedsAuthorization},
		"a 429":                        {&mcp.Error{Kind: mcp.RateLimited, Status: 429}, RateLimited, StatusError},
		"a request held back":          {fromServer(mcp.RateLimited), Inconclusive, StatusError},
		"a 503":                        {fromServer(mcp.ServerError), ServerFailing, StatusError},
		"a blocked address":            {fromServer(mcp.Blocked), ServerFailing, StatusError},
		"a request that can't be sent": {fromServer(mcp.Invalid), ServerFailing, StatusError},
		"a provider that fails":        {&Unusable{Passing: true, atProvider: true}, ProviderFailing, StatusError},
		"a sign-in refused for good":   {&Unusable{}, CredentialUnusable, StatusNeedsAuthorization},
		"an unreadable credential":     {errUnreadableCredential, CredentialUnusable, StatusNeedsAuthorization},
		"a connection that is off":     {errDisabled, Inconclusive, StatusError},
		"a database that is away":      {&Unusable{Passing: true}, Inconclusive, StatusError},
		"a shutdown":                   {fromServer(mcp.Cancelled), Inconclusive, StatusError},
		"an error of another kind":     {context.Canceled, Inconclusive, StatusError},
	} {
		if finding, status := FindingOf(c.failure), StatusOf(c.failure); finding != c.finding || status != c.status {
			t.Errorf("%s gives the finding %d and the status %s, want %d and %s", name, finding, status, c.finding, c.status)
		}
	}
}
