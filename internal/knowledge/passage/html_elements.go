package passage

import (
	"strings"

	"golang.org/x/net/html"
)

var (
	unseenElements = setOf("annotation annotation-xml iframe noscript script style svg template")
	voidElements   = setOf("area base br col embed hr img input link meta param source track wbr")
	// formattingElements can begin and end in the middle of a word or a number.
	formattingElements = setOf("b bdi bdo big del em font i ins mark nobr s strike strong sub sup tt u wbr")
	// itemElements each hold a thing of their own. Any element that is neither of the two ends a line.
	itemElements = setOf("a abbr cite code data dfn kbd q samp small span time var")
	// endsParagraph are the elements whose start closes an open p.
	endsParagraph   = setOf("blockquote div dl h1 h2 h3 h4 h5 h6 hr menu ol p pre section table ul")
	headingElements = []string{"h1", "h2", "h3", "h4", "h5", "h6"}
)

func setOf(names string) map[string]bool {
	set := map[string]bool{}
	for name := range strings.FieldsSeq(names) {
		set[name] = true
	}
	return set
}

func isInline(name string) bool { return formattingElements[name] || itemElements[name] }

// inherited is what an element passes on to those inside it.
type inherited struct {
	style        style
	headingLevel int
	list         *htmlList

	unseen, keepsSpaces, isCode, inFormula bool
}

// element is an open HTML element.
type element struct {
	inherited
	name         string
	declarations string
	// isItem is set for an inline element that holds a thing of its own.
	isInline, isItem bool
	children         int
	// opening and closing are written around a part of a formula.
	opening, closing string
}

// newElement is the element that a tag opens inside a parent.
func newElement(parent *element, tag html.Token, declarations string) element {
	name := tag.Data
	e := element{inherited: parent.inherited, name: name, declarations: declarations, isInline: isInline(name)}
	e.unseen = e.unseen || unseenElements[name]
	// Word processors cut text anywhere into spans that have a style or a language.
	isTextRun := name == "span" && attribute(tag, "class") == "" && attribute(tag, "style")+attribute(tag, "lang") != ""
	e.isItem = itemElements[name] && (!isTextRun || leavesLine(declarations))
	switch name {
	case "h1", "h2", "h3", "h4", "h5", "h6":
		e.headingLevel = int(name[1] - '0')
	case "pre":
		e.keepsSpaces, e.isCode = true, true
	case "code":
		e.isCode = true
	case "math":
		e.inFormula, e.opening, e.closing = true, " ", " "
	}
	e.style = styleOf(&e)
	if parent.inFormula {
		e.placeInFormula(parent)
	}
	parent.children++
	return e
}

// formulaScripts has the scripts of the children that follow a MathML element's first.
var formulaScripts = map[string][]byte{
	"msup": {superscript}, "mover": {superscript}, "mroot": {superscript}, "msub": {subscript}, "munder": {subscript},
	"msubsup": {subscript, superscript}, "munderover": {subscript, superscript},
}

// placeInFormula applies MathML, where an element's place in its parent says whether it is an exponent or a denominator.
func (e *element) placeInFormula(parent *element) {
	place := parent.children
	if scripts := formulaScripts[parent.name]; place >= 1 && place <= len(scripts) {
		e.style = e.style.withScript(scripts[place-1])
	}
	switch e.name {
	case "msqrt", "mroot":
		e.opening, e.closing = "√(", ")"
	case "mfrac", "mtd":
		e.opening, e.closing = " ", " "
	case "mtr":
		e.closing = ";"
	}
	if parent.name != "mfrac" {
		return
	}
	if e.name != "mn" && e.name != "mi" {
		e.opening, e.closing = "("+e.opening, e.closing+")"
	}
	if place == 1 {
		e.opening = "/" + e.opening
	}
}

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
		if at := s.nearestInTable("table"); at >= 0 && s.nearestInTable("td", "th", "caption") < 0 {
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
	if top := s.top(); top.headingLevel != 0 && name != "div" {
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
	case unseenElements[name]:
		return s.nearest(name)
	case len(name) == 2 && name >= "h1" && name <= "h6":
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
