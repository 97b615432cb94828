package passage

import (
	"bytes"
	"net/http"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const formats = "Sluice reads text, Markdown, HTML and PDF, so save it as one of those."

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Tidy gives text one kind of line end, and no byte-order mark.
func Tidy(text string) string { return lineEnds.Replace(strings.TrimPrefix(text, "\ufeff")) }

// byMark decodes what has a byte-order mark, and leaves anything else as it is.
func byMark(content []byte) []byte {
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), content) // Neither decoder fails.
	return decoded
}

// Decode is a file as tidy text. It takes UTF-8, and UTF-16 that has a byte-order mark.
func Decode(content []byte) (string, error) {
	text := Tidy(string(byMark(content)))
	if bytes.HasPrefix(content, []byte(`{\rtf`)) {
		return "", unreadable("It is a file of the type %s. "+formats, "application/rtf")
	}
	line := 1
	for at, r := range text {
		switch {
		case r == '\n':
			line++
		case r == 0, r == utf8.RuneError && !strings.HasPrefix(text[at:], "\ufffd"):
			if kind := http.DetectContentType(content); !strings.HasPrefix(kind, "text/") && kind != "application/octet-stream" {
				return "", unreadable("It is a file of the type %s. "+formats, kind)
			}
			if r == 0 {
				return "", unreadable("Line %d has a NUL character, so the file is damaged or in another encoding. Save it as UTF-8, and add it again.", line)
			}
			return "", unreadable("It is not text in UTF-8: line %d is in another encoding. Save it as UTF-8, and add it again.", line)
		}
	}
	return text, nil
}

func readText(format Format, content []byte, c *cutter) error {
	text, err := Decode(content)
	switch text = colourCode.ReplaceAllString(text, ""); {
	case err != nil:
	case format == HTML:
		readHTML(text, c)
	case format == Markdown:
		readMarkdown(text, c)
	default:
		var number int32
		for line := range strings.SplitSeq(text, "\n") {
			number++
			c.write(line, number, number)
		}
	}
	return err
}

var (
	// colourCode is in text that was saved from a terminal, and would join the word after it.
	colourCode  = regexp.MustCompile(`\x1b\[[0-9;]*[A-Za-z]`)
	hashHeading = regexp.MustCompile(`^ {0,3}(#{1,6})[ \t\x{a0}]+(.*?)(?:[ \t]+#+)?\s*$`)
	underline   = regexp.MustCompile(`^ {0,3}(?:(=+)|-{2,})[ \t]*(?:\n|$)`)
	codeFence   = regexp.MustCompile("^\\s*(?:(```+)[^`]*$|(~~~+))")
)

// readMarkdown keeps the source as it is written, and looks only for its headings.
func readMarkdown(text string, c *cutter) {
	var fence string
	for number, afterGap := int32(1), true; text != ""; number++ {
		var line string
		line, text, _ = strings.Cut(text, "\n")
		blank := strings.TrimSpace(line) == ""
		if fence != "" {
			if bare := strings.TrimSpace(line); strings.HasPrefix(bare, fence) && strings.Trim(bare, fence[:1]) == "" {
				fence = ""
			}
		} else if match := codeFence.FindStringSubmatch(line); match != nil {
			fence = match[1] + match[2]
		} else if match := hashHeading.FindStringSubmatch(line); match != nil {
			c.head(len(match[1]), match[2], line, number)
			continue
		} else if match := underline.FindStringSubmatch(text); match != nil && afterGap && !blank {
			c.head(2-min(len(match[1]), 1), line, line, number)
			text, number = text[len(match[0]):], number+1
			continue
		}
		c.write(line, number, number)
		afterGap = blank
	}
}
