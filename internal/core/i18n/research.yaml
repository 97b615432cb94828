# Research: refusals, how filters are applied, limitations, and why a search waits or stopped.
# The translations are written by a language model, to the glossaries in api/console/text.

- en: This search may cost {n} credits, and the organization has {m} available.
  pl: Koszt tego wyszukiwania w kredytach może wynieść {n}, a organizacja ma do dyspozycji {m}.
  de: Der Preis dieser Suche in Credits kann {n} erreichen, und die Organisation hat {m} verfügbar.
- en: This search may cost {n} credits, and the member's cap for this month leaves {m}.
  pl: Koszt tego wyszukiwania w kredytach może wynieść {n}, a z miesięcznego limitu członka zostało {m}.
  de: Der Preis dieser Suche in Credits kann {n} erreichen, und das Monatslimit des Mitglieds lässt noch {m} zu.
- en: This search may cost {n} credits, and its limit is {m}. Nothing was started or charged.
  pl: Koszt tego wyszukiwania w kredytach może wynieść {n}, a jego limit to {m}. Niczego nie uruchomiono ani nie naliczono.
  de: Der Preis dieser Suche in Credits kann {n} erreichen, und ihr Limit ist {m}. Es wurde nichts gestartet oder berechnet.
- en: A run may cost {n} credits, and the pipeline's limit for this month leaves {m}.
  pl: Koszt przebiegu w kredytach może wynieść {n}, a z miesięcznego limitu potoku zostało {m}.
  de: Der Preis eines Laufs in Credits kann {n} erreichen, und das Monatslimit der Pipeline lässt noch {m} zu.
- en: The code of the United Kingdom is GB.
  pl: Kod Wielkiej Brytanii to GB.
  de: Der Code des Vereinigten Königreichs ist GB.
- en: No country has this code.
  pl: Żaden kraj nie ma tego kodu.
  de: Kein Land hat diesen Code.
- en: Give a region within the country, not the country's code.
  pl: Podaj region w tym kraju, a nie kod kraju.
  de: Geben Sie eine Region im Land an, nicht den Ländercode.
- en: The lowest rating cannot be above the highest.
  pl: Najniższa ocena nie może przekraczać najwyższej.
  de: Die niedrigste Bewertung darf nicht über der höchsten liegen.
- en: Say what kind of business to look for.
  pl: Podaj, jakiego rodzaju firm szukać.
  de: Geben Sie an, welche Art von Unternehmen gesucht wird.
- en: Give a category or a keyword.
  pl: Podaj kategorię lub słowo kluczowe.
  de: Geben Sie eine Kategorie oder ein Stichwort an.
- en: Give a city or a state.
  pl: Podaj miasto lub region.
  de: Geben Sie eine Stadt oder eine Region an.
- en: The limit for a month cannot be below that for one run.
  pl: Limit na miesiąc nie może być niższy niż limit na przebieg.
  de: Das Limit für einen Monat darf nicht unter dem für einen Lauf liegen.
- en: Give hours with their unit, like 24h, from 1h up to a year.
  pl: Podaj godziny z jednostką, na przykład 24h, od 1h do roku.
  de: Geben Sie Stunden mit Einheit an, etwa 24h, von 1h bis zu einem Jahr.
- en: A pipeline runs once an hour at most, so give one minute.
  pl: Potok działa najwyżej raz na godzinę, więc podaj jedną minutę.
  de: Eine Pipeline läuft höchstens einmal pro Stunde. Geben Sie also eine Minute an.
- en: The pipeline has changed since you read it. Read it again.
  pl: Potok zmienił się od czasu jego odczytania. Wczytaj go ponownie.
  de: Die Pipeline hat sich inzwischen geändert. Laden Sie sie neu.
- en: This pipeline has a search under way. Wait for it to end.
  pl: Ten potok ma trwające wyszukiwanie. Poczekaj na jego koniec.
  de: Für diese Pipeline läuft eine Suche. Warten Sie, bis sie endet.
- en: This search has ended already, so it cannot be cancelled.
  pl: To wyszukiwanie już się zakończyło, więc nie można go anulować.
  de: Diese Suche ist schon beendet und lässt sich nicht abbrechen.
