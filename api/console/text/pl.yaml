# The console's texts in Polish, written by a language model. The keys are en.yaml's, in its order.
# The reader is "Ty", in forms that have no gender. Buttons are imperatives. A name from outside is never inflected.
# Plurals: one (1), few (2–4, 22–24, …), many (0, 5–21, …) and other (fractions).
#
# agent        agent            draft       szkic           routine          rutyna
# allowance    zezwolenie       endpoint    punkt końcowy   rule             reguła
# approval     zatwierdzenie    health      kondycja        run              przebieg
# approver     zatwierdzający   hold        wstrzymać       scope            zakres
# binding      powiązanie       member      członek         sealed           szyfrowany
# call         wywołanie        outage      awaria          service          usługa
# caller       zlecający        policy      zasada          service account  konto techniczne
# cap          limit            prompt      polecenie       settle           wyjaśnić
# connection   połączenie       provider    dostawca        sign-in          logowanie
# consent      zgoda            reject      odrzucić        tool             narzędzie
# credential   poświadczenia    revoke      unieważnić      watch            obserwacja
# lead         lead             pipeline    potok           source           źródło

# The languages, each in itself, and how this one writes dates (as layouts of Go's package time) and amounts

language.de: Deutsch
language.en: English
language.pl: Polski

format.day: "2.01.2006"
format.dollars: "{{.Amount}} USD"
format.moment: "2.01.2006, 15:04 MST"
format.percent: "{{.Number}}%"

# Shared components and the frame

ui.actions: Działania
ui.cancel: Anuluj
ui.copied: Skopiowano
ui.copy: Kopiuj
ui.pages: Strony
ui.peak: "Szczyt: {{.Amount}}"
ui.sections: Sekcje

layout.access: Dostęp
layout.build: Budowanie
layout.menu: Menu
layout.navigation: Główna
layout.organization: Organizacja
layout.sign_in: Zaloguj się ponownie w nowej karcie
layout.sign_out: Wyloguj się
layout.signed_out: Twoja sesja wygasła, więc ta strona jest nieaktualna.
layout.skip: Przejdź do treści
layout.theme: Motyw
layout.unreachable: Ta strona może być nieaktualna. Trwa kolejna próba…

theme.dark: Ciemny
theme.light: Jasny
theme.system: Jak w systemie

paging.newest: Najnowsze
paging.next: Następna
paging.older: Starsze
paging.previous: Poprzednia

tab.overview: Przegląd
tab.settings: Ustawienia

action.done: Gotowe
action.remove: Usuń
action.revoke: Unieważnij
action.save: Zapisz

field.agent: Agent
field.began: Początek
field.caller: Zlecający
field.email: Adres e-mail
field.expires: Wygasa
field.instructions: Instrukcje
field.name: Nazwa
field.new_password: Nowe hasło
field.new_password_hint: Co najmniej {{.Length}} znaków.
field.organization_name: Nazwa organizacji
field.password: Hasło
field.role: Rola
field.scopes: Zakresy
field.status: Stan
field.time: Czas

# Confirmations of a change

done.agent_created: Utworzono agenta.
done.agent_deleted: Usunięto agenta.
done.allowance_revoked: Zezwolenie zostało cofnięte. Następne wywołanie poczeka na zatwierdzenie.
done.bound: Dodano do szkicu.
done.changes_accepted: Zaakceptowano zmiany.
done.client_deleted: Usunięto klienta OAuth.
done.client_disconnected: Odłączono klienta.
done.connected: Połączono z serwerem.
done.connected_and_bound: Połączono i dodano do szkicu.
done.connection_deleted: Usunięto połączenie.
done.conversation_deleted: Usunięto rozmowę.
done.credits_granted: Dodano kredyty.
done.decided: Zapisano Twoje decyzje.
done.deleted: Usunięto.
done.disabled: Wyłączono połączenie.
done.draft_saved: Zapisano szkic.
done.enabled: Włączono połączenie.
done.group_created: Utworzono grupę.
done.group_deleted: Usunięto grupę.
done.invitation_revoked: Unieważniono zaproszenie.
done.joined: Należysz już do organizacji.
done.key_revoked: Unieważniono klucz.
done.made_main: To jest teraz Twoje główne konto.
done.member_removed: Usunięto członka.
done.model_deleted: Usunięto model.
done.model_tested: Model odpowiedział.
done.password_changed: Zmieniono hasło.
done.published: Opublikowano. Od teraz klienci dostają tę wersję.
done.role_changed: Zmieniono rolę.
done.rolled_back: Przywrócono wersję.
done.routine_deleted: Usunięto. Kolejnych przebiegów nie będzie.
done.saved: Zapisano.
done.search_cancelled: Wyszukiwanie anulowano.
done.service_account_created: Utworzono konto techniczne. Teraz wydaj mu klucz.
done.service_added: Dodano usługę.
done.service_deleted: Usunięto usługę.
done.set_up: Sluice jest gotowy do pracy.
done.signed_out: Wylogowano.
done.source_removed: Źródło usunięto.
done.switched: Przełączono organizację.
done.tested: Serwer odpowiada.
done.uploaded: Przesłano. Każdy dokument da się znaleźć, gdy zostanie odczytany.
done.webhook_deleted: Usunięto webhook.
done.webhook_tested: Webhook przyjął test.

# Errors

error.form_too_large: Formularz przekracza limit 1 MiB.
error.form_unreadable: Nie można odczytać formularza. Wróć i wyślij go ponownie.
error.home: Przejdź do strony głównej
error.no_such_page: Pod tym adresem nie ma strony.

error_title.conflict: W międzyczasie coś się zmieniło
error_title.forbidden: Twoja rola na to nie pozwala
error_title.internal: Coś poszło nie tak
error_title.invalid_input: Nieprawidłowe żądanie
error_title.not_found: Nic tu nie ma
error_title.rate_limited: Zbyt wiele żądań
error_title.too_large: Za dużo danych
error_title.unauthenticated: Musisz się zalogować
error_title.unavailable: Sluice jest niedostępny

# Getting in

sign_in.forgotten: Nie pamiętasz hasła? Administrator może dać Ci link do jego zresetowania.
sign_in.lead: Podaj adres e-mail i hasło.
sign_in.submit: Zaloguj się
sign_in.title: Zaloguj się do Sluice

setup.lead: Utwórz organizację i jej pierwszego właściciela. Ten link działa tylko raz.
setup.submit: Utwórz organizację
setup.title: Skonfiguruj Sluice

invitation.existing_password: Twoje hasło do Sluice
invitation.lead: Masz zaproszenie z rolą {{.Role}}.
invitation.new_password: Wybierz hasło
invitation.submit: Przyjmij zaproszenie
invitation.title: Dołącz do organizacji {{.Organization}}

reset.lead: Spowoduje to wylogowanie z pozostałych sesji i odłączenie Twoich klientów MCP.
reset.submit: Ustaw hasło
reset.title: Wybierz nowe hasło

sso.continue: Zaloguj się przez SSO
sso.lead: Użyj konta swojej organizacji.
sso.link: Powiąż i zaloguj się
sso.link_effect: "Od tej chwili logujesz się przez SSO. Przestaną działać: hasło, pozostałe sesje, Twoi klienci MCP i Twoje klucze API z zakresem accounts:use."
sso.link_help: Nie pamiętasz hasła albo go nie masz? Administrator może dać Ci link do jego zresetowania.
sso.link_lead: W Sluice jest już konto z Twoim adresem. Podaj raz jego hasło, aby potwierdzić, że należy do Ciebie.
sso.link_title: Powiąż swoje konto
sso.or: albo hasłem

# Approvals

approvals.approve_chosen: Zatwierdź zaznaczone
approvals.choose: Zaznacz {{.Tool}}
approvals.clear: Usuń zakończone z listy
approvals.count:
  one: "Czeka {{.Count}} wywołanie"
  few: "Czekają {{.Count}} wywołania"
  many: "Czeka {{.Count}} wywołań"
  other: "Czeka {{.Count}} wywołania"
approvals.empty: Nic nie czeka
approvals.empty_hint: Gdy wywołanie agenta wymaga zatwierdzenia, pojawia się tutaj i czeka na decyzję.
approvals.lead: Wywołania czekające na decyzję, od najstarszych.
approvals.lead_own: Wywołania czekające na Twoją decyzję, od najstarszych.
approvals.none_chosen: Najpierw zaznacz wywołania.
approvals.reject_chosen: Odrzuć zaznaczone
approvals.review: Przejrzyj
approvals.some_refused:
  one: Nie zapisano decyzji o {{.Count}} wywołaniu.
  few: "Nie zapisano decyzji o {{.Count}} wywołaniach. Pierwsze z nich:"
  many: "Nie zapisano decyzji o {{.Count}} wywołaniach. Pierwsze z nich:"
  other: "Nie zapisano decyzji o {{.Count}} wywołania. Pierwsze z nich:"
approvals.ticked: "Zaznaczone:"
approvals.title: Zatwierdzenia
approvals.too_large: Argumenty są długie. Otwórz wywołanie, aby je przeczytać i zdecydować.
approvals.unanswered: Sluice tego nie potwierdził. Jeśli wywołanie nadal czeka, spróbuj ponownie.
approvals.waiting: Oczekujące

approval.account: Konto
approval.allow_for: To narzędzie, przez {{.Span}}
approval.approve: Zatwierdź
approval.approved_by: "Dotąd zatwierdzone przez: {{.Names}}."
approval.arguments: Argumenty
approval.as_you: w Twoim imieniu, w granicach Twojej roli
approval.back: Wróć do listy
approval.covers: Co obejmuje zatwierdzenie
approval.decided_by: "Decyzja: {{.Name}}"
approval.description: Opis narzędzia podany przez serwer
approval.details: Szczegóły
approval.hidden_characters:
  one: Argumenty zawierają znak, który jest niewidoczny lub zmienia sposób wyświetlania tekstu. Pokazano go jako kod.
  few: Argumenty zawierają {{.Count}} znaki, które są niewidoczne lub zmieniają sposób wyświetlania tekstu. Każdy pokazano jako kod.
  many: Argumenty zawierają {{.Count}} znaków, które są niewidoczne lub zmieniają sposób wyświetlania tekstu. Każdy pokazano jako kod.
  other: Argumenty zawierają {{.Count}} znaku, które są niewidoczne lub zmieniają sposób wyświetlania tekstu. Każdy pokazano jako kod.
approval.identical: Identyczne wywołanie wykonano w ciągu ostatniej doby.
approval.identical_hint: "Zatwierdzenie wykona je ponownie. Ostatnio:"
approval.stopped_waiting: Zlecający przestał czekać.
approval.stopped_waiting_hint: "Zatwierdzenie i tak wyśle wywołanie, ale jego wyniku może nikt nie odczytać. Połączenie zerwano:"
approval.missing: Nie ma takiej prośby albo decyzja nie należy do Ciebie. Jeśli należysz do kilku organizacji, przełącz się na właściwą na stronie konta.
approval.missing_votes:
  one: Potrzebne jest jeszcze {{.Count}} zatwierdzenie.
  few: Potrzebne są jeszcze {{.Count}} zatwierdzenia.
  many: Potrzeba jeszcze {{.Count}} zatwierdzeń.
  other: Potrzeba jeszcze {{.Count}} zatwierdzenia.
approval.note: Notatka dla agenta
approval.note_hint: Jeśli odrzucasz, napisz dlaczego
approval.only_this: Tylko to wywołanie
approval.own_account: Twoje własne konto
approval.reason: Powód wstrzymania
approval.reject: Odrzuć
approval.restored: To wywołanie mogło już zostać wykonane.
approval.restored_hint: Czekało w kopii zapasowej, którą przywrócono, i od tamtej pory mogło zostać zatwierdzone i wysłane. Zanim je zatwierdzisz, sprawdź to na serwerze.
approval.sent_before: To wywołanie zostało już wysłane i mogło odnieść skutek. Zatwierdzenie wyśle je ponownie.
approval.settled_by: "Wyjaśnione przez: {{.Name}}"
approval.title: Prośba o zatwierdzenie

