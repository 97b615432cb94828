package connection

import (
	"encoding/json"
	"testing"

	"sluice/internal/upstream"
)

var quotable = sent{url: "https://mcp.example.com/abc/Zm9vYmFy/mcp?pin=12345678", credential: credential{Token: "the-token"}}

func TestAFailedResultLosesItsSecretsAndNothingElse(t *testing.T) {
	for said, want := range map[string]string{
		`{"content":[{"type":"text","text":"bad \u005am9vYmFy"}], "n": 9007199254740993}`: `{"content":[{"type":"text","text":"bad [secret]"}], "n": 9007199254740993}`,
		`{"structuredContent":{ "the-token" : [1, 12345678 ,"\/abc\/x"]}}`:                `{"structuredContent":{ "[secret]" : [1, "[secret]" ,"/[secret]/x"]}}`,
		`{"content":[{"type":"image","data":"AA/abcAA"}],"_meta":{"data":"/abc"}}`:        `{"content":[{"type":"image","data":"AA/abcAA"}],"_meta":{"data":"/[secret]"}}`,
		`{"a":"\ud800 \u00e9","a":"the-token"}`:                                           `{"a":"\ud800 \u00e9","a":"[secret]"}`,
		`{"content":"the-token`:                                                           unreadableResult,
	} {
		result := upstream.Result{Raw: json.RawMessage(said), IsError: true}
		quotable.redactAnswer(&result)
		if string(result.Raw) != want {
			t.Errorf("%s became %s, want %s", said, result.Raw, want)
		}
	}
}

func TestAResultThatSucceededIsNotSearched(t *testing.T) {
	const said = `{"content":[{"type":"text","text":"the-token"}]}`
	result := upstream.Result{Raw: json.RawMessage(said)}
	allocations := testing.AllocsPerRun(10, func() { quotable.redactAnswer(&result) })
	if string(result.Raw) != said || allocations > 0 {
		t.Errorf("the result became %s, with %v allocations", result.Raw, allocations)
	}
}
