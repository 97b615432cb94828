package peers_test

import (
	"encoding/json"
	"errors"
	"slices"
	"testing"

	"sluice/internal/testkit/peers"
)

func failedIDs(checks []peers.Check) (ids []string) {
	for _, check := range checks {
		if check.Failed() {
			ids = append(ids, check.ID)
		}
	}
	return ids
}

func TestConformanceScenariosAreTheClientOnes(t *testing.T) {
	scenarios := peers.ConformanceScenarios(t)
	for name, want := range map[string]bool{"initialize": true, "auth/scope-step-up": true, "server-initialize": false} {
		if slices.Contains(scenarios, name) != want {
			t.Errorf("%s is listed: %t, in %q", name, !want, scenarios)
		}
	}
}

func TestConformancePassesAClientThatDoesWhatIsAsked(t *testing.T) {
	checks := peers.RunConformance(t, "tools_call", func(serverURL string, _ json.RawMessage) error {
		_, err := peers.TypeScriptClient(t, serverURL, "").CallTool("add_numbers", `{"a":1,"b":2}`)
		return err
	})
	added := slices.ContainsFunc(checks, func(c peers.Check) bool { return c.ID == "tool-add-numbers" && c.Status == peers.Success })
	if !added || failedIDs(checks) != nil {
		t.Errorf("checks = %+v", checks)
	}
}

func TestConformanceEndsWhileTheClientKeepsAStreamOpen(t *testing.T) {
	checks := peers.RunConformance(t, "sse-retry", func(serverURL string, _ json.RawMessage) error {
		_, err := peers.TypeScriptClient(t, serverURL, "").CallTool("test_reconnection", `{}`)
		return err
	})
	if len(checks) == 0 || failedIDs(checks) != nil {
		t.Errorf("checks = %+v", checks)
	}
}

func TestConformanceHandsOverTheContextAndReportsTheClientsError(t *testing.T) {
	var given struct {
		ID string `json:"client_id"`
	}
	checks := peers.RunConformanceAt(t, "2026-07-28", "auth/pre-registration", func(_ string, context json.RawMessage) error {
		return errors.Join(json.Unmarshal(context, &given), errors.New("gave up"))
	})
	if given.ID != "pre-registered-client" {
		t.Errorf("the context's client is %q", given.ID)
	}
	if !slices.Equal(failedIDs(checks), []string{"pre-registration-auth", peers.ClientError}) || checks[len(checks)-1].Message != "gave up" {
		t.Errorf("checks = %+v", checks)
	}
}

func TestConformanceAllowsAnErrorWhereARefusalIsDue(t *testing.T) {
	checks := peers.RunConformance(t, "auth/resource-mismatch", func(string, json.RawMessage) error { return errors.New("refused") })
	// The scenario still fails, because this client refused before it had read anything.
	if got := failedIDs(checks); !slices.Equal(got, []string{"resource-mismatch-rejected"}) {
		t.Errorf("failed checks = %q", got)
	}
}
