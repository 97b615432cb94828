# Signing in, invitations, members, keys, and what anyone can be refused.
# The translations are written by a language model, to the glossaries in api/console/text.

- en: The e-mail address or the password is wrong.
  pl: Adres e-mail lub hasło jest nieprawidłowe.
  de: E-Mail-Adresse oder Passwort ist falsch.
- en: The session has ended.
  pl: Sesja się zakończyła.
  de: Die Sitzung ist beendet.
- en: Sign in again.
  pl: Zaloguj się ponownie.
  de: Melden Sie sich erneut an.
- en: Try again.
  pl: Spróbuj ponownie.
  de: Versuchen Sie es erneut.
- en: Try again shortly.
  pl: Spróbuj ponownie za chwilę.
  de: Versuchen Sie es gleich noch einmal.
- en: Try again later.
  pl: Spróbuj ponownie później.
  de: Versuchen Sie es später erneut.
- en: Signing in with a password is switched off here. Use single sign-on.
  pl: Logowanie hasłem jest tu wyłączone. Użyj SSO.
  de: Die Anmeldung mit Passwort ist hier deaktiviert. Verwenden Sie Single Sign-on.
- en: You are not a member of the organization that the request names.
  pl: Nie należysz do organizacji wskazanej w żądaniu.
  de: Sie sind kein Mitglied der Organisation, die die Anfrage nennt.
- en: You are no longer a member of any organization. Ask for an invitation.
  pl: Nie należysz już do żadnej organizacji. Poproś o zaproszenie.
  de: Sie sind in keiner Organisation mehr Mitglied. Bitten Sie um eine Einladung.
- en: The account changed while this request was under way.
  pl: Konto zmieniło się w trakcie obsługi tego żądania.
  de: Das Konto hat sich während dieser Anfrage geändert.
- en: There have been too many wrong passwords for this account. Try again in {n} min.
  pl: Zbyt wiele razy podano błędne hasło do tego konta. Spróbuj ponownie za {n} min.
  de: Für dieses Konto gab es zu viele falsche Passwörter. Versuchen Sie es in {n} Min. erneut.
- en: This link has expired or is no longer valid.
  pl: Ten link wygasł lub jest już nieważny.
  de: Dieser Link ist abgelaufen oder nicht mehr gültig.
- en: Ask for a new invitation.
  pl: Poproś o nowe zaproszenie.
  de: Bitten Sie um eine neue Einladung.
- en: Ask an administrator for a new one.
  pl: Poproś administratora o nowy.
  de: Bitten Sie einen Administrator um einen neuen.
- en: If Sluice has no owner yet, restart it to get a new one.
  pl: Jeśli Sluice nie ma jeszcze właściciela, uruchom go ponownie, aby dostać nowy link.
  de: Hat Sluice noch keinen Inhaber, starten Sie es neu, um einen neuen Link zu erhalten.
- en: Your account has no password, since you use single sign-on. Change it at your provider.
  pl: Twoje konto nie ma hasła, bo używasz SSO. Zmień hasło u swojego dostawcy.
  de: Ihr Konto hat kein Passwort, da Sie Single Sign-on nutzen. Ändern Sie es bei Ihrem Anbieter.
- en: This is not your current password.
  pl: To nie jest Twoje obecne hasło.
  de: Das ist nicht Ihr aktuelles Passwort.
- en: A password needs {n} to {m} characters.
  pl: Liczba znaków hasła musi wynosić od {n} do {m}.
  de: Ein Passwort braucht {n} bis {m} Zeichen.
- en: Enter an e-mail address such as name@example.com.
  pl: Podaj adres e-mail, np. name@example.com.
  de: Geben Sie eine E-Mail-Adresse wie name@example.com ein.
- en: Enter a name.
  pl: Podaj nazwę.
  de: Geben Sie einen Namen ein.
- en: A name cannot hold line breaks or control characters.
  pl: Nazwa nie może zawierać podziałów wiersza ani znaków sterujących.
  de: Ein Name darf keine Zeilenumbrüche oder Steuerzeichen enthalten.