- en: The source {name} is unavailable.
  pl: Źródło {name} jest niedostępne.
  de: Die Quelle {name} ist nicht verfügbar.
- en: It is not configured.
  pl: Nie jest skonfigurowane.
  de: Sie ist nicht eingerichtet.
- en: It is switched off.
  pl: Jest wyłączone.
  de: Sie ist ausgeschaltet.
- en: Its stored base URL cannot be read.
  pl: Nie można odczytać zapisanego bazowego adresu URL.
  de: Ihre gespeicherte Basis-URL ist nicht lesbar.
- en: It has no API key.
  pl: Nie ma klucza API.
  de: Sie hat keinen API-Schlüssel.
- en: An administrator can change that.
  pl: Administrator może to zmienić.
  de: Die Administration kann das ändern.
- en: The connection does not serve this tool. Check that it is switched on and answers, and that it allows a tool of this name.
  pl: Połączenie nie udostępnia tego narzędzia. Sprawdź, czy jest włączone i odpowiada oraz czy dopuszcza narzędzie o tej nazwie.
  de: Die Verbindung bietet dieses Tool nicht an. Prüfen Sie, ob sie eingeschaltet ist, antwortet und ein Tool dieses Namens erlaubt.
- en: It is part of the text query, and Google decides what matches.
  pl: Jest częścią zapytania tekstowego, a o dopasowaniu decyduje Google.
  de: Das ist Teil der Textabfrage, und Google entscheidet, was passt.
- en: Records that say otherwise are dropped.
  pl: Rekordy, które temu przeczą, są odrzucane.
  de: Datensätze, die dem widersprechen, entfallen.
- en: Places outside the range are dropped, and so are those without a rating.
  pl: Miejsca spoza zakresu i miejsca bez oceny są odrzucane.
  de: Orte außerhalb des Bereichs und solche ohne Bewertung entfallen.
- en: The range is 0 to 5, so no place is dropped, not even one without a rating.
  pl: Zakres to od 0 do 5, więc żadne miejsce nie jest odrzucane, nawet bez oceny.
  de: Der Bereich ist 0 bis 5, daher entfällt kein Ort, auch keiner ohne Bewertung.
- en: The city is looked for in this state, and only the city's boundary filters places. One that crosses or touches the border brings places from beyond it.
  pl: Miasto jest szukane w tym regionie, a miejsca filtruje tylko granica miasta. Jeśli przecina ona granicę regionu lub jej dotyka, trafiają się miejsca spoza niego.
  de: Die Stadt wird in dieser Region gesucht, und nur die Stadtgrenze filtert Orte. Kreuzt oder berührt sie die Grenze der Region, kommen auch Orte von außerhalb hinzu.
- en: OpenStreetMap has no ratings, so it is ignored.
  pl: OpenStreetMap nie ma ocen, więc filtr jest pomijany.
  de: OpenStreetMap hat keine Bewertungen, daher bleibt das ohne Wirkung.
- en: Only places that reach into a boundary of this name are found.
  pl: Znajdowane są tylko miejsca w granicach o tej nazwie.
  de: Gefunden werden nur Orte, die in eine Grenze dieses Namens hineinreichen.
- en: Places whose listing has one are dropped. A business may have one that is not listed.
  pl: Miejsca, które mają to we wpisie, są odrzucane. Firma może to mieć, choć wpis o tym milczy.
  de: Orte, deren Eintrag das enthält, entfallen. Ein Unternehmen kann es auch ohne Eintrag haben.
- en: It is passed to the vendor, which decides what matches.
  pl: Trafia do dostawcy, który decyduje o dopasowaniu.
  de: Das geht an den Anbieter, der entscheidet, was passt.
- en: The source's mapping does not pass it to the vendor.
  pl: Mapowanie źródła nie przekazuje tego dostawcy.
  de: Die Zuordnung der Quelle gibt das nicht an den Anbieter weiter.
