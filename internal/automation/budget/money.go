package budget

import (
	"math"

	"sluice/internal/servers/model/reservation"
)

// billion is the number of stored units in a US dollar.
const billion = 1e9

// dollars converts a stored amount.
func dollars(billionths int64) float64 { return float64(billionths) / billion }

// limitInDollars converts a stored limit. Nil means no limit.
func limitInDollars(billionths *int64) *float64 {
	if billionths == nil {
		return nil
	}
	return new(dollars(*billionths))
}

// limitInBillionths converts a limit in dollars for storage. Nil means no limit.
func limitInBillionths(limit *float64) *int64 {
	if limit == nil {
		return nil
	}
	return new(int64(math.Round(*limit * billion)))
}

// describeLimit writes a stored limit for the audit log.
func describeLimit(billionths *int64) string {
	if billionths == nil {
		return "no limit"
	}
	return reservation.Dollars(*billionths)
}
