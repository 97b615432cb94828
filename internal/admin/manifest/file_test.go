package manifest

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"sluice/internal/core/safetext"
)

// Pieces that mean something to YAML, to a terminal or to the references.
var awkward = []string{
	" ", "  ", "\n", "\r\n", "\t", ": ", " #", "- ", "!", "&", "*", "|", ">", "'", `"`, `\`, "%", "@", "`", "{", "[", "---", "...", "<<", "~", "?",
	"null", "no", "true", "010", "1e3", "9007199254740993", "2026-01-31", "${HOME}", "é", "🙂", "\u202e", "\u0085", "\u2028", "\ufeff", "\ufffd", "\x1b[2J", "\u00a0", "word",
}

func TestAnyTextIsReadBackAsItWasWritten(t *testing.T) {
	text := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(awkward), 1, 6), func(pieces []string) string { return strings.Join(pieces, "") })
	rapid.Check(t, func(t *rapid.T) {
		connection := object{"name": "shop", "headers": object{text.Draw(t, "key"): text.Draw(t, "value")}, "timeout_seconds": json.Number("30")}
		agent := object{
			"name": "Support", "instructions": text.Draw(t, "instructions"),
			"mcp_servers": []any{object{"account": "platform", "allowed_tools": []any{text.Draw(t, "tool")}}},
		}
		written, err := write(object{"connections": []any{connection}, "agents": []any{agent}})
		if err != nil {
			t.Fatal(err)
		}
		if strings.ContainsFunc(written, func(r rune) bool { return r != '\n' && safetext.Hides(r) }) {
			t.Fatalf("a hidden character is in %q", written)
		}
		f, err := Read("file", written)
		if err != nil {
			t.Fatalf("%v in\n%s", err, written)
		}
		if diff := cmp.Diff([]object{connection, agent}, append(f.connections, f.agents...)); diff != "" {
			t.Fatalf("%s in\n%s", diff, written)
		}
	})
}

func TestAMistakeIsNamedByItsLine(t *testing.T) {
	const shop, support = "connections:\n- name: shop\n", "agents:\n- name: Support\n"
	for text, want := range map[string]string{
		"# nothing\n":                           "f:1: The file is empty.",
		"connection:\n- name: shop\n":           "f:1: connection: There is no such field. Those here are connections, agents.",
		shop + "  label: Caf\uFFFD\n":           "f:3: A character here is not UTF-8.",
		shop + "  id: 7\n":                      "f:3: id: There is no such field.",
		shop + "  name: again\n":                "f:3: The YAML cannot be read",
		shop + "\tlabel: tab\n":                 "The YAML cannot be read",
		shop + "  timeout_seconds: 010\n":       "f:3: timeout_seconds: Write a plain number",
		shop + "  timeout_seconds: 5m\n":        "f:3: timeout_seconds: Write a plain number",
		shop + "  timeout_seconds: 4000\n":      "f:3: timeout_seconds: Expected number <= 3600.",
		shop + "  is_enabled: maybe\n":          "f:3: is_enabled: Write true or false",
		shop + "  allowed_tools: read\n":        "f:3: allowed_tools: This must be a list",
		shop + "  allowed_tools:\n#  - read\n":  "f:3: allowed_tools: This is blank",
		shop + "  sharing:\n":                   "f:3: sharing: This is blank",
		shop + "-\n":                            "f:3: This item is blank.",
		shop + "- url: https://example.com\n":   "f:3: The field name is missing.",
		shop + "---\n" + support:                "f:3: A second document begins.",
		support + "  instructions: ! negated\n": "f:3: instructions: Put text that starts with ! in quotes",
		support + "  instructions: !a == b\n":   "f:3: instructions: Put text that starts with ! in quotes",
		support + "  model_id: x\n":             "f:3: model_id: There is no such field.",
		support + "  mcp_servers:\n  - account: platform\n    approval: some\n": "f:5: approval: Expected value to be one of",
	} {
		if _, err := Read("f", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %s", text, err, want)
		}
	}
}

