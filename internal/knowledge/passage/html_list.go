package passage

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"
)

const maxListDepth = 8

// htmlList numbers the items of one list.
type htmlList struct {
	isOrdered bool
	// system is how the numbers are written, as numeral takes it.
	system string
	// next is the number of the next item, and step is 1, or -1 in a reversed list.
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
		list.next = r.itemCounts.of(r.source)
		list.step = -1
	}
	list.next = numberOr(attribute(tag, "start"), list.next)
	return list
}

// nextMarker returns an item's number or bullet. pending is the marker of an enclosing item that has had no text yet.
func (l *htmlList) nextMarker(item html.Token, pending string) string {
	before := cmp.Or(pending, strings.Repeat("  ", l.indentation))
	if !l.isOrdered {
		return before + bullet + " "
	}
	number := numberOr(attribute(item, "value"), l.next)
	l.next = number + l.step
	return before + numeral(number, cmp.Or(attribute(item, "type"), l.system)) + ". "
}

// itemCounts holds the number of items in each list, which a reversed list needs before its first item. A list's key is
// the length of the source from its start tag to the end of the page.
type itemCounts map[int]int

// of counts the items of the list with which the source begins. One pass counts those of all later lists too.
func (c itemCounts) of(source string) int {
	if len(c) == 0 {
		c.countAll(source)
	}
	return c[len(source)]
}

func (c itemCounts) countAll(source string) {
	var openLists []int
	remaining := len(source)
	tokens := html.NewTokenizer(strings.NewReader(source))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		length := len(tokens.Raw())
		name, _ := tokens.TagName()
		isList := string(name) == "ol" || string(name) == "ul" || string(name) == "menu"
		isStart := kind != html.EndTagToken
		isInList := len(openLists) > 0
		switch {
		case isList && isStart:
			openLists = append(openLists, remaining)
			c[remaining] = 0
		case isList && isInList:
			openLists = openLists[:len(openLists)-1]
		case string(name) == "li" && isStart && isInList:
			c[openLists[len(openLists)-1]]++
		}
		remaining -= length
	}
}
