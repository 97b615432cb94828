package passage

import (
	"encoding/xml"
	"strings"
)

// formulaProperties has the signs that a part of a formula may choose.
type formulaProperties struct {
	Opening   *setting `xml:"begChr"`
	Closing   *setting `xml:"endChr"`
	Separator *setting `xml:"sepChr"`
	Operator  *setting `xml:"chr"`
}

func (s *setting) or(fallback string) string {
	if s == nil {
		return fallback
	}
	return s.Value
}

// formulaBrackets are written around the parts of a formula that would otherwise run together, as ½ would into 12.
var formulaBrackets = map[string][2]string{
	"oMath": {" ", " "},  // a whole formula
	"f":     {" ", " "},  // a fraction
	"num":   {"(", ")/"}, // a numerator
	"den":   {"(", ")"},  // a denominator
	"m":     {"[", "]"},  // a matrix
	"fName": {"", " "},   // a function's name
}

func isFormula(e xml.StartElement) bool { return strings.HasSuffix(e.Name.Space, "/math") }

// readFormulaElement writes an element of an equation on one line.
func (r *wordReader) readFormulaElement(e xml.StartElement) error {
	switch e.Name.Local {
	case "r":
		return r.readRun()
	case "sup", "deg":
		return r.readScript(superscript)
	case "sub", "lim":
		return r.readScript(subscript)
	case "d", "nary", "rad", "mr", "eqArr":
		return r.readOperands(e.Name.Local)
	}
	brackets := formulaBrackets[e.Name.Local]
	r.writeSign(brackets[0])
	defer r.writeSign(brackets[1])
	return r.readChildren()
}

func (r *wordReader) writeSign(sign string) { r.addText(sign, r.formulaStyle, 0, 0) }

func (r *wordReader) readScript(script byte) error {
	outer := r.formulaStyle
	r.formulaStyle = outer.withScript(script)
	defer func() { r.formulaStyle = outer }()
	return r.readChildren()
}

// readOperands reads brackets, a sum or an integral, a root, a row of a matrix, or a stack of equations.
func (r *wordReader) readOperands(kind string) error {
	var properties formulaProperties
	operands := 0
	err := r.eachChild(func(e xml.StartElement) error {
		switch e.Name.Local {
		case kind + "Pr":
			err := r.tokens.DecodeElement(&properties, &e)
			if kind == "nary" {
				r.writeSign(properties.Operator.or("∫"))
			}
			return err
		case "e":
			switch {
			case operands > 0:
				r.writeSign(properties.Separator.or("; "))
			case kind == "rad":
				r.writeSign("√(")
			default:
				r.writeSign(properties.Opening.or("("))
			}
			operands++
		}
		return r.readElement(e)
	})
	r.writeSign(properties.Closing.or(")"))
	return err
}