- en: Sluice has no owner yet. Open the setup link that it printed when it started.
  pl: Sluice nie ma jeszcze właściciela. Otwórz link konfiguracyjny wypisany przy uruchomieniu.
  de: Sluice hat noch keinen Inhaber. Öffnen Sie den Einrichtungslink, den es beim Start ausgegeben hat.
- en: SLUICE_OIDC_ORGANIZATION names no organization. Ask whoever runs Sluice to correct it.
  pl: SLUICE_OIDC_ORGANIZATION nie wskazuje żadnej organizacji. Poproś osobę utrzymującą Sluice o poprawkę.
  de: SLUICE_OIDC_ORGANIZATION nennt keine Organisation. Bitten Sie den Betreiber von Sluice, das zu korrigieren.
- en: The invitation is not for {email}, or has been withdrawn. Sign in with the address that was invited.
  pl: Zaproszenie nie jest dla {email} albo zostało wycofane. Zaloguj się adresem, który zaproszono.
  de: Die Einladung gilt nicht für {email} oder wurde zurückgezogen. Melden Sie sich mit der eingeladenen Adresse an.
- en: "{email} is not a member of any organization here. Ask an administrator for an invitation."
  pl: "{email} nie należy tu do żadnej organizacji. Poproś administratora o zaproszenie."
  de: "{email} ist hier in keiner Organisation Mitglied. Bitten Sie einen Administrator um eine Einladung."
- en: "{email} is already a member."
  pl: "{email} już należy do organizacji."
  de: "{email} ist bereits Mitglied."
- en: "{email} has an account without a password. Accept through single sign-on."
  pl: "{email} ma konto bez hasła. Przyjmij zaproszenie przez SSO."
  de: "{email} hat ein Konto ohne Passwort. Nehmen Sie die Einladung per Single Sign-on an."
- en: "{email} has an account already. Enter that account's password."
  pl: "{email} ma już konto. Podaj hasło do tego konta."
  de: "{email} hat bereits ein Konto. Geben Sie dessen Passwort ein."
- en: This is not the password of {email} in Sluice.
  pl: To nie jest hasło konta {email} w Sluice.
  de: Das ist nicht das Passwort von {email} in Sluice.
- en: Your provider gave {address} as your e-mail address, which Sluice cannot use. Tell its administrator.
  pl: Dostawca podał {address} jako Twój adres e-mail, a Sluice nie może go użyć. Zgłoś to administratorowi dostawcy.
  de: Ihr Anbieter nannte {address} als Ihre E-Mail-Adresse, die Sluice nicht verwenden kann. Informieren Sie dessen Administrator.
- en: The account {email} belongs to another user of your provider, who had the address before. If that was you, ask whoever runs Sluice for a link from "sluice recover".
  pl: Konto {email} należy do innego użytkownika Twojego dostawcy, który miał wcześniej ten adres. Jeśli to Ty, poproś osobę utrzymującą Sluice o link z polecenia „sluice recover”.
  de: Das Konto {email} gehört einem anderen Benutzer Ihres Anbieters, der die Adresse zuvor hatte. Waren Sie das, bitten Sie den Betreiber von Sluice um einen Link aus „sluice recover“.
- en: This sign-in has expired, has been used, or began in another browser or tab.
  pl: To logowanie wygasło, zostało już użyte albo rozpoczęto je w innej przeglądarce lub karcie.
  de: Diese Anmeldung ist abgelaufen, wurde schon verwendet oder in einem anderen Browser oder Tab begonnen.
- en: Your provider did not sign you in ({cause}). Try again, or ask its administrator.
  pl: Dostawca Cię nie zalogował ({cause}). Spróbuj ponownie lub zapytaj jego administratora.
  de: Ihr Anbieter hat Sie nicht angemeldet ({cause}). Versuchen Sie es erneut, oder fragen Sie dessen Administrator.