func TestAnchorsAndMergesAreFollowed(t *testing.T) {
	f, err := Read("f", "---\nconnections:\n- &shop {name: shop, label: 2024, is_enabled: no}\n- <<: *shop\n  name: other\n")
	want := []object{{"name": "shop", "label": "2024", "is_enabled": false}, {"name": "other", "label": "2024", "is_enabled": false}}
	if diff := cmp.Diff(want, f.connections); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestEverySecretGetsAVariableOfItsOwn(t *testing.T) {
	names := variables{}
	got := []string{names.newReference("a-b", "C"), names.newReference("a", "B-C"), names.maskURL("a", "https://${x}.example.com/mcp?project=7&apiKey=s3cret#top")}
	want := []string{"${SLUICE_SECRET_A_B_C}", "${SLUICE_SECRET_A_B_C_2}", "https://$${x}.example.com/mcp?project=${SLUICE_SECRET_A_PROJECT}&apiKey=${SLUICE_SECRET_A_APIKEY}#${SLUICE_SECRET_A_QUERY}"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAnAnchorHidesNoNegation(t *testing.T) {
	for when, refused := range map[string]bool{
		"&writes ! read_only":                      true,
		"&writes\t!read_only == true":              true,
		"&writes # Why.\n\n      ! read_only":      true,
		"! &writes read_only":                      true,
		`&writes "! read_only"`:                    false,
		"&writes # Mind!\n      read_only != true": false,
		"&writes |\n      ! read_only":             false,
	} {
		_, err := Read("f", "connections:\n- name: shop\n  rules:\n  - then: hold\n    when: "+when+"\n  - {then: deny, when: *writes}\n")
		if (err != nil) != refused || (refused && !strings.Contains(err.Error(), "f:5: when: Put text that starts with ! in quotes")) {
			t.Errorf("%q gave %v", when, err)
		}
	}
}

func TestWhatMayBeSecretInAURLIsMaskedAndFilledInAgain(t *testing.T) {
	const host, key = "https://a-rather-long-host-name-1.test", "Zm9vYmFyMTIzNDU2Nzg5MA"
	for _, test := range []struct {
		address, want string
		values        map[string]string
	}{
		{"/api/" + key + "/mcp", "/api/${_PATH}/mcp", map[string]string{"PATH": key}},
		{"/k7Qx2/open-sesame/mcp", "/${_PATH}/${_PATH_2}/mcp", map[string]string{"PATH": "k7Qx2", "PATH_2": "open-sesame"}},
		{"/" + key + "/abcdefghijklmnop/", "/${_PATH}/${_PATH_2}/", map[string]string{"PATH": key, "PATH_2": "abcdefghijklmnop"}},
		{"/mcp?code=a%2Fb&config=e30=&code=x/y?z", "/mcp?code=${_CODE}&config=${_CONFIG}&code=${_CODE_2}", map[string]string{"CODE": "a%2Fb", "CONFIG": "e30=", "CODE_2": "x/y?z"}},
		{"?" + key + "==#t=${x}", "?${_QUERY}#t=${_T}", map[string]string{"QUERY": key + "==", "T": "${x}"}},
		{"/mcp?sesame&padded=", "/mcp?${_QUERY}&${_QUERY_2}", map[string]string{"QUERY": "sesame", "QUERY_2": "padded="}},
		{"/api/v1/mcp/", "/api/v1/mcp/", nil},
	} {
		c, f := object{"url": variables{}.maskURL("a", host+test.address)}, &File{}
		if want := host + strings.ReplaceAll(test.want, "${_", "${SLUICE_SECRET_A_"); c["url"] != want {
			t.Errorf("got %s, want %s", c["url"], want)
		}
		f.resolve(c, "", func(name string) string { return test.values[strings.TrimPrefix(name, "SLUICE_SECRET_A_")] })
		if c["url"] != host+test.address || f.err() != nil {
			t.Errorf("%s came back as %s, with %v", test.address, c["url"], f.err())
		}
	}
}
