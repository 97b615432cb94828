package catalog

import (
	"cmp"
	"context"
	"fmt"
	"net/http"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/secreturl"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// maxServices is how many services one organization may add.
const maxServices = 1000

// The operations on an organization's own services.
var (
	AddService = op.Operation[AddServiceInput, Entry]{
		Name:    "add_service",
		Summary: "Add a service of the organization's own to the catalog.",
		Route:   "POST /mcp-catalog",
		Status:  http.StatusCreated,
		Needs:   []op.Permission{op.ConnectionsManage},
	}
	UpdateService = op.Operation[UpdateServiceInput, Entry]{
		Name:    "update_service",
		Summary: "Change one of the organization's own services. A new URL deletes its OAuth client.",
		Route:   "PATCH /mcp-catalog/{key}",
		Needs:   []op.Permission{op.ConnectionsManage},
	}
	DeleteService = op.Operation[ByKey, op.Nothing]{
		Name:    "delete_service",
		Summary: "Delete one of the organization's own services, with its OAuth client.",
		Route:   "DELETE /mcp-catalog/{key}",
		Status:  http.StatusNoContent,
		Needs:   []op.Permission{op.ConnectionsManage},
	}
)

// AddServiceInput describes a service.
type AddServiceInput struct {
	Key         string `json:"key" doc:"Up to 32 lowercase letters, digits and hyphens. It cannot be changed."`
	Name        string `json:"name" maxLength:"100"`
	URL         string `json:"url" maxLength:"2048" doc:"It is sealed, and masked for members without connections:manage. All of them can connect to it."`
	Description string `json:"description,omitzero" maxLength:"300"`
	Auth        Auth   `json:"auth" enum:"oauth,token,none"`
}

// UpdateServiceInput holds the fields to change.
type UpdateServiceInput struct {
	Key         string  `json:"key" path:"key"`
	Name        *string `json:"name,omitzero" maxLength:"100"`
	URL         *string `json:"url,omitzero" maxLength:"2048" doc:"The masked URL of a reply changes nothing."`
	Description *string `json:"description,omitzero" maxLength:"300"`
	Auth        Auth    `json:"auth,omitzero" enum:"oauth,token,none"`
}

func (s *Service) addService(ctx context.Context, r *op.Request, in AddServiceInput) (Entry, error) {
	service, err := s.newService(ctx, r.Actor.OrganizationID, in)
	if err != nil {
		return Entry{}, err
	}
	var added Entry
	err = commitLocked(ctx, r, func(tx *store.Tx) error {
		keys, err := tx.OwnServiceKeys(ctx, service.OrganizationID)
		if err != nil {
			return fmt.Errorf("list the organization's services: %w", err)
		}
		if len(keys) >= maxServices {
			return fault.New(fault.Conflict, "catalog.too_many_services", "Limit", maxServices)
		}
		row, err := tx.CreateService(ctx, service)
		if store.Duplicate(err) {
			return fault.New(fault.Conflict, "catalog.key_taken", "Key", in.Key)
		}
		if err != nil {
			return fmt.Errorf("store the service: %w", err)
		}
		r.About(row.ID, "%s", row.Key)
		added = s.viewEntry(row)
		tx.ChangesAuthority(r.Actor.OrganizationID)
		// A curated entry that a release has withdrawn may have left a client under this key, for another server.
		return s.removeClientOf(ctx, r, tx, row)
	})
	return added, err
}

// newService checks the description of a new service, and returns the row to store, with its URL sealed.
func (s *Service) newService(
	ctx context.Context, organization uuid.UUID, in AddServiceInput,
) (db.CreateServiceParams, error) {
	var problems fault.Fields
	checkKey(&problems, in.Key)
	existing, err := s.findEntry(ctx, s.db.Queries, organization, in.Key)
	if err == nil && existing.Source == SourceCurated {
		problems.Add("key", "catalog.key_in_catalog", "Name", existing.Name)
	}
	name := cleanRequired(&problems, "name", in.Name)
	description := cleanLine(&problems, "description", in.Description)
	address := s.cleanURL(ctx, &problems, in.URL)
	if err := problems.Err(); err != nil {
		return db.CreateServiceParams{}, err
	}
	if err := refuseMasked(address); err != nil {
		return db.CreateServiceParams{}, err
	}
	id := store.NewID()
	return db.CreateServiceParams{
		ID:             id,
		OrganizationID: organization,
		Key:            in.Key,
		Name:           name,
		Description:    description,
		Auth:           in.Auth,
		URL:            secreturl.Mask(address),
		SealedURL:      s.secrets.Seal(servicePlace(organization, id), []byte(address)),
	}, nil
}

func (s *Service) updateService(ctx context.Context, r *op.Request, in UpdateServiceInput) (Entry, error) {
	if err := s.cleanUpdate(ctx, &in); err != nil {
		return Entry{}, err
	}
	var updated Entry
	err := commitLocked(ctx, r, func(tx *store.Tx) error {
		row, err := findService(ctx, r, tx, in.Key)
		if err != nil {
			return err
		}
		if in.URL != nil {
			if err := s.changeServiceURL(ctx, r, tx, &row, *in.URL); err != nil {
				return err
			}
		}
		if in.Name != nil {
			row.Name = *in.Name
		}
		if in.Description != nil {
			row.Description = *in.Description
		}
		tx.ChangesAuthority(r.Actor.OrganizationID)
		err = tx.UpdateService(ctx, db.UpdateServiceParams{
			ID:          row.ID,
			Name:        row.Name,
			URL:         row.URL,
			SealedURL:   row.SealedURL,
			Description: row.Description,
			Auth:        cmp.Or(in.Auth, row.Auth),
		})
		if err != nil {
			return fmt.Errorf("store the service: %w", err)
		}
		updated, err = s.Lookup(ctx, tx.Queries, r.Actor.OrganizationID, row.Key)
		return err
	})
	return updated, err
}

// changeServiceURL sets a new URL in a service's row, for the caller to store, and removes the OAuth client that was
// saved for the old URL. It does nothing if the given URL is the service's own, whole or masked.
func (s *Service) changeServiceURL(
	ctx context.Context, r *op.Request, tx *store.Tx, row *db.CatalogEntry, given string,
) error {
	entry := s.viewEntry(*row)
	if entry.ResolveURL(given) == entry.URL {
		return nil
	}
	if err := refuseMasked(given); err != nil {
		return err
	}
	row.URL = secreturl.Mask(given)
	row.SealedURL = s.secrets.Seal(servicePlace(r.Actor.OrganizationID, row.ID), []byte(given))
	r.About(row.ID, "%s, to a new URL", row.Key)
	return s.removeClientOf(ctx, r, tx, *row)
}

func (s *Service) cleanUpdate(ctx context.Context, in *UpdateServiceInput) error {
	var problems fault.Fields
	if in.Name != nil {
		*in.Name = cleanRequired(&problems, "name", *in.Name)
	}
	if in.URL != nil {
		*in.URL = s.cleanURL(ctx, &problems, *in.URL)
	}
	if in.Description != nil {
		*in.Description = cleanLine(&problems, "description", *in.Description)
	}
	return problems.Err()
}

func (s *Service) deleteService(ctx context.Context, r *op.Request, in ByKey) (op.Nothing, error) {
	return op.Nothing{}, commitLocked(ctx, r, func(tx *store.Tx) error {
		row, err := findService(ctx, r, tx, in.Key)
		if err != nil {
			return err
		}
		if err := s.removeClientOf(ctx, r, tx, row); err != nil {
			return err
		}
		tx.ChangesAuthority(r.Actor.OrganizationID)
		return tx.DeleteService(ctx, row.ID)
	})
}

// findService finds a service that the organization added, and makes it the subject of the request's audit event.
func findService(ctx context.Context, r *op.Request, tx *store.Tx, key string) (db.CatalogEntry, error) {
	row, err := tx.CatalogEntry(ctx, r.Actor.OrganizationID, key)
	switch {
	case store.NoRows(err):
		return db.CatalogEntry{}, missingService()
	case err != nil:
		return db.CatalogEntry{}, fmt.Errorf("read the catalog's entry: %w", err)
	case row.OrganizationID == nil:
		return db.CatalogEntry{}, fault.New(fault.Conflict, "catalog.not_own", "Name", row.Name)
	}
	r.About(row.ID, "%s", key)
	return row, nil
}

// removeClientOf deletes a service's OAuth client, if it has one. An API key may change services, but only a signed-in
// person may delete a client, so an API key's change is refused here.
func (s *Service) removeClientOf(ctx context.Context, r *op.Request, tx *store.Tx, service db.CatalogEntry) error {
	client, err := tx.LockOAuthClient(ctx, r.Actor.OrganizationID, service.Key)
	switch {
	case store.NoRows(err):
		return nil
	case err != nil:
		return fmt.Errorf("lock the service's OAuth client: %w", err)
	case !DeleteClient.Allows(r.Actor):
		message := i18n.Verbatim("This would delete the service's OAuth client, which only a signed-in person can do.")
		return fault.NewFrom(fault.Forbidden, message)
	}
	return s.removeClient(ctx, tx, r.Actor, client.ID)
}
