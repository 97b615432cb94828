package page

import "sluice/internal/automation/schedule"

// zoneCookie is written by console.js.
const zoneCookie = "sluice_zone"

// Zone is the browser's time zone. It is empty without script, and for a zone that Sluice does not know.
func (r *Request) Zone() string {
	name := r.Cookie(zoneCookie)
	if _, err := schedule.LoadZone(name); err != nil {
		return ""
	}
	return name
}