- en: It is ignored, and the whole country is searched.
  pl: Filtr jest pomijany i przeszukiwany jest cały kraj.
  de: Das bleibt ohne Wirkung, und das ganze Land wird durchsucht.
- en: Google lists no social profiles. Only places whose website is one are dropped.
  pl: Google nie podaje profili społecznościowych. Odrzucane są tylko miejsca, których stroną jest taki profil.
  de: Google führt keine Social-Media-Profile. Nur Orte, deren Website eines ist, entfallen.
- en: Google lists no e-mail addresses, so it is ignored.
  pl: Google nie podaje adresów e-mail, więc filtr jest pomijany.
  de: Google führt keine E-Mail-Adressen, daher bleibt das ohne Wirkung.
- en: It is matched against OpenStreetMap's English tags, such as dentist or shop=bakery.
  pl: Jest porównywana z angielskimi tagami OpenStreetMap, takimi jak dentist lub shop=bakery.
  de: Das wird mit den englischen Tags von OpenStreetMap verglichen, etwa dentist oder shop=bakery.
- en: The name must contain it.
  pl: Nazwa musi to zawierać.
  de: Der Name muss es enthalten.
- en: The boundary is looked for in this country, and one of that name just across the border matches too.
  pl: Obszar jest szukany w tym kraju, ale pasuje też obszar o tej nazwie tuż za granicą.
  de: Das Gebiet wird in diesem Land gesucht, und ein gleichnamiges direkt hinter der Grenze passt auch.
- en: Stores that lack one are still delivered and charged for.
  pl: Sklepy, którym czegoś brakuje, i tak są dostarczane i naliczane.
  de: Shops, denen etwas davon fehlt, werden trotzdem geliefert und berechnet.
- en: Google gives at most 60 results for one query, before any are filtered out. To get more, search smaller areas.
  pl: Google zwraca najwyżej 60 wyników na zapytanie, jeszcze przed filtrowaniem. Aby uzyskać więcej, przeszukuj mniejsze obszary.
  de: Google liefert höchstens 60 Ergebnisse pro Abfrage, noch vor dem Filtern. Durchsuchen Sie kleinere Gebiete, um mehr zu erhalten.
- en: Volunteers write OpenStreetMap, so businesses and their contact details are often missing.
  pl: OpenStreetMap tworzą wolontariusze, więc często brakuje firm i ich danych kontaktowych.
  de: OpenStreetMap wird von Freiwilligen gepflegt, daher fehlen oft Unternehmen und ihre Kontaktdaten.
- en: One search reads at most 2,000 places.
  pl: Jedno wyszukiwanie odczytuje najwyżej 2000 miejsc.
  de: Eine Suche liest höchstens 2.000 Orte.
- en: A match of search filters is no assessment of fit, interest, budget or authority.
  pl: Zgodność z filtrami nie jest oceną dopasowania, zainteresowania, budżetu ani uprawnień.
  de: Ein Filtertreffer sagt nichts über Eignung, Interesse, Budget oder Befugnis aus.
- en: Role and employer are the vendor's claim. Check both against a primary source before use.
  pl: Stanowisko i pracodawca to deklaracja dostawcy. Przed użyciem sprawdź oba w pierwotnym źródle.
  de: Position und Arbeitgeber sind Angaben des Anbieters. Prüfen Sie beides vor der Nutzung an einer Primärquelle.
- en: Sparse founder claims and inconsistent employment are held out, and no contact details are looked up.
  pl: Słabo udokumentowani założyciele i niespójne zatrudnienie są pomijane, a dane kontaktowe nie są wyszukiwane.
  de: Dürftig belegte Gründungen und widersprüchliche Anstellungen werden aussortiert, und Kontaktdaten werden nicht ermittelt.
- en: Each store is charged for once, with or without contact details.
  pl: Każdy sklep jest naliczany raz, z danymi kontaktowymi lub bez nich.
  de: Jeder Shop wird einmal berechnet, mit oder ohne Kontaktdaten.
- en: Leads are unverified, and finding few or none does not prove that there are no more.
  pl: Leady nie są zweryfikowane, a mała liczba wyników nie dowodzi, że nie ma ich więcej.
  de: Leads sind ungeprüft, und wenige oder keine Treffer beweisen nicht, dass es keine weiteren gibt.
