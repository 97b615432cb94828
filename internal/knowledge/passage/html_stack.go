package passage

import (
	"slices"
)

// elementStack is the open elements, the outermost first. It knows the end tags that HTML lets a page leave out.
type elementStack struct {
	elements []element
	// indexes finds the open elements of a name at once, however many a page has left open.
	indexes map[string][]int
	root    element
}

func (s *elementStack) top() *element {
	if len(s.elements) == 0 {
		return &s.root
	}
	return &s.elements[len(s.elements)-1]
}

func (s *elementStack) push(e element) {
	if s.indexes == nil {
		s.indexes = map[string][]int{}
	}
	s.indexes[e.name] = append(s.indexes[e.name], len(s.elements))
	s.elements = append(s.elements, e)
}

func (s *elementStack) pop() {
	name := s.top().name
	s.indexes[name] = s.indexes[name][:len(s.indexes[name])-1]
	s.elements = s.elements[:len(s.elements)-1]
}

// nearest is the index of the innermost open element that has one of the names, or -1.
func (s *elementStack) nearest(names ...string) int {
	nearest := -1
	for _, name := range names {
		if indexes := s.indexes[name]; len(indexes) > 0 {
			nearest = max(nearest, indexes[len(indexes)-1])
		}
	}
	return nearest
}

// nearestInTable is like nearest, but does not look outside the innermost table or template.
func (s *elementStack) nearestInTable(names ...string) int {
	if at := s.nearest(names...); at >= s.nearest("table", "template") {
		return at
	}
	return -1
}

// impliedEnd is the index of the open element that a start tag closes, or -1.
func (s *elementStack) impliedEnd(name string) int {
	switch name {
	case "td", "th":
		return s.nearestInTable("td", "th", "caption")
	case "tr":
		return s.outermostInTable("tr", "caption")
	case "thead", "tbody", "tfoot":
		return s.outermostInTable("thead", "tbody", "tfoot", "tr", "caption")
	case "table":
		// A table can be inside another table's cell, but not between its cells.
		at := s.nearestInTable("table")
		isInCell := s.nearestInTable("td", "th", "caption") >= 0
		if at >= 0 && !isInCell {
			return at
		}
	case "li":
		if at := s.nearestInTable("li"); at > s.nearest("ol", "ul", "menu") {
			return at
		}
	}
	if !endsParagraph[name] {
		return -1
	}
	if s.top().headingLevel != 0 && name != "div" {
		return s.nearestInTable(headingElements...)
	}
	return s.nearestInTable("p")
}

// outermostInTable is the index of the first of the names that is open in the innermost table, or -1.
func (s *elementStack) outermostInTable(names ...string) int {
	for _, name := range names {
		if at := s.nearestInTable(name); at >= 0 {
			return at
		}
	}
	return -1
}

// closedBy is the index of the open element that an end tag closes, or -1.
func (s *elementStack) closedBy(name string) int {
	switch {
	case hiddenElements[name]:
		return s.nearest(name)
	case slices.Contains(headingElements, name):
		return s.nearestInTable(headingElements...)
	case name == "td", name == "th":
		return s.nearestInTable("td", "th")
	}
	at := s.nearestInTable(name)
	// Old pages end a font or a form in the middle of a list or a row, which goes on.
	if (isInline(name) || name == "form") && at < s.nearest("ol", "ul", "tr") {
		return -1
	}
	return at
}
