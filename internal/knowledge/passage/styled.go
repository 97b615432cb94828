package passage

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	superscript, subscript = '^', '_'
	strikeMark             = "~~"
	maxScriptDepth         = 4
)

// style is the part of a text's look that changes its meaning: 10⁶ is not 106, and a price that is struck out is not
// the price.
type style struct {
	// scripts has a superscript or subscript character for each time that the text is raised or lowered, the outermost
	// first.
	scripts string
	struck  bool
}

func (s style) withScript(script byte) style {
	if len(s.scripts) < maxScriptDepth {
		s.scripts += string(script)
	}
	return s
}

// span is a stretch of text in one style.
type span struct {
	text []byte
	style
}

// styledText collects spans, and writes them as plain text that keeps their meaning.
type styledText struct {
	spans []span
}

func (t *styledText) add(text string, s style) {
	if text == "" {
		return
	}
	if last := len(t.spans) - 1; last >= 0 && t.spans[last].style == s {
		t.spans[last].text = append(t.spans[last].text, text...)
		return
	}
	t.spans = append(t.spans, span{[]byte(text), s})
}

func (t *styledText) lastRune() (rune, style) {
	if len(t.spans) == 0 {
		return ' ', style{}
	}
	last := t.spans[len(t.spans)-1]
	r, _ := utf8.DecodeLastRune(last.text)
	return r, last.style
}

// String puts Markdown's ~~ around what is struck out.
func (t *styledText) String() string {
	var out strings.Builder
	// A whole word that is struck out is set apart from its replacement. Part of a word is not: 1~~0~~50 is 150.
	afterStruckWord := false
	for rest := t.spans; len(rest) > 0; {
		var group []span
		group, rest = leadingGroup(rest, func(s span) bool { return s.struck })
		text := writeScripts(group, 0)
		if afterStruckWord && isAlphanumeric(firstRune(text)) {
			out.WriteByte(' ')
		}
		afterStruckWord = false
		if group[0].struck {
			text = replaceTrimmed(text, func(words string) string { return strikeMark + words + strikeMark })
			afterStruckWord = strings.HasSuffix(text, strikeMark) && !endsInsideWord(out.String())
		}
		out.WriteString(text)
	}
	return out.String()
}

// endsInsideWord reports whether more text would continue the last word. A point or a comma at the end does not end the
// word, since it may be part of a number.
func endsInsideWord(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, ".,"))
	return isAlphanumeric(last)
}

// writeScripts writes spans that have their first depth scripts in common.
func writeScripts(spans []span, depth int) string {
	scriptOf := func(s span) byte {
		if len(s.scripts) <= depth {
			return 0
		}
		return s.scripts[depth]
	}
	var out strings.Builder
	for len(spans) > 0 {
		var group []span
		group, spans = leadingGroup(spans, scriptOf)
		if script := scriptOf(group[0]); script != 0 {
			format := func(text string) string { return formatScript(script, text) }
			out.WriteString(replaceTrimmed(writeScripts(group, depth+1), format))
			continue
		}
		for _, s := range group {
			out.Write(s.text)
		}
	}
	return out.String()
}

// scriptable lists the characters that Unicode has raised and lowered forms of, in the order of scriptForms.
const scriptable = "0123456789+-−–=()"

var (
	scriptForms = map[byte][]rune{
		superscript: []rune("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾"),
		subscript:   []rune("₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎"),
	}
	ordinalEndings = []string{"st", "nd", "rd", "th"}
)

// formatScript uses Unicode's raised or lowered characters where it has them all, and otherwise ^(…) or _(…).
func formatScript(script byte, text string) string {
	if strings.Trim(text, scriptable) == "" {
		return strings.Map(func(r rune) rune { return scriptForms[script][slices.Index([]rune(scriptable), r)] }, text)
	}
	isSign := !strings.ContainsFunc(text, isAlphanumeric)
	isBracketed := strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]")
	if isSign || isBracketed || slices.Contains(ordinalEndings, text) {
		return text
	}
	return string(script) + "(" + text + ")"
}

// leadingGroup splits a list, which is not empty, after the items that have the same key as the first.
func leadingGroup[Item any, Key comparable](items []Item, key func(Item) Key) (group, rest []Item) {
	length := 1
	for length < len(items) && key(items[length]) == key(items[0]) {
		length++
	}
	return items[:length], items[length:]
}

// replaceTrimmed replaces a text, and keeps the spaces around it.
func replaceTrimmed(text string, replace func(string) string) string {
	trimmed := strings.TrimSpace(text)
	if trimmed == "" {
		return text
	}
	return strings.Replace(text, trimmed, replace(trimmed), 1)
}

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

func collapseSpaces(text string) string { return strings.Join(strings.Fields(text), " ") }
