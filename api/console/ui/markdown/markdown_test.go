package markdown

import (
	"strings"
	"testing"
)

func TestAModelsTextIsFormattedAndCanDoNothing(t *testing.T) {
	for source, want := range map[string]string{
		"**Done**, see `a<b`":                 "<p><strong>Done</strong>, see <code>a&lt;b</code></p>",
		"<script>alert(1)</script>":           "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>",
		"a <img src=x> b":                     "<p>a &lt;img src=x&gt; b</p>",
		"![chart](https://example.com/?q=42)": `<p><a href="https://example.com/?q=42">chart</a></p>`,
		"[go](javascript:alert(1))":           `<p><a href="">go</a></p>`,
		"[go](JaVaScript&#58;alert(1))":       `<p><a href="">go</a></p>`,
		"<javascript:alert(1)>":               `<p><a href="">javascript:alert(1)</a></p>`,
		"# Title":                             "<h3>Title</h3>",
		"| a |\n| -: |":                       `<table><thead><tr><th align="right">a</th></tr></thead></table>`,
	} {
		var html strings.Builder
		if err := Text(source).Render(t.Context(), &html); err != nil {
			t.Fatal(err)
		}
		if got := strings.ReplaceAll(html.String(), "\n", ""); got != want {
			t.Errorf("%q became %s, want %s", source, got, want)
		}
	}
}
