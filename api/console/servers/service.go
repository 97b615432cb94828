package servers

import (
	"net/url"
	"strings"

	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/api/wire"
	"sluice/internal/servers/catalog"
)

func serviceURL(key string) string { return catalogURL + "/" + url.PathEscape(key) }

func serviceKey(r *page.Request) catalog.ByKey {
	return catalog.ByKey{Key: wire.PathValue(r.Echo, "key")}
}

func showNewService(r *page.Request) error {
	if err := page.Admit(r, catalog.AddService); err != nil {
		return err
	}
	f := r.Form("/mcp-servers/new-service", url.Values{"auth": {string(catalog.AuthOAuth)}})
	return r.Show(text.T(r.Ctx, "service.new"), newServicePage(f))
}

func addService(r *page.Request) error {
	f := r.Posted
	service, err := page.Invoke(r, catalog.AddService, catalog.AddServiceInput{
		Key:         strings.TrimSpace(f.Get("key")),
		Name:        f.Get("name"),
		URL:         f.Get("url"),
		Description: f.Get("description"),
		Auth:        catalog.Auth(f.Get("auth")),
	})
	if err != nil {
		return r.Refused(err, showNewService)
	}
	return r.Done(serviceURL(service.Key), "done.service_added")
}

func showService(r *page.Request) error {
	if err := page.Admit(r, catalog.SaveClient); err != nil {
		return err
	}
	service, err := page.Invoke(r, catalog.GetEntry, serviceKey(r))
	if err != nil {
		return err
	}
	details := r.Form(serviceURL(service.Key), url.Values{
		"name":        {service.Name},
		"url":         {service.URL},
		"description": {service.Description},
		"auth":        {string(service.Auth)},
	})
	client := r.Form(serviceURL(service.Key)+"/client", url.Values{"url": {service.URL}})
	return r.Show(service.Name, servicePage(service, details, client))
}

func saveService(r *page.Request) error {
	f, key := r.Posted, serviceKey(r).Key
	if _, err := page.Invoke(r, catalog.UpdateService, catalog.UpdateServiceInput{
		Key:         key,
		Name:        new(f.Get("name")),
		URL:         new(f.Get("url")),
		Description: new(f.Get("description")),
		Auth:        catalog.Auth(f.Get("auth")),
	}); err != nil {
		return r.Refused(err, showService)
	}
	return r.Done(serviceURL(key), "done.saved")
}

func deleteService(r *page.Request) error {
	if _, err := page.Invoke(r, catalog.DeleteService, serviceKey(r)); err != nil {
		return r.Refused(err, showService)
	}
	return r.Done(catalogURL, "done.service_deleted")
}

func saveClient(r *page.Request) error {
	f, key := r.Posted, serviceKey(r).Key
	in := catalog.SaveClientInput{
		Key:          key,
		ClientID:     f.Get("client_id"),
		ClientSecret: f.Get("client_secret"),
		URL:          f.Get("url"),
	}
	if _, err := page.Invoke(r, catalog.SaveClient, in); err != nil {
		return r.Refused(err, showService)
	}
	return r.Done(serviceURL(key), "done.saved")
}

func deleteClient(r *page.Request) error {
	if _, err := page.Invoke(r, catalog.DeleteClient, serviceKey(r)); err != nil {
		return r.Refused(err, showService)
	}
	return r.Done(serviceURL(serviceKey(r).Key), "done.client_deleted")
}
