package schedule

import (
	"fmt"
	"testing"
	"time"
)

func FuzzAnAcceptedTimetableFiresAndIsShownAsItself(f *testing.F) {
	f.Add("30 2 * * 5-7", "Europe/Warsaw", "")
	f.Add("0 0 29 feb *", "", "")
	f.Add("@daily", "Local", "")
	f.Add("@every 1s", "", "")
	f.Add("TZ=", "", "")
	f.Add("", "", "1H 30m")
	f.Add("", "", "8784h")
	f.Add("", "", "10m10.5s")
	f.Fuzz(func(t *testing.T, expression, zone, interval string) {
		now := time.Now()
		timetable, err := Parse(Input{CronExpression: expression, Timezone: zone, Interval: interval}, now)
		if err != nil {
			return
		}
		if again, err := Parse(timetable.Input(), now); err != nil || again != timetable {
			t.Fatalf("it is shown as %+v, which is another timetable: %v", timetable.Input(), err)
		}
		first := timetable.Next(now)
		if second := timetable.Next(first); !first.After(now) || second.Sub(first) < shortestInterval {
			t.Fatalf("it fires at %s and %s", first, second)
		}
	})
}

func FuzzSevenIsSundayInAnyRange(f *testing.F) {
	for _, days := range [][3]uint8{{1, 5, 7}, {5, 7, 1}, {0, 7, 0}, {7, 7, 3}} {
		f.Add(days[0], days[1], days[2])
	}
	f.Fuzz(func(t *testing.T, from, to, also uint8) {
		from, to, also = min(from%8, to%8), max(from%8, to%8), also%8
		expression, want := fmt.Sprintf("0 9 * * %d-%d,%d", from, to, also), uint64(1)<<(also%7)
		for day := from; day <= to; day++ {
			want |= 1 << (day % 7)
		}
		spec, err := parseCron(expression)
		if err != nil {
			t.Fatalf("%s: %v", expression, err)
		} else if spec.Dow != want {
			t.Fatalf("%s has the days %07b, want %07b", expression, spec.Dow, want)
		}
	})
}
