package main

import (
	"math"
	"testing"

	"sluice/internal/app"
)

func TestTheRoomForRepliesFollowsTheMemoryLimit(t *testing.T) {
	const mebibyte, gibibyte = 1 << 20, 1 << 30
	for name, test := range map[string]struct {
		setting   int64
		softLimit int64
		machine   uint64
		wantMiB   int64
	}{
		"a container of 1 GiB":       {softLimit: gibibyte / 2, machine: 24 * gibibyte, wantMiB: 64},
		"a container of 8 GiB":       {softLimit: 4 * gibibyte, machine: 24 * gibibyte, wantMiB: 512},
		"a large machine":            {softLimit: 12 * gibibyte, machine: 24 * gibibyte, wantMiB: 64},
		"a small machine":            {softLimit: 256 * mebibyte, machine: 512 * mebibyte, wantMiB: 32},
		"nothing known about memory": {softLimit: math.MaxInt64, wantMiB: 64},
		"the setting":                {setting: 200, softLimit: gibibyte / 2, machine: 24 * gibibyte, wantMiB: 200},
	} {
		if got := replyBytes(app.Memory{InFlightMiB: test.setting}, test.softLimit, test.machine); got != test.wantMiB*mebibyte {
			t.Errorf("%s: %d MiB, want %d", name, got/mebibyte, test.wantMiB)
		}
	}
}
