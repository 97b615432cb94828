package peers_test

import (
	"errors"
	"slices"
	"testing"

	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/peers"
)

func TestTypeScriptClientDrivesAServer(t *testing.T) {
	server := mcpserver.New(t, mcpserver.Options{Token: "secret", Instructions: "Be brief.", PageSize: 1})
	client := peers.TypeScriptClient(t, server.URL, "secret")
	if got := client.Instructions(); got != "Be brief." {
		t.Errorf("instructions = %q", got)
	}
	if tools, err := client.ListTools(); err != nil || len(tools) != 2 || tools[1].Name != "write" {
		t.Errorf("tools = %v, %v", tools, err)
	}

	server.OnCall(func(c *mcpserver.Call) {
		c.Progress(1, 2, "half")
		c.Ask("ping") // the SDK drops progress that arrives together with the result
	})
	result, err := client.CallTool("write", `{"n":1}`)
	if err != nil || result.Text() != `write {"n":1}` || !slices.Equal(result.Progress, []peers.Progress{{Progress: 1, Total: 2, Message: "half"}}) {
		t.Errorf("result = %+v, %v", result, err)
	}
	if got := server.Effects(); !slices.Equal(got, []string{`{"n":1}`}) {
		t.Errorf("effects = %q", got)
	}

	_, err = client.CallTool("missing", `{}`)
	if thrown, ok := errors.AsType[*peers.Error](err); !ok || thrown.Code != -32602 {
		t.Errorf("an unknown tool gave %v", err)
	}
}