- en: Your provider did not give a verified e-mail address. Verify yours there, or ask its administrator to send the claims email and email_verified.
  pl: Dostawca nie podał zweryfikowanego adresu e-mail. Zweryfikuj u niego swój adres albo poproś jego administratora o wysyłanie pól email i email_verified.
  de: Ihr Anbieter hat keine bestätigte E-Mail-Adresse übermittelt. Bestätigen Sie Ihre dort, oder bitten Sie dessen Administrator, die Claims email und email_verified zu senden.
- en: Single sign-on is not set up here. Whoever runs Sluice can set SLUICE_OIDC_ISSUER.
  pl: SSO nie jest tu skonfigurowane. Osoba utrzymująca Sluice może ustawić SLUICE_OIDC_ISSUER.
  de: Single Sign-on ist hier nicht eingerichtet. Der Betreiber von Sluice kann SLUICE_OIDC_ISSUER setzen.
- en: This person is no longer a member of the organization.
  pl: Ta osoba nie należy już do organizacji.
  de: Diese Person ist nicht mehr Mitglied der Organisation.
- en: No account has the e-mail address {address}.
  pl: Żadne konto nie ma adresu e-mail {address}.
  de: Kein Konto hat die E-Mail-Adresse {address}.
- en: A service account has no password. Issue it an API key instead.
  pl: Konto techniczne nie ma hasła. Zamiast tego wydaj mu klucz API.
  de: Ein Dienstkonto hat kein Passwort. Stellen Sie ihm stattdessen einen API-Schlüssel aus.
- en: This is your own account. Change your password instead.
  pl: To Twoje własne konto. Po prostu zmień hasło.
  de: Das ist Ihr eigenes Konto. Ändern Sie stattdessen Ihr Passwort.
- en: "{email} has access beyond this organization. Ask whoever runs Sluice to use \"sluice recover\"."
  pl: "{email} ma dostęp wykraczający poza tę organizację. Poproś osobę utrzymującą Sluice o użycie „sluice recover”."
  de: "{email} hat Zugriff über diese Organisation hinaus. Bitten Sie den Betreiber von Sluice, „sluice recover“ zu verwenden."
- en: "{email} uses single sign-on, which a password would get around. Ask the deployment's administrator."
  pl: "{email} używa SSO, a hasło pozwoliłoby je obejść. Zwróć się do administratora instalacji."
  de: "{email} nutzt Single Sign-on, das ein Passwort umgehen würde. Fragen Sie den Administrator der Installation."
- en: "{email} is the only owner. Make someone else an owner first."
  pl: "{email} jest jedynym właścicielem. Najpierw nadaj tę rolę komuś innemu."
  de: "{email} ist der einzige Inhaber. Machen Sie zuerst jemand anderen zum Inhaber."
- en: The role {part} is above yours, so you cannot grant it or act on someone who has it.
  pl: Rola {part} jest wyższa od Twojej, więc nie możesz jej nadać ani zarządzać osobą, która ją ma.
  de: Die Rolle {part} steht über Ihrer. Sie können sie weder vergeben noch jemanden verwalten, der sie hat.
- en: A service account's role must be below admin.
  pl: Rola konta technicznego musi być niższa niż Administrator.
  de: Die Rolle eines Dienstkontos muss unter Admin liegen.
- en: There is already a service account named {name}.
  pl: Istnieje już konto techniczne o nazwie {name}.
  de: Es gibt bereits ein Dienstkonto namens {name}.
- en: There is already a group named {name}.
  pl: Istnieje już grupa o nazwie {name}.
  de: Es gibt bereits eine Gruppe namens {name}.
- en: There is no member {id}.
  pl: Nie ma członka {id}.
  de: Es gibt kein Mitglied {id}.
- en: There is no group {id}.
  pl: Nie ma grupy {id}.
  de: Es gibt keine Gruppe {id}.
- en: Only its creator, an owner or an admin can choose who uses this.
  pl: Tylko autor, właściciel lub administrator może wybrać, kto ma dostęp.
  de: Nur wer es erstellt hat, ein Inhaber oder ein Admin kann festlegen, wer Zugriff hat.