outcome.awaiting_approval: To wywołanie czeka na decyzję innej osoby.
outcome.cancelled: Anulowano. Wywołanie nie zostało wykonane.
outcome.expired: Wygasło. Nikt nie zdecydował na czas, więc wywołanie nie zostało wykonane.
outcome.failed: Wywołanie nie powiodło się.
outcome.outcome_unknown: Wywołanie zostało wysłane, ale jego wynik jest nieznany. Zanim je powtórzysz, sprawdź na serwerze.
outcome.rejected: Odrzucono. Wywołanie nie zostało wykonane.
outcome.running: Wywołanie jest w toku.
outcome.succeeded: Wywołanie powiodło się.

call_status.awaiting_approval: Czeka na zatwierdzenie
call_status.cancelled: Anulowane
call_status.expired: Wygasłe
call_status.failed: Nieudane
call_status.outcome_unknown: Wynik nieznany
call_status.rejected: Odrzucone
call_status.running: W toku
call_status.succeeded: Udane

# Connections

connections.count:
  one: "{{.Count}} serwer"
  few: "{{.Count}} serwery"
  many: "{{.Count}} serwerów"
  other: "{{.Count}} serwera"
connections.lead: Zdalne serwery, z których agenci biorą narzędzia.
connections.server: Serwer
connections.title: Serwery MCP

side.organization: Organizacja
side.personal: Twoje

side_empty.organization: Nie połączono żadnego serwera
side_empty.personal: Nie masz własnych kont

side_empty_hint.organization: Połącz zdalny serwer MCP, podając jego URL lub wybierając go z katalogu. Sluice przechowuje poświadczenia, a agenci dostają tylko te narzędzia, na które zezwolisz.
side_empty_hint.personal: Niektórzy agenci działają w imieniu osoby, która z nimi rozmawia. Połącz własne konto w usłudze, a użyją go dla Ciebie i dla nikogo innego.

import.again: Importuj inny plik
import.bridge: Most do serwera stdio
import.choose_one: Wybrano plik i wklejono tekst. Podaj tylko jedno z nich.
import.dry_run: Tylko pokaż, co by się stało
import.dry_run_hint: Sluice niczego nie połączy ani nie odpyta.
import.entry: W pliku
import.file: Albo wklej treść
import.file_hint: Komentarze i końcowe przecinki są dozwolone. Tokeny i nagłówki są szyfrowane, a reszta pliku nie jest przechowywana.
import.lead: Połącz zdalne serwery z pliku mcp.json programu Claude, Cursor lub VS Code jako konta organizacji. Serwery już połączone pozostaną bez zmian.
import.link: Importuj
import.outcome: Wynik
import.retype: Sekrety nigdy nie wracają do przeglądarki. Wybierz lub wklej plik ponownie.
import.submit: Importuj serwery
import.title: Import z klienta
import.upload: Plik
import.values: Wartości symboli zastępczych
import.values_hint: Opcjonalne. Po jednej w wierszu, jako NAME=wartość dla ${NAME}, ${env:NAME} lub ${input:NAME}.
import.values_line: Wiersz {{.Line}} nie ma postaci NAME=wartość.
import_outcome.connected: Połączono
import_outcome.exists: Już połączony
import_outcome.failed: Niepowodzenie
import_outcome.planned: Zostałby połączony
import_outcome.skipped: Pominięto

connect.address_and_name: Adres i nazwa
connect.headers: Własne nagłówki
connect.headers_hint: "Opcjonalne. Po jednym w wierszu, jako Nazwa: wartość. Są szyfrowane tak jak token."
connect.label: Etykieta
connect.label_hint: Widać ją przy zatwierdzaniu. Wymagana od drugiego konta w tej samej usłudze.
connect.masked_url_hint: "*** ukrywa część, która może być kluczem. Zostaw URL bez zmian, aby użyć tego klucza."
connect.mirrored: Nikt nie zweryfikował tego serwera. W rejestrze figuruje jako {{.Key}}, a to, co tu wpiszesz, trafi do {{.URL}}.
connect.more: Wysyłaj inne nagłówki
connect.name: Nazwa
connect.name_hint: "Prefiks narzędzi: małe litery, cyfry i łączniki."
connect.narrow: Ogranicz, kto może z niego korzystać
connect.no_service: Brak
connect.optional_header: Opcjonalne. Wartość jest szyfrowana i wysyłana w nagłówku {{.Header}}.
connect.personal: Moje własne konto
connect.personal_hint: Używane tylko dla Ciebie przez agentów działających w imieniu użytkownika.
connect.required_header: Wymagane, chyba że się zalogujesz. Wartość jest szyfrowana i wysyłana w nagłówku {{.Header}}.
connect.retype: Sekrety nigdy nie wracają do przeglądarki. Wpisz ponownie token, sekret lub nagłówki.
connect.secret_in_host: Ta wartość trafia do nazwy hosta, którą widać na kartach zatwierdzeń i w dziennikach.
connect.self_hosted_hint: Ta usługa nie ma jednego adresu. Podaj adres swojego serwera.
connect.service: Usługa
connect.service_hint: Usługa, do której należy to konto. Po niej agenci znajdują Twoje własne konta.
connect.service_title: "Połącz: {{.Name}}"
connect.shared: Jedno wspólne konto
connect.shared_hint: Konfigurowane raz i takie samo dla każdego, kto korzysta z powiązanego z nim agenta.
connect.sign_in: Zaloguj się przez OAuth
connect.sign_in_hint: Wyrażasz zgodę u dostawcy, a Sluice odnawia logowanie.
connect.submit: Połącz
connect.title: Połącz serwer
connect.token: Token Bearer
connect.token_and_sign_in: Wpisano token i wybrano logowanie. Wybierz jedno z nich.
connect.token_hint: Opcjonalny. Jest szyfrowany i nie będzie już pokazywany.
connect.url: URL serwera
connect.url_hint: Streamable HTTP lub SSE. Sluice sam to rozpozna.
connect.whose: Czyje konto
connect.with_token: Token albo nic
connect.with_token_hint: Dla serwera, który przyjmuje klucz API lub jest otwarty dla wszystkich.

probe.needs_client: Ten serwer oferuje logowanie, ale tylko z klientem, którego utworzysz u jego dostawcy.
probe.no_sign_in: Ten serwer nie oferuje logowania. Może przyjmować token albo niczego nie wymagać.
probe.registers: Ten serwer oferuje logowanie. Przycisk „Połącz” przeniesie Cię do jego dostawcy.

connection.allowed_lead: Żaden agent nie użyje narzędzia, które tu pominiesz. Każdy agent może jeszcze zawęzić tę listę.
connection.check_failed: Ostatnie sprawdzenie nie powiodło się.
connection.checked: Ostatnie sprawdzenie
connection.credential: Poświadczenia
connection.disabled: Wyłączone
connection.disabled_notice: To połączenie jest wyłączone. Poświadczenia są zachowane, ale żaden agent nie może go używać.
connection.draft_only: Tylko w szkicu
connection.enable: Włącz
connection.main: Główne
connection.make_main: Ustaw jako główne
connection.masked_url: "*** ukrywa część, która może być kluczem. Widzą ją tylko administratorzy i osoba, która wpisała URL."
connection.no_service: To konto nie należy do żadnej usługi z katalogu, więc żaden agent go nie użyje.
connection.open_settings: Otwórz ustawienia
connection.test: Testuj
connection.tools_hint: Według listy z ostatniego udanego sprawdzenia. „Tylko odczyt” to deklaracja samego serwera.
connection.transport: Transport
connection.unchecked: Niesprawdzone
connection.unused: Żaden agent nie używa tego serwera.
connection.used_by: Używane przez

connection_status.error: Nie działa
connection_status.needs_authorization: Wymaga autoryzacji
connection_status.ok: Połączono

auth_type.bearer: Token Bearer
auth_type.headers: Własne nagłówki
auth_type.none: Brak
auth_type.oauth: Logowanie OAuth

transport.sse: SSE
transport.streamable: Streamable HTTP
transport.streamable-legacy: Streamable HTTP (2025)

settings.affected:
  one: "{{.Count}} agent straci jego narzędzia:"
  few: "{{.Count}} agenci stracą jego narzędzia:"
  many: "{{.Count}} agentów straci jego narzędzia:"
  other: "{{.Count}} agenta straci jego narzędzia:"
settings.delete: Usuń połączenie
settings.delete_effect: Poświadczenia zostaną skasowane, logowanie unieważnione u dostawcy, a oczekujące wywołania nie zostaną wykonane. Tego nie można cofnąć.
settings.delete_hint: Kasuje poświadczenia i odbiera narzędzia wszystkim agentom.
settings.delete_question: Usunąć „{{.Name}}”?
settings.disable: Wyłącz połączenie
settings.disable_effect: Żadne wywołanie nie trafi do tego serwera, dopóki go ponownie nie włączysz. Oczekujące wywołanie zatwierdzone w tym czasie zostanie anulowane.
settings.disable_hint: Zatrzymuje wszystkie wywołania i zachowuje poświadczenia.
settings.disable_question: Wyłączyć „{{.Name}}”?
settings.headers_hint: "Zapisane: {{.Names}}. Zostaw puste, aby je zachować, albo wpisz wszystkie od nowa, jako Nazwa: wartość."
settings.instructions: Przekazuj instrukcje serwera
settings.instructions_hint: Model czyta je jak instrukcje samego agenta, więc włącz to tylko dla zaufanego serwera.
settings.remove_headers: Usuń zapisane nagłówki
settings.remove_token: Usuń zapisany token
settings.sign_out: Usuń logowanie i unieważnij je u dostawcy
settings.timeout: Limit czasu wywołania
settings.timeout_hint: W sekundach.
settings.token_hint: Token jest zapisany. Zostaw puste, aby go zachować.
settings.token_replaces_sign_in: Zostaw puste, aby zachować logowanie. Token je zastąpi.
settings.url_hint: Nowy URL kasuje zapisany token, nagłówki i logowanie. Zmiana adresu URL lub poświadczeń anuluje oczekujące wywołania.
settings.use_oauth: Zamiast tego zaloguj się przez OAuth

rename_hint.organization: Prefiks narzędzi. Jego zmiana zmienia ich nazwy u wszystkich agentów.
rename_hint.personal: Tylko dla Ciebie. Narzędzia biorą prefiks od usługi.

calls.empty: Nie ma jeszcze wywołań
calls.empty_hint: Tu pojawia się każde wywołanie tego serwera przez agenta, bez argumentów i wyniku.
calls.title: Wywołania
calls.tool: Narzędzie

tools.all: Wszystkie narzędzia
tools.all_hint: Także te, które serwer doda później.
tools.allowed: Dozwolone narzędzia
tools.count:
  one: "{{.Count}} narzędzie"
  few: "{{.Count}} narzędzia"
  many: "{{.Count}} narzędzi"
  other: "{{.Count}} narzędzia"
tools.count_of:
  one: "{{.Allowed}} z {{.Count}} narzędzia"
  few: "{{.Allowed}} z {{.Count}} narzędzi"
  many: "{{.Allowed}} z {{.Count}} narzędzi"
  other: "{{.Allowed}} z {{.Count}} narzędzia"
tools.none: Brak narzędzi do pokazania
tools.none_hint: Narzędzia serwera pojawią się po udanym teście połączenia.
tools.not_allowed: Niedozwolone
tools.not_offered: Wybrane wcześniej, teraz niedostępne.
tools.read_only: Tylko odczyt
tools.some: Tylko wybrane narzędzia
tools.some_hint: Nowe narzędzie jest niedostępne, dopóki go nie wybierzesz.
tools.title: Narzędzia

# Signing in to a server

authorize.continue: Przejdź do {{.Host}}
authorize.effect: Przejdziesz do dostawcy wskazanego przez {{.Host}}. Obecne poświadczenia działają do Twojego powrotu. Potem wywołania, które czekają z nimi na zatwierdzenie, zostaną anulowane.
authorize.leaving: Przechodzisz do dostawcy
authorize.missing: Nie ma takiego połączenia albo nie możesz go autoryzować. Jeśli należysz do kilku organizacji, przełącz się na właściwą na stronie konta.
authorize.submit: Autoryzuj
authorize.title: "Autoryzuj: {{.Name}}"
authorize.wanted: "Serwer prosi o: {{.Scopes}}."

