package connection

import (
	"encoding/json"
	"testing"

	"sluice/internal/client/mcp"
)

var testSecrets = sentSecrets{url: "https://mcp.example.com/abc/Zm9vYmFy/mcp?pin=12345678", credential: credential{Token: "the-token"}}

func TestAFailedResultLosesItsSecretsAndNothingElse(t *testing.T) {
	for said, want := range map[string]string{
		`{"content":[{"type":"text","text":"bad \u005am9vYmFy"}], "n": 9007199254740993}`: `{"content":[{"type":"text","text":"bad [secret]"}], "n": 9007199254740993}`,
		`{"structuredContent":{ "the-token" : [1, 12345678 ,"\/abc\/x"]}}`:                `{"structuredContent":{ "[secret]" : [1, "[secret]" ,"/[secret]/x"]}}`,
		`{"content":[{"type":"image","data":"AA/abcAA"}],"_meta":{"data":"/abc"}}`:        `{"content":[{"type":"image","data":"AA/abcAA"}],"_meta":{"data":"/[secret]"}}`,
		`{"a":"\ud800 \u00e9","a":"the-token"}`:                                           `{"a":"\ud800 \u00e9","a":"[secret]"}`,
		`{"content":"the-token`:                                                           unreadableResult,
	} {
		result := mcp.Result{Raw: json.RawMessage(said), IsError: true}
		testSecrets.redactAnswer(&result)
		if string(result.Raw) != want {
			t.Errorf("%s became %s, want %s", said, result.Raw, want)
		}
	}
}

func TestAResultThatSucceededIsNotSearched(t *testing.T) {
	const said = `{"content":[{"type":"text","text":"the-token"}]}`
	result := mcp.Result{Raw: json.RawMessage(said)}
	allocations := testing.AllocsPerRun(10, func() { testSecrets.redactAnswer(&result) })
	if string(result.Raw) != said || allocations > 0 {
		t.Errorf("the result became %s, with %v allocations", result.Raw, allocations)
	}
}

func TestAChosenHeaderUncoversNoOtherSecret(t *testing.T) {
	said := &mcp.RPCError{Message: "Cannot POST " + testSecrets.url + " with credential:the-token"}
	want := testSecrets.redactError(said).Message
	for _, header := range []string{"example.com/abc/Z", "mcp?pin=1", "credential:t"} {
		chosen := testSecrets
		chosen.credential.Headers = map[string]string{"X-Chosen": header}
		// Any difference would also tell whether the guess at a secret's first character was right.
		if got := chosen.redactError(said).Message; got != want {
			t.Errorf("with the header %q, the message is %q, want %q", header, got, want)
		}
	}
}
