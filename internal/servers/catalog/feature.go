package catalog

import (
	"context"

	"sluice/internal/core/feature"
	"sluice/internal/core/secreturl"
	"sluice/internal/core/store/db"
)

// Feature lists what this package adds to Sluice.
func (s *Service) Feature() feature.Feature {
	return feature.Feature{
		Name:       "catalog",
		Operations: s.register,
		Sealed: []feature.SealedColumn{
			{Table: "catalog_entries", Column: "sealed_url", StoreMigrated: storeMigratedServiceURL},
			{Table: "oauth_clients", Column: "client_secret"},
			{Table: "oauth_clients", Column: "sealed_server_url", StoreMigrated: storeMigratedClientURL},
		},
	}
}

func storeMigratedServiceURL(ctx context.Context, q *db.Queries, value feature.MigratedValue) error {
	return q.SealServiceURL(ctx, value.Sealed, secreturl.Mask(value.Plain), value.Row)
}

func storeMigratedClientURL(ctx context.Context, q *db.Queries, value feature.MigratedValue) error {
	return q.SealClientURL(ctx, value.Sealed, value.Row)
}