authorize_lead.organization: Każdy, kto użyje agenta z tym połączeniem, będzie działać jako konto, na które się zalogujesz. Użyj konta, nad którym organizacja ma kontrolę.
authorize_lead.personal: Agenci użyją tego konta dla Ciebie i dla nikogo innego.

client_form.callback: Zwrotny adres URL
client_form.callback_hint: Utwórz u dostawcy klienta z dokładnie tym adresem przekierowania.
client_form.id: Identyfikator klienta
client_form.own: Własny klient
client_form.secret: Sekret klienta
client_form.secret_hint: Dla klienta publicznego zostaw puste.
client_form.unattended: Bez logowania osoby
client_form.unattended_hint: Używa dostępu samego klienta (client credentials). Tylko dla wspólnego konta.

provider.anthropic: Anthropic
provider.omit_resource: Pomijaj parametr resource
provider.omit_resource_hint: Dla dostawcy, który go odrzuca. Microsoft Entra jest rozpoznawany automatycznie.
provider.openai: Zgodny z OpenAI
provider.scope_on_refresh: Wysyłaj zakresy przy każdym odnowieniu
provider.scope_on_refresh_hint: Dla dostawcy, który wymaga ich ponownie.
provider.scopes_hint: Oddzielone spacjami. Zostaw puste, aby poprosić o te, które wskazuje serwer.
provider.settings: Ustawienia dostawcy

sign_in_outcome.bad: Logowanie nie powiodło się.
sign_in_outcome.good: Zalogowano. Serwer odpowiada.
sign_in_outcome.info: Kończenie logowania…
sign_in_outcome.warning: Zalogowano, ale pierwsze sprawdzenie serwera nie powiodło się.

grant.again: Autoryzuj ponownie
grant.authorizer_left: Osoba, która autoryzowała to połączenie ({{.Email}}), opuściła organizację. Połączenie działa, dopóki dostawca nie odbierze jej dostępu. Autoryzuj je ponownie kontem, nad którym organizacja ma kontrolę.
grant.authorizer_left_badge: Osoba autoryzująca odeszła
grant.by: Autoryzowane przez
grant.hint: Sluice odnawia token, jeśli dostawca na to pozwala.
grant.provider: Dostawca
grant.retrying: Sluice spróbuje ponownie. {{.Reason}}
grant.title: Logowanie
grant.unattended: Sam klient

# The catalog

catalog.accounts: Pokaż połączenia
catalog.all: Wszystkie
catalog.browse: Przeglądaj katalog
catalog.category: Kategoria
catalog.configure: Konfiguruj
catalog.connected: Połączono
catalog.empty: Żadna usługa nie pasuje
catalog.empty_hint: Każdy inny serwer można połączyć, podając jego URL.
catalog.find: Znajdź usługę
catalog.search: Szukaj
catalog.self_hosted: Własny hosting
catalog.show: Pokaż
catalog.title: Katalog

source.curated: Wyselekcjonowane
source.custom: Własne
source.organization: Dodane tutaj
source.registry: Rejestr

check.failed: "Wynik sprawdzenia: {{.Outcome}}"
check.no_sign_in: Przy sprawdzeniu nie oferował logowania
check.passed: Sprawdzono
check.tools:
  one: "{{.Count}} narzędzie, tylko do odczytu: {{.ReadOnly}}"
  few: "{{.Count}} narzędzia, tylko do odczytu: {{.ReadOnly}}"
  many: "{{.Count}} narzędzi, tylko do odczytu: {{.ReadOnly}}"
  other: "{{.Count}} narzędzia, tylko do odczytu: {{.ReadOnly}}"

check_outcome.broken: Uszkodzony
check_outcome.busy: Zajęty
check_outcome.duplicate: Duplikat
check_outcome.open: Otwarty
check_outcome.refused: Odmowa
check_outcome.sign_in: Logowanie
check_outcome.token: Token
check_outcome.unreachable: Nieosiągalny

upkeep.check: Sprawdzenie katalogu
upkeep.check_effect: Sluice odpyta każdy serwer, bez poświadczeń. Serwery z rejestru, które nie odpowiedzą, przestaną być oferowane we wszystkich organizacjach.
upkeep.check_hint: Ustala, które serwery odpowiadają i jak udzielają dostępu. Działa tylko na Twoje żądanie.
upkeep.check_question: Sprawdzić katalog?
upkeep.checked: Sprawdzono
upkeep.mirror: Kopia rejestru
upkeep.mirror_hint: Zdalne serwery z rejestru MCP, widoczne po wyselekcjonowanych. Gdy ustawiono SLUICE_REGISTRY_URL, synchronizacja odbywa się co godzinę.
upkeep.mirrored: Skopiowane serwery
upkeep.never_checked: Katalog nie był jeszcze sprawdzany.
upkeep.never_synced: Nie zsynchronizowano żadnego rejestru.
upkeep.of: "{{.Done}} z {{.Total}}"
upkeep.records: Odczytane rekordy
upkeep.removed: Usunięte serwery
upkeep.skipped: Błędne rekordy
upkeep.skipped_record: Rekord
upkeep.skipped_why: Powód pominięcia
upkeep.start_check: Rozpocznij sprawdzanie
upkeep.superseded: Starsze wersje
upkeep.sync: Synchronizuj teraz
upkeep.title: Synchronizacja i sprawdzanie
upkeep.which: Wpisy
upkeep.withdrawn: Usunięte lub wycofane
upkeep.without_remote: Bez adresu HTTPS

category.business: Biznes
category.communication: Komunikacja
category.data: Dane
category.development: Programowanie
category.google-cloud: Google Cloud
category.google-workspace: Google Workspace
category.marketing: Marketing
category.observability: Monitorowanie
category.other: Inne
category.productivity: Produktywność
category.project-management: Zarządzanie projektami

service_auth.none: Otwarty
service_auth.oauth: Logowanie
service_auth.token: Token

service.add: Dodaj usługę
service.delete: Usuń usługę
service.delete_effect: Razem z nią zniknie jej klient OAuth, co zakończy wykonane nim logowania. Inne połączenia z usługą pozostaną, a powiązanych z nią agentów nie będzie można ponownie opublikować.
service.delete_hint: Usuwa ją z katalogu.
service.description: Opis
service.key: Klucz
service.key_hint: "Prefiks narzędzi: małe litery, cyfry i łączniki. Nie można go zmienić."
service.lead: Członkowie mogą łączyć własne konta w usłudze z katalogu, a agenci mogą przez nie działać.
service.new: Dodaj usługę
service.new_url_hint: Nowy URL usuwa klienta OAuth. Połączenia zachowują dotychczasowy adres.
service.url_hint: Jest szyfrowany. Każdy członek może się z nim połączyć, a ścieżkę i parametry widzą tylko administratorzy.

stored_client.delete: Usuń klienta
stored_client.delete_hint: Kończy wszystkie wykonane nim logowania.
stored_client.delete_question: Usunąć klienta OAuth usługi {{.Name}}?
stored_client.effect: Zastąpienie lub usunięcie klienta kończy wszystkie wykonane nim logowania, dopóki każda osoba nie autoryzuje się ponownie.
stored_client.lead: Zapisz jednego dla całej organizacji, a członkom wystarczy przycisk „Połącz”.
stored_client.save: Zapisz klienta
stored_client.stored: "Zapisany klient: {{.ID}}."
stored_client.title: Klient OAuth

# Health

health.cause: Przyczyna
health.chart: Dostępność {{.Uptime}}, opóźnienie {{.Latency}}
health.chart_hint: Każdy słupek to godzina. Im wyższy zielony, tym wolniej odpowiadał serwer. Czerwony oznacza awarię.
health.down: Awaria
health.down_for: Awaria od {{.Span}}
health.empty: Nie ma jeszcze czego monitorować
health.empty_hint: Każde połączenie organizacji jest regularnie sprawdzane, a jego dostępność i opóźnienie widać tutaj.
health.lasted: Czas trwania
health.latency: Opóźnienie
health.milliseconds: "{{.Number}} ms"
health.no_outages: Ten serwer nie miał awarii.
health.now: teraz
health.ongoing: Trwa
health.outages: Awarie
health.provider_down: Awaria dostawcy
health.swept: Ostatnie planowe sprawdzenie
health.title: Kondycja
health.two_days: Ostatnie 48 godzin
health.unchecked: Brak sprawdzenia
health.uptime: Dostępność
health.week: Ostatnie 7 dni

outage_cause.credential: Poświadczenia
outage_cause.provider: Dostawca logowania
outage_cause.server: Serwer

span.hours: "{{.Number}} godz. {{.Minutes}} min"
span.minutes: "{{.Number}} min"
span.seconds: "{{.Number}} s"

# Notifications

notifications.empty: Brak powiadomień
notifications.empty_hint: Tu pojawiają się czekające na Ciebie wywołania, awarie serwerów i wygasłe logowania.
notifications.lead: Co wymaga Twojej uwagi i jak się o tym dowiadujesz.
notifications.mark_read: Oznacz jako przeczytane
notifications.no_mail: Ta instalacja nie ma serwera poczty, więc e-maile nie są wysyłane. Osoba, która ją utrzymuje, może ustawić SLUICE_SMTP_URL.
notifications.only_here: Nie skonfigurowano poczty ani webhooka, więc o czekającym wywołaniu lub awarii można się dowiedzieć dopiero po otwarciu Sluice.
notifications.title: Powiadomienia
notifications.unread: Nowe
notifications.yours: Twoje

channel.email: E-mailem
channel.in_app: W Sluice

kind.approval_reminder: Prośba o zatwierdzenie wkrótce wygaśnie
kind.approval_requested: Wywołanie czeka na zatwierdzenie
kind.authorization_needed: Połączenie wymaga autoryzacji
kind.authorizer_left: Odeszła osoba, która autoryzowała połączenie
kind.call_ended: Wstrzymane wywołanie zakończyło się
kind.mcp_server_down: Serwer nie odpowiada
kind.mcp_server_recovered: Serwer znów odpowiada
kind.pipeline_approval: Potok czeka na zatwierdzenie
kind.pipeline_failed: Potok nie zadziałał lub został zatrzymany
kind.pipeline_leads: Potok ma nowe leady
kind.routine_disabled: Zatrzymano rutynę lub obserwację
kind.routine_failed: Rutyna lub obserwacja nie powiodła się
kind.tools_changed: Zmieniły się narzędzia serwera
kind.watch_report: Obserwacja ma raport

kind_hint.approval_reminder: Raz dla każdego wywołania, które nadal na Ciebie czeka.
kind_hint.approval_requested: Dla każdego wywołania, o którym możesz zdecydować.
kind_hint.authorization_needed: Dla administratorów i autora połączenia, raz, dopóki znów nie zadziała. Także gdy przebieg czeka na Twoje konto.
kind_hint.authorizer_left: Dla administratorów, gdy wspólne logowanie zależy od byłego członka.
kind_hint.call_ended: Dla Twojego wywołania, na które zlecający już nie czekał.
kind_hint.mcp_server_down: Dla administratorów i autorów powiązanych agentów, raz na awarię.
kind_hint.mcp_server_recovered: Dla tych samych osób, gdy awaria się skończy.
kind_hint.pipeline_approval: Dla jego właściciela, gdy klient prosi o aktywację.
kind_hint.pipeline_failed: Dla jego właściciela, raz, dopóki znów nie zadziała.
kind_hint.pipeline_leads: Dla jego właściciela, po każdym przebiegu, który coś znajdzie.
kind_hint.routine_disabled: "Gdy traci uprawnienia: dla osoby, w której imieniu działała, a w przypadku rutyny także dla administratorów."
kind_hint.routine_failed: Dla osoby, w której imieniu działa, raz, dopóki znów nie zadziała.
kind_hint.tools_changed: Dla administratorów albo właściciela konta osobistego.
kind_hint.watch_report: Dla jej właściciela, z linkiem do raportu.

