package passage

import (
	"math"
	"slices"
	"strings"
	"unicode"
)

// A PDF has no superscripts, only characters that are smaller than their neighbour and off its baseline. These bounds
// are in multiples of the neighbour's size.
const (
	smallestScript, largestScript = 0.4, 0.9
	leastRaised, mostRaised       = 0.15, 0.7
	leastLowered, mostLowered     = 0.06, 0.45
	// widestStep is the furthest that a character begins from the start of the character before it.
	widestStep = 1.25
	// sameness is how much sizes and baselines may differ within a run.
	sameness = 0.04

	longestScript = 24
)

// glyph is a character on a page. A space or a line end has no place.
type glyph struct {
	char rune
	// along and baseline give its origin, in the direction of writing and upwards from that.
	along, baseline, size float64
	isUpright, struck     bool
}

// glyphRun is a stretch of characters that have one size and one baseline.
type glyphRun struct {
	// spaces are those before it.
	spaces []glyph
	glyphs []glyph
}

func (r glyphRun) start() glyph { return r.glyphs[0] }
func (r glyphRun) end() glyph   { return r.glyphs[len(r.glyphs)-1] }

// textOf writes a page's characters, with those that are raised or lowered marked as such.
func textOf(glyphs []glyph) string {
	turnLeftwardWords(glyphs)
	runs := runsOf(glyphs)
	var text styledText
	// base is the last character that was on its line's baseline.
	var base glyph
	afterScript := false
	for i, run := range runs {
		var script byte
		followsBase := false
		if i > 0 && isNextTo(runs[i-1].end(), run.start(), base.size) {
			script = scriptOf(run, base)
			followsBase = script != 0
		}
		// A footnote's own number comes before the text that it is raised above.
		if script == 0 && i+1 < len(runs) && isNextTo(run.end(), runs[i+1].start(), runs[i+1].start().size) {
			script = scriptOf(run, runs[i+1].start())
		}
		resumesLine := afterScript && math.Abs(run.start().baseline-base.baseline) <= sameness*base.size
		// PDFium takes the step to a script's baseline, or back from it, for the end of a line.
		spaces := charsOf(run.spaces)
		if strings.Contains(spaces, "\n") && (followsBase || resumesLine) {
			spaces = ""
			if resumesLine && hasSpaceBetween(runs[i-1].end(), run.start()) {
				spaces = " "
			}
		}
		text.add(spaces, style{})
		var runStyle style
		if script == 0 {
			base = run.end()
		} else {
			runStyle = runStyle.withScript(script)
		}
		addGlyphs(&text, run.glyphs, runStyle)
		afterScript = script != 0
	}
	return text.String()
}

// addGlyphs takes a space between two characters that are struck out as struck out too.
func addGlyphs(text *styledText, glyphs []glyph, s style) {
	for _, g := range glyphs {
		if !unicode.IsSpace(g.char) {
			s.struck = g.struck
		}
		text.add(string(g.char), s)
	}
}

func hasSpaceBetween(script, next glyph) bool {
	const digitWidth, narrowSpace = 0.55, 0.15
	return next.along-script.along > digitWidth*script.size+narrowSpace*next.size
}

func runsOf(glyphs []glyph) (runs []glyphRun) {
	start, end := 0, 0
	for i, g := range glyphs {
		if unicode.IsSpace(g.char) {
			continue
		}
		if len(runs) == 0 || !continuesRun(glyphs[end-1], g) {
			runs = append(runs, glyphRun{spaces: glyphs[end:i]})
			start = i
		}
		end = i + 1
		runs[len(runs)-1].glyphs = glyphs[start:end]
	}
	return runs
}

func continuesRun(last, next glyph) bool {
	return math.Abs(next.baseline-last.baseline) <= sameness*last.size && math.Abs(next.size-last.size) <= sameness*last.size
}

func isNextTo(before, after glyph, size float64) bool {
	return math.Abs(after.along-before.along) <= widestStep*size
}

// scriptOf is 0 for a run that is neither a superscript nor a subscript of its neighbour.
func scriptOf(run glyphRun, neighbour glyph) byte {
	scale := run.start().size / neighbour.size
	rise := (run.start().baseline - neighbour.baseline) / neighbour.size
	isSmaller := scale >= smallestScript && scale <= largestScript
	switch {
	case !isSmaller, len(run.glyphs) > longestScript:
		return 0
	case rise >= leastRaised && rise <= mostRaised:
		return superscript
	case -rise >= leastLowered && -rise <= mostLowered:
		return subscript
	}
	return 0
}

func charsOf(glyphs []glyph) string {
	chars := make([]rune, len(glyphs))
	for i, g := range glyphs {
		chars[i] = g.char
	}
	return string(chars)
}

// turnLeftwardWords turns round each Arabic or Hebrew word whose letters come from left to right on the page, as
// PDFium gives those that a file has drawn one by one.
func turnLeftwardWords(glyphs []glyph) {
	for len(glyphs) > 0 {
		var word []glyph
		word, glyphs = leadingGroup(glyphs, runsLeftwards)
		if runsLeftwards(word[0]) && word[0].along < word[len(word)-1].along {
			slices.Reverse(word)
		}
	}
}

func runsLeftwards(g glyph) bool {
	return unicode.In(g.char, unicode.Arabic, unicode.Hebrew) && !unicode.IsDigit(g.char)
}
