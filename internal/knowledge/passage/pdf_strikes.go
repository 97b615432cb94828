package passage

import (
	"cmp"
	"slices"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/requests"
)

// A PDF strikes text out by drawing a thin line through it. These bounds are in multiples of the text's size.
const (
	minStrikeHeight, maxStrikeHeight = 0.18, 0.5
	// A line covers a character that begins at most strikeLead before the line, and at least strikeTail before its end.
	strikeLead, strikeTail = 0.2, 0.15
)

// These are in points.
const (
	maxRuleThickness  = 3.0
	maxStruckFontSize = 72.0
)

// rule is a thin horizontal line on a page.
type rule struct {
	left, right, height float64
}

func pageRules(instance pdfium.Pdfium, page requests.Page) (rules []rule, _ error) {
	count, err := instance.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: page})
	if err != nil {
		return nil, err
	}
	for i := range count.Count {
		object, err := instance.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: page, Index: i})
		if err != nil {
			return nil, err
		}
		kind, err := instance.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: object.PageObject})
		if err != nil {
			return nil, err
		}
		if kind.Type != enums.FPDF_PAGEOBJ_PATH {
			continue
		}
		box, err := instance.FPDFPageObj_GetBounds(&requests.FPDFPageObj_GetBounds{PageObject: object.PageObject})
		if err != nil {
			return nil, err
		}
		thickness := box.Top - box.Bottom
		if thickness <= maxRuleThickness && box.Right-box.Left > 2*thickness {
			// The box of a stroked line reaches beyond the line's ends by about half its thickness.
			rules = append(rules, rule{
				left:   float64(box.Left + thickness/2),
				right:  float64(box.Right - thickness/2),
				height: float64(box.Bottom + thickness/2),
			})
		}
	}
	return rules, nil
}

// markStruckGlyphs marks the characters that a rule runs through.
func markStruckGlyphs(glyphs []glyph, rules []rule) {
	var byBaseline []*glyph
	for i := range glyphs {
		if glyphs[i].isUpright {
			byBaseline = append(byBaseline, &glyphs[i])
		}
	}
	slices.SortFunc(byBaseline, func(a, b *glyph) int { return cmp.Compare(a.baseline, b.baseline) })
	firstAbove := func(height float64) int {
		index, _ := slices.BinarySearchFunc(byBaseline, height, func(g *glyph, height float64) int {
			return cmp.Compare(g.baseline, height)
		})
		return index
	}
	for _, r := range rules {
		lowestBaseline := r.height - maxStrikeHeight*maxStruckFontSize
		near := byBaseline[firstAbove(lowestBaseline):firstAbove(r.height)]
		for _, g := range r.strikes(near) {
			g.struck = true
		}
	}
}

// strikes returns the nearby characters that the rule strikes out. A rule that goes on beyond the text is part of a
// chart or a frame, and strikes out none.
func (r rule) strikes(near []*glyph) (struck []*glyph) {
	beginsAtText, endsAtText := false, false
	for _, g := range near {
		rise := (r.height - g.baseline) / g.size
		isCovered := g.offset >= r.left-strikeLead*g.size && g.offset <= r.right-strikeTail*g.size
		if !isCovered || rise < minStrikeHeight || rise > maxStrikeHeight {
			continue
		}
		struck = append(struck, g)
		beginsAtText = beginsAtText || g.offset-r.left <= g.size/2
		endsAtText = endsAtText || r.right-g.offset <= maxAdvance*g.size
	}
	if !beginsAtText || !endsAtText {
		return nil
	}
	return struck
}
