package oauthserver_test

import (
	"sluice/internal/testkit"
	"sluice/internal/testkit/apptest"
)

// onInstance is the same application at another process.
func onInstance(a *apptest.OAuthClient, s *apptest.Instance) *apptest.OAuthClient {
	changed := *a
	changed.Client = a.On(s)
	return &changed
}

// endsEverywhere waits for a token to be refused by a process other than the one that ended its grant.
func endsEverywhere(a *apptest.OAuthClient, at apptest.Agent, tokens apptest.TokenPair) {
	a.T.Helper()
	testkit.Eventually(a.T, "the token to be refused", func() bool { return a.ListTools(at, tokens).Status == 401 })
}
