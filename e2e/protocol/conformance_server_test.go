package protocol

import (
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/peers"
)

// alsoFailsDirectly marks an exception that says nothing about Sluice. The test checks that it does.
const alsoFailsDirectly = "the fixture fails it too"

const oldEraLimit = "an old-era client gets no subscriptions, logging, sampling or requests for input, since Sluice keeps no session"

// serverExceptions are the suite's server scenarios that an agent's endpoint does not pass. Each must still fail.
var serverExceptions = map[string]string{
	"tools-call-with-logging":      oldEraLimit,
	"tools-call-sampling":          oldEraLimit,
	"tools-call-elicitation":       oldEraLimit,
	"elicitation-sep1034-defaults": oldEraLimit,
	"elicitation-sep1330-enums":    oldEraLimit,
	"resources-subscribe":          oldEraLimit,
	"resources-unsubscribe":        oldEraLimit,

	// These want a session, or the suite skips them for everyone.
	"server-sse-polling":         alsoFailsDirectly,
	"tasks-status-notifications": alsoFailsDirectly,
}

func passes(checks []peers.Check) bool {
	return !slices.ContainsFunc(checks, peers.Check.Failed) && slices.ContainsFunc(checks,
		func(check peers.Check) bool { return check.Status == peers.Success })
}

// behindAKey is the URL of a proxy that adds a credential and nothing else, before an agent that passes on all that a
// server has.
func behindAKey(t *testing.T, serverURL string) string {
	owner := apptest.Shared(t).NewOrganization(t)
	a := owner.Publish(apptest.Bind(owner.Connect("fixture", serverURL), "none",
		object{"prefix": false, "resources": true, "prompts": true}))
	target, err := url.Parse(apptest.Shared(t).URL)
	assert.NoError(t, err)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.Transport = owner.NewKey("agents:run")
	front := httptest.NewServer(proxy)
	t.Cleanup(front.Close)
	return front.URL + "/mcp/agents/" + a.Slug
}

func judge(t *testing.T, fixtureURL string, selection ...string) {
	directly := sync.OnceValue(func() map[string][]peers.Check { return peers.RunServerScenarios(t, fixtureURL, selection...) })
	for scenario, checks := range peers.RunServerScenarios(t, behindAKey(t, fixtureURL), selection...) {
		reason := serverExceptions[scenario]
		if passes(checks) == (reason != "") {
			t.Errorf("%s passed: %t, listed as an exception: %q\n%+v", scenario, passes(checks), reason,
				slices.DeleteFunc(checks, func(check peers.Check) bool { return check.Status == peers.Info || check.Status == peers.Success }))
		}
		if reason == alsoFailsDirectly && passes(directly()[scenario]) {
			t.Errorf("%s passes against the fixture itself", scenario)
		}
	}
}

func TestTheConformanceSuitesServerScenarios(t *testing.T) {
	t.Parallel()
	for _, e := range apptest.Eras {
		t.Run(string(e), func(t *testing.T) {
			t.Parallel()
			judge(t, peers.GoFixture(t, false).URL, "--suite", "all", "--spec-version", string(e))
		})
	}
}

func TestTheConformanceSuitesExtensionScenarios(t *testing.T) {
	t.Parallel()
	for _, scenario := range peers.ExtensionScenarios(t) {
		t.Run(scenario, func(t *testing.T) {
			t.Parallel()
			judge(t, mcpserver.New(t, taskFixture(t)).URL, "--scenario", scenario)
		})
	}
}

// taskFixture has the tools that the scenarios about tasks describe, which no published server has.
func taskFixture(t *testing.T) mcpserver.Options {
	options := mcpserver.Options{Transport: mcpserver.Streamable}
	for _, name := range strings.Fields("greet slow_compute failing_job protocol_error_job confirm_delete multi_input test_tool_with_task") {
		tool := object{"name": name, "description": "A fixture.", "inputSchema": object{"type": "object"}}
		if name == "failing_job" {
			tool["execution"] = object{"taskSupport": "required"}
		}
		options.Tools = append(options.Tools, apptest.Encode(tool))
	}
	options.OnCall = func(c *mcpserver.Call) {
		in := apptest.Decode[struct {
			Name    string
			Seconds float64
		}](t, c.Arguments)
		switch responses, _ := c.Responses(); {
		case c.Tool == "greet":
			c.Result(`{"resultType":"complete","content":[{"type":"text","text":` + apptest.Encode("Hello, "+in.Name+"!") + `}]}`)
		case c.Tool == "test_tool_with_task" && responses == nil:
			c.NeedInput("asked", "user_name")
		default:
			c.StartTask(func(task *mcpserver.Task) {
				switch c.Tool {
				case "protocol_error_job":
					task.Fail(-32603, "It broke.")
				case "confirm_delete":
					responses = task.Ask("confirm")
				case "multi_input":
					responses = task.Ask("first", "second")
				}
				select {
				case <-time.After(time.Duration(in.Seconds * float64(time.Second))):
					task.Complete("Done with "+apptest.Encode(responses), c.Tool == "failing_job")
				case <-task.Cancelled():
				}
			})
		}
	}
	return options
}
