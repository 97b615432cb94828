# The texts of this area in Polish, written by a language model to the glossary in api/console/text/pl.yaml.

done.search_cancelled: Wyszukiwanie anulowano.
done.source_removed: Źródło usunięto.

routine.timezone_hint: Np. Europe/Warsaw.

research.allowance: Najwięcej kandydatów
research.at_least: co najmniej {{.Number}} za wyszukiwanie
research.attribution: "Dane: {{.Sources}}"
research.cancel: Anuluj wyszukiwanie
research.charged: Wydane kredyty
research.connect: Połącz klienta
research.country_hint: Dwie litery, na przykład PL lub US.
research.details: Szczegóły
research.duplicates: Duplikaty
research.empty: Nie ma jeszcze wyszukiwań
research.empty_hint: Zacznij tutaj albo w kliencie MCP. Swoje wyszukiwania widzisz tylko Ty.
research.enforced: Sprawdzane
research.evidence: Dowód
research.filtered: Odfiltrowane
research.free: Bezpłatnie
research.get_quote: Wyceń
research.held: Kredyty w rezerwie
research.held_out: Pominięte
research.how_many: Liczba leadów
research.lead: Znajduj firmy i osoby, z dowodem dla każdej z nich i limitem kosztów.
research.leads: Leady
research.most: Najwięcej kredytów
research.new: Nowe wyszukiwanie
research.no_leads: Brak leadów
research.no_leads_hint: To nie dowodzi, że ich nie ma. Spróbuj innych słów, mniejszej liczby filtrów lub innego źródła.
research.not_guaranteed: Bez gwarancji
research.off: Wyszukiwanie leadów nie jest włączone
research.off_hint: Administrator włącza je, konfigurując źródło, na przykład Google Maps lub OpenStreetMap.
research.one_a_line: Po jednym w wierszu.
research.per_candidate:
  one: "{{.Count}} kredyt za kandydata"
  few: "{{.Count}} kredyty za kandydata"
  many: "{{.Count}} kredytów za kandydata"
  other: "{{.Count}} kredytu za kandydata"
research.per_lead:
  one: "{{.Count}} kredyt za lead"
  few: "{{.Count}} kredyty za lead"
  many: "{{.Count}} kredytów za lead"
  other: "{{.Count}} kredytu za lead"
research.pipelines: Potoki
research.quote: Wycena
research.quote_hint: Wycena jest bezpłatna i niczego nie uruchamia.
research.rating:
  one: "Ocena {{.Rating}}, {{.Count}} opinia"
  few: "Ocena {{.Rating}}, {{.Count}} opinie"
  many: "Ocena {{.Rating}}, {{.Count}} opinii"
  other: "Ocena {{.Rating}}, {{.Count}} opinii"
research.released: Zwolnione kredyty
research.search: Wyszukiwanie
research.searches: Wyszukiwania
research.set_up: Skonfiguruj źródło
research.settle: Wyjaśnij wywołanie
research.some_held: "{{.Number}} w rezerwie"
research.some_of: "{{.Some}} z {{.All}}"
research.source: Źródło
research.sources: Źródła
research.spendable: Kredyty do Twojej dyspozycji
research.start: Rozpocznij wyszukiwanie
research.start_hint: Kwota z wyceny jest rezerwowana na czas wyszukiwania, a reszta zostaje zwolniona.
research.terms: Filtry i ograniczenia
research.under_way: Wyszukiwanie trwa dalej, gdy opuścisz tę stronę.

criterion.category: Kategoria
criterion.city: Miasto
criterion.companyDomain: Domeny firm
criterion.companyEmployeeSize: Wielkości firm
criterion.country: Kraj
criterion.decisionMakerTitles: Stanowiska decydentów
criterion.industry: Branże
criterion.keyword: Słowo kluczowe
criterion.maxRating: Najwyższa ocena
criterion.minRating: Najniższa ocena
criterion.noEmail: Bez adresu e-mail
criterion.noSocials: Bez profili społecznościowych
criterion.noWebsite: Bez strony internetowej
criterion.personTitle: Stanowiska
criterion.requiredChannels: Pożądane dane kontaktowe
criterion.seniority: Szczebel
criterion.state: Stan lub region

