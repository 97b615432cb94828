# Written by a language model, to the glossary in api/console/text/de.yaml.

research.approval_body: "{{.Caller}} bittet Sie, diese Pipeline nach ihrem Zeitplan laufen zu lassen."
research.approval_title: "{{.Name}} wartet auf Freigabe"
research.awaits_approval: Der Aufruf beim Anbieter wartet auf Freigabe.
research.awaits_overpass: Sie wartet, bis sie beim Overpass-Server an der Reihe ist.
research.caller_label: Eine Suche für {{.Caller}}
research.candidates_cost: Jeder geprüfte Kandidat kostet Credits, auch wenn keiner passt. Die Zahl der Leads ist ein Ziel.
research.choose_connection: Wählen Sie eine der Verbindungen der Organisation.
research.cost_uncertain: Die Kosten beim Anbieter sind ungewiss. Die Credits ({{.Credits}}) bleiben reserviert, bis sein Aufruf beendet oder geklärt ist.
research.ended_already: Diese Suche ist schon beendet und lässt sich nicht abbrechen.
research.failed_title: "{{.Name}} ist fehlgeschlagen"
research.firing_failed: Die letzte Suche ließ sich wegen eines Fehlers in Sluice nicht starten. Zum nächsten Termin wird es erneut versucht. Die Ursache steht im Log von Sluice.
research.given_up: Ein Schritt der Suche ist in Sluice immer wieder fehlgeschlagen, daher wurde die Suche aufgegeben. Die Ursache steht im Log von Sluice.
research.given_up_title: Sluice konnte eine Suche nicht abschließen
research.interval_malformed: Geben Sie Stunden mit Einheit an, etwa 24h, von 1h bis zu einem Jahr.
research.job_no_longer_open: Die Suche ist beendet.
research.key_malformed: Ein Schlüssel ist ein Wort aus einfachem ASCII. Kopieren Sie ihn erneut.
research.key_unreadable: Der gespeicherte Schlüssel der Quelle lässt sich nicht lesen. Geben Sie ihn erneut ein.
research.key_unwanted: Nur google_maps nimmt einen Schlüssel.
research.last_page_unpriced: Die Kosten der letzten Seite der Suche ließen sich nicht ermitteln, daher wurde diese Seite nicht berechnet. Die Ursache steht im Log von Sluice.
research.leads_body: "Neue Leads aus dem letzten Lauf: {{.Number}}."
research.leads_deleted: Leads wurden gelöscht, weil sie älter waren, als diese Installation sie aufbewahrt.
research.leads_title: "{{.Name}} hat neue Leads"
research.limit_too_low: Der Preis dieser Suche in Credits kann {{.Cost}} erreichen, und ihr Limit ist {{.Limit}}. Es wurde nichts gestartet oder berechnet.
research.month_below_run: Das Limit für einen Monat darf nicht unter dem für einen Lauf liegen.
research.month_limit_reached: Der Preis eines Laufs in Credits kann {{.Cost}} erreichen, und das Monatslimit der Pipeline lässt noch {{.Left}} zu.
research.name_empty: Geben Sie einen Namen ein.
research.no_sample_yet: Diese Pipeline hat noch keine Stichprobe.
research.no_source: Die Recherche ist in dieser Organisation nicht verfügbar, bis ein Administrator eine Quelle einrichtet.
research.not_ended_yet: Diese Suche ist noch nicht beendet.
research.overpass_share_used: "Diese Installation hat ihren heutigen Anteil am Overpass-Server verbraucht: 10.000 Anfragen oder 1 GB."
research.owner_lost_access: Die Person, der sie gehört, darf nicht mehr recherchieren.
research.owner_removed: Sein Inhaber wurde aus der Organisation entfernt.
research.pipeline_changed: Die Pipeline hat sich inzwischen geändert. Laden Sie sie neu.
research.pipeline_deleted: Ihre Pipeline wurde gelöscht.
research.pipeline_unapproved: Ihre Pipeline ist nicht mehr freigegeben.
research.rate_of_requests: Recherche-Anfragen
research.rate_of_searches: Suchen
research.request_id_reused: Diese requestId wurde mit anderen Eingaben verwendet. Senden Sie dieselben, um jene Suche zu finden, oder eine neue requestId für eine andere.
research.restored: Sluice wurde aus einer Sicherung wiederhergestellt, in der diese Suche noch offen war.
research.schedule_failed: Der Zeitplan ließ sich nicht einrichten. Läufe starten daher womöglich zu den früheren Zeiten oder gar nicht. Sluice versucht es weiter, und die Ursache steht im Log.
research.search_ended: Die zugehörige Suche ist beendet.
research.search_under_way: Für diese Pipeline läuft eine Suche. Warten Sie, bis sie endet.
research.source_needs_sign_in: Ihre Verbindung braucht eine neue Anmeldung oder neue Zugangsdaten.
research.source_off: Sie ist ausgeschaltet.
research.source_unavailable: Die Quelle {{.Source}} ist nicht verfügbar. {{.Problem}} Die Administration kann das ändern.
research.source_unconfigured: Sie ist nicht eingerichtet.
research.source_url_unreadable: Ihre gespeicherte Basis-URL ist nicht lesbar.
research.source_without_key: Sie hat keinen API-Schlüssel.
research.starter_lost_access: Wer die Suche gestartet hat, darf nicht mehr recherchieren.
research.stopped_title: "{{.Name}} wurde gestoppt"
research.too_many_open: Sie haben das Limit von {{.Limit}} offenen Suchen erreicht. Warten Sie, bis einige enden, oder brechen Sie einige ab.
research.too_many_pipelines: Sie haben das Limit von {{.Limit}} Pipelines erreicht. Löschen Sie zuerst eine.
research.too_often: Eine Pipeline läuft höchstens einmal pro Stunde. Geben Sie also eine Minute an.
research.tool_not_served: Die Verbindung bietet dieses Tool nicht an. Prüfen Sie, ob sie eingeschaltet ist, antwortet und ein Tool dieses Namens erlaubt.
research.url_has_query: "Eine Basis-URL hat keine Query und keinen #-Teil."
research.url_unwanted: Diese Quelle wird über eine Verbindung erreicht und hat daher keine eigene URL.
research.vendor_settings_unwanted: Nur linkedin und shopify nehmen eine Verbindung, ein Tool, eine Zuordnung und eine Seitengröße.
