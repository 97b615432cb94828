# Written by a language model, to the glossary in api/console/text/de.yaml.

health.provider_down_body: "{{.Cause}} Agenten arbeiten ohne seine Tools weiter, bis sich das Token erneuern lässt."
health.provider_down_title: Der Anmeldeanbieter von {{.Name}} ist gestört
health.server_back_title: "{{.Name}} antwortet wieder"
health.server_down_body: "{{.Cause}} Agenten arbeiten ohne seine Tools weiter, bis er zurück ist."
health.server_down_title: "{{.Name}} antwortet nicht"
health.still_refuses: Er verweigert den Zugriff, daher muss die Verbindung noch autorisiert werden.
health.usable_again_title: "{{.Name}} ist wieder nutzbar"
health.was_down: Der Ausfall dauerte {{.Span}}.
health.was_missing: Agenten mussten {{.Span}} ohne seine Tools auskommen.
