package safetext

import "regexp"

// formula matches where a spreadsheet could begin one. That is also after a semicolon, at which a spreadsheet splits
// the line wherever the comma is the decimal mark. East Asian versions take the full-width signs too.
var formula = regexp.MustCompile(`(^|;)([ "]*[-=+@－＝＋＠])`)

// Cell makes text that a spreadsheet shows and does not run.
func Cell(text string) string { return formula.ReplaceAllString(Line(text), "$1'$2") }
