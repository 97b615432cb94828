package console

import (
	"net/url"
	"strings"

	"sluice/api/console/text"
	"sluice/api/wire"
	"sluice/internal/servers/catalog"
)

func serviceURL(key string) string { return catalogURL + "/" + url.PathEscape(key) }

func (v *visit) serviceKey() catalog.ByKey { return catalog.ByKey{Key: wire.PathValue(v.http, "key")} }

func showNewService(v *visit) error {
	if err := admit(v, catalog.AddService); err != nil {
		return err
	}
	f := v.form("/mcp-servers/new-service", url.Values{"auth": {string(catalog.AuthOAuth)}})
	return v.page(text.T(v.ctx, "service.new"), newServicePage(f))
}

func addService(v *visit) error {
	f := v.posted
	service, err := invoke(v, catalog.AddService, catalog.AddServiceInput{
		Key: strings.TrimSpace(f.Get("key")), Name: f.Get("name"), URL: f.Get("url"), Description: f.Get("description"), Auth: catalog.Auth(f.Get("auth")),
	})
	if err != nil {
		return v.refused(err, showNewService)
	}
	return v.done(serviceURL(service.Key), "done.service_added")
}

func showService(v *visit) error {
	if err := admit(v, catalog.SaveClient); err != nil {
		return err
	}
	service, err := invoke(v, catalog.GetEntry, v.serviceKey())
	if err != nil {
		return err
	}
	details := v.form(serviceURL(service.Key), url.Values{
		"name": {service.Name}, "url": {service.URL}, "description": {service.Description}, "auth": {string(service.Auth)},
	})
	client := v.form(serviceURL(service.Key)+"/client", url.Values{"url": {service.URL}})
	return v.page(service.Name, servicePage(service, details, client))
}

func saveService(v *visit) error {
	f, key := v.posted, v.serviceKey().Key
	if _, err := invoke(v, catalog.UpdateService, catalog.UpdateServiceInput{
		Key: key, Name: new(f.Get("name")), URL: new(f.Get("url")), Description: new(f.Get("description")), Auth: catalog.Auth(f.Get("auth")),
	}); err != nil {
		return v.refused(err, showService)
	}
	return v.done(serviceURL(key), "done.saved")
}

func deleteService(v *visit) error {
	if _, err := invoke(v, catalog.DeleteService, v.serviceKey()); err != nil {
		return v.refused(err, showService)
	}
	return v.done(catalogURL, "done.service_deleted")
}

func saveClient(v *visit) error {
	f, key := v.posted, v.serviceKey().Key
	in := catalog.SaveClientInput{Key: key, ClientID: f.Get("client_id"), ClientSecret: f.Get("client_secret"), URL: f.Get("url")}
	if _, err := invoke(v, catalog.SaveClient, in); err != nil {
		return v.refused(err, showService)
	}
	return v.done(serviceURL(key), "done.saved")
}

func deleteClient(v *visit) error {
	if _, err := invoke(v, catalog.DeleteClient, v.serviceKey()); err != nil {
		return v.refused(err, showService)
	}
	return v.done(serviceURL(v.serviceKey().Key), "done.client_deleted")
}
