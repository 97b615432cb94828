package markdown

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

func FuzzAModelsTextLoadsAndRunsNothing(f *testing.F) {
	for _, source := range []string{
		"# a\n![b ![c](d)](https://example.com/?q) <img src=x onerror=y>",
		"[a](JavaScript:b) <javascript:c> [d](&#106;avascript:e) [f](java&Tab;script:g)",
		"| a |\n|:-:|\n| ~~b~~ |\n\n```x\" onload=\"y\n<script>\n```",
		"[a][b]\n\n[b]: <vbscript:c> \"d\"",
		"[a](<&#32;javascript:b>)",
	} {
		f.Add(source)
	}
	elements := strings.Fields(
		"a blockquote br code del em h3 h4 h5 h6 hr li ol p pre strong table tbody td th thead tr ul",
	)
	f.Fuzz(func(t *testing.T, source string) {
		var page bytes.Buffer
		if err := Text(source).Render(t.Context(), &page); err != nil {
			t.Fatal(err)
		}
		for tokens := html.NewTokenizer(&page); tokens.Next() != html.ErrorToken; {
			token := tokens.Token()
			if token.Type != html.TextToken && !slices.Contains(elements, token.Data) {
				t.Fatalf("it draws %s", token)
			}
			for _, a := range token.Attr {
				// Browsers drop spaces and controls before they read a scheme.
				scheme, _, hasScheme := strings.Cut(strings.ToLower(strings.Join(strings.FieldsFunc(a.Val, func(r rune) bool {
					return r <= ' '
				}), "")), ":")
				runs := a.Key == "href" && hasScheme && (scheme == "javascript" || scheme == "vbscript")
				if runs || !slices.Contains([]string{"align", "class", "href", "start", "title"}, a.Key) {
					t.Fatalf("it draws %s", token)
				}
			}
		}
	})
}