webhooks.add: Dodaj webhook
webhooks.by_host: Według adresu URL
webhooks.delete: Usuń webhook
webhooks.delete_effect: Jego URL i sekret do podpisów zostaną skasowane, a niedostarczone wiadomości przepadną.
webhooks.delete_hint: Aby go tylko wstrzymać, odznacz wszystkie rodzaje.
webhooks.empty: Nie ma jeszcze webhooków
webhooks.failing: Nie działa
webhooks.format: Format
webhooks.kinds: Co wysyłać
webhooks.kinds_hint: Nic o kontach osobistych nie jest wysyłane, podobnie jak argumenty wywołań.
webhooks.last_failed: Ostatnie dostarczenie nie powiodło się.
webhooks.lead: Webhook wysyła powiadomienia organizacji na kanał Slacka lub do Twojej własnej usługi.
webhooks.new: Dodaj webhook
webhooks.paused: Wstrzymany
webhooks.secret: Sekret do podpisów
webhooks.secret_hint: Twoja usługa może nim weryfikować każde żądanie, używając dowolnej biblioteki Standard Webhooks. Slack go nie potrzebuje.
webhooks.secret_once: Skopiuj sekret teraz. Nie będzie już pokazywany.
webhooks.test: Wyślij test
webhooks.title: Webhooki
webhooks.unused: Jeszcze nieużywany
webhooks.url: URL
webhooks.url_hint: Jest szyfrowany, a później widać tylko jego host.
webhooks.working: Działa

webhook_format.slack: Slack
webhook_format.standard: Standardowy

# Sharing

sharing.agent_lead: Określa, kto widzi agenta i kto może go używać, także swoimi kluczami, przy każdym wywołaniu.
sharing.connection_lead: Określa, kto widzi połączenie i kto może je powiązać z agentem. Taki agent odpowiada każdemu, kto może go używać.
sharing.everyone: Wszyscy
sharing.everyone_hint: Każdy członek, któremu pozwala na to rola.
sharing.find: Wpisz, aby kogoś znaleźć
sharing.people: Grupy i członkowie
sharing.read_only: Może to zmienić tylko autor, właściciel lub administrator.
sharing.some: Wybrane osoby
sharing.some_hint: Osoby, które wybierzesz, a także autor, właściciele i administratorzy.
sharing.title: Kto ma dostęp

# Agents

agents.count:
  one: "{{.Count}} agent"
  few: "{{.Count}} agenci"
  many: "{{.Count}} agentów"
  other: "{{.Count}} agenta"
agents.empty: Nie ma jeszcze agentów
agents.empty_hint: Agent to osobny punkt końcowy MCP z wybranymi przez Ciebie narzędziami i zasadą, która określa, jakie wywołania czekają na człowieka.
agents.lead: Każdy to punkt końcowy MCP z własnymi narzędziami i zasadą zatwierdzania.
agents.title: Agenci
agents.updated: Zmieniono

new_agent.architect: Albo niech agentów buduje agent
new_agent.architect_hint: Architekt ma narzędzia Sluice i umiejętność korzystania z nich. Działa w imieniu rozmówcy, a o każdą zmianę najpierw pyta.
new_agent.architect_submit: Utwórz Architekta
new_agent.name_hint: Zatwierdzający widzą ją przy każdej prośbie. Powstaje z niej adres punktu końcowego, który nie zmienia się po zmianie nazwy.
new_agent.platform: Daj mu własne narzędzia Sluice
new_agent.submit: Utwórz i wybierz narzędzia
new_agent.title: Nowy agent

agent.chat: Otwórz czat
agent.connect_account: Połącz swoje
agent.deferred: Przez wyszukiwanie
agent.has_changes: Zmiany w szkicu
agent.held: Wymaga zatwierdzenia
agent.hidden: Ukryte narzędzia
agent.hidden_hint: Są dozwolone, ale klienci ich nie dostają.
agent.missing_account: Ten agent działa przez własne konto każdej osoby w usłudze {{.Service}}. Nie masz tam działającego konta, więc jej narzędzi nie ma na liście.
agent.no_tools: Ten agent nie udostępnia narzędzi
agent.no_tools_hint: Żaden powiązany serwer nie odpowiada albo żadne z ich narzędzi nie jest dozwolone.
agent.open_connection: Otwórz połączenie
agent.open_draft: Otwórz szkic
agent.passes: Działa od razu
agent.published: Opublikowano
agent.published_version: Wersja {{.Version}}
agent.rules_first: Najpierw reguły
agent.tools_hint: To, co teraz udostępnia opublikowana wersja.
agent.try_draft: Wypróbuj szkic
agent.unavailable: Narzędzia serwera {{.Name}} są niedostępne.
agent.unpublished: Nieopublikowany
agent.unpublished_hint: Punkt końcowy agenta niczego nie udostępnia, dopóki szkic nie zostanie opublikowany.

client.command: Claude Code
client.create_key: Utwórz klucz
client.key_hint: Klient, który się nie loguje, potrzebuje klucza API z zakresem agents:run.
client.lead: Z tego agenta może korzystać każdy klient MCP obsługujący Streamable HTTP.
client.others: Konfiguracja dla innych klientów
client.title: Połącz klienta
client.url: URL MCP
client.without_key: Zamiast klucza zaloguj się z poziomu klienta

draft.add_account: Dodaj kolejne konto
draft.add_server: Dodaj serwer
draft.advanced: Zaawansowane
draft.all_tools_hint: Wszystkie, na które pozwala połączenie, teraz i później.
draft.always_asks: Zawsze najpierw pytaj
draft.ask_first: Najpierw pytaj
draft.bindings_hint: Zaznacz konta, których narzędzia dostanie ten agent.
draft.connect_account: Połącz konto
draft.delete: Usuń agenta
draft.delete_effect: Klienci adresu {{.URL}} przestaną działać, a oczekujące wywołania agenta nie zostaną wykonane. Znikną też jego wersje, rutyny i obserwacje. Tego nie można cofnąć.
draft.delete_hint: Zamyka jego punkt końcowy oraz kasuje szkic i wszystkie wersje.
draft.delete_question: Usunąć „{{.Name}}”?
draft.deleted_bindings:
  one: Usunięto połączenie powiązane z tym szkicem. Po zapisaniu zniknie ze szkicu.
  few: Usunięto {{.Count}} połączenia powiązane z tym szkicem. Po zapisaniu znikną ze szkicu.
  many: Usunięto {{.Count}} połączeń powiązanych z tym szkicem. Po zapisaniu znikną ze szkicu.
  other: Usunięto {{.Count}} połączenia powiązanego z tym szkicem. Po zapisaniu znikną ze szkicu.
draft.each_persons: "{{.Service}}: własne konto każdej osoby"
draft.hint: Klienci nie widzą szkicu, dopóki nie zostanie opublikowany.
draft.instructions_hint: Opcjonalne. Dostaje je model agenta oraz każdy klient, który się łączy.
draft.max_steps: Kroki w przebiegu
draft.max_steps_hint: Ile tur model może wykonać dla jednego polecenia, najwyżej 1000.
draft.model_hint: Mając model, Sluice może uruchamiać agenta w czacie lub według harmonogramu.
draft.more: Więcej opcji
draft.name_length: Najdłuższa nazwa narzędzia
draft.name_length_hint: Zmniejsz dla klienta, który przyjmuje tylko krótkie nazwy.
draft.narrowed: Odpowiada każdemu, kto może używać agenta
draft.no_model: Brak, tylko dla klientów MCP
draft.no_own_tools: Połącz własne konto, aby zobaczyć narzędzia i wybrać spośród nich.
draft.own_accounts_hint: "Agent działa jako osoba, która go wywołuje. W Twoim przypadku używa: {{.Accounts}}."
draft.partial: Lista obejmuje tylko pierwsze połączenia ({{.Number}}). Każde inne dodasz z jego strony.
draft.personal_hint: Agent działa jako osoba, która go wywołuje, a każdy łączy swoje konto, gdy go potrzebuje.
draft.platform: Sam Sluice
draft.platform_hint: Agenci, członkowie, wywołania i kondycja, w imieniu zlecającego. Każda zmiana czeka na jego zatwierdzenie.
draft.prefix: Zaczynaj nazwy narzędzi od prefiksu
draft.prefix_hint: Jeden serwer agenta może obyć się bez prefiksu i zachować własne nazwy.
draft.prompts: Udostępniaj jego prompty
draft.resources: Udostępniaj jego zasoby
draft.resources_hint: Każdy, kto używa agenta, może wtedy czytać je wszystkie, a żaden odczyt nie czeka na zatwierdzenie.
draft.review: Sprawdź i opublikuj
draft.rules_first: O wywołaniu rozstrzyga pasująca do niego reguła, bez względu na ustawienie grupy.
draft.run_freely: Bez pytania
draft.save: Zapisz szkic
draft.settings: Narzędzia i zatwierdzanie
draft.title: Szkic
draft.tool_search: Pozwól modelowi wyszukiwać narzędzia
draft.tool_search_hint: Dla agenta z wieloma narzędziami. Klienci dostają krótką listę, a resztę model znajduje, gdy jej potrzebuje.
draft.use_account: Użyj tego konta
draft.use_own: Użyj własnego konta każdej osoby
draft.visible: Zawsze pokazuj jego narzędzia
draft.visible_tools: Zawsze pokazuj tylko te
draft.unseen_hint: Nie udostępniono Ci go albo zostało usunięte. Możesz je zachować, zawęzić lub usunąć.

versions.a_connection: Serwer MCP
versions.deleted_connection: Usunięte połączenie
versions.empty: Nie ma jeszcze wersji
versions.empty_hint: Każda publikacja szkicu zostawia tu wersję, którą można przywrócić.
versions.roll_back: Przywróć
versions.roll_back_effect: Jej kopia zostanie opublikowana jako najnowsza wersja, a klienci od razu dostaną jej narzędzia i zasadę zatwierdzania. Szkic pozostanie bez zmian.
versions.roll_back_question: Przywrócić wersję {{.Version}}?
versions.title: Wersje
versions.version: Wersja {{.Version}}

# MCP clients

consent.agent: Agent {{.Name}}
consent.allow: Zezwól
consent.connect: Połącz
consent.deny: Odmów
consent.lead: Będzie działać jako {{.Email}} przez 30 dni lub do czasu, aż go odłączysz.
consent.local: Dostęp otrzyma program na tym komputerze, a Sluice nie wie który. Zezwól tylko wtedy, gdy to logowanie zostało przed chwilą rozpoczęte przez Ciebie.
consent.missing: Ten agent używa Twojego konta w usłudze {{.Service}}, które nie jest połączone.
consent.organization: Organizacja
consent.publisher: Wydawca
consent.remote: Dostęp otrzyma {{.Host}}. Zezwól tylko wtedy, gdy ufasz tej witrynie, a to logowanie zostało tam przed chwilą rozpoczęte przez Ciebie.
consent.returns_to: Przekierowuje do
consent.scopes: Co może robić
consent.scopes_hint: Nigdy nie dostaje więcej, niż daje Twoja rola, i nie może zatwierdzać wywołań ani tworzyć kluczy.
consent.title: Połączyć klienta {{.Name}} ze Sluice?
consent.unverified: Nieznany. Klient sam wybrał swoją nazwę.
consent.uses: Dostęp do

mcp_clients.access: Dostęp
mcp_clients.by_key: Kluczem
mcp_clients.by_sign_in: Przez logowanie
mcp_clients.client: Klient
mcp_clients.connect_hint: Wybierz, z czego ma korzystać, a potem wykonaj kroki dla swojego klienta.
mcp_clients.disconnect: Odłącz
mcp_clients.disconnect_answer: Odłącz klienta
mcp_clients.disconnect_effect: Od razu straci dostęp, a jego oczekujące wywołania nie zostaną wykonane. Może ponownie poprosić o zalogowanie.
mcp_clients.disconnect_question: Odłączyć „{{.Name}}”?
mcp_clients.empty: Żaden klient się nie zalogował
mcp_clients.empty_hint: Dodaj Sluice do klienta, jak pokazano poniżej. Klient otworzy przeglądarkę i pojawi się tutaj, gdy mu zezwolisz.
mcp_clients.endpoint: Punkt końcowy
mcp_clients.key_hint: Klucz jest dla klienta, który nie może otworzyć przeglądarki.
mcp_clients.lead: Aplikacje, które się zalogowały i działają w imieniu członka w jednym punkcie końcowym.
mcp_clients.platform: Własne narzędzia Sluice
mcp_clients.show: Pokaż
mcp_clients.title: Klienci MCP

