package passage

import (
	"regexp"
	"strings"
)

// dataURLStart matches the start of a data: URL, which holds a whole file, usually a picture. The patterns below need 40
// characters of data, because a shorter URL is an example in a text and should stay.
const dataURLStart = `data:[\w.+-]+/[\w.+-]+(?:;[\w.+=-]+)*`

var (
	// embeddedLink is a Markdown image or link to a data: URL, which may be wrapped over lines or be SVG with brackets
	// of its own.
	embeddedLink = regexp.MustCompile(`!?\[([^\[\]\n]*)\]\(\s*<?` + dataURLStart +
		`(?:;base64,[\w+/=%\s-]{40,}>?(?:\s*"[^"\n]*")?|,[^()\n]{40}(?:[^()\n]|\([^()\n]*\))*)\s*\)`)
	// embeddedDefinition is where an exported document keeps the picture for ![][image1].
	embeddedDefinition = regexp.MustCompile(`(?m)^ {0,3}\[[^\]\n]+\]:[ \t]*<?` + dataURLStart + `,.{40,}$`)
	dataURL            = regexp.MustCompile(dataURLStart +
		`(?:;base64,[\w+/=%-]{40,}(?:\n[A-Za-z0-9+/=]{40,})*|,[^\s"')]{40,})`)
)

// withoutEmbeddedFiles leaves only the description of each file that Markdown embeds. Lines keep their numbers.
func withoutEmbeddedFiles(markdown string) string {
	if !strings.Contains(markdown, "data:") {
		return markdown
	}
	markdown = embeddedLink.ReplaceAllStringFunc(markdown, func(link string) string {
		description := link[strings.IndexByte(link, '[')+1 : strings.IndexByte(link, ']')]
		return description + lineBreaksOf(link)
	})
	return withoutDataURLs(embeddedDefinition.ReplaceAllString(markdown, ""))
}

func withoutDataURLs(text string) string {
	if !strings.Contains(text, "data:") {
		return text
	}
	return dataURL.ReplaceAllStringFunc(text, func(url string) string { return "data:…" + lineBreaksOf(url) })
}

func lineBreaksOf(text string) string { return strings.Repeat("\n", strings.Count(text, "\n")) }
