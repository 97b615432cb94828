# Written by a language model, to the glossary in api/console/text/de.yaml.

lead_source.address_malformed: Die Adresse der Quelle ist fehlerhaft.
lead_source.any_rating: Der Bereich ist 0 bis 5, daher entfällt kein Ort, auch keiner ohne Bewertung.
lead_source.around_city: Die Stadt wird in dieser Region gesucht, und nur die Stadtgrenze filtert Orte. Kreuzt oder berührt sie die Grenze der Region, kommen auch Orte von außerhalb hinzu.
lead_source.beyond_reach: Diese Suche verlangt mehr Leads, als die Quelle liefern kann.
lead_source.bounded: Gefunden werden nur Orte, die in eine Grenze dieses Namens hineinreichen.
lead_source.broadened: Das bleibt ohne Wirkung, und das ganze Land wird durchsucht.
lead_source.by_vendor: Das geht an den Anbieter, der entscheidet, was passt.
lead_source.category_empty: Geben Sie an, welche Art von Unternehmen gesucht wird.
lead_source.channels_not_enforced: Shops, denen etwas davon fehlt, werden trotzdem geliefert und berechnet.
lead_source.city_unsupported: Diese Quelle durchsucht ganze Länder, keine Städte. Lassen Sie Stadt und Region weg, oder setzen Sie geographyPolicy auf allow_country_broaden.
lead_source.contradiction: Datensätze, die dem widersprechen, entfallen.
lead_source.fit_caveat: Ein Filtertreffer sagt nichts über Eignung, Interesse, Budget oder Befugnis aus.
lead_source.google_limit: Google liefert höchstens 60 Ergebnisse pro Abfrage, noch vor dem Filtern. Durchsuchen Sie kleinere Gebiete, um mehr zu erhalten.
lead_source.google_no_email: Google führt keine E-Mail-Adressen, daher bleibt das ohne Wirkung.
lead_source.google_no_socials: Google führt keine Social-Media-Profile. Nur Orte, deren Website eines ist, entfallen.
lead_source.in_name: Der Name muss es enthalten.
lead_source.in_query: Das ist Teil der Textabfrage, und Google entscheidet, was passt.
lead_source.mapping_failed: "Die Zuordnung von {{.Part}} in der Quelle ist fehlgeschlagen: {{.Cause}}"
lead_source.no_such_country: Kein Land hat diesen Code.
lead_source.not_overpass: Die Antwort stammt nicht von einem Overpass-Server. Prüfen Sie die Basis-URL der Quelle.
lead_source.not_passed: Die Zuordnung der Quelle gibt das nicht an den Anbieter weiter.
lead_source.not_places: Die Antwort stammt nicht von der Places API. Prüfen Sie die Basis-URL der Quelle.
lead_source.only_for_linkedin: Das gilt nur für linkedin.
lead_source.only_for_maps: Das gilt nur für google_maps und openstreetmap.
lead_source.only_for_shopify: Das gilt nur für shopify.
lead_source.only_spaces: Das enthält nur Leerzeichen.
lead_source.osm_country: Das Gebiet wird in diesem Land gesucht, und ein gleichnamiges direkt hinter der Grenze passt auch.
lead_source.osm_incomplete: OpenStreetMap wird von Freiwilligen gepflegt, daher fehlen oft Unternehmen und ihre Kontaktdaten.
lead_source.osm_limit: Eine Suche liest höchstens 2.000 Orte.
lead_source.osm_tags: Das wird mit den englischen Tags von OpenStreetMap verglichen, etwa dentist oder shop=bakery.
lead_source.overpass_busy: Der Overpass-Server ist überlastet.
lead_source.overpass_exhausted: Dem Overpass-Server ging die Zeit oder der Speicher aus. Durchsuchen Sie ein kleineres Gebiet.
lead_source.page_too_large: Die Seite des Anbieters überschreitet das Limit von 1.000 Datensätzen.
lead_source.people_held_out: Dürftig belegte Gründungen und widersprüchliche Anstellungen werden aussortiert, und Kontaktdaten werden nicht ermittelt.
lead_source.place_empty: Geben Sie eine Stadt oder eine Region an.
lead_source.places_key_refused: Google hat den API-Schlüssel abgelehnt. Prüfen Sie ihn und ob in seinem Projekt die Abrechnung und die Places API (New) eingeschaltet sind.
lead_source.places_quota: Das Kontingent der Places API ist aufgebraucht.
lead_source.quality_caveat: Position und Arbeitgeber sind Angaben des Anbieters. Prüfen Sie beides vor der Nutzung an einer Primärquelle.
lead_source.rated: Orte außerhalb des Bereichs und solche ohne Bewertung entfallen.
lead_source.ratings_reversed: Die niedrigste Bewertung darf nicht über der höchsten liegen.
lead_source.reply_broke_off: Die Antwort der Quelle ist abgebrochen.
lead_source.reply_too_large: Die Antwort der Quelle überschreitet das Limit von 16 MiB.
lead_source.required: Dieses Feld ist erforderlich.
lead_source.result_not_json: Das Ergebnis des Anbieters enthält kein JSON.
lead_source.result_too_large: Das Ergebnis des Anbieters überschreitet das Limit von 4 MiB.
lead_source.state_is_country: Geben Sie eine Region im Land an, nicht den Ländercode.
lead_source.status: Die Quelle hat mit Status {{.Status}} geantwortet.
lead_source.store_charged_once: Jeder Shop wird einmal berechnet, mit oder ohne Kontaktdaten.
lead_source.subject_empty: Geben Sie eine Kategorie oder ein Stichwort an.
lead_source.syntax_error: "Zeile {{.Line}}, Spalte {{.Column}}: {{.Problem}}"
lead_source.uk_is_gb: Der Code des Vereinigten Königreichs ist GB.
lead_source.unlisted: Orte, deren Eintrag das enthält, entfallen. Ein Unternehmen kann es auch ohne Eintrag haben.
lead_source.unrated: OpenStreetMap hat keine Bewertungen, daher bleibt das ohne Wirkung.
lead_source.unverified: Leads sind ungeprüft, und wenige oder keine Treffer beweisen nicht, dass es keine weiteren gibt.
lead_source.was_broadened: Die Suche wurde auf das ganze Land erweitert, daher können Leads außerhalb der Stadt oder Region liegen.