recipe.chatgpt: Włącz tryb dewelopera w ustawieniach ChatGPT, a potem utwórz konektor z tym adresem URL i OAuth. Sluice musi być dostępny z internetu przez HTTPS.
recipe.chatgpt_key: ChatGPT nie potrafi wysłać klucza.
recipe.claude_code: Uruchom to polecenie, a potem wpisz /mcp w Claude Code i uwierzytelnij się.
recipe.claude_desktop: W Settings › Connectors dodaj własny konektor z tym adresem URL. Sluice musi być dostępny z internetu przez HTTPS.
recipe.claude_desktop_key: Wstaw to, ze swoim kluczem, do claude_desktop_config.json. Uruchamia mcp-remote z npm, który nie jest częścią Sluice.
recipe.codex: Uruchom te polecenia. Drugie otworzy przeglądarkę.
recipe.cursor: Wstaw to do ~/.cursor/mcp.json, a potem połącz serwer w ustawieniach Cursora.
recipe.cursor_key: Wstaw to do ~/.cursor/mcp.json i uruchom Cursora z kluczem w SLUICE_KEY.
recipe.key_in_shell: Uruchom to polecenie z kluczem w SLUICE_KEY.
recipe.vs_code: Wstaw to do .vscode/mcp.json i uruchom serwer.
recipe.vs_code_key: Wstaw to do .vscode/mcp.json. VS Code raz zapyta o klucz.

# API keys

keys.empty: Nie ma jeszcze kluczy API
keys.empty_hint: Klucz pozwala klientowi MCP lub skryptowi działać w Twoim imieniu, w nadanych mu zakresach.
keys.expired: Wygasł
keys.key: Klucz
keys.last_used: Ostatnie użycie
keys.lead: Klucz działa w imieniu członka, w granicach swoich zakresów.
keys.limited:
  one: Ograniczony do {{.Count}} agenta
  few: Ograniczony do {{.Count}} agentów
  many: Ograniczony do {{.Count}} agentów
  other: Ograniczony do {{.Count}} agenta
keys.never: nigdy
keys.revoke: Unieważnij klucz
keys.revoke_effect: Wszystko, co używa tego klucza, od razu przestanie działać, a jego oczekujące wywołania nie zostaną wykonane. Tego nie można cofnąć.
keys.revoke_question: Unieważnić „{{.Name}}”?
keys.title: Klucze API

new_key.all_agents: Wszyscy agenci
new_key.all_agents_hint: Także ci, którzy powstaną później.
new_key.created: Twój nowy klucz
new_key.days:
  one: Za {{.Count}} dzień
  few: Za {{.Count}} dni
  many: Za {{.Count}} dni
  other: Za {{.Count}} dnia
new_key.name_hint: Zatwierdzający widzą ją jako nazwę zlecającego.
new_key.never: Nigdy
new_key.once: Skopiuj klucz teraz. Sluice przechowuje tylko jego skrót, więc nie pokaże go ponownie.
new_key.reach: Zasięg
new_key.scopes_hint: Klient MCP potrzebuje agents:run, a do działania przez Twoje własne konta także accounts:use.
new_key.some_agents: Tylko wybrani agenci
new_key.some_agents_hint: Najlepsze dla klucza, który trafi do klienta.
new_key.submit: Utwórz klucz
new_key.title: Nowy klucz API
new_key.title_for: Nowy klucz API dla konta {{.Name}}

scope.account:read: Odczyt Twojego zużycia kredytów, limitu i salda.
scope.accounts:use: Działanie przez Twoje własne konta oraz w Twoim imieniu, gdy agent ma własne narzędzia Sluice.
scope.agents:edit: Tworzenie, edytowanie i usuwanie agentów.
scope.agents:publish: Publikowanie agentów i przywracanie ich wersji.
scope.agents:run: Wywoływanie narzędzi agenta i uruchamianie go.
scope.agents:view: Odczyt agentów i ich narzędzi.
scope.approvals:decide: Decydowanie o wywołaniach. Łączy się tylko z zakresami :view.
scope.audit:view: Odczyt dziennika audytu.
scope.collections:edit: Tworzenie, wypełnianie i usuwanie baz wiedzy.
scope.collections:view: Odczyt i przeszukiwanie baz wiedzy.
scope.connections:manage: Dodawanie usług do katalogu, ustawianie kontroli połączeń, akceptowanie zmienionych narzędzi oraz testowanie webhooków i modeli.
scope.connections:view: Odczyt kondycji serwerów MCP.
scope.context:edit: Tworzenie, edycja i usuwanie plików kontekstu.
scope.context:view: Odczyt plików kontekstu.
scope.credits:manage: Ustalanie budżetów, przyznawanie kredytów i ustalanie ich limitów.
scope.leads:cancel: Anulowanie Twoich wyszukiwań.
scope.leads:read: Odczyt źródeł oraz Twoich wyszukiwań i ich leadów.
scope.leads:search: Rozpoczynanie wyszukiwań leadów, które kosztują kredyty.
scope.mcp:manage: Łączenie, edytowanie i testowanie serwerów MCP.
scope.members:manage: Zapraszanie i usuwanie członków.
scope.members:view: Odczyt listy członków.
scope.pipelines:approve: Proszenie Cię o zatwierdzenie potoku. Zatwierdzić możesz tylko Ty.
scope.pipelines:read: Odczyt Twoich potoków i ich leadów.
scope.pipelines:write: Tworzenie i edycja potoków, wykluczanie leadów i uruchamianie próbek, które kosztują kredyty.
scope.projects:edit: Tworzenie, edycja i usuwanie projektów.
scope.projects:view: Odczyt projektów i ich instrukcji.
scope.roles:manage: Zmienianie ról członków.
scope.runs:view: Odczyt tego, co wykonali agenci.
scope.skills:edit: Tworzenie, edycja i usuwanie umiejętności.
scope.skills:view: Odczyt umiejętności.

# Members

members.change_role: Zmień rolę
members.invitations: Otwarte zaproszenia
members.invitations_hint: Aby zastąpić zgubiony link, zaproś ten sam adres ponownie.
members.joined: Data dołączenia
members.lead: Osoby i konta techniczne w tej organizacji, ich role i grupy.
members.link_once: Link widać tylko teraz i działa on raz. Może go użyć każdy, kto go ma, więc wyślij go prywatnie.
members.member: Członek
members.remove: Usuń członka
members.remove_effect: Ta osoba od razu straci dostęp. Jej klucze API, klienci MCP i wydane przez nią linki przestaną działać, a jej oczekujące wywołania nie zostaną wykonane. Własne konta, które tu połączyła, zostaną usunięte.
members.remove_question: Usunąć członka {{.Name}}?
members.reset_lead: Wyślij ten link na adres {{.Email}}. Pozwala on wybrać nowe hasło.
members.reset_link: Link do resetu
members.reset_title: Link do zresetowania hasła
members.revoke: Unieważnij zaproszenie
members.revoke_effect: Jego link przestanie działać. Możesz zaprosić ten adres ponownie.
members.revoke_question: Unieważnić zaproszenie dla {{.Email}}?
members.role_effect: Zmiana działa od razu, także dla kluczy API i klientów MCP tej osoby. Wydane przez nią linki przestaną działać.
members.role_question: "Rola: {{.Name}}"
members.title: Członkowie
members.you: Ty

invite.link_lead: Wyślij ten link na adres {{.Email}}. Pozwala on dołączyć do organizacji.
invite.link_title: Link z zaproszeniem
invite.mailed_lead: Ten link jest już w drodze na adres {{.Email}}. Pozwala on dołączyć do organizacji.
invite.submit: Utwórz link
invite.title: Zaproś osobę

groups.delete: Usuń grupę
groups.delete_effect: Jej członkowie stracą dostęp do agentów i połączeń udostępnionych im tylko przez tę grupę.
groups.delete_hint: Jej członkowie pozostaną w organizacji.
groups.empty: Nie ma jeszcze grup
groups.empty_hint: Grupa reprezentuje zespół lub dział przy udostępnianiu agenta albo połączenia.
groups.new: Nowa grupa
groups.size:
  one: "Grupa: {{.Count}} osoba"
  few: "Grupa: {{.Count}} osoby"
  many: "Grupa: {{.Count}} osób"
  other: "Grupa: {{.Count}} osoby"
groups.title: Grupy

service_account.badge: Konto techniczne
service_account.lead: Konto dla bota. Działa tylko przez klucze wydane przez administratorów, nigdy się nie loguje ani nie zatwierdza i pozostaje po odejściu autora.
service_account.new: Nowe konto techniczne
service_account.submit: Utwórz

service_role_hint.builder: Łączy serwery, tworzy agentów i ich używa.
service_role_hint.member: Używa agentów.
service_role_hint.operator: Używa agentów i może mieć zakresy :view operatorów.
service_role_hint.viewer: Widzi agentów i członków, niczego nie zmienia.

role.admin: Administrator
role.builder: Twórca
role.member: Członek
role.operator: Operator
role.owner: Właściciel
role.viewer: Czytelnik

role_hint.admin: Może wszystko poza powoływaniem i usuwaniem właścicieli.
role_hint.builder: Łączy serwery, tworzy agentów i decyduje o własnych wywołaniach.
role_hint.member: Używa agentów i decyduje o własnych wywołaniach.
role_hint.operator: Używa agentów i decyduje o wywołaniach wszystkich.
role_hint.owner: Może wszystko.
role_hint.viewer: Widzi agentów i członków, niczego nie zmienia.

# The audit log

audit.action: Działanie
audit.actor: Kto
audit.any: Dowolny
audit.clear: Wyczyść
audit.done: Wykonano
audit.empty: Żadne zdarzenie nie pasuje
audit.empty_hint: Użyj mniej filtrów lub dłuższego okresu.
audit.export_csv: Eksportuj CSV
audit.export_jsonl: Eksportuj JSON Lines
audit.filter: Filtruj
audit.lead: Każda zmiana i każda odrzucona próba, od najnowszych.
audit.outcome: Wynik
audit.refused: Odmowa
audit.same_target: Historia obiektu
audit.since: Pierwszy dzień (UTC)
audit.target: Identyfikator obiektu
audit.text: Zawiera
audit.title: Dziennik audytu
audit.until: Ostatni dzień (UTC)

# The person's account

account.change_password: Zmień hasło
account.current: Bieżąca
account.current_password: Obecne hasło
account.download: Pobierz
account.export: Twoje dane
account.export_hint: Twój profil, członkostwa, klucze, klienci MCP, własne konta, tytuły rozmów i zdarzenia audytu w formacie JSON. Plik nie zawiera sekretów.
account.job: Twoje stanowisko
account.language: Język
account.language_field: Język stron i wiadomości e-mail
account.language_hint: Obowiązuje we wszystkich Twoich organizacjach.
account.language_unset: Dopóki nie zapiszesz wyboru, strony są w języku przeglądarki, a e-maile po angielsku.
account.lead: Zalogowano jako {{.Email}}.
account.organizations: Twoje organizacje
account.organizations_hint: Konsola pokazuje jedną naraz.
account.password_hint: Zmiana hasła wyloguje Cię z pozostałych sesji i odłączy Twoich klientów MCP.
account.profile: Twój profil
account.profile_hint: Czyta go agent, który sprawdza informacje o Tobie własnymi narzędziami Sluice.
account.rename: Ta organizacja
account.rename_hint: Członkowie widzą tę nazwę tutaj i w zaproszeniach.
account.save_language: Zapisz język
account.save_profile: Zapisz profil
account.switch: Przełącz
account.title: Twoje konto
account.works_on: Nad czym pracujesz

chat.delete: Usuń
chat.delete_answer: Usuń rozmowę
chat.delete_effect: Jej polecenia, odpowiedzi i przebiegi zostaną skasowane. Wywołania pozostaną w dzienniku. Tego nie można cofnąć.
chat.delete_question: Usunąć tę rozmowę?
chat.lead: Wybierz agenta do rozmowy.
chat.message: Wiadomość
chat.new: Nowy czat
chat.no_agents: Żaden agent nie ma jeszcze modelu
chat.no_agents_hint: Administrator dodaje model na stronie „Modele”. Potem wybierz go w szkicu agenta i opublikuj agenta.
chat.not_connected: Nie połączono
chat.placeholder: Zapytaj albo napisz, co zrobić
chat.private: Prywatna
chat.read_only: Możesz czytać tę rozmowę, ale nie możesz w niej pisać.
chat.recent: Twoje rozmowy
chat.send: Wyślij
chat.services: Twoje konta
chat.shared_hint: Osoby nadzorujące przebiegi mogą czytać tę rozmowę, chyba że używa ona Twojego własnego konta.
chat.test_hint: To próba szkicu. Wywołania są prawdziwe.
chat.title: Czat

