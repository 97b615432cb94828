package ui

import (
	"github.com/a-h/templ"

	"sluice/api/console/assets"
)

// Icon draws a file of assets/lucide. It is decoration: the text beside it carries the meaning.
func Icon(name string) templ.Component {
	svg, err := assets.Icon(name)
	return templ.Raw(`<span class="icon" aria-hidden="true">`+svg+`</span>`, err)
}
