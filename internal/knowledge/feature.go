package knowledge

import (
	"context"
	"fmt"

	"sluice/internal/core/event"
	"sluice/internal/core/feature"
	"sluice/internal/core/flow"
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
		Operations:    s.register,
		Subscriptions: []event.Subscription{event.On(s.onMemberLeft)},
		OpenRows:      []feature.OpenRows{{Workflow: flow.Intake, List: (*db.Queries).OpenDocuments}},
		PersonalData:  feature.Exports(s.exportPersonalData),
		Restore:       feature.Restore{StopWork: failOpenDocuments},
	}
}

type personalData struct {
	Projects []Project `json:"projects" doc:"Those that you created in this organization."`
}

func (s *Service) exportPersonalData(ctx context.Context, person op.Actor) (personalData, error) {
	rows, err := s.db.ProjectsBy(ctx, person.OrganizationID, person.UserID)
	if err != nil {
		return personalData{}, fmt.Errorf("list the person's projects: %w", err)
	}
	return personalData{Projects: op.Map(rows, showProject)}, nil
}

// failOpenDocuments fails the documents that were still being read or embedded in a restored backup.
func failOpenDocuments(ctx context.Context, restore *feature.Restoring) error {
	reason := i18n.New("knowledge.restored")
	return restore.FailOpenDocuments(ctx, reason)
}