run.by_routine: Rutyna, jako {{.Name}}
run.connect: Połącz
run.connect_hint: Otworzy się w nowej karcie. Po połączeniu agent sam wznowi pracę.
run.connect_title: Agent potrzebuje Twojego konta w usłudze {{.Service}}
run.conversation: Rozmowa
run.dropped: "Dostawca modelu nie przyjmuje tych narzędzi, więc je pominięto: {{.Tools}}"
run.others_decide: O tym wywołaniu decyduje ktoś inny.
run.result: Co przekazano modelowi
run.skip: Kontynuuj bez niego
run.skipped: Pominięto
run.step: Krok {{.Number}}
run.steps: Kroki
run.stop: Zatrzymaj
run.version: Wersja {{.Version}}

run_status.awaiting_account: Czeka na konto
run_status.awaiting_approval: Czeka na zatwierdzenie
run_status.budget_exceeded: Przekroczony budżet
run_status.cancelled: Anulowany
run_status.completed: Ukończony
run_status.failed: Nieudany
run_status.running: W toku

runs.empty: Nie ma jeszcze przebiegów
runs.empty_hint: Tu pojawia się każde polecenie wykonane przez Sluice, z krokami i kosztem.
runs.title: Przebiegi

spend.budget: Budżet
spend.budget_hint: W dolarach amerykańskich; puste pole to brak limitu. Każde żądanie do modelu najpierw rezerwuje swój najwyższy możliwy koszt.
spend.chart_hint: Jeden słupek na dzień (UTC), według cen podanych dla modeli.
spend.cost: Koszt
spend.earlier: Poprzedni miesiąc
spend.in_and_out: "Tokeny: {{.In}} na wejściu, {{.Out}} na wyjściu"
spend.later: Następny miesiąc
spend.monthly: Budżet na miesiąc
spend.no_limit: Bez limitu
spend.per_run: Budżet na jeden przebieg
spend.reserved: Zarezerwowano
spend.title: Wydatki
spend.tokens: Tokeny
spend.unconfirmed: Niepotwierdzone
spend.unconfirmed_hint: Sluice nie zna końca niektórych żądań, np. po awarii. Do budżetów wlicza się ich najwyższy możliwy koszt.
spend.usage: "Tokeny: {{.Tokens}} · {{.Cost}}"

models.add: Dodaj model
models.anthropic_hint: Messages API.
models.base_url: Bazowy URL
models.base_url_hint: "Puste dla API samego dostawcy. Dla Ollamy na tym komputerze: http://localhost:11434/v1"
models.delete: Usuń model
models.delete_effect: Przebiegi każdego agenta, który go używa, będą kończyć się błędem, dopóki agent nie zostanie opublikowany z innym modelem.
models.delete_embedding_effect: Jego klucz zostanie usunięty. Bazy wiedzy, które go używają, będą przeszukiwane tylko po słowach.
models.delete_hint: Kasuje jego klucz.
models.empty: Nie ma jeszcze modeli
models.empty_hint: Agent potrzebuje modelu tylko do czatów i rutyn. Klienci MCP mają własne.
models.input_price: Cena wejścia
models.key: Klucz API
models.key_hint: Jest szyfrowany i nie będzie już pokazywany. Zostaw puste, jeśli serwer go nie wymaga.
models.kind: Zastosowanie
models.lead: Na nich Sluice uruchamia agentów.
models.max_output: Tokeny wyjściowe na turę
models.max_output_hint: Puste pole to wartość domyślna.
models.model: Model
models.model_hint: Tak, jak nazywa go dostawca.
models.name_hint: Opcjonalna. Widać ją przy wyborze modelu.
models.new: Dodaj model
models.no_key_hint: Nie zapisano klucza.
models.openai_hint: OpenAI, Ollama, vLLM, OpenRouter i inne z Chat Completions.
models.output_price: Cena wyjścia
models.price_hint: W dolarach amerykańskich za milion tokenów.
models.provider: Dostawca
models.stored_key_hint: Klucz jest zapisany. Zostaw puste, aby go zachować. Nowy dostawca lub bazowy URL go kasuje.
models.test: Testuj
models.title: Modele

routine.by_cron: O ustalonych porach
routine.by_interval: W stałych odstępach
routine.consent: Wyraź zgodę i uruchom
routine.cron: Wyrażenie cron
routine.cron_hint: Minuta, godzina, dzień miesiąca, miesiąc, dzień tygodnia. 0 9 * * 1-5 to 9:00 w dni robocze.
routine.delete_effect: Nie uruchomi się ponownie. Dotychczasowe przebiegi pozostaną, a trwający będzie kontynuowany.
routine.delete_hint: Aby zatrzymać ją tylko na jakiś czas, użyj pauzy.
routine.edit: Edytuj lub usuń
routine.every: Co {{.Interval}}
routine.failing: Nie działa
routine.interval: Odstęp
routine.interval_hint: Np. 30m lub 24h, licząc od teraz.
routine.next: Następny przebieg
routine.no_accounts: Nie masz jeszcze własnego konta
routine.no_accounts_hint: Obserwacja czyta jedno z nich. Najpierw połącz konto.
routine.pause: Pauza
routine.prompt: Polecenie
routine.report: Powiadamiaj mnie
routine.report_always: Po każdym sprawdzeniu
routine.report_changes: Gdy coś się zmieni
routine.resume: Wznów
routine.run_now: Uruchom teraz
routine.runs_as: Działa jako
routine.schedule: Harmonogram
routine.take_over: Wznów w moim imieniu
routine.timezone: Strefa czasowa
routine.timezone_hint: Np. Europe/Warsaw.
routine.timezone_told: Np. Europe/Warsaw. Agent dostaje datę i godzinę w tej strefie.

routine_delete.routines: Usuń rutynę
routine_delete.watches: Usuń obserwację

routine_empty.routines: Nie ma jeszcze rutyn
routine_empty.watches: Nie ma jeszcze obserwacji

routine_example.routines: Agent może na przykład co rano podsumować wczorajsze zgłoszenia.
routine_example.watches: Dowiesz się na przykład, że zmieniła się strona w Twojej wiki.

routine_lead.routines: Polecenia, które agenci wykonują według harmonogramu.
routine_lead.watches: Rutyny, które tylko czytają jedno z Twoich kont i raportują wyłącznie Tobie.

routine_new.routines: Nowa rutyna
routine_new.watches: Nowa obserwacja

routine_save.routines: Zapisz
routine_save.watches: Wyraź zgodę i zapisz

routine_status.active: Aktywna
routine_status.awaiting_consent: Wymaga Twojej zgody
routine_status.disabled: Wyłączona
routine_status.paused: Wstrzymana

routine_terms.routines: Działa w imieniu osoby, która ostatnia ustawiła polecenie lub harmonogram, bez jej własnych kont. Wywołania jak zawsze czekają na zatwierdzenie.
routine_terms.watches: Pozwalasz agentowi w obecnie opublikowanej wersji używać pod Twoją nieobecność tych narzędzi konta, które służą tylko do odczytu. Nowe logowanie do konta kończy tę zgodę.

routine_title.routines: Rutyny
routine_title.watches: Obserwacje

allowances.empty: Żadne narzędzie nie ma zezwolenia
allowances.empty_hint: Jeśli powiązanie agenta to dopuszcza, zatwierdzenie może też na jakiś czas pozwolić zlecającemu używać narzędzia.
allowances.for: Zezwolono dla
allowances.given_by: "Od: {{.Name}}"
allowances.lead: Narzędzia, których zlecający może przez pewien czas używać bez pytania.
allowances.revoke: Zakończ zezwolenie
allowances.revoke_effect: Gdy {{.Caller}} następnym razem użyje tego narzędzia przez agenta {{.Agent}}, wywołanie znów poczeka na zatwierdzenie.
allowances.revoke_question: Zakończyć zezwolenie na narzędzie {{.Tool}}?
allowances.title: Zezwolenia

unknown.done: Odniosło skutek
unknown.empty: Wszystkie wyniki są znane
unknown.empty_hint: Wywołanie pojawia się tutaj, gdy dotarło do serwera, a odpowiedź zaginęła.
unknown.hint: Sprawdź na serwerze i zaznacz, co się stało. Do tego czasu kredyty pozostają zarezerwowane.
unknown.lead: Wywołania, o których nie wiadomo, czy odniosły skutek.
unknown.not_done: Nie odniosło
unknown.review: Wyjaśnij
unknown.send: Wyślij ponownie
unknown.send_effect: Jeśli pierwsze odniosło skutek, to samo stanie się dwa razy. Gdy potrzeba kilku zatwierdzeń, pozostali muszą zatwierdzić ponownie.
unknown.send_question: Wysłać to wywołanie ponownie?
unknown.title: Nieznane wyniki

verdict.allow: Zezwól
verdict.deny: Odmów
verdict.hold: Wstrzymaj

gates.allow_for: Najdłuższe zezwolenie, w minutach
gates.allow_for_hint: Zatwierdzający może najwyżej na tyle zezwolić jednemu zlecającemu na używanie narzędzia. Puste pole wyłącza zezwolenia.
gates.approvers: Zatwierdzający
gates.approvers_hint: Kto decyduje o wstrzymanych wywołaniach.
gates.binding_rules_hint: O wywołaniu decyduje pierwsza pasująca reguła, a gdy żadna nie pasuje, zasada zatwierdzania powiązania. Reguły te nigdy nie łagodzą reguł samego połączenia.
gates.by_role: Według roli
gates.by_role_hint: Administratorzy, operatorzy i członek, do którego należy wywołanie.
gates.example: tool == 'refund' && args.amount > 100
gates.failed: "Reguła {{.Number}} kończy się błędem dla tych argumentów, więc wywołanie zostałoby wstrzymane: {{.Cause}}"
gates.failed_denial: Reguły {{.Number}} nie da się obliczyć dla tych argumentów, więc zabrania ona wywołania.
gates.is_read_only: Narzędzie służy tylko do odczytu
gates.matched: "Pasuje reguła {{.Number}}: {{.Verdict}}."
gates.named: Wskazane osoby
gates.named_hint: Tylko one widzą te wywołania i o nich decydują, niezależnie od roli.
gates.no_match: Żadna reguła nie pasuje, więc decyduje zasada zatwierdzania w powiązaniu agenta.
gates.nobody: Zaznacz co najmniej jedną osobę lub grupę.
gates.not_requester: Z wyjątkiem zlecającego
gates.of: "Reguły i zatwierdzający: {{.Name}}"
gates.open: Reguły i zatwierdzający
gates.quorum: Wymagane zatwierdzenia
gates.quorum_hint: Jedno odrzucenie zawsze wystarcza.
gates.quorum_of:
  one: "{{.Count}} zatwierdzenie"
  few: "{{.Count}} zatwierdzenia"
  many: "{{.Count}} zatwierdzeń"
  other: "{{.Count}} zatwierdzenia"
gates.reason: Powód (opcjonalnie)
gates.rule_count:
  one: "{{.Count}} reguła"
  few: "{{.Count}} reguły"
  many: "{{.Count}} reguł"
  other: "{{.Count}} reguły"
gates.rules: Reguły
gates.rules_help: Warunki pisze się w CEL, używając tool, args, read_only i caller (kind, name, email, role, group_ids). Wyczyść warunek, aby usunąć regułę. Zapisanie lub próba dodaje kolejną pustą.
gates.then: Wtedy
gates.tool_hint: Nazwa nadana przez serwer albo nazwa z prefiksem.
gates.try: Wypróbuj reguły
gates.try_hint: Z Tobą jako zlecającym. Nic nie zostanie zapisane ani wywołane.
gates.try_title: Wypróbuj je na przykładowym wywołaniu
gates.unreadable: "Nie można odczytać tych argumentów: {{.Cause}}."
gates.when: "Reguła {{.Number}}: gdy"
gates.who: Kto zatwierdza

