package schedule

import (
	"testing"
	"time"
)

var noon = time.Date(2026, time.March, 27, 12, 0, 0, 0, time.UTC)

func mustParse(t *testing.T, in Input) Timetable {
	t.Helper()
	timetable, err := Parse(in, noon)
	if err != nil {
		t.Fatalf("%+v: %v", in, err)
	}
	return timetable
}

func TestACronExpressionFollowsItsZoneIntoSummerTime(t *testing.T) {
	timetable := mustParse(t, Input{CronExpression: "0 9 * * *", Timezone: "Europe/Warsaw"})
	saturday := timetable.Next(noon)
	sunday := timetable.Next(saturday)
	if saturday.Hour() != 8 || sunday.Hour() != 7 {
		t.Errorf("it fires at %s and %s, want 08:00 and 07:00 UTC", saturday, sunday)
	}
}

func TestOnlyANewIntervalCountsAnew(t *testing.T) {
	later := noon.Add(10 * time.Minute)
	for change, want := range map[Input]time.Time{
		{Interval: "60m"}:        noon.Add(time.Hour),
		{Timezone: "Asia/Tokyo"}: noon.Add(time.Hour),
		{Interval: "2h"}:         later.Add(2 * time.Hour),
	} {
		updated, err := mustParse(t, Input{Interval: "1h"}).Update(change, later)
		if err != nil {
			t.Fatal(err)
		}
		if next := updated.Next(later); !next.Equal(want) {
			t.Errorf("after %+v it fires at %s, want %s", change, next, want)
		}
	}
}

func TestAtMostHourly(t *testing.T) {
	for in, want := range map[Input]bool{
		{Interval: "1h"}:                   true,
		{Interval: "59m"}:                  false,
		{CronExpression: "5 * * * *"}:      true,
		{CronExpression: "0,30 9 * * 1-5"}: false,
		{CronExpression: "* 9 * * *"}:      false,
	} {
		if got := mustParse(t, in).AtMostHourly(); got != want {
			t.Errorf("%+v: got %t", in, got)
		}
	}
}
