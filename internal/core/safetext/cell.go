package safetext

import "regexp"

// formulaStart matches where a spreadsheet could begin a formula: at the start of a cell, or after a semicolon, because
// spreadsheets split lines at semicolons in locales whose decimal mark is the comma. East Asian versions also accept the
// full-width signs.
var formulaStart = regexp.MustCompile(`(^|;)([ "]*[-=+@－＝＋＠])`)

// Cell escapes text for a CSV cell, so that a spreadsheet shows it and does not run it as a formula.
func Cell(text string) string { return formulaStart.ReplaceAllString(Line(text), "$1'$2") }