lead_channel.email: E-mail
lead_channel.linkedin: LinkedIn
lead_channel.phone: Telefon

lead_source.google_maps: Google Maps
lead_source.linkedin: LinkedIn
lead_source.openstreetmap: OpenStreetMap
lead_source.shopify: Shopify

lead_source_about.google_maps: Lokalne firmy z Places API, z Twoim kluczem.
lead_source_about.linkedin: Osoby, przez narzędzie MCP dostawcy danych.
lead_source_about.openstreetmap: Lokalne firmy z serwera Overpass, bez klucza.
lead_source_about.shopify: Sklepy internetowe, przez narzędzie MCP dostawcy danych.

lead_source_terms.google_maps: Google nalicza opłatę za każdą stronę wyników. Sluice przechowuje i eksportuje leady, co standardowe warunki Google ograniczają, więc sprawdź, czy Twoja umowa na to pozwala.
lead_source_terms.linkedin: Sluice nie łączy się z serwisem LinkedIn. Każdy członek, który wyszukuje leady, może spowodować wywołanie tego narzędzia zgodnie z regułami połączenia.
lead_source_terms.openstreetmap: Publiczny serwer Overpass służy do sporadycznego użytku, więc uruchom własny, jeśli na nim polegasz. Podawaj OpenStreetMap jako źródło wszędzie, gdzie pokazujesz te leady.
lead_source_terms.shopify: Sluice nie łączy się z Shopify. Każdy członek, który wyszukuje leady, może spowodować wywołanie tego narzędzia zgodnie z regułami połączenia.

lead_feedback.already_known: Już znany
lead_feedback.do_not_contact: Nie kontaktować się
lead_feedback.not_a_fit: Nie pasuje
lead_feedback.wrong_data: Błędne dane

lead_employment.consistent: Według dostawcy to obecny pracodawca. Nie zweryfikowano.
lead_employment.unconfirmed: Zatrudnienie niepotwierdzone.

job_status.CANCELLED: Anulowane
job_status.COMPLETE: Ukończone
job_status.EMPTY: Puste
job_status.FAILED: Nieudane
job_status.PARTIAL: Częściowe
job_status.QUEUED: W kolejce
job_status.RUNNING: W toku

job_kind.sample: Próbka
job_kind.scheduled: Według harmonogramu
job_kind.search: Jednorazowe

stop_reason.access_lost: Zlecający utracił dostęp.
stop_reason.allowance_spent: Sprawdzono tylu kandydatów, ilu obejmowała wycena.
stop_reason.area_not_found: Mapa nie ma granicy o tej nazwie. Spróbuj nazwy lokalnej lub urzędowej.
stop_reason.cancelled: Zostało anulowane.
stop_reason.given_up: Sluice nie zdołał go dokończyć.
stop_reason.page_limit: Kolejne strony źródła nie przyniosły dość leadów.
stop_reason.provider_error: Wystąpił błąd źródła.
stop_reason.provider_outcome_unknown: Odpowiedź dostawcy zaginęła.
stop_reason.provider_quota: Źródło na razie nie przyjmuje więcej żądań.
stop_reason.restored: Sluice przywrócono z kopii zapasowej.
stop_reason.source_exhausted: Źródło nie miało więcej wyników.
stop_reason.source_limit: Osiągnięto limit źródła dla jednego zapytania. Wyników może być więcej.
stop_reason.source_unavailable: Źródło stało się niedostępne.
stop_reason.target_reached: Znaleziono tyle leadów, ile zamówiono.

