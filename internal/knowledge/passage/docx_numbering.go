package passage

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

const listLevels = 9

// levelNumber stands for the number of a level in a pattern such as "%1.%2".
var levelNumber = regexp.MustCompile(`%[1-9]`)

type listLevel struct {
	Index   int      `xml:"ilvl,attr"`
	Start   *setting `xml:"start"`
	System  *setting `xml:"numFmt"`
	Pattern *setting `xml:"lvlText"`
	Style   *setting `xml:"pStyle"`
	// IsLegal is legal numbering, in which every level's number is written in digits.
	IsLegal *setting `xml:"isLgl"`
	// RestartAfter is the deepest level, from 1, whose items start this one again. 0 is never.
	RestartAfter *setting `xml:"lvlRestart"`
}

// listDefinition is the look of a list. All lists that share one go on counting from each other.
type listDefinition struct {
	ID     string      `xml:"abstractNumId,attr"`
	Levels []listLevel `xml:"lvl"`
	// A definition that uses a list style has its levels in the one that defines the style.
	DefinesStyle *setting `xml:"styleLink"`
	UsesStyle    *setting `xml:"numStyleLink"`

	// numbers has the last number of each level that has begun.
	numbers map[int]int
}

type wordList struct {
	ID         string   `xml:"numId,attr"`
	Definition *setting `xml:"abstractNumId"`
	Overrides  []struct {
		Index int        `xml:"ilvl,attr"`
		Start *setting   `xml:"startOverride"`
		Level *listLevel `xml:"lvl"`
	} `xml:"lvlOverride"`

	definition *listDefinition
	levels     [listLevels]listLevel
	// restarts has the levels that start again at their first item in this list.
	restarts [listLevels]bool
}

// wordNumbering is the part with a Word file's lists. The file holds no item's number, so they are counted here.
type wordNumbering struct {
	Definitions []*listDefinition `xml:"abstractNum"`
	Lists       []*wordList       `xml:"num"`
	byID        map[string]*wordList
}

// list returns the list with an id, or nil.
func (n *wordNumbering) list(id string) *wordList {
	if n.byID == nil {
		n.indexLists()
	}
	return n.byID[id]
}

// indexLists gives each list its definition, and fills byID with the lists that have one.
func (n *wordNumbering) indexLists() {
	definitionsByID := map[string]*listDefinition{}
	definitionsByStyle := map[string]*listDefinition{}
	for _, definition := range n.Definitions {
		definition.numbers = map[int]int{}
		definitionsByID[definition.ID] = definition
		if definition.DefinesStyle != nil {
			definitionsByStyle[definition.DefinesStyle.Value] = definition
		}
	}
	n.byID = map[string]*wordList{}
	for _, list := range n.Lists {
		definition := definitionsByID[list.Definition.text()]
		if definition == nil {
			continue
		}
		list.define(cmp.Or(definitionsByStyle[definition.UsesStyle.text()], definition))
		n.byID[list.ID] = list
	}
}

func isListLevel(index int) bool { return index >= 0 && index < listLevels }

func (l *wordList) define(definition *listDefinition) {
	l.definition = definition
	for _, level := range definition.Levels {
		if isListLevel(level.Index) {
			l.levels[level.Index] = level
		}
	}
	for _, override := range l.Overrides {
		if !isListLevel(override.Index) {
			continue
		}
		if override.Level != nil {
			l.levels[override.Index] = *override.Level
		}
		if override.Start != nil {
			l.levels[override.Index].Start = override.Start
			l.restarts[override.Index] = true
		}
	}
}

// nextMarker counts a paragraph in its list, and returns its number or bullet. It returns "" outside a list.
func (n *wordNumbering) nextMarker(p paragraphProperties) string {
	list := n.list(p.List.text())
	if list == nil {
		return ""
	}
	hasParagraphStyle := func(l listLevel) bool { return l.Style != nil && l.Style.Value == p.Style.text() }
	levelOfStyle := slices.IndexFunc(list.levels[:], hasParagraphStyle)
	index := p.ListLevel.number(max(levelOfStyle, 0))
	if !isListLevel(index) {
		return ""
	}
	list.count(index)
	marker := list.marker(index)
	if isBlank(marker) {
		return ""
	}
	return strings.Repeat("  ", index) + strings.TrimSpace(marker) + " "
}

// count advances the number of a level. Outer levels that have not begun begin, and inner levels start again.
func (l *wordList) count(index int) {
	numbers := l.definition.numbers
	if _, hasBegun := numbers[index]; hasBegun && !l.restarts[index] {
		numbers[index]++
	} else {
		numbers[index] = l.levels[index].Start.number(0)
	}
	l.restarts[index] = false
	for other, level := range l.levels {
		_, hasBegun := numbers[other]
		switch {
		case other < index && !hasBegun:
			numbers[other] = level.Start.number(0)
		case other > index && index < level.RestartAfter.number(listLevels):
			delete(numbers, other)
		}
	}
}

func (l *wordList) marker(index int) string {
	level := l.levels[index]
	if level.System.text() == "bullet" {
		return bullet
	}
	return levelNumber.ReplaceAllStringFunc(level.Pattern.text(), func(placeholder string) string {
		other := int(placeholder[1] - '1')
		system := l.levels[other].System.text()
		if system == "none" {
			return ""
		}
		if level.IsLegal.isOn() && system != "decimalZero" {
			system = "decimal"
		}
		return numeral(l.definition.numbers[other], system)
	})
}
