package research

import (
	"testing"

	"pgregory.net/rapid"

	"sluice/internal/research/source"
)

func TestTheDefaultTariffs(t *testing.T) {
	for _, c := range []struct {
		source                       source.Source
		asked, delivered, candidates int32
		quote, charge                int64
	}{
		{source.GoogleMaps, 10, 10, 20, 23, 23},
		{source.GoogleMaps, 50, 30, 60, 50, 30},
		{source.GoogleMaps, 50, 0, 60, 50, 0},
		{source.GoogleMaps, 300, 60, 60, 60, 60},
		{source.Shopify, 300, 300, 300, 7800, 7800},
		{source.OpenStreetMap, 300, 300, 900, 0, 0},
		{source.LinkedIn, 10, 0, 12, 30, 12},
		{source.LinkedIn, 10, 10, 12, 30, 12},
		{source.Shopify, 10, 3, 9, 260, 78},
	} {
		settings := configuredSources(nil).settingsOf(c.source)
		tariff := tariffOf(&settings)
		quote := tariff.MaxCost(c.source, c.asked)
		charge := tariff.price(c.delivered, c.candidates)
		if quote != c.quote || charge != c.charge {
			t.Errorf("%+v: quoted %d and charged %d", c, quote, charge)
		}
	}
}

func TestNoChargeIsAboveItsQuote(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rate := rapid.Int64Range(0, 100000)
		tariff := Tariff{rate.Draw(t, "record"), rate.Draw(t, "minimum"), rate.Draw(t, "candidate"), rapid.Int32Range(1, 20).Draw(t, "candidates")}
		asked := rapid.Int32Range(1, source.ResultsLimit).Draw(t, "asked")
		name := rapid.SampledFrom([]source.Source{source.GoogleMaps, source.LinkedIn}).Draw(t, "source")
		delivered := rapid.Int32Range(0, name.Reach(asked)).Draw(t, "delivered")
		seen := rapid.Int32Range(0, tariff.candidateAllowance(name, asked)).Draw(t, "seen")
		charge := tariff.price(delivered, seen)
		if charge < 0 || charge > tariff.MaxCost(name, asked) {
			t.Fatalf("charged %d of a quote of %d", charge, tariff.MaxCost(name, asked))
		}
	})
}
