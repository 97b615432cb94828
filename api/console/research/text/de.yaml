# The texts of this area in German, written by a language model to the glossary in api/console/text/de.yaml.

done.search_cancelled: Die Suche wurde abgebrochen.
done.source_removed: Quelle gelöscht.

routine.timezone_hint: Etwa Europe/Berlin.

research.allowance: Kandidaten höchstens
research.at_least: mindestens {{.Number}} pro Suche
research.attribution: "Daten: {{.Sources}}"
research.cancel: Suche abbrechen
research.charged: Credits ausgegeben
research.connect: Client verbinden
research.country_hint: Zwei Buchstaben, etwa DE oder US.
research.details: Details
research.duplicates: Duplikate
research.empty: Noch keine Suchen
research.empty_hint: Starten Sie eine hier oder aus einem MCP-Client. Nur Sie sehen Ihre Suchen.
research.enforced: Geprüft
research.evidence: Beleg
research.filtered: Herausgefiltert
research.free: Kostenlos
research.get_quote: Angebot einholen
research.held: Credits reserviert
research.held_out: Aussortiert
research.how_many: Anzahl der Leads
research.lead: Finden Sie Unternehmen und Personen, jeweils mit Beleg und mit einem Kostenlimit.
research.leads: Leads
research.most: Credits höchstens
research.new: Neue Suche
research.no_leads: Keine Leads
research.no_leads_hint: Das beweist nicht, dass es keine gibt. Versuchen Sie andere Wörter, weniger Filter oder eine andere Quelle.
research.not_guaranteed: Nicht garantiert
research.off: Die Recherche ist nicht eingeschaltet
research.off_hint: Die Administration schaltet sie ein, indem sie eine Quelle wie Google Maps oder OpenStreetMap einrichtet.
research.one_a_line: Ein Eintrag pro Zeile.
research.per_candidate:
  one: "{{.Count}} Credit pro Kandidat"
  other: "{{.Count}} Credits pro Kandidat"
research.per_lead:
  one: "{{.Count}} Credit pro Lead"
  other: "{{.Count}} Credits pro Lead"
research.pipelines: Pipelines
research.quote: Angebot
research.quote_hint: Ein Angebot ist kostenlos und startet nichts.
research.rating:
  one: "Note {{.Rating}} aus {{.Count}} Bewertung"
  other: "Note {{.Rating}} aus {{.Count}} Bewertungen"
research.released: Credits freigegeben
research.search: Suche
research.searches: Suchen
research.set_up: Quelle einrichten
research.settle: Aufruf klären
research.some_held: "{{.Number}} reserviert"
research.some_of: "{{.Some}} von {{.All}}"
research.source: Quelle
research.sources: Quellen
research.spendable: Für Sie verfügbare Credits
research.start: Suche starten
research.start_hint: Der Betrag bleibt während der Suche reserviert. Was sie nicht braucht, wird freigegeben.
research.terms: Filter und Einschränkungen
research.under_way: Die Suche läuft weiter, wenn Sie diese Seite verlassen.

criterion.category: Kategorie
criterion.city: Stadt
criterion.companyDomain: Unternehmensdomains
criterion.companyEmployeeSize: Unternehmensgrößen
criterion.country: Land
criterion.decisionMakerTitles: Positionen der Entscheidenden
criterion.industry: Branchen
criterion.keyword: Stichwort
criterion.maxRating: Höchste Bewertung
criterion.minRating: Niedrigste Bewertung
criterion.noEmail: Ohne E-Mail-Adresse
criterion.noSocials: Ohne Social-Media-Profile
criterion.noWebsite: Ohne Website
criterion.personTitle: Positionen
criterion.requiredChannels: Gewünschte Kontaktdaten
criterion.seniority: Karrierestufe
criterion.state: Bundesland oder Region

lead_channel.email: E-Mail
lead_channel.linkedin: LinkedIn
lead_channel.phone: Telefon

lead_source.google_maps: Google Maps
lead_source.linkedin: LinkedIn
lead_source.openstreetmap: OpenStreetMap
lead_source.shopify: Shopify

