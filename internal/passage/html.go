package passage

import (
	"bytes"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

var (
	unseenElements = strings.Fields("iframe noscript script style svg template")
	// Any other element ends a line.
	inlineElements = strings.Fields("a abbr b bdi bdo big cite code data del dfn em font i ins kbd mark q s samp small span strike strong sub sup time tt u var wbr")
)

// htmlReader gathers the text between two tags that end a line. A tokenizer, unlike a parser, can tell where it is.
type htmlReader struct {
	*cutter
	run         strings.Builder
	first, last int32
	// level is that of the heading that is open, and unseen the element that is being passed over.
	level     int
	unseen    string
	keepsForm bool
}

func readHTML(source string, c *cutter) {
	r, tokens := &htmlReader{cutter: c}, html.NewTokenizer(strings.NewReader(source))
	defer r.flush()
	for line := int32(1); ; {
		kind := tokens.Next()
		raw := tokens.Raw()
		from, to := line+linesIn(raw[:len(raw)-len(bytes.TrimLeft(raw, " \t\n"))]), line+linesIn(bytes.TrimRight(raw, " \t\n"))
		line += linesIn(raw)
		switch kind {
		case html.ErrorToken:
			return
		case html.TextToken:
			r.text(string(tokens.Text()), from, to)
		case html.StartTagToken, html.EndTagToken, html.SelfClosingTagToken:
			r.tag(tokens.Token(), from)
		}
	}
}

func linesIn(text []byte) int32 { return int32(bytes.Count(text, []byte("\n"))) } //nolint:gosec // A file has far fewer.

func (r *htmlReader) text(text string, from, to int32) {
	if r.unseen != "" {
		return
	}
	if r.run.WriteString(text); strings.TrimSpace(text) == "" {
		return
	}
	if r.last = to; r.first == 0 {
		r.first = from
	}
}

func (r *htmlReader) tag(t html.Token, line int32) {
	opens := t.Type == html.StartTagToken
	switch {
	case r.unseen != "":
		if t.Type == html.EndTagToken && t.Data == r.unseen {
			r.unseen = ""
		}
	case opens && slices.Contains(unseenElements, t.Data):
		r.unseen = t.Data
	case slices.Contains(inlineElements, t.Data):
	case t.Data == "img":
		if i := slices.IndexFunc(t.Attr, func(a html.Attribute) bool { return a.Key == "alt" }); i >= 0 {
			r.text(" "+t.Attr[i].Val+" ", line, line)
		}
	case t.Data == "td", t.Data == "th":
		if opens && r.first != 0 {
			r.run.WriteString(" | ")
		}
	case t.Data == "br" && r.level != 0:
		r.run.WriteByte(' ')
	default:
		r.endLine(t.Data, opens, line)
	}
}

func (r *htmlReader) endLine(element string, opens bool, line int32) {
	switch r.flush(); element {
	case "h1", "h2", "h3", "h4", "h5", "h6":
		if r.level = 0; opens {
			r.level = int(element[1] - '0')
		}
	case "pre":
		r.keepsForm = opens
	case "p":
		r.write("", line, line)
	}
}

func (r *htmlReader) flush() {
	text := strings.Trim(r.run.String(), "\n")
	if !r.keepsForm {
		text = strings.Join(strings.Fields(text), " ")
	}
	switch {
	case r.first == 0:
	case r.level != 0:
		r.head(r.level, text, text, r.first)
		r.level = 0
	default:
		r.write(text, r.first, r.last)
	}
	r.run.Reset()
	r.first = 0
}
