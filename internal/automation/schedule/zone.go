package schedule

import (
	"time"
	_ "time/tzdata" // A machine may have no zones of its own.

	"sluice/internal/core/fault"
)

// LoadZone finds a time zone by its IANA name, and refuses any other text as the field timezone. An empty name is UTC.
func LoadZone(name string) (*time.Location, error) {
	zone, err := time.LoadLocation(name)
	// These two name the zone of whichever machine reads them.
	if err != nil || name == "Local" || name == "localtime" {
		return nil, fault.Invalid("timezone", "schedule.no_such_zone")
	}
	return zone, nil
}
