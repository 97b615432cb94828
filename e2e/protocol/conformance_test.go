package protocol

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/peers"
)

const noSkills = "the optional skills extension: Sluice never lists a server's skills, so the suite checks nothing"

// exceptions are the suite's client scenarios that Sluice does not pass. Each must still fail, or it is no exception.
var exceptions = map[string]string{
	"auth/basic-cimd":                         "it demands a fixed client id, and Sluice's is the URL of its own document, on public HTTPS only",
	"auth/2025-03-26-oauth-endpoint-fallback": "Sluice does not guess endpoints: without metadata nothing shows that PKCE is checked",
	"auth/client-credentials-jwt":             "clients prove themselves with a secret, not with private_key_jwt",
	"auth/enterprise-managed-authorization":   "an optional extension",
	"auth/wif-jwt-bearer":                     "an optional extension",
	"auth/dpop":                               "an optional extension: Sluice uses bearer tokens",
	"auth/dpop-nonce":                         "an optional extension: Sluice uses bearer tokens",
	"sep-2640-client-no-prefetch":             noSkills,
	"sep-2640-client-verify-digest":           noSkills,
	"sep-2640-client-verify-frontmatter":      noSkills,
	"sep-2640-client-verify-size":             noSkills,
}

// scenarioCall is a call that a scenario wants.
type scenarioCall struct {
	Name      string
	Arguments json.RawMessage
}

// scenarioArguments are for the tools that take any. A scenario that names no calls has each of its tools called.
var scenarioArguments = map[string]string{"add_numbers": `{"a":1,"b":2}`, "valid_tool": `{"region":"x"}`}

// candidate takes a scenario through a running Sluice, as a person and their agent would.
type candidate struct {
	owner      *apptest.Client
	connection apptest.Connection
	given      struct {
		ClientID     string `json:"client_id"`
		ClientSecret string `json:"client_secret"`
		ToolCalls    []scenarioCall
	}
	scenario string
}

func (c *candidate) run(serverURL string, context json.RawMessage) error {
	if err := json.Unmarshal(context, &c.given); err != nil {
		return err
	}
	c.connection = c.owner.Connect("suite", serverURL)
	a := c.owner.Publish(apptest.Bind(c.connection, "none", object{"prefix": false}))
	var err error
	for range 3 {
		c.connection = c.owner.Connection(apptest.OrganizationConnections, c.connection.ID)
		if c.connection.LastStatus == "needs_authorization" {
			if err := c.signIn(); err != nil {
				return err
			}
		}
		if err = c.callTools(a); err == nil {
			break
		}
		if c.owner.Connection(apptest.OrganizationConnections, c.connection.ID).LastStatus == "ok" {
			c.owner.Check(c.connection)
		}
	}
	return err
}

func (c *candidate) signIn() error {
	fields := object{"connection_id": c.connection.ID, "client_id": c.given.ClientID, "client_secret": c.given.ClientSecret}
	unattended := c.scenario == "auth/client-credentials-basic"
	if unattended {
		fields["grant_type"] = "client_credentials"
	}
	r := c.owner.Post(apptest.OrganizationConnections+"/oauth/start", fields)
	if r.Status != 200 {
		return errors.New(r.Body)
	} else if unattended {
		return nil
	}
	request, err := http.NewRequest(http.MethodGet, apptest.As[apptest.SignIn](r, 200).AuthorizationURL, nil)
	if err != nil {
		return err
	}
	consent, err := apptest.Transport.RoundTrip(request)
	if err != nil {
		return err
	}
	defer consent.Body.Close()
	if outcome := c.owner.FinishSignIn(consent.Header.Get("Location")); outcome.Status != "succeeded" {
		return errors.New(outcome.Error)
	}
	return nil
}

func (c *candidate) callTools(a apptest.Agent) error {
	tools := apptest.As[struct {
		Items []struct {
			Name        string
			InputSchema json.RawMessage `json:"input_schema"`
		}
		Unavailable []struct{ Reason string }
	}](c.owner.Get("/agents/"+a.ID+"/tools"), 200)
	if len(tools.Unavailable) > 0 {
		return errors.New(tools.Unavailable[0].Reason)
	}
	calls := c.given.ToolCalls
	for _, tool := range tools.Items {
		if tool.Name == "json_schema_2020_12_tool" {
			calls = []scenarioCall{{"json_schema_echo", json.RawMessage(`{"schema":` + string(tool.InputSchema) + `}`)}}
			break
		} else if c.given.ToolCalls == nil && c.scenario != "json-schema-ref-no-deref" { // That server only lists.
			calls = append(calls, scenarioCall{tool.Name, json.RawMessage(cmp.Or(scenarioArguments[tool.Name], `{}`))})
		}
	}
	if c.scenario == "elicitation-sep1034-client-defaults" || c.scenario == "sep-2322-client-request-state" {
		return c.callAndAnswer(a, calls)
	}
	for _, wanted := range calls {
		if ended := apptest.As[apptest.Call](c.owner.Submit(a, wanted.Name, string(wanted.Arguments)), 200); ended.Status != "succeeded" {
			return errors.New(ended.Error)
		}
	}
	return nil
}

// callAndAnswer is for the scenarios whose server asks for input, which REST cannot give.
func (c *candidate) callAndAnswer(a apptest.Agent, calls []scenarioCall) error {
	session := c.owner.NewKey("agents:run").GoSDK(a, &mcp.ClientOptions{ElicitationHandler: func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
		return &mcp.ElicitResult{Action: "accept", Content: object{}}, nil
	}})
	for _, wanted := range calls {
		if _, err := session.CallTool(c.owner.T.Context(), &mcp.CallToolParams{Name: wanted.Name, Arguments: wanted.Arguments}); err != nil {
			return err
		}
	}
	return nil
}

func TestTheConformanceSuitesClientScenarios(t *testing.T) {
	t.Parallel()
	scenarios := peers.ConformanceScenarios(t)
	for scenario := range exceptions {
		if !slices.Contains(scenarios, scenario) {
			t.Errorf("the suite has no scenario %s", scenario)
		}
	}
	for _, scenario := range scenarios {
		t.Run(scenario, func(t *testing.T) {
			t.Parallel()
			c := &candidate{owner: apptest.Shared(t).NewOrganization(t), scenario: scenario}
			checks := peers.RunConformance(t, scenario, c.run)
			passed := passes(checks)
			if reason, excepted := exceptions[scenario]; passed == excepted {
				t.Errorf("passed: %t, listed as an exception: %q\n%+v", passed, reason,
					slices.DeleteFunc(checks, func(check peers.Check) bool { return check.Status == peers.Info || check.Status == peers.Success }))
			}
		})
	}
}
