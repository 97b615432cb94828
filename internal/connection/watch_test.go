package connection

import (
	"context"
	"fmt"
	"testing"

	"sluice/internal/upstream"
)

func TestEachFailureIsPutDownToItsCause(t *testing.T) {
	fromServer := func(kind upstream.Kind) error { return fmt.Errorf("%w and more", &upstream.Error{Kind: kind}) }
	for name, c := range map[string]struct {
		failure error
		finding Finding
		status  Status
	}{
		"an answer":                    {nil, Working, StatusOK},
		"a 401":                        {fromServer(upstream.Unauthorized), AccessRefused, StatusNeedsAuthorization},
		"a 403":                        {fromServer(upstream.Forbidden), AccessRefused, StatusNeedsAuthorization},
		"a 429":                        {&upstream.Error{Kind: upstream.RateLimited, Status: 429}, RateLimited, StatusError},
		"a request held back":          {fromServer(upstream.RateLimited), Inconclusive, StatusError},
		"a 503":                        {fromServer(upstream.ServerError), ServerFailing, StatusError},
		"a blocked address":            {fromServer(upstream.Blocked), ServerFailing, StatusError},
		"a request that can't be sent": {fromServer(upstream.Invalid), ServerFailing, StatusError},
		"a provider that fails":        {&Unusable{Passing: true, atProvider: true}, ProviderFailing, StatusError},
		"a sign-in refused for good":   {&Unusable{}, CredentialUnusable, StatusNeedsAuthorization},
		"an unreadable credential":     {errUnreadable, CredentialUnusable, StatusNeedsAuthorization},
		"a connection that is off":     {errDisabled, Inconclusive, StatusError},
		"a database that is away":      {&Unusable{Passing: true}, Inconclusive, StatusError},
		"a shutdown":                   {fromServer(upstream.Cancelled), Inconclusive, StatusError},
		"an error of another kind":     {context.Canceled, Inconclusive, StatusError},
	} {
		if finding, status := FindingOf(c.failure), StatusOf(c.failure); finding != c.finding || status != c.status {
			t.Errorf("%s gives the finding %d and the status %s, want %d and %s", name, finding, status, c.finding, c.status)
		}
	}
}
