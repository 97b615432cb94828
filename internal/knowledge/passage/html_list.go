package passage

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"
)

const maxListDepth = 8

// htmlList numbers the items of one list.
type htmlList struct {
	isOrdered   bool
	system      string
	next, step  int
	indentation int
}

// newList begins a list inside parent, which may be nil.
func (r *htmlReader) newList(tag html.Token, declarations string, parent *htmlList) *htmlList {
	list := &htmlList{isOrdered: tag.Data == "ol", next: 1, step: 1}
	if parent != nil {
		list.indentation = min(parent.indentation+1, maxListDepth)
	}
	list.system = cmp.Or(cssValue(declarations, "list-style", "list-style-type"), attribute(tag, "type"))
	if _, isReversed := findAttribute(tag, "reversed"); isReversed {
		list.next, list.step = r.itemCounts.of(r.source), -1
	}
	list.next = numberOr(attribute(tag, "start"), list.next)
	return list
}

// nextMarker is what stands before an item. An item that begins with a list still has its own marker pending.
func (l *htmlList) nextMarker(item html.Token, pending string) string {
	before := cmp.Or(pending, strings.Repeat("  ", l.indentation))
	if !l.isOrdered {
		return before + bullet + " "
	}
	number := numberOr(attribute(item, "value"), l.next)
	l.next = number + l.step
	return before + numeral(number, cmp.Or(attribute(item, "type"), l.system)) + ". "
}

// itemCounts has the number of items of each list, by the length of the source from the list's start tag on. A list that
// counts down needs that number before its first item.
type itemCounts map[int]int

// of counts the items of the list with which the source begins. One pass counts those of all later lists too.
func (c itemCounts) of(source string) int {
	if len(c) > 0 {
		return c[len(source)]
	}
	var open []int
	tokens := html.NewTokenizer(strings.NewReader(source))
	for rest, kind := len(source), tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		length := len(tokens.Raw())
		name, _ := tokens.TagName()
		isList := string(name) == "ol" || string(name) == "ul" || string(name) == "menu"
		switch {
		case isList && kind != html.EndTagToken:
			open = append(open, rest)
			c[rest] = 0
		case len(open) == 0:
		case isList:
			open = open[:len(open)-1]
		case string(name) == "li" && kind != html.EndTagToken:
			c[open[len(open)-1]]++
		}
		rest -= length
	}
	return c[len(source)]
}
