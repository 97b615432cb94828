check.failed_title: The check of the catalog failed
check.given_up: Sluice could not finish the check. Its log has the cause. The catalog is unchanged.
check.never_checked: The catalog has never been checked.
check.offline: Not one server answered, so Sluice may have no way out to the internet. The catalog is unchanged.
