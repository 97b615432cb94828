package passage

import (
	"cmp"
	"strings"
)

const (
	// maxStyleDepth ends a chain of styles that are based on each other in a circle.
	maxStyleDepth = 16
	headingLevels = 6
)

// setting is an element such as <w:vertAlign w:val="superscript"/>. It is nil where the file leaves it out.
type setting struct {
	Value string `xml:"val,attr"`
}

func (s *setting) text() string {
	if s == nil {
		return ""
	}
	return s.Value
}

func (s *setting) number(fallback int) int { return numberOr(s.text(), fallback) }

// isOn reads a switch, which is on unless its value says otherwise.
func (s *setting) isOn() bool {
	return s != nil && s.Value != "0" && s.Value != "false" && s.Value != "off"
}

// continuesMerge reads vMerge and hMerge, where only the first part of a merged cell says restart.
func (s *setting) continuesMerge() bool { return s != nil && s.Value != "restart" }

type runProperties struct {
	Style        *setting `xml:"rStyle"`
	Alignment    *setting `xml:"vertAlign"`
	Strike       *setting `xml:"strike"`
	DoubleStrike *setting `xml:"dstrike"`
	Hidden       *setting `xml:"vanish"`
}

func (p *runProperties) inherit(from runProperties) {
	p.Alignment = cmp.Or(p.Alignment, from.Alignment)
	p.Strike = cmp.Or(p.Strike, from.Strike)
	p.DoubleStrike = cmp.Or(p.DoubleStrike, from.DoubleStrike)
	p.Hidden = cmp.Or(p.Hidden, from.Hidden)
}

// apply adds the properties to the style of what surrounds the run.
func (p runProperties) apply(s style) style {
	s.struck = p.Strike.isOn() || p.DoubleStrike.isOn()
	switch p.Alignment.text() {
	case "superscript":
		return s.withScript(superscript)
	case "subscript":
		return s.withScript(subscript)
	}
	return s
}

type paragraphProperties struct {
	Style     *setting `xml:"pStyle"`
	Outline   *setting `xml:"outlineLvl"`
	List      *setting `xml:"numPr>numId"`
	ListLevel *setting `xml:"numPr>ilvl"`
	// A tracked change has deleted the paragraph's end, or moved it away, if one of these is set.
	Deleted   *setting `xml:"rPr>del"`
	MovedAway *setting `xml:"rPr>moveFrom"`
}

// headingLevel is 0 for body text.
func (p paragraphProperties) headingLevel() int {
	const bodyText = 9
	outline := p.Outline.number(bodyText)
	if outline < 0 || outline >= bodyText {
		return 0
	}
	return min(outline+1, headingLevels)
}

type wordStyle struct {
	ID        string              `xml:"styleId,attr"`
	Name      *setting            `xml:"name"`
	BasedOn   *setting            `xml:"basedOn"`
	Paragraph paragraphProperties `xml:"pPr"`
	Run       runProperties       `xml:"rPr"`
}

// wordStyles is the part with a Word file's named styles.
type wordStyles struct {
	All  []wordStyle `xml:"style"`
	byID map[string]*wordStyle
}

// chain is a style and those that it is based on, the nearest first.
func (s *wordStyles) chain(id string) (styles []*wordStyle) {
	if s.byID == nil {
		s.byID = map[string]*wordStyle{}
		for i := range s.All {
			s.byID[s.All[i].ID] = &s.All[i]
		}
	}
	for id != "" && s.byID[id] != nil && len(styles) < maxStyleDepth {
		styles = append(styles, s.byID[id])
		id = s.byID[id].BasedOn.text()
	}
	return styles
}

// completeParagraph fills in what a paragraph leaves to its style.
func (s *wordStyles) completeParagraph(p paragraphProperties) paragraphProperties {
	for _, inherited := range s.chain(p.Style.text()) {
		p.Outline = cmp.Or(p.Outline, inherited.Paragraph.Outline, outlineByName(inherited.Name.text()))
		p.List = cmp.Or(p.List, inherited.Paragraph.List)
		p.ListLevel = cmp.Or(p.ListLevel, inherited.Paragraph.ListLevel)
	}
	return p
}

// outlineByName knows the built-in headings, whose names are English in every language of Word.
func outlineByName(name string) *setting {
	digit, isHeading := strings.CutPrefix(strings.ToLower(name), "heading ")
	if !isHeading || len(digit) != 1 {
		return nil
	}
	// Outline levels count from 0, and headings from 1.
	return &setting{Value: string(digit[0] - 1)}
}

// completeRun fills in what a run leaves to its own style, and then to its paragraph's.
func (s *wordStyles) completeRun(p runProperties, paragraph paragraphProperties) runProperties {
	for _, inherited := range append(s.chain(p.Style.text()), s.chain(paragraph.Style.text())...) {
		p.inherit(inherited.Run)
	}
	return p
}