lead_source_about.google_maps: Lokale Unternehmen aus der Places API, mit Ihrem Schlüssel.
lead_source_about.linkedin: Personen, über das MCP-Tool eines Datenanbieters.
lead_source_about.openstreetmap: Lokale Unternehmen von einem Overpass-Server, ohne Schlüssel.
lead_source_about.shopify: Onlineshops, über das MCP-Tool eines Datenanbieters.

lead_source_terms.google_maps: Google berechnet Ihnen jede Seite. Sluice speichert und exportiert Leads, was Googles Standardbedingungen einschränken. Prüfen Sie, ob Ihr Vertrag das erlaubt.
lead_source_terms.linkedin: Sluice kontaktiert LinkedIn nicht. Jedes Mitglied, das recherchiert, kann dieses Tool nach den Regeln seiner Verbindung aufrufen lassen.
lead_source_terms.openstreetmap: Der öffentliche Overpass-Server ist für geringe Nutzung gedacht. Betreiben Sie einen eigenen, wenn Sie darauf angewiesen sind, und nennen Sie OpenStreetMap, wo Sie die Leads zeigen.
lead_source_terms.shopify: Sluice kontaktiert Shopify nicht. Jedes Mitglied, das recherchiert, kann dieses Tool nach den Regeln seiner Verbindung aufrufen lassen.

lead_feedback.already_known: Schon bekannt
lead_feedback.do_not_contact: Nicht kontaktieren
lead_feedback.not_a_fit: Passt nicht
lead_feedback.wrong_data: Falsche Daten

lead_employment.consistent: Laut Anbieter der aktuelle Arbeitgeber. Nicht überprüft.
lead_employment.unconfirmed: Die Anstellung ist unbestätigt.

job_status.CANCELLED: Abgebrochen
job_status.COMPLETE: Vollständig
job_status.EMPTY: Leer
job_status.FAILED: Fehlgeschlagen
job_status.PARTIAL: Teilweise
job_status.QUEUED: Eingereiht
job_status.RUNNING: Läuft

job_kind.sample: Stichprobe
job_kind.scheduled: Nach Zeitplan
job_kind.search: Einmalig

stop_reason.access_lost: Wer sie gestartet hat, hat den Zugriff verloren.
stop_reason.allowance_spent: Sie hat so viele Kandidaten geprüft, wie das Angebot vorsah.
stop_reason.area_not_found: Die Karte hat keine Grenze dieses Namens. Versuchen Sie den örtlichen oder amtlichen Namen.
stop_reason.cancelled: Sie wurde abgebrochen.
stop_reason.given_up: Sluice konnte sie nicht abschließen.
stop_reason.page_limit: Die Seiten der Quelle gingen weiter, ohne genug Leads zu bringen.
stop_reason.provider_error: Die Quelle ist fehlgeschlagen.
stop_reason.provider_outcome_unknown: Die Antwort des Anbieters ging verloren.
stop_reason.provider_quota: Die Quelle nimmt vorerst keine Anfragen mehr an.
stop_reason.restored: Sluice wurde aus einer Sicherung wiederhergestellt.
stop_reason.source_exhausted: Die Quelle hatte keine weiteren Ergebnisse.
stop_reason.source_limit: Sie hat das Limit der Quelle für eine Abfrage erreicht. Es kann mehr geben.
stop_reason.source_unavailable: Die Quelle war nicht mehr verfügbar.
stop_reason.target_reached: Sie hat so viele Leads gefunden wie gewünscht.

