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
	minScriptScale, maxScriptScale = 0.4, 0.9
	minRise, maxRise               = 0.15, 0.7
	minDrop, maxDrop               = 0.06, 0.45
	// maxAdvance is the furthest that a character begins from the start of the character before it.
	maxAdvance = 1.25
	// runTolerance is how much sizes and baselines may differ within a run.
	runTolerance = 0.04

	maxScriptLength = 24
)

// glyph is a character on a page. A space or a line end has no position or size.
type glyph struct {
	char rune
	// offset and baseline give the character's origin: along the direction of writing, and upwards from that.
	offset, baseline float64
	size             float64
	isUpright        bool
	struck           bool
}

// glyphRun is a stretch of characters that have one size and one baseline.
type glyphRun struct {
	// spaces is the white space before the run.
	spaces []glyph
	glyphs []glyph
}

func (r glyphRun) start() glyph { return r.glyphs[0] }
func (r glyphRun) end() glyph   { return r.glyphs[len(r.glyphs)-1] }

// textOf writes a page's characters, with those that are raised or lowered marked as such.
func textOf(glyphs []glyph) string {
	reverseRightToLeftWords(glyphs)
	runs := runsOf(glyphs)
	var text styledText
	// base is the last character that was on its line's baseline.
	var base glyph
	afterScript := false
	for i, run := range runs {
		script, followsBase := findScript(runs, i, base)
		resumesLine := afterScript && math.Abs(run.start().baseline-base.baseline) <= runTolerance*base.size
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

// findScript says whether runs[i] is a superscript, a subscript or neither (0). followsBase is set if the run is raised
// or lowered against base, the text before it, and not against the text after it.
func findScript(runs []glyphRun, i int, base glyph) (script byte, followsBase bool) {
	run := runs[i]
	if i > 0 && isNextTo(runs[i-1].end(), run.start(), base.size) {
		if script := scriptOf(run, base); script != 0 {
			return script, true
		}
	}
	// A footnote's own number comes before the text that it is raised above.
	if i+1 < len(runs) {
		next := runs[i+1].start()
		if isNextTo(run.end(), next, next.size) {
			return scriptOf(run, next), false
		}
	}
	return 0, false
}

// addGlyphs adds characters to text. A space is struck out if the character before it is.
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
	return next.offset-script.offset > digitWidth*script.size+narrowSpace*next.size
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
	tolerance := runTolerance * last.size
	return math.Abs(next.baseline-last.baseline) <= tolerance && math.Abs(next.size-last.size) <= tolerance
}

func isNextTo(before, after glyph, size float64) bool {
	return math.Abs(after.offset-before.offset) <= maxAdvance*size
}

// scriptOf is 0 for a run that is neither a superscript nor a subscript of its neighbour.
func scriptOf(run glyphRun, neighbour glyph) byte {
	scale := run.start().size / neighbour.size
	rise := (run.start().baseline - neighbour.baseline) / neighbour.size
	isSmaller := scale >= minScriptScale && scale <= maxScriptScale
	switch {
	case !isSmaller, len(run.glyphs) > maxScriptLength:
		return 0
	case rise >= minRise && rise <= maxRise:
		return superscript
	case -rise >= minDrop && -rise <= maxDrop:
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

// reverseRightToLeftWords puts Arabic and Hebrew words into reading order. Where a file draws a word's letters one by
// one, PDFium lists them from left to right.
func reverseRightToLeftWords(glyphs []glyph) {
	for len(glyphs) > 0 {
		var word []glyph
		word, glyphs = leadingGroup(glyphs, isRightToLeft)
		if isRightToLeft(word[0]) && word[0].offset < word[len(word)-1].offset {
			slices.Reverse(word)
		}
	}
}

func isRightToLeft(g glyph) bool {
	return unicode.In(g.char, unicode.Arabic, unicode.Hebrew) && !unicode.IsDigit(g.char)
}
