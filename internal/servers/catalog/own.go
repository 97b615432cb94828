package catalog

import (
	"cmp"
	"context"
	"net/http"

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

func (s *Service) addService(ctx context.Context, r *op.Request, in AddServiceInput) (out Entry, err error) {
	var problems fault.Fields
	checkKey(&problems, in.Key)
	if entry, err := s.findEntry(ctx, s.db.Queries, r.Actor.OrganizationID, in.Key); err == nil && entry.Source == SourceCurated {
		problems.Add("key", "catalog.key_in_catalog", "Name", entry.Name)
	}
	service := db.CreateServiceParams{
		ID:             store.NewID(),
		OrganizationID: r.Actor.OrganizationID,
		Key:            in.Key,
		Name:           cleanRequired(&problems, "name", in.Name),
		Description:    cleanLine(&problems, "description", in.Description),
		Auth:           in.Auth,
	}
	address := s.cleanURL(ctx, &problems, in.URL)
	if err := problems.Err(); err != nil {
		return out, err
	}
	if err := refuseMasked(address); err != nil {
		return out, err
	}
	service.URL = secreturl.Mask(address)
	service.SealedURL = s.secrets.Seal(servicePlace(service.OrganizationID, service.ID), []byte(address))
	err = commitLocked(ctx, r, func(tx *store.Tx) error {
		switch keys, err := tx.OwnServiceKeys(ctx, service.OrganizationID); {
		case err != nil:
			return err
		case len(keys) >= maxServices:
			return fault.New(fault.Conflict, "catalog.too_many_services", "Limit", maxServices)
		}
		row, err := tx.CreateService(ctx, service)
		if store.Duplicate(err) {
			return fault.New(fault.Conflict, "catalog.key_taken", "Key", in.Key)
		} else if err != nil {
			return err
		}
		r.About(row.ID, "%s", row.Key)
		out = s.viewEntry(row)
		tx.ChangesAuthority()
		// A curated entry that a release has withdrawn may have left a client under this key, for another server.
		return s.dropClientOf(ctx, r, tx, row)
	})
	return out, err
}

func (s *Service) updateService(ctx context.Context, r *op.Request, in UpdateServiceInput) (out Entry, err error) {
	if err := s.cleanUpdate(ctx, &in); err != nil {
		return out, err
	}
	err = commitLocked(ctx, r, func(tx *store.Tx) error {
		row, err := findService(ctx, r, tx, in.Key)
		if err != nil {
			return err
		}
		if in.URL != nil {
			if err := s.moveService(ctx, r, tx, &row, *in.URL); err != nil {
				return err
			}
		}
		tx.ChangesAuthority()
		if err := tx.UpdateService(ctx, db.UpdateServiceParams{
			ID:          row.ID,
			Name:        *cmp.Or(in.Name, &row.Name),
			URL:         row.URL,
			SealedURL:   row.SealedURL,
			Description: *cmp.Or(in.Description, &row.Description),
			Auth:        cmp.Or(in.Auth, row.Auth),
		}); err != nil {
			return err
		}
		out, err = s.Lookup(ctx, tx.Queries, r.Actor.OrganizationID, row.Key)
		return err
	})
	return out, err
}

// moveService gives a service's row a URL, unless that is the one which it has, whole or masked.
func (s *Service) moveService(ctx context.Context, r *op.Request, tx *store.Tx, row *db.CatalogEntry, given string) error {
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
	return s.dropClientOf(ctx, r, tx, *row)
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
		if err := s.dropClientOf(ctx, r, tx, row); err != nil {
			return err
		}
		tx.ChangesAuthority()
		return tx.DeleteService(ctx, row.ID)
	})
}

// findService finds one of the organization's own, and makes it the request's subject.
func findService(ctx context.Context, r *op.Request, tx *store.Tx, key string) (db.CatalogEntry, error) {
	row, err := tx.CatalogEntry(ctx, r.Actor.OrganizationID, key)
	switch {
	case store.NoRows(err):
		return row, missingService()
	case err == nil && row.OrganizationID == nil:
		return row, fault.New(fault.Conflict, "catalog.not_own", "Name", row.Name)
	}
	r.About(row.ID, "%s", key)
	return row, err
}

// dropClientOf deletes a service's client, if it has one. A key may change services, but not reach a client that way.
func (s *Service) dropClientOf(ctx context.Context, r *op.Request, tx *store.Tx, service db.CatalogEntry) error {
	client, err := tx.LockOAuthClient(ctx, r.Actor.OrganizationID, service.Key)
	switch {
	case store.NoRows(err):
		return nil
	case err != nil:
		return err
	case !DeleteClient.Allows(r.Actor):
		return fault.NewFrom(fault.Forbidden, i18n.Verbatim("This would delete the service's OAuth client, which only a signed-in person can do."))
	}
	return s.removeClient(ctx, tx, r.Actor, client.ID)
}