- en: The search was broadened to the whole country, so leads can be outside the city or state.
  pl: Wyszukiwanie rozszerzono na cały kraj, więc leady mogą być spoza miasta lub regionu.
  de: Die Suche wurde auf das ganze Land erweitert, daher können Leads außerhalb der Stadt oder Region liegen.
- en: This search asks for more leads than the source can give.
  pl: To wyszukiwanie wymaga więcej leadów, niż źródło może dać.
  de: Diese Suche verlangt mehr Leads, als die Quelle liefern kann.
- en: Each candidate that is looked at costs credits, even if none qualifies. The number of leads is a target.
  pl: Każdy sprawdzony kandydat kosztuje kredyty, nawet jeśli żaden się nie nada. Liczba leadów jest tylko celem.
  de: Jeder geprüfte Kandidat kostet Credits, auch wenn keiner passt. Die Zahl der Leads ist ein Ziel.
- en: The vendor's cost is uncertain, so {n} credits stay held until its call has ended or is settled.
  pl: Koszt u dostawcy jest niepewny, więc kredyty ({n}) pozostają w rezerwie, aż wywołanie się zakończy lub zostanie wyjaśnione.
  de: Die Kosten beim Anbieter sind ungewiss. Die Credits ({n}) bleiben reserviert, bis sein Aufruf beendet oder geklärt ist.
- en: The vendor's call waits for approval.
  pl: Wywołanie u dostawcy czeka na zatwierdzenie.
  de: Der Aufruf beim Anbieter wartet auf Freigabe.
- en: It waits for its turn at the Overpass server.
  pl: Czeka na swoją kolej na serwerze Overpass.
  de: Sie wartet, bis sie beim Overpass-Server an der Reihe ist.
- en: The Overpass server is too busy.
  pl: Serwer Overpass jest przeciążony.
  de: Der Overpass-Server ist überlastet.
- en: The Overpass server ran out of time or memory. Search a smaller area.
  pl: Serwerowi Overpass zabrakło czasu lub pamięci. Przeszukaj mniejszy obszar.
  de: Dem Overpass-Server ging die Zeit oder der Speicher aus. Durchsuchen Sie ein kleineres Gebiet.
- en: The quota of the Places API is used up.
  pl: Limit Places API został wyczerpany.
  de: Das Kontingent der Places API ist aufgebraucht.
- en: Google refused the API key. Check it, and that its project has billing and the Places API (New) switched on.
  pl: Google odrzuciło klucz API. Sprawdź go oraz to, czy jego projekt ma włączone płatności i Places API (New).
  de: Google hat den API-Schlüssel abgelehnt. Prüfen Sie ihn und ob in seinem Projekt die Abrechnung und die Places API (New) eingeschaltet sind.
- en: The source answered with status {n}.
  pl: Źródło odpowiedziało kodem {n}.
  de: Die Quelle hat mit Status {n} geantwortet.
- en: Its pipeline is no longer approved.
  pl: Jego potok nie jest już zatwierdzony.
  de: Ihre Pipeline ist nicht mehr freigegeben.
- en: Its pipeline was deleted.
  pl: Jego potok został usunięty.
  de: Ihre Pipeline wurde gelöscht.
- en: Its search ended.
  pl: Jego wyszukiwanie się zakończyło.
  de: Die zugehörige Suche ist beendet.
- en: Its owner may no longer research.
  pl: Jego właściciel nie może już wyszukiwać leadów.
  de: Die Person, der sie gehört, darf nicht mehr recherchieren.
- en: "{caller} asks you to let this pipeline run on its schedule."
  pl: "{caller} prosi o zgodę na uruchamianie tego potoku według harmonogramu."
  de: "{caller} bittet Sie, diese Pipeline nach ihrem Zeitplan laufen zu lassen."
- en: "New leads from its last run: {n}."
  pl: "Nowe leady z ostatniego przebiegu: {n}."
  de: "Neue Leads aus dem letzten Lauf: {n}."
