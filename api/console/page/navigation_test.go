package page

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/labstack/echo/v4"
)

func areaWith(entries ...NavEntry) Area {
	return Area{Navigation: func(*Request) []NavEntry { return entries }}
}

func TestTheNavigationGroupsTheAllowedEntriesOfAllAreas(t *testing.T) {
	countThree := func(*Request) (int64, error) { return 3, nil }
	countForbidden := func(*Request) (int64, error) {
		t.Error("an entry that is not allowed was counted")
		return 0, nil
	}
	r := &Request{Echo: echo.New().NewContext(nil, nil), areas: []Area{
		areaWith(
			NavEntry{Group: Organization, Label: "Members", Paths: []string{"/members"}, Allowed: true},
			NavEntry{Label: "Home", Paths: []string{"/"}, Allowed: true},
		),
		{},
		areaWith(
			NavEntry{Label: "Inbox", Paths: []string{"/run"}, Allowed: true, Count: countThree},
			NavEntry{Label: "Forbidden", Paths: []string{"/forbidden"}, Count: countForbidden},
			NavEntry{Group: Build, Label: "Activity", Paths: []string{"/activity", "/runs"}, Allowed: true},
		),
	}}
	r.Echo.SetPath("/runs/:id")

	links, err := r.navigation()
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, link := range links {
		got = append(got, fmt.Sprintf("%s current=%t waiting=%d", link.Label, link.current, link.waiting))
	}
	want := []string{
		"Home current=false waiting=0",
		"Inbox current=false waiting=3",
		"Activity current=true waiting=0",
		"Members current=false waiting=0",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
