package console

import (
	"slices"
	"testing"
)

// Echo silently replaces a route that is added twice, so one area could take over another's page.
func TestNoAddressIsRoutedTwice(t *testing.T) {
	routed := map[string]bool{}
	for _, area := range areas {
		for _, route := range slices.Concat(area.PublicRoutes, area.Routes) {
			for _, method := range route.Methods {
				address := method + " " + route.Path
				if routed[address] {
					t.Errorf("%s has two routes", address)
				}
				routed[address] = true
			}
		}
	}
	if len(routed) == 0 {
		t.Fatal("no area has a route")
	}
}
