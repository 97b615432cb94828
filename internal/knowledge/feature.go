package knowledge

import (
	"context"

	"sluice/internal/core/event"
	"sluice/internal/core/feature"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
)

func init() {
	feature.DefinePermissions(
		feature.Permission{Name: op.SkillsView, LowestRole: db.RoleViewer, Platform: true},
		feature.Permission{Name: op.SkillsEdit, LowestRole: db.RoleBuilder, Platform: true},
		feature.Permission{Name: op.ContextView, LowestRole: db.RoleViewer, Platform: true},
		feature.Permission{Name: op.ContextEdit, LowestRole: db.RoleBuilder, Platform: true},
		feature.Permission{Name: op.CollectionsView, LowestRole: db.RoleViewer, Platform: true},
		feature.Permission{Name: op.CollectionsEdit, LowestRole: db.RoleBuilder, Platform: true},
		feature.Permission{Name: op.ProjectsView, LowestRole: db.RoleViewer, Platform: true},
		feature.Permission{Name: op.ProjectsEdit, LowestRole: db.RoleBuilder, Platform: true},
	)
}

// Feature lists what this package adds to Sluice.
func (s *Service) Feature() feature.Feature {
	return feature.Feature{
		Name:          "knowledge",
		Operations:    s.Register,
		Subscriptions: []event.Subscription{event.On(s.onMemberLeft)},
		CleanUp:       s.Tidy,
		PersonalData:  feature.Exports(s.exportPersonalData),
		Restore:       feature.Restore{StopWork: failOpenDocuments},
	}
}

type personalData struct {
	Projects []Project `json:"projects" doc:"Those that you created in this organization."`
}

func (s *Service) exportPersonalData(ctx context.Context, person op.Actor) (personalData, error) {
	rows, err := s.db.ProjectsBy(ctx, person.OrganizationID, person.UserID)
	return personalData{Projects: op.Map(rows, showProject)}, err
}

func failOpenDocuments(ctx context.Context, r *feature.Restoring) error {
	return r.FailOpenDocuments(ctx, i18n.Verbatim(feature.RestoredNotice+" in which this document was being taken in. Try it again."))
}
