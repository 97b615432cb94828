token.database_failed: The sign-in could not be renewed, because Sluice could not use its database.
token.fresh_token_refused: The server refused a token that was fresh from its provider.
token.provider_slow: "{{.Cause}} Its provider had not answered."
token.replaced: The connection's sign-in has just been replaced or switched off.
token.still_renewing: The sign-in was still being renewed when the time was up.
token.unreadable: The stored sign-in cannot be read.