- en: The approvers name a member or a group that the organization does not have.
  pl: Wśród zatwierdzających jest członek lub grupa spoza organizacji.
  de: Unter den Freigebenden ist ein Mitglied oder eine Gruppe, die es in der Organisation nicht gibt.
- en: Too few people could approve to reach the quorum. Name more, or lower it.
  pl: Zbyt mało osób może zatwierdzać, by zebrać wymagane zatwierdzenia. Wskaż więcej osób albo zmniejsz tę liczbę.
  de: Zu wenige Personen könnten freigeben, um die nötige Zahl zu erreichen. Benennen Sie mehr, oder senken Sie sie.
- en: Name at least one agent, or leave this out to allow all.
  pl: Wybierz co najmniej jednego agenta albo zezwól na wszystkich.
  de: Wählen Sie mindestens einen Agenten, oder erlauben Sie alle.
- en: Choose a time in the future.
  pl: Wybierz termin w przyszłości.
  de: Wählen Sie einen Zeitpunkt in der Zukunft.
- en: Choose at least one scope.
  pl: Wybierz co najmniej jeden zakres.
  de: Wählen Sie mindestens einen Scope.
- en: A key with {scope} may hold only :view scopes besides, so that no agent approves its own calls. Put {other} on another key.
  pl: Klucz z zakresem {scope} może mieć poza nim tylko zakresy :view, aby żaden agent nie zatwierdzał własnych wywołań. Nadaj {other} innemu kluczowi.
  de: Ein Schlüssel mit {scope} darf daneben nur :view-Scopes haben, damit kein Agent eigene Aufrufe freigibt. Geben Sie {other} einem anderen Schlüssel.
- en: A service account with the role {part} lacks the permission {scope}, so its key cannot have it.
  pl: Konto techniczne z rolą {part} nie ma uprawnienia {scope}, więc jego klucz też nie może go mieć.
  de: Einem Dienstkonto mit der Rolle {part} fehlt die Berechtigung {scope}, daher kann sein Schlüssel sie nicht haben.
- en: Your role lacks the permission {scope}, so your key cannot have it.
  pl: Twoja rola nie ma uprawnienia {scope}, więc Twój klucz też nie może go mieć.
  de: Ihrer Rolle fehlt die Berechtigung {scope}, daher kann Ihr Schlüssel sie nicht haben.
- en: This request has expired or has been answered. Start signing in again from your MCP client.
  pl: Ta prośba wygasła lub już na nią odpowiedziano. Rozpocznij logowanie od nowa w kliencie MCP.
  de: Diese Anfrage ist abgelaufen oder schon beantwortet. Starten Sie die Anmeldung in Ihrem MCP-Client neu.
- en: There is no agent at {address} that you can use. Check the URL in your client, or ask for access.
  pl: Pod adresem {address} nie ma agenta, którego możesz używać. Sprawdź URL w kliencie albo poproś o dostęp.
  de: Unter {address} gibt es keinen Agenten, den Sie nutzen dürfen. Prüfen Sie die URL in Ihrem Client, oder bitten Sie um Zugriff.
- en: Choose at least one scope that your role has in this organization.
  pl: Wybierz co najmniej jeden zakres, który Twoja rola ma w tej organizacji.
  de: Wählen Sie mindestens einen Scope, den Ihre Rolle in dieser Organisation hat.
- en: Sluice does not know this client. Remove the server from the client and add it again, so that it registers anew.
  pl: Sluice nie zna tego klienta. Usuń serwer z klienta i dodaj go ponownie, aby klient zarejestrował się od nowa.
  de: Sluice kennt diesen Client nicht. Entfernen Sie den Server im Client und fügen Sie ihn wieder hinzu, damit er sich neu registriert.
- en: The client did not register this redirect_uri. Remove the server from the client and add it again.
  pl: Klient nie zarejestrował tego redirect_uri. Usuń serwer z klienta i dodaj go ponownie.
  de: Der Client hat diese redirect_uri nicht registriert. Entfernen Sie den Server im Client und fügen Sie ihn wieder hinzu.
