package widget

import (
	"context"
	"regexp"
	"strconv"
	"strings"

	"sluice/api/console/text"
)

// maxUnknownShown keeps the notice from filling the page, as when a server withdraws many allowed tools.
const maxUnknownShown = 10

var ruleCondition = regexp.MustCompile(`rules\[(\d+)\]\.when$`)

// describeSetting says in the page's words which setting holds a tool's name, given the setting's field.
func describeSetting(ctx context.Context, field string) string {
	if found := ruleCondition.FindStringSubmatch(field); found != nil {
		index, _ := strconv.Atoi(found[1]) // The pattern admits only digits.
		return text.T(ctx, "unknown_tools.in_rule", "Number", index+1)
	}
	return text.Of(ctx, "unknown_tools_in", field[strings.LastIndex(field, ".")+1:])
}
