package identity

import (
	"context"
	"fmt"
	"strings"

	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// About holds a person's language and their description of their work. It is the same in all their organizations.
type About struct {
	Language string `json:"language" doc:"Empty until one is chosen."`
	Job      string `json:"job"`
	WorksOn  string `json:"works_on"`
}

// LanguageChoice is the input of SetLanguage.
type LanguageChoice struct {
	Language string `json:"language" enum:"en,pl,de"`
}

// ProfileChange is the input of SetProfile.
type ProfileChange struct {
	Job     *string `json:"job,omitzero" maxLength:"200" doc:"Their role at work, such as Support lead."`
	WorksOn *string `json:"works_on,omitzero" maxLength:"2000" doc:"What they work on."`
}

// The operations on a person's language and profile.
var (
	SetLanguage = op.Operation[LanguageChoice, About]{
		Name:    "set_my_language",
		Route:   "PUT /me/language",
		Summary: "Choose your language.",
		Tool: &op.Tool{
			Idempotent:  true,
			Description: "Save the language that the person prefers.",
		},
	}
	SetProfile = op.Operation[ProfileChange, About]{
		Name:    "set_my_profile",
		Route:   "PATCH /me/profile",
		Summary: "Say what your job is, and what you work on.",
		Tool: &op.Tool{
			Destructive: true,
			Idempotent:  true,
			Description: "Save the person's job and what they work on, which whoami shows from then on. A field that you " +
				"leave out is kept.",
		},
	}
)

func (s *Service) setLanguage(ctx context.Context, r *op.Request, in LanguageChoice) (About, error) {
	return updateAbout(ctx, r, db.DescribeUserParams{Language: &in.Language})
}

func (s *Service) setProfile(ctx context.Context, r *op.Request, in ProfileChange) (About, error) {
	for _, text := range []*string{in.Job, in.WorksOn} {
		if text != nil {
			*text = strings.TrimSpace(*text)
		}
	}
	return updateAbout(ctx, r, db.DescribeUserParams{Job: in.Job, WorksOn: in.WorksOn})
}

// updateAbout stores the fields that the change sets, for the request's own user.
func updateAbout(ctx context.Context, r *op.Request, change db.DescribeUserParams) (About, error) {
	change.ID = r.Actor.UserID
	r.About(change.ID, "%s", r.Actor.Email)
	var about About
	err := r.Commit(ctx, func(tx *store.Tx) error {
		user, err := tx.DescribeUser(ctx, change)
		if err != nil {
			return fmt.Errorf("update the user's profile: %w", err)
		}
		about = aboutOf(user)
		return nil
	})
	return about, err
}

func aboutOf(user db.User) About {
	return About{Language: user.Language, Job: user.Job, WorksOn: user.WorksOn}
}