pipeline.approve: Zatwierdź i uruchom
pipeline.approve_hint: Po zatwierdzeniu działa dokładnie tak, jak widać, i wydaje Twoje kredyty bez ponownego pytania.
pipeline.approved: Każda zmiana unieważnia Twoje zatwierdzenie z
pipeline.broadened: "Pomijane: przeszukiwany jest cały kraj."
pipeline.decline: Odrzuć
pipeline.delete: Usuń potok
pipeline.delete_effect: Potok nie uruchomi się więcej, a trwające wyszukiwanie zostanie anulowane. Dawne wyszukiwania zachowają leady, ale nowy potok dostarczyłby je i naliczył ponownie.
pipeline.empty: Nie ma jeszcze potoków
pipeline.empty_hint: Potok powtarza wyszukiwanie według zatwierdzonego przez Ciebie harmonogramu i dostarcza każdy lead raz.
pipeline.exclude: Wyklucz
pipeline.exclude_effect: Lead na stałe zniknie z listy i eksportu tego potoku. Kredyty nie są zwracane.
pipeline.exclude_question: Wykluczyć {{.Name}}?
pipeline.excluded: Wykluczone
pipeline.interval_hint: Na przykład 24h, licząc od zatwierdzenia. Co najmniej 1h.
pipeline.new: Nowy potok
pipeline.new_leads: Nowe leady na przebieg
pipeline.no_excluded_hint: Tutaj trafiają leady, które wykluczysz.
pipeline.no_leads_hint: Uruchom próbkę, aby zobaczyć, co znajdzie.
pipeline.one: Potok
pipeline.per_month: Limit kredytów na miesiąc
pipeline.per_run: Limit kredytów na przebieg
pipeline.quoted: "Według obecnej taryfy: do {{.Number}}"
pipeline.reason: Powód
pipeline.runs: Ostatnie wyszukiwania
pipeline.sample: Uruchom próbkę
pipeline.sample_effect: "Najwięcej leadów: {{.Leads}}. Najwięcej kredytów: {{.Credits}}. Próbka niczego nie zatwierdza, a jej leady nie zostaną dostarczone ponownie."
pipeline.save: Zapisz potok
pipeline.save_hint: Zapisanie niczego nie uruchamia. Nowy lub zmieniony potok czeka na Twoje zatwierdzenie.
pipeline.used: "Zużyto w tym miesiącu: {{.Number}}"
pipeline.yes: Tak

pipeline_status.active: Aktywny
pipeline_status.awaiting_approval: Czeka na zatwierdzenie
pipeline_status.draft: Szkic
pipeline_status.paused: Zatrzymany

sourcing.arguments: Argumenty narzędzia
sourcing.arguments_hint: Mapa w CEL, ze zmiennych search, page, offset, limit i cursor.
sourcing.available: Dostępne
sourcing.candidates: Kandydaci na jeden lead
sourcing.candidates_hint: Jeśli kandydaci kosztują, ta liczba wyznacza wycenę.
sourcing.connection: Połączenie
sourcing.enabled: Członkowie mogą przeszukiwać to źródło
sourcing.key: Klucz API
sourcing.key_hint: Zostaw puste, aby zachować zapisany klucz. Nowy URL go usuwa.
sourcing.minimum: Minimum kredytów za wyszukiwanie
sourcing.minimum_hint: Wyszukiwanie, w którym nie ma za co naliczyć, pozostaje bezpłatne.
sourcing.next: Następna strona
sourcing.next_hint: Kursor albo true lub false, ze zmiennej result. Jeśli puste, po pełnej stronie jest następna.
sourcing.no_vendor: Nie połączono żadnego dostawcy
sourcing.no_vendor_hint: To źródło jest narzędziem na serwerze MCP dostawcy danych. Najpierw połącz ten serwer dla organizacji.
sourcing.page_size: Rekordy na stronie
sourcing.per_candidate: Kredyty za kandydata
sourcing.per_candidate_hint: Za każdy nowy sprawdzony rekord, dostarczony lub nie.
sourcing.per_record: Kredyty za lead
sourcing.record: Jeden lead
sourcing.record_hint: "Mapa w CEL, ze zmiennej item. Jej pola: {{.Fields}}."
sourcing.records: Lista rekordów
sourcing.records_hint: W CEL, ze zmiennej result.
sourcing.remove: Usuń źródło
sourcing.remove_effect: Jego klucz i ustawienia zostaną usunięte. Trwające wyszukiwania zakończą się z tym, co mają, a potoki nie zadziałają do ponownej konfiguracji. Dostarczone leady zostaną.
sourcing.remove_hint: Aby zatrzymać je tylko na jakiś czas, wyłącz je powyżej.
sourcing.save: Zapisz źródło
sourcing.tariff: Taryfa
sourcing.tool: Narzędzie
sourcing.unavailable: Niedostępne
sourcing.unconfigured: Nieskonfigurowane
sourcing.url: Bazowy URL
sourcing.url_hint: Zostaw puste, aby użyć serwera dostawcy.