- en: Only the deployment's administrator can do this.
  pl: Może to zrobić tylko administrator instalacji.
  de: Das kann nur der Administrator der Installation.
- en: This needs the permission {one} or {other}.
  pl: Wymaga to uprawnienia {one} lub {other}.
  de: Das erfordert die Berechtigung {one} oder {other}.
- en: This needs the permission {one}.
  pl: Wymaga to uprawnienia {one}.
  de: Das erfordert die Berechtigung {one}.
- en: The request ended before it was done.
  pl: Żądanie zostało przerwane przed ukończeniem.
  de: Die Anfrage endete, bevor sie erledigt war.
- en: Sluice cannot reach its database.
  pl: Sluice nie może połączyć się z bazą danych.
  de: Sluice erreicht seine Datenbank nicht.
- en: Sluice failed unexpectedly. Its log has the cause.
  pl: W Sluice wystąpił nieoczekiwany błąd. Przyczyna jest w jego logu.
  de: In Sluice ist ein unerwarteter Fehler aufgetreten. Die Ursache steht im Log.
- en: This is past the limit of {n} requests a minute.
  pl: Przekroczono limit żądań na minutę ({n}).
  de: Das Limit an Anfragen pro Minute ({n}) ist überschritten.
- en: There is no such agent.
  pl: Nie ma takiego agenta.
  de: Diesen Agenten gibt es nicht.
- en: There is no such allowance.
  pl: Nie ma takiego zezwolenia.
  de: Diese Erlaubnis gibt es nicht.
- en: There is no such API key.
  pl: Nie ma takiego klucza API.
  de: Diesen API-Schlüssel gibt es nicht.
- en: There is no such approval.
  pl: Nie ma takiej prośby o zatwierdzenie.
  de: Diese Freigabeanfrage gibt es nicht.
- en: There is no such call.
  pl: Nie ma takiego wywołania.
  de: Diesen Aufruf gibt es nicht.
- en: There is no such connection.
  pl: Nie ma takiego połączenia.
  de: Diese Verbindung gibt es nicht.
- en: There is no such conversation.
  pl: Nie ma takiej rozmowy.
  de: Diese Unterhaltung gibt es nicht.
- en: There is no such group.
  pl: Nie ma takiej grupy.
  de: Diese Gruppe gibt es nicht.
- en: There is no such invitation.
  pl: Nie ma takiego zaproszenia.
  de: Diese Einladung gibt es nicht.
- en: There is no such MCP client.
  pl: Nie ma takiego klienta MCP.
  de: Diesen MCP-Client gibt es nicht.
- en: There is no such member.
  pl: Nie ma takiego członka.
  de: Dieses Mitglied gibt es nicht.
- en: There is no such model.
  pl: Nie ma takiego modelu.
  de: Dieses Modell gibt es nicht.
- en: There is no such OAuth client.
  pl: Nie ma takiego klienta OAuth.
  de: Diesen OAuth-Client gibt es nicht.
- en: There is no such organization.
  pl: Nie ma takiej organizacji.
  de: Diese Organisation gibt es nicht.
- en: There is no such routine.
  pl: Nie ma takiej rutyny.
  de: Diese Routine gibt es nicht.
- en: There is no such run.
  pl: Nie ma takiego przebiegu.
  de: Diesen Lauf gibt es nicht.
- en: There is no such service account.
  pl: Nie ma takiego konta technicznego.
  de: Dieses Dienstkonto gibt es nicht.
- en: There is no such service in the catalog.
  pl: W katalogu nie ma takiej usługi.
  de: Diesen Dienst gibt es im Katalog nicht.
- en: There is no such sign-in.
  pl: Nie ma takiego logowania.
  de: Diese Anmeldung gibt es nicht.
- en: There is no such version.
  pl: Nie ma takiej wersji.
  de: Diese Version gibt es nicht.
- en: There is no such watch.
  pl: Nie ma takiej obserwacji.
  de: Diese Beobachtung gibt es nicht.
- en: There is no such webhook.
  pl: Nie ma takiego webhooka.
  de: Diesen Webhook gibt es nicht.
