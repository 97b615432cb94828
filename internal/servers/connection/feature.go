package connection

import (
	"context"

	"sluice/internal/core/event"
	"sluice/internal/core/feature"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/secreturl"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/notify"
	"sluice/internal/servers/token"
)

func init() {
	feature.DefinePermissions(
		feature.Permission{Name: op.AccountsUse, LowestRole: db.RoleMember, Platform: true, NoServiceAccounts: true},
		feature.Permission{Name: op.ConnectionsView, LowestRole: db.RoleOperator, Platform: true},
		feature.Permission{Name: op.MCPManage, LowestRole: db.RoleBuilder, Platform: true},
		feature.Permission{Name: op.ConnectionsManage, LowestRole: db.RoleAdmin},
	)
}

// Feature lists what this package adds to Sluice.
func (s *Service) Feature() feature.Feature {
	return feature.Feature{
		Name:       "connection",
		Operations: s.Register,
		Subscriptions: []event.Subscription{
			event.On(s.onMemberLeft),
			event.On(s.onClientRemoved),
			event.On(s.onGrantRefused),
			event.On(s.onRenewalGivenUp),
		},
		Sealed: []feature.SealedColumn{
			{Table: "connections", Column: "credential", Member: "t.owner_id"},
			{Table: "connections", Column: "sealed_url", Member: "t.owner_id", StoreMigrated: storeMigratedURL},
			{
				Table:         "connections",
				Column:        "sealed_resource_metadata",
				Member:        "t.owner_id",
				StoreMigrated: storeMigratedMetadata,
			},
		},
		PersonalData: feature.Exports(s.exportPersonalData),
	}
}

func (s *Service) onGrantRefused(ctx context.Context, tx *store.Tx, refused token.GrantRefused) error {
	return s.AskForAuthorization(ctx, tx, refused.ConnectionID, refused.Reason)
}

func (s *Service) onRenewalGivenUp(ctx context.Context, tx *store.Tx, givenUp token.RenewalGivenUp) error {
	row := givenUp.Connection
	title := i18n.New("connection.not_renewed_title", "Name", Title(row.Name, row.Label))
	return s.notices.Send(ctx, tx, repairNotice(row, notify.WorkFailed, title, givenUp.Reason))
}

type personalData struct {
	Connections []ExportedAccount `json:"connections"`
}

func (s *Service) exportPersonalData(ctx context.Context, person op.Actor) (personalData, error) {
	accounts, err := s.exportAccounts(ctx, person.UserID)
	if err != nil {
		return personalData{}, err
	}
	return personalData{Connections: accounts}, nil
}

func storeMigratedURL(ctx context.Context, q *db.Queries, value feature.MigratedValue) error {
	return q.SealConnectionURL(ctx, value.Sealed, secreturl.Mask(value.Plain), value.Row)
}

func storeMigratedMetadata(ctx context.Context, q *db.Queries, value feature.MigratedValue) error {
	return q.SealResourceMetadata(ctx, value.Sealed, value.Row)
}
