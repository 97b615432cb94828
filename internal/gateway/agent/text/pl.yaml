# Written by a language model, to the glossary in api/console/text/pl.yaml.

agent.about_revision: Dotyczy rewizji {{.Revision}} szkicu agenta {{.Agent}}.
agent.arguments_not_object: Argumenty muszą być obiektem JSON.
agent.binding_needs_connection: Połączenie wskazuje tylko powiązanie z kontem organizacji, i musi to zrobić.
agent.binding_needs_service: Usługę wskazuje tylko powiązanie osobiste, i musi to zrobić.
agent.caller_lost_access: Zlecający nie może już używać tego agenta.
agent.caller_no_person: Zlecający nie działa już w imieniu osoby.
agent.connection_bound_twice: Połączenie {{.Name}} jest powiązane dwa razy.
agent.connection_gone: Nie ma takiego połączenia. Mogło zostać usunięte.
agent.connection_not_shared: Połączenia {{.Name}} Ci nie udostępniono, więc nie możesz zezwolić na więcej jego narzędzi ani wstrzymywać mniej wywołań.
agent.connection_off: Narzędzie {{.Tool}} jest niedostępne, gdy jego połączenie jest wyłączone.
agent.connection_switched_off: Połączenie zostało wyłączone.
agent.connection_unbound: Agent nie jest już powiązany z tym połączeniem.
agent.connection_url_changed: Zmienił się URL połączenia.
agent.connection_was_deleted: Połączenie zostało usunięte.
agent.draft_changed: Szkic zmienił się od rewizji {{.Revision}}. Otwórz go ponownie.
agent.embedding_model: To model osadzeń, który nie może prowadzić agenta.
agent.has_no_model: Ten agent nie ma modelu, więc mogą go używać tylko klienci MCP. Wybierz model w jego szkicu.
agent.held_all: Każde wywołanie przez to połączenie wymaga zatwierdzenia.
agent.held_changed: To narzędzie jest nowe lub zmienione i nikt tego jeszcze nie zaakceptował.
agent.held_platform: To narzędzie zmienia coś w Sluice.
agent.held_read: U tego agenta odczyty wymagają pytania.
agent.held_write: Nie wiadomo, czy to narzędzie służy tylko do odczytu.
agent.hidden_blocked: Tę nazwę ma zablokowane narzędzie.
agent.hidden_changed: Jest nowe lub zmienione i nikt tego jeszcze nie zaakceptował.
agent.hidden_reserved: Nazwy zaczynające się od {{.Prefix}} są zarezerwowane.
agent.hidden_taken: Tę nazwę ma już narzędzie serwera {{.Name}}.
agent.hidden_unlisted: Nazwa może należeć do serwera {{.Name}}, którego narzędzia nie są jeszcze znane.
agent.material_gone.collection: Nie ma takiej bazy wiedzy. Mogło zostać usunięte.
agent.material_gone.context: Nie ma takiego pliku kontekstu. Mogło zostać usunięte.
agent.material_gone.skill: Nie ma takiej umiejętności. Mogło zostać usunięte.
agent.name_empty: Nadaj agentowi nazwę.
agent.no_mere_draft: Ten agent został opublikowany, więc nie jest już tylko szkicem. Osoba może go usunąć w konsoli.
agent.no_such_model: Nie ma takiego modelu.
agent.no_such_service: W katalogu nie ma takiej usługi, więc nikt nie mógłby połączyć w niej konta.
agent.no_such_tool: Ten agent nie ma narzędzia o nazwie {{.Tool}}.
agent.no_such_tool_because: Ten agent nie ma narzędzia o nazwie {{.Tool}}. {{.Advice}}
agent.not_published: Ten agent nie ma jeszcze opublikowanej wersji. Najpierw go opublikuj.
agent.not_your_draft: Szkic może odrzucić tylko osoba, która go utworzyła.
agent.platform_always_held: Każda zmiana w samym Sluice wymaga osobnego zatwierdzenia.
agent.platform_bound_twice: Platforma jest powiązana dwa razy.
agent.platform_prefix_taken: Agent ma inne powiązanie o nazwie platform, więc dwa serwery miałyby ten sam prefiks. Zmień nazwę tamtego połączenia.
agent.prefix_taken: Agent ma już powiązanie o nazwie {{.Name}}, więc dwa serwery miałyby ten sam prefiks. Zmień nazwę tamtego połączenia albo powiąż tylko jedno.
agent.reads_cannot_wait: Odczyt zasobu lub promptu nie może czekać na zatwierdzenie. Wstrzymuj tylko zapisy albo wyłącz zasoby i prompty.
agent.service_bound_twice: Własne konto każdej osoby w usłudze {{.Service}} jest powiązane dwa razy.
agent.signed_in_again: Od wyrażenia zgody na tę obserwację ponownie zalogowano się na konto.
agent.tool_blocked: Narzędzie {{.Tool}} jest nowe lub zmienione i pozostaje niedostępne, dopóki ktoś tego nie zaakceptuje.
agent.tool_changed: Serwer zmienił definicję narzędzia.
agent.tool_disallowed: Narzędzie nie jest już dozwolone.
agent.tool_withdrawn: Serwer nie oferuje już tego narzędzia.
agent.tools_not_known: Narzędzia serwera {{.Name}} nie są jeszcze znane. {{.Cause}}
agent.two_without_prefix: Tylko jedno powiązanie może nie mieć prefiksu.
agent.was_deleted: Agent został usunięty.
