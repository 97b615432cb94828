package console

import "sluice/internal/automation/schedule"

// zoneCookie is written by console.js.
const zoneCookie = "sluice_zone"

// zone is the browser's time zone. It is empty without script, and for a zone that Sluice does not know.
func (v *visit) zone() string {
	name := v.cookie(zoneCookie)
	if _, err := schedule.LoadZone(name); err != nil {
		return ""
	}
	return name
}
