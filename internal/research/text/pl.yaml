# Written by a language model, to the glossary in api/console/text/pl.yaml.

research.approval_body: "{{.Caller}} prosi o zgodę na uruchamianie tego potoku według harmonogramu."
research.approval_title: "{{.Name}} czeka na zatwierdzenie"
research.awaits_approval: Wywołanie u dostawcy czeka na zatwierdzenie.
research.awaits_overpass: Czeka na swoją kolej na serwerze Overpass.
research.caller_label: "Wyszukiwanie dla: {{.Caller}}"
research.candidates_cost: Każdy sprawdzony kandydat kosztuje kredyty, nawet jeśli żaden się nie nada. Liczba leadów jest tylko celem.
research.choose_connection: Wybierz jedno z połączeń organizacji.
research.cost_uncertain: Koszt u dostawcy jest niepewny, więc kredyty ({{.Credits}}) pozostają w rezerwie, aż wywołanie się zakończy lub zostanie wyjaśnione.
research.ended_already: To wyszukiwanie już się zakończyło, więc nie można go anulować.
research.failed_title: "Niepowodzenie: {{.Name}}"
research.firing_failed: Nie udało się uruchomić ostatniego wyszukiwania z powodu błędu w Sluice. Kolejna próba nastąpi w następnym terminie. Przyczyna jest w logu Sluice.
research.given_up: Krok wyszukiwania wciąż kończył się błędem w Sluice, więc wyszukiwanie przerwano. Przyczyna jest w logu Sluice.
research.given_up_title: Sluice nie zdołał dokończyć wyszukiwania
research.interval_malformed: Podaj godziny z jednostką, na przykład 24h, od 1h do roku.
research.job_no_longer_open: Wyszukiwanie zakończyło się.
research.key_malformed: Klucz to jedno słowo ze znaków ASCII. Skopiuj go ponownie.
research.key_unreadable: Nie można odczytać zapisanego klucza źródła. Wpisz go ponownie.
research.key_unwanted: Klucz przyjmuje tylko google_maps.
research.last_page_unpriced: Nie udało się ustalić kosztu ostatniej strony wyszukiwania, więc nie naliczono za nią opłaty. Przyczyna jest w logu Sluice.
research.leads_body: "Nowe leady z ostatniego przebiegu: {{.Number}}."
research.leads_deleted: Leady usunięto, bo były starsze, niż ta instalacja je przechowuje.
research.leads_title: "{{.Name}}: są nowe leady"
research.limit_too_low: Koszt tego wyszukiwania w kredytach może wynieść {{.Cost}}, a jego limit to {{.Limit}}. Niczego nie uruchomiono ani nie naliczono.
research.month_below_run: Limit na miesiąc nie może być niższy niż limit na przebieg.
research.month_limit_reached: Koszt przebiegu w kredytach może wynieść {{.Cost}}, a z miesięcznego limitu potoku zostało {{.Left}}.
research.name_empty: Podaj nazwę.
research.no_sample_yet: Ten potok nie ma jeszcze próbki.
research.no_source: Wyszukiwanie jest niedostępne w tej organizacji, dopóki administrator nie skonfiguruje źródła.
research.not_ended_yet: To wyszukiwanie jeszcze się nie zakończyło.
research.overpass_share_used: "Ta instalacja wykorzystała dzisiejszy przydział serwera Overpass: 10 000 żądań lub 1 GB."
research.owner_lost_access: Jego właściciel nie może już wyszukiwać leadów.
research.owner_removed: Jego właściciela usunięto z organizacji.
research.pipeline_changed: Potok zmienił się od czasu jego odczytania. Wczytaj go ponownie.
research.pipeline_deleted: Jego potok został usunięty.
research.pipeline_unapproved: Jego potok nie jest już zatwierdzony.
research.rate_of_requests: żądań wyszukiwania
research.rate_of_searches: wyszukiwań
research.request_id_reused: Tego requestId użyto z innymi danymi. Wyślij te same, aby znaleźć tamto wyszukiwanie, albo nowy requestId dla innego.
research.restored: Sluice przywrócono z kopii zapasowej, w której to wyszukiwanie jeszcze trwało.
research.schedule_failed: Nie udało się ustawić harmonogramu, więc uruchomienia mogą następować w poprzednich terminach albo wcale. Sluice ponawia próby, a przyczyna jest w logu.
research.search_ended: Jego wyszukiwanie się zakończyło.
research.search_under_way: Ten potok ma trwające wyszukiwanie. Poczekaj na jego koniec.
research.source_needs_sign_in: Jego połączenie wymaga nowego logowania lub poświadczeń.
research.source_off: Jest wyłączone.
research.source_unavailable: Źródło {{.Source}} jest niedostępne. {{.Problem}} Administrator może to zmienić.
research.source_unconfigured: Nie jest skonfigurowane.
research.source_url_unreadable: Nie można odczytać zapisanego bazowego adresu URL.
research.source_without_key: Nie ma klucza API.
research.starter_lost_access: Osoba, która rozpoczęła wyszukiwanie, nie może już wyszukiwać.
research.stopped_title: "Zatrzymano: {{.Name}}"
research.too_many_open: Masz już najwyższą dozwoloną liczbę otwartych wyszukiwań ({{.Limit}}). Poczekaj, aż niektóre się zakończą, albo je anuluj.
research.too_many_pipelines: Masz już najwyższą dozwoloną liczbę potoków ({{.Limit}}). Najpierw usuń jeden.
research.too_often: Potok działa najwyżej raz na godzinę, więc podaj jedną minutę.
research.tool_not_served: Połączenie nie udostępnia tego narzędzia. Sprawdź, czy jest włączone i odpowiada oraz czy dopuszcza narzędzie o tej nazwie.
research.url_has_query: "Bazowy URL nie ma zapytania ani części po #."
research.url_unwanted: Do tego źródła prowadzi połączenie, więc nie ma ono własnego adresu URL.
research.vendor_settings_unwanted: Połączenie, narzędzie, mapowanie i rozmiar strony przyjmują tylko linkedin i shopify.