unknown_tools.title: Serwer nie ma narzędzi o tych nazwach.
unknown_tools.hint: Ustawienie nie działa dla nazwy, która nie pasuje do żadnego narzędzia.
unknown_tools.in_rule: w regule {{.Number}}
unknown_tools.more: "Pozostałe: {{.Number}}."
unknown_tools_in.allowed_tools: wśród dozwolonych narzędzi
unknown_tools_in.visible_tools: wśród narzędzi zawsze widocznych na liście
unknown_tools_in.read_only_overrides: w oznaczeniach tylko do odczytu
unknown_tools_in.safe_to_repeat: wśród narzędzi bezpiecznych do powtórzenia
unknown_tools_in.prices: w cenach
unknown_tools_in.tool: w przykładowym wywołaniu

controls.as_hinted: Jak podaje serwer
controls.price: Kredyty za wywołanie
controls.read_only: Może to zmienić tylko administrator.
controls.reads: Tylko czyta
controls.repeat: Można bezpiecznie powtórzyć
controls.rules_hint: Obowiązują każdego agenta powiązanego z tym połączeniem i żaden agent nie może ich złagodzić. Liczy się pierwsza pasująca.
controls.save_hint: Obowiązuje od następnego wywołania, dla każdego agenta.
controls.standing: Traktuj jako
controls.title: Kontrola
controls.tool: Narzędzie {{.Number}}
controls.tools_hint: Zmień oznaczenie „tylko odczyt”, ustal cenę albo pozwól Sluice ponowić wywołanie, gdy odpowiedź zaginie.
controls.writes: Wprowadza zmiany

changes.accept: Zaakceptuj zaznaczone
changes.accept_hint: Najpierw przeczytaj każdą zmianę. Model robi to, co mówi opis.
changes.count:
  one: "{{.Count}} narzędzie jest nowe lub zmienione."
  few: "{{.Count}} narzędzia są nowe lub zmienione."
  many: "{{.Count}} narzędzi jest nowych lub zmienionych."
  other: "{{.Count}} narzędzia jest nowe lub zmienione."
changes.empty: Nic się nie zmieniło
changes.empty_hint: Narzędzia serwera są takie jak przy pierwszym odczycie lub ostatniej akceptacji.
changes.new: Nowe
changes.review: Przejrzyj zmiany
changes.title: Zmiany
changes.until_accepted: Dopóki nowe lub zmienione narzędzie nie zostanie zaakceptowane

on_change.block: Ukryj je
on_change.hold: Wstrzymuj jego wywołania
on_change.notify: Tylko powiadom

on_change_hint.block: Żaden klient ani model go nie widzi i nie może go wywołać.
on_change_hint.hold: Każde czeka na zatwierdzenie, niezależnie od ustawień agenta.
on_change_hint.notify: Działa dalej, ale nie może stać się narzędziem tylko do odczytu.

credits.amount: Kredyty
credits.available: Dostępne
credits.cap: Limit miesięczny
credits.caps: Limity
credits.caps_hint: Na każdy miesiąc kalendarzowy (UTC). Limit członka obejmuje jego klucze, klientów i przebiegi.
credits.count:
  one: "{{.Count}} kredyt"
  few: "{{.Count}} kredyty"
  many: "{{.Count}} kredytów"
  other: "{{.Count}} kredytu"
credits.empty: Na razie pusto. Przyznaj kredyty, a potem ustal ceny narzędzi w karcie „Kontrola” ich połączenia.
credits.entry: Wpis
credits.for: Za
credits.grant: Przyznaj
credits.holder: Członek lub agent
credits.lead: Z tej puli korzystają płatne narzędzia. Wywołanie rezerwuje swoją cenę, zanim trafi do zatwierdzenia.
credits.ledger: Historia
credits.note: Notatka (opcjonalnie)
credits.reserved: Zarezerwowane
credits.set_cap: Ustaw limit
credits.the_agent: Agent {{.Name}}
credits.title: Kredyty
credits.used: Zużyte w tym miesiącu

entry.grant: Przyznano
entry.release: Zwolniono
entry.reserve: Zarezerwowano
entry.settle: Wydano

home.all_calls: Łącznie
home.all_servers: Wszystkie serwery
home.by_agent: Według agentów
home.calls_reading: "Łącznie: {{.Calls}}, nieudane lub nieznane: {{.Failed}}"
home.decided: Rozstrzygnięte wywołania
home.failed: Nieudane lub nieznane
home.inbox: Otwórz skrzynkę
home.median: Mediana
home.more_unknown: Więcej wywołań ma nieznany wynik
home.more_waiting:
  one: "Na zatwierdzenie czeka jeszcze {{.Count}} wywołanie"
  few: "Na zatwierdzenie czekają jeszcze {{.Count}} wywołania"
  many: "Na zatwierdzenie czeka jeszcze {{.Count}} wywołań"
  other: "Na zatwierdzenie czeka jeszcze {{.Count}} wywołania"
home.new: Opublikuj pierwszego agenta
home.new_hint: Połącz serwer, wybierz jego narzędzia i zdecyduj, które z nich mają najpierw pytać.
home.no_calls: Brak wywołań w tym okresie
home.no_decisions: Brak decyzji w tym okresie
home.no_servers: Nie połączono jeszcze żadnego serwera.
home.no_spend: W tym miesiącu modele nic nie kosztowały
home.nothing_down: Nie ma żadnej awarii.
home.nothing_waits: Nic na Ciebie nie czeka.
home.other: Pozostałe
home.own_account: Twoje własne konto
home.see_agents: Zobacz agentów
home.servers: Serwery
home.shared_account: Konto organizacji
home.spend: Wydatki na modele
home.start: Zacznij
home.this_month: W tym miesiącu
home.title: Start
home.used_up: Wyczerpany
home.viewer: Nic nie wymaga Twojej uwagi
home.viewer_hint: W tej roli możesz przeglądać agentów, rutyny i członków. Jeśli ktoś wskaże Cię do zatwierdzenia wywołania, pojawi się ono tutaj.
home.waiting: Czeka na Ciebie
home.waits: Czas do decyzji

activity.any_agent: Dowolny agent
activity.any_status: Dowolny stan
activity.any_time: Dowolny czas
activity.empty_hint: Każde wywołanie narzędzia pojawia się tutaj wraz z drogą od zlecenia do wyniku.
activity.lead: Co zrobili agenci, od najnowszych. Własne konta innych osób pozostają prywatne.
activity.lead_own: Co agenci zrobili dla Ciebie, Twoich kluczy i klientów, od najnowszych.
activity.no_matches: Nic nie pasuje
activity.none_so_far: Nic w tej części dziennika
activity.none_so_far_hint: Dziennik jest długi, więc jest przeszukiwany częściami. Przejdź do starszych wywołań.
activity.period: Okres
activity.search: Szukaj
activity.search_calls: Narzędzie, agent lub zlecający
activity.search_runs: Agent lub zlecający
activity.title: Aktywność
activity.took: Czas trwania

period.24h: 24 godziny
period.30d: 30 dni
period.7d: 7 dni

period_start.24h: 24 godziny temu
period_start.30d: 30 dni temu
period_start.7d: 7 dni temu

timeline.approved: "Zatwierdzone przez: {{.Name}}"
timeline.asked: "Zapytane osoby: {{.Names}}"
timeline.download: Wynik jest zbyt długi, by go pokazać. Pobierz go.
timeline.held: Wstrzymane do zatwierdzenia
timeline.in_doubt: Już raz wysłane, a odpowiedź zaginęła
timeline.not_stored: Wywołanie przeszło od razu, więc jego argumenty i wynik nie zostały zapisane.
timeline.of_call: Oś czasu tego wywołania
timeline.rejected: "Odrzucone przez: {{.Name}}"
timeline.requested: Zlecone
timeline.result: Wynik
timeline.run: Przebieg, który zlecił to wywołanie
timeline.server_tool: Narzędzie na serwerze
timeline.settled: "Wyjaśnione przez: {{.Name}}"
timeline.waiting: Czeka na decyzję
timeline.withheld: Wynik nie jest dla Ciebie widoczny. Może go odczytać zlecający.
asking.all: Wszystko wymaga pytania
asking.changes: Zmiany wymagają pytania
asking.none: Wszystko bez pytania
asking.reads: Odczyty wymagają pytania

tool_group.changes: Zmiany
tool_group.reads: Odczyty

tool_group_hint.changes: bez oznaczenia „tylko odczyt”
tool_group_hint.reads: oznaczone „tylko odczyt”

tool_group_tick.changes: Wybierz wszystkie narzędzia, które coś zmieniają
tool_group_tick.reads: Wybierz wszystkie narzędzia, które tylko odczytują

add_to.choose: Wybierz agenta.
add_to.has_it: Już go ma
add_to.lead: "{{.Server}} trafi do szkicu agenta. Klienci dostaną jego narzędzia po opublikowaniu."
add_to.new: Nowy agent
add_to.submit: Dodaj i wybierz narzędzia
add_to.title: Dodaj do agenta

in_place.again: Zacznij od nowa
in_place.all_categories: Wszystkie kategorie
in_place.back: Wstecz
in_place.by_url: Połącz przez URL
in_place.close: Zamknij
in_place.close_tab: Możesz zamknąć tę kartę i wrócić do poprzedniej.
in_place.failed: Logowanie się nie powiodło
in_place.failed_hint: Żaden agent nie został zmieniony.
in_place.sign_in: Zaloguj się u dostawcy
in_place.sign_in_hint: Logowanie otworzy się w innej karcie. Po zakończeniu wróć tutaj.
in_place.signed_in: Logowanie zakończone
in_place.unfinished: Logowanie jeszcze się nie zakończyło.

publish.back: Wróć do szkicu
publish.chosen_tools: Wybrane narzędzia
publish.effect: Klienci dostaną ją od razu. W zakładce Wersje możesz wrócić do wcześniejszej.
publish.exact: Dokładne zmiany jako JSON
publish.first: Co będzie w pierwszej wersji
publish.loosens: Już nie pyta
publish.no_servers: Ten szkic nie wiąże żadnego serwera, więc agent nie będzie mieć narzędzi.
publish.nothing: Nie ma czego publikować
publish.nothing_hint: Szkic jest taki sam jak opublikowana wersja.
publish.removed_effect: Agent straci jego narzędzia, a wywołania czekające przez niego na zatwierdzenie nie zostaną wykonane.
publish.since: Zmiany od wersji {{.Version}}
publish.submit: Opublikuj wersję {{.Version}}

publish_fate.added: Nowe
publish_fate.changed: Zmienione
publish_fate.removed: Usunięte

publish_switch.false: Wyłączone
publish_switch.true: Włączone

try.as_form: Wyczyść i użyj formularza
try.as_json: Edytuj jako JSON
try.default: "Domyślnie: {{.Value}}"
try.exact: Dokładny wynik jako JSON
try.fill_in: Narzędzie tego wymaga.
try.find: Znajdź narzędzie
try.held: Wywołanie czeka na zatwierdzenie. Jego wynik pojawi się tutaj.
try.is_real: To prawdziwe wywołanie, wykonane w Twoim imieniu.
try.json: Argumenty jako JSON
try.missing: Agent nie udostępnia teraz tego narzędzia. Jego przegląd pokazuje, które narzędzia ma i dlaczego innych brakuje.
try.no_arguments: To narzędzie nie wymienia żadnych argumentów.
try.open_approval: Otwórz zatwierdzenie
try.required: Wymagane
try.result: Wynik
try.schema: Schemat narzędzia
try.see_why: Otwórz przegląd
try.submit: Wywołaj narzędzie
try.title: Wypróbuj narzędzie

argument_kind.integer: Liczba całkowita
argument_kind.json: JSON
argument_kind.lines: Po jednej wartości w wierszu
argument_kind.number: Liczba
argument_kind.text: Tekst

argument_problem.choice: Wybierz jedną z wartości.
argument_problem.integer: Wpisz liczbę całkowitą, na przykład 42.
argument_problem.json: Wpisz JSON, z tekstem w cudzysłowach.
argument_problem.lines: Wpisz tekst, po jednej wartości w wierszu.
argument_problem.number: Wpisz liczbę z kropką dziesiętną, na przykład 19.90.
argument_problem.text: Wpisz tekst.