pipeline.approve: Freigeben und starten
pipeline.approve_hint: Nach Ihrer Freigabe läuft sie genau wie angezeigt und gibt Ihre Credits ohne weitere Nachfrage aus.
pipeline.approved: Jede Änderung hebt Ihre Freigabe auf, erteilt am
pipeline.broadened: "Ohne Wirkung: Das ganze Land wird durchsucht."
pipeline.decline: Ablehnen
pipeline.delete: Pipeline löschen
pipeline.delete_effect: Sie läuft nicht mehr, und eine laufende Suche wird abgebrochen. Frühere Suchen behalten ihre Leads, aber eine neue Pipeline würde sie erneut liefern und berechnen.
pipeline.empty: Noch keine Pipelines
pipeline.empty_hint: Eine Pipeline wiederholt eine Suche nach einem Zeitplan, den Sie freigeben, und liefert jeden Lead einmal.
pipeline.exclude: Ausschließen
pipeline.exclude_effect: Der Lead verschwindet dauerhaft aus der Liste und dem Export dieser Pipeline. Es wird nichts erstattet.
pipeline.exclude_question: "{{.Name}} ausschließen?"
pipeline.excluded: Ausgeschlossen
pipeline.interval_hint: Etwa 24h, ab der Freigabe gezählt. Mindestens 1h.
pipeline.new: Neue Pipeline
pipeline.new_leads: Neue Leads pro Lauf
pipeline.no_excluded_hint: Hier stehen die Leads, die Sie ausschließen.
pipeline.no_leads_hint: Ziehen Sie eine Stichprobe, um zu sehen, was sie findet.
pipeline.one: Pipeline
pipeline.per_month: Credits pro Monat, höchstens
pipeline.per_run: Credits pro Lauf, höchstens
pipeline.quoted: "Zum heutigen Tarif: bis zu {{.Number}}"
pipeline.reason: Grund
pipeline.runs: Letzte Suchen
pipeline.sample: Stichprobe ziehen
pipeline.sample_effect: "Leads höchstens: {{.Leads}}. Credits höchstens: {{.Credits}}. Eine Stichprobe gibt nichts frei, und ihre Leads werden nicht erneut geliefert."
pipeline.save: Pipeline speichern
pipeline.save_hint: Speichern startet nichts. Eine neue oder geänderte Pipeline wartet auf Ihre Freigabe.
pipeline.used: "In diesem Monat verbraucht: {{.Number}}"
pipeline.yes: Ja

pipeline_status.active: Aktiv
pipeline_status.awaiting_approval: Wartet auf Freigabe
pipeline_status.draft: Entwurf
pipeline_status.paused: Pausiert

sourcing.arguments: Argumente des Tools
sourcing.arguments_hint: Eine Map in CEL, aus search, page, offset, limit und cursor.
sourcing.available: Verfügbar
sourcing.candidates: Kandidaten pro Lead
sourcing.candidates_hint: Wenn Kandidaten Credits kosten, bestimmt dies das Angebot.
sourcing.connection: Verbindung
sourcing.enabled: Mitglieder können diese Quelle durchsuchen
sourcing.key: API-Schlüssel
sourcing.key_hint: Leer lassen, um den gespeicherten Schlüssel zu behalten. Eine neue URL verwirft ihn.
sourcing.minimum: Mindest-Credits pro Suche
sourcing.minimum_hint: Eine Suche, bei der nichts anfällt, bleibt kostenlos.
sourcing.next: Nächste Seite
sourcing.next_hint: Ein Cursor oder true bzw. false, aus result. Wenn leer, folgt auf eine volle Seite eine weitere.
sourcing.no_vendor: Kein Anbieter ist verbunden
sourcing.no_vendor_hint: Diese Quelle ist ein Tool auf dem MCP-Server eines Datenanbieters. Verbinden Sie ihn zuerst für die Organisation.
sourcing.page_size: Datensätze pro Seite
sourcing.per_candidate: Credits pro Kandidat
sourcing.per_candidate_hint: Für jeden neuen geprüften Datensatz, ob geliefert oder nicht.
sourcing.per_record: Credits pro Lead
sourcing.record: Ein Lead
sourcing.record_hint: "Eine Map in CEL, aus item. Ihre Felder: {{.Fields}}."
sourcing.records: Liste der Datensätze
sourcing.records_hint: In CEL, aus result.
sourcing.remove: Quelle löschen
sourcing.remove_effect: Schlüssel und Einstellungen werden gelöscht. Offene Suchen enden mit dem, was sie haben, und Pipelines schlagen fehl, bis die Quelle neu eingerichtet ist. Gelieferte Leads bleiben.
sourcing.remove_hint: Um sie nur vorübergehend zu stoppen, schalten Sie sie oben aus.
sourcing.save: Quelle speichern
sourcing.tariff: Tarif
sourcing.tool: Tool
sourcing.unavailable: Nicht verfügbar
sourcing.unconfigured: Nicht eingerichtet
sourcing.url: Basis-URL
sourcing.url_hint: Leer lassen für den Server des Anbieters.
