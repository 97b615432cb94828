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

func serviceKey(v *page.Request) catalog.ByKey {
	return catalog.ByKey{Key: wire.PathValue(v.Echo, "key")}
}

func showNewService(v *page.Request) error {
	if err := page.Admit(v, catalog.AddService); err != nil {
		return err
	}
	f := v.Form("/mcp-servers/new-service", url.Values{"auth": {string(catalog.AuthOAuth)}})
	return v.Show(text.T(v.Ctx, "service.new"), newServicePage(f))
}

func addService(v *page.Request) error {
	f := v.Posted
	service, err := page.Invoke(v, catalog.AddService, catalog.AddServiceInput{
		Key: strings.TrimSpace(f.Get("key")), Name: f.Get("name"), URL: f.Get("url"), Description: f.Get("description"), Auth: catalog.Auth(f.Get("auth")),
	})
	if err != nil {
		return v.Refused(err, showNewService)
	}
	return v.Done(serviceURL(service.Key), "done.service_added")
}

func showService(v *page.Request) error {
	if err := page.Admit(v, catalog.SaveClient); err != nil {
		return err
	}
	service, err := page.Invoke(v, catalog.GetEntry, serviceKey(v))
	if err != nil {
		return err
	}
	details := v.Form(serviceURL(service.Key), url.Values{
		"name": {service.Name}, "url": {service.URL}, "description": {service.Description}, "auth": {string(service.Auth)},
	})
	client := v.Form(serviceURL(service.Key)+"/client", url.Values{"url": {service.URL}})
	return v.Show(service.Name, servicePage(service, details, client))
}

func saveService(v *page.Request) error {
	f, key := v.Posted, serviceKey(v).Key
	if _, err := page.Invoke(v, catalog.UpdateService, catalog.UpdateServiceInput{
		Key: key, Name: new(f.Get("name")), URL: new(f.Get("url")), Description: new(f.Get("description")), Auth: catalog.Auth(f.Get("auth")),
	}); err != nil {
		return v.Refused(err, showService)
	}
	return v.Done(serviceURL(key), "done.saved")
}

func deleteService(v *page.Request) error {
	if _, err := page.Invoke(v, catalog.DeleteService, serviceKey(v)); err != nil {
		return v.Refused(err, showService)
	}
	return v.Done(catalogURL, "done.service_deleted")
}

func saveClient(v *page.Request) error {
	f, key := v.Posted, serviceKey(v).Key
	in := catalog.SaveClientInput{Key: key, ClientID: f.Get("client_id"), ClientSecret: f.Get("client_secret"), URL: f.Get("url")}
	if _, err := page.Invoke(v, catalog.SaveClient, in); err != nil {
		return v.Refused(err, showService)
	}
	return v.Done(serviceURL(key), "done.saved")
}

func deleteClient(v *page.Request) error {
	if _, err := page.Invoke(v, catalog.DeleteClient, serviceKey(v)); err != nil {
		return v.Refused(err, showService)
	}
	return v.Done(serviceURL(serviceKey(v).Key), "done.client_deleted")
}