start.agent_name: Asystent
start.ask: Potem poproś model o coś, co wymaga zatwierdzenia, na przykład o zmianę.
start.ask_again: Twoje wywołania docierają. Teraz poproś model o coś, co wymaga zatwierdzenia, na przykład o zmianę.
start.done: Pierwsze wywołanie zostało zatwierdzone
start.invite: Zaproś zespół
start.lead: Umieść serwer za Sluice i zatwierdź pierwsze wywołanie.
start.name: Nazwa agenta
start.name_hint: Klienci sięgają po te narzędzia przez agenta, który ma własny adres.
start.never_asks: Wszystkie narzędzia tego agenta działają bez pytania, więc żadne wywołanie nie poczeka na zatwierdzenie.
start.open_agent: Otwórz agenta
start.other_clients: Inni klienci
start.own_server: Serwer o podanym URL
start.pick_another: Wybierz inny
start.publish: Opublikuj agenta
start.title: Pierwsze kroki
start.use_key: Użyj klucza API
start.waiting: Oczekiwanie na pierwsze wywołanie…
start.waiting_held: Oczekiwanie na wywołanie, które najpierw pyta…

start_step.approve: Zatwierdź wywołanie
start_step.client: Dodaj go do klienta
start_step.connect: Połącz go
start_step.pick: Wybierz serwer
start_step.tools: Wybierz jego narzędzia
arguments.exact: Dokładny JSON
arguments.item: Element {{.Number}}
arguments.less: Pokaż mniej
arguments.more_characters:
  one: "Pokaż jeszcze {{.Count}} znak"
  few: "Pokaż jeszcze {{.Count}} znaki"
  many: "Pokaż jeszcze {{.Count}} znaków"
  other: "Pokaż jeszcze {{.Count}} znaku"
arguments.more_items:
  one: "Pokaż jeszcze {{.Count}} element"
  few: "Pokaż jeszcze {{.Count}} elementy"
  many: "Pokaż jeszcze {{.Count}} elementów"
  other: "Pokaż jeszcze {{.Count}} elementu"
arguments.none: To wywołanie nie ma argumentów.
arguments.undeclared: Spoza schematu

shortcut.approve: Zatwierdź
shortcut.close: Zamknij
shortcut.enabled: Używaj tych klawiszy
shortcut.hint: "Decyzja wymaga dwóch klawiszy: pierwszy przechodzi do przycisku, a Enter go naciska."
shortcut.json: Pokaż dokładny JSON
shortcut.leave: Wróć z notatki do wywołania
shortcut.move: Następne, poprzednie
shortcut.next: Następne wywołanie
shortcut.note: Napisz notatkę
shortcut.open: Otwórz stronę wywołania
shortcut.previous: Poprzednie wywołanie
shortcut.reject: Odrzuć
shortcut.tick: Zaznacz wywołanie
shortcut.title: Skróty klawiszowe
shortcut.unfold: Rozwiń długie wartości

month.april: Kwiecień
month.august: Sierpień
month.december: Grudzień
month.february: Luty
month.january: Styczeń
month.july: Lipiec
month.june: Czerwiec
month.march: Marzec
month.may: Maj
month.november: Listopad
month.october: Październik
month.september: Wrzesień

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
research.title: Wyszukiwanie leadów
research.tools: Narzędzia do wyszukiwania leadów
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
materials.add: Dodaj
materials.agent_hint: Każdy zlecający dostaje tylko to, co mu udostępniono.
materials.create: Utwórz
materials.delete: Usuń
materials.delete_agents: Korzystają z tego poniżsi agenci. Będą działać dalej, ale przed kolejną publikacją trzeba to odznaczyć.
materials.delete_hint: Tego nie da się cofnąć.
materials.description: Opis
materials.details: Szczegóły
materials.draft_hint: To, co agent może sprawdzać i stosować. Zmiana treści dociera do niego od razu, a zmiana wyboru po publikacji.
materials.edit: Edytuj
materials.other_agents:
  one: "{{.Count}} agent, którego nie widzisz"
  few: "{{.Count}} agenty, których nie widzisz"
  many: "{{.Count}} agentów, których nie widzisz"
  other: "{{.Count}} agenta, którego nie widzisz"
materials.source: Tak, jak czyta to model
materials.text: Treść
materials.title: Wiedza
materials.unseen: Usunięte lub nieudostępnione Tobie
materials.unused: Jeszcze żaden agent
materials.used_by: Korzystają z tego

material_title.collection: Bazy wiedzy
material_title.context: Pliki kontekstu
material_title.project: Projekty
material_title.skill: Umiejętności

material_new.collection: Nowa baza wiedzy
material_new.context: Nowy plik kontekstu
material_new.project: Nowy projekt
material_new.skill: Nowa umiejętność

material_lead.collection: Dokumenty, które agenci przeszukują i cytują w odpowiedziach.
material_lead.context: Stałe informacje, które agenci dostają w każdym przebiegu albo czytają w razie potrzeby.
material_lead.project: Rozmowy ze wspólnymi instrukcjami i domyślnym agentem.
material_lead.skill: Procedury, które agent wczytuje, gdy wymaga tego zadanie.

material_empty.collection: Nie ma jeszcze baz wiedzy
material_empty.context: Nie ma jeszcze plików kontekstu
material_empty.project: Nie ma jeszcze projektów
material_empty.skill: Nie ma jeszcze umiejętności

material_example.collection: Zbierz w niej podręcznik, regulaminy lub instrukcje i powiąż ją w szkicu agenta.
material_example.context: Zapisz raz to, co musi wiedzieć kilku agentów, na przykład styl wypowiedzi lub słownik pojęć.
material_example.project: Projekt skupia rozmowy o jednym przedsięwzięciu. Widzisz projekty własne oraz udostępnione Tobie.
material_example.skill: Zapisz kroki zadania, na przykład obsługi zwrotu, albo zaimportuj plik SKILL.md.

material_description.collection: Opcjonalnie. Czego dotyczy, aby model wiedział, kiedy ją przeszukać.
material_description.context: Opcjonalnie. Jeśli plik jest czytany na żądanie, model wybiera go na tej podstawie.
material_description.project: "Opcjonalnie. Dla ludzi: model go nie dostaje."
material_description.skill: Kiedy jej użyć. Przed wczytaniem umiejętności model wie tylko tyle.

material_sharing.collection: To decyduje, kto widzi, przeszukuje i wiąże bazę wiedzy. Dla pozostałych osób agent niczego w niej nie znajdzie.
material_sharing.context: To decyduje, kto widzi i wiąże plik kontekstu. Dla pozostałych osób agent działa bez niego.
material_sharing.project: To decyduje, kto widzi projekt, czyta jego instrukcje i zaczyna w nim rozmowy. Każda osoba ma na liście tylko własne.
material_sharing.skill: To decyduje, kto widzi i wiąże umiejętność. Dla pozostałych osób agent działa bez niej.

material_deletion.collection: Wszystkie jej dokumenty zostaną usunięte razem z nią.
material_deletion.context: Od tej chwili żaden przebieg nie dostanie jego treści.
material_deletion.project: Jego rozmowy zostaną w czacie i będą toczyć się dalej bez jego instrukcji.
material_deletion.skill: Jej zasoby zostaną usunięte razem z nią.

skills.add_resource: Dodaj zasób
skills.body: Kroki
skills.body_hint: W formacie Markdown. Model czyta to po wybraniu umiejętności.
skills.front_matter: Nagłówek zaimportowanego pliku
skills.import: Zaimportuj plik SKILL.md
skills.import_hint: Nazwa i opis pochodzą z nagłówka pliku, a umiejętność jest dostępna dla wszystkich. Możesz też napisać ją poniżej.
skills.import_submit: Importuj
skills.no_resources: Ta umiejętność nie ma zasobów.
skills.resource_deletion: Model nie będzie mógł go odczytać, nawet jeśli kroki umiejętności nadal go wymieniają.
skills.resource_file: Albo plik tekstowy
skills.resource_file_hint: Jeśli nie podasz nazwy powyżej, zostanie użyta nazwa pliku.
skills.resource_name_hint: Taka jak w krokach, na przykład references/rates.md. Zastępuje zasób o tej samej nazwie.
skills.resources: Zasoby
skills.resources_hint: Materiały i szablony, które model może czytać. Nigdy nie są uruchamiane.

context_files.body_hint: Zmiana dotrze do następnego przebiegu każdego agenta powiązanego z plikiem.
context_files.mode: Kiedy model go dostaje

context_mode.inject: W każdym przebiegu
context_mode.link: Na żądanie

context_mode_hint.inject: Całość trafia do instrukcji, więc pisz zwięźle.
context_mode_hint.link: Model zna jego nazwę i czyta go, gdy potrzebuje.

bases.all_documents: Wszystkie dokumenty
bases.hybrid: Słowa i znaczenie
bases.model: Model osadzeń
bases.model_hint: Z modelem wyszukiwanie uwzględnia też znaczenie, a każdy dokument i zapytanie trafia do niego. Administrator dodaje go w sekcji Modele.
bases.no_hits: Brak wyników
bases.no_hits_hint: Spróbuj innych słów, takich jak w dokumentach.
bases.no_model: "Brak: wyszukiwanie tylko po słowach"
bases.search: Szukaj
bases.search_label: Szukaj tak jak agent
bases.search_placeholder: Słowa lub pytanie

documents.add: Dodaj dokumenty
documents.add_hint: Tekst, Markdown, HTML, CSV, PDF lub Word (.docx), do 10 MiB każdy. Zeskanowany PDF wymaga najpierw rozpoznania tekstu.
documents.added: Dodano
documents.choose: Wybierz co najmniej jeden plik.
documents.count:
  one: "{{.Count}} dokument"
  few: "{{.Count}} dokumenty"
  many: "{{.Count}} dokumentów"
  other: "{{.Count}} dokumentu"
documents.deletion: Od tej chwili żadne wyszukiwanie go nie znajdzie. To, co już zacytowano w rozmowach, w nich zostaje.
documents.empty: Nie ma jeszcze dokumentów
documents.empty_hint: Każdy dokument jest dzielony na fragmenty, które wyszukiwanie znajduje i cytuje.
documents.line: wiersz {{.Line}}
documents.lines: wiersze {{.First}}–{{.Last}}
documents.not_added: Nie dodano pliku {{.Name}}.
documents.page: strona {{.Page}}
documents.passage: fragment {{.Number}}
documents.passages:
  one: "{{.Count}} fragment"
  few: "{{.Count}} fragmenty"
  many: "{{.Count}} fragmentów"
  other: "{{.Count}} fragmentu"
documents.progress: "{{.Done}} z {{.Total}}"
documents.replace: Zastąp dokumenty o tej samej nazwie
documents.retry: Spróbuj ponownie
documents.too_many: "Niczego nie dodano: te pliki razem przekraczają limit {{.Limit}} MiB. Dodaj mniej naraz."
documents.too_many_files: "Niczego nie dodano: formularz ma ponad {{.Limit}} plików i pól. Dodaj mniej plików naraz."
documents.upload: Prześlij

document_format.csv: CSV
document_format.docx: Word
document_format.html: HTML
document_format.markdown: Markdown
document_format.pdf: PDF
document_format.text: Tekst

document_status.embedding: Osadzanie
document_status.failed: Niepowodzenie
document_status.queued: Oczekuje
document_status.reading: Odczytywanie
document_status.ready: Gotowy

projects.begin: Zacznij rozmowę
projects.conversations: Twoje rozmowy
projects.default_agent: Domyślny agent
projects.default_agent_hint: Opublikowany agent z modelem. Rozmowę można zacząć z innym.
projects.instructions_hint: Model dostaje je w każdej rozmowie projektu, po instrukcjach agenta.
projects.no_agent: Brak
projects.no_conversations: Nie masz jeszcze rozmów w tym projekcie.
projects.no_instructions: Ten projekt nie ma instrukcji.
projects.other_agent: Agent, którego nie możesz uruchomić

model_kind.chat: Agenci
model_kind.embedding: Osadzenia

model_kind_hint.chat: Model językowy, który wykonuje kroki agenta.
model_kind_hint.embedding: Pozwala przeszukiwać bazę wiedzy według znaczenia.
