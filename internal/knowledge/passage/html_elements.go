package passage

import (
	"strings"

	"golang.org/x/net/html"
)

var (
	hiddenElements = setOf("annotation annotation-xml iframe noscript script style svg template")
	voidElements   = setOf("area base br col embed hr img input link meta param source track wbr")
	// formattingElements can begin and end in the middle of a word or a number.
	formattingElements = setOf("b bdi bdo big del em font i ins mark nobr s strike strong sub sup tt u wbr")
	// itemElements are the inline elements whose text is a unit. An element that is in neither set ends a line.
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

	isHidden    bool
	keepsSpaces bool
	isCode      bool
	inFormula   bool
}

// element is an open HTML element.
type element struct {
	inherited
	name         string
	declarations string
	isInline     bool
	// isItem is set for an inline element whose text is a unit.
	isItem bool
	// children counts the child elements so far.
	children int
	// opening and closing are written around a part of a formula.
	opening, closing string
}

// newElement is the element that a tag opens inside a parent.
func newElement(parent *element, tag html.Token, declarations string) element {
	name := tag.Data
	e := element{inherited: parent.inherited, name: name, declarations: declarations, isInline: isInline(name)}
	e.isHidden = e.isHidden || hiddenElements[name]
	// Word processors cut text anywhere into spans that have a style or a language.
	hasStyleOrLanguage := attribute(tag, "style") != "" || attribute(tag, "lang") != ""
	isTextRun := name == "span" && attribute(tag, "class") == "" && hasStyleOrLanguage
	e.isItem = itemElements[name] && (!isTextRun || isOffBaseline(declarations))
	switch name {
	case "h1", "h2", "h3", "h4", "h5", "h6":
		e.headingLevel = int(name[1] - '0')
	case "pre":
		e.keepsSpaces = true
		e.isCode = true
	case "code":
		e.isCode = true
	case "math":
		e.inFormula = true
		e.opening, e.closing = " ", " "
	}
	e.style = styleOf(&e)
	if parent.inFormula {
		e.placeInFormula(parent)
	}
	parent.children++
	return e
}

// formulaScripts says, for a MathML element, whether each child after the first is raised or lowered.
var formulaScripts = map[string][]byte{
	"msup":       {superscript},
	"mover":      {superscript},
	"mroot":      {superscript},
	"msub":       {subscript},
	"munder":     {subscript},
	"msubsup":    {subscript, superscript},
	"munderover": {subscript, superscript},
}

// placeInFormula applies MathML, where an element's place in its parent says whether it is an exponent or a denominator.
func (e *element) placeInFormula(parent *element) {
	position := parent.children
	scripts := formulaScripts[parent.name]
	if position >= 1 && position <= len(scripts) {
		e.style = e.style.withScript(scripts[position-1])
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
	if position == 1 {
		e.opening = "/" + e.opening
	}
}
