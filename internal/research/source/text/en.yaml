research_source.address_malformed: The source's address is malformed.
research_source.any_rating: The range is 0 to 5, so no place is dropped, not even one without a rating.
research_source.around_city: The city is looked for in this state, and only the city's boundary filters places. One that crosses or touches the border brings places from beyond it.
research_source.beyond_reach: This search asks for more leads than the source can give.
research_source.bounded: Only places that reach into a boundary of this name are found.
research_source.broadened: It is ignored, and the whole country is searched.
research_source.by_vendor: It is passed to the vendor, which decides what matches.
research_source.category_empty: Say what kind of business to look for.
research_source.channels_not_enforced: Stores that lack one are still delivered and charged for.
research_source.city_unsupported: "City scope unsupported: this source searches whole countries. Leave out city and state, or set geographyPolicy to allow_country_broaden."
research_source.contradiction: Records that say otherwise are dropped.
research_source.fit_caveat: A match of search filters is no assessment of fit, interest, budget or authority.
research_source.google_limit: Google gives at most 60 results for one query, before any are filtered out. To get more, search smaller areas.
research_source.google_no_email: Google lists no e-mail addresses, so it is ignored.
research_source.google_no_socials: Google lists no social profiles. Only places whose website is one are dropped.
research_source.in_name: The name must contain it.
research_source.in_query: It is part of the text query, and Google decides what matches.
research_source.mapping_failed: "The source's mapping of {{.Part}} failed: {{.Cause}}"
research_source.no_such_country: No country has this code.
research_source.not_overpass: The reply is not one of an Overpass server. Check the source's base URL.
research_source.not_passed: The source's mapping does not pass it to the vendor.
research_source.not_places: The reply is not one of the Places API. Check the source's base URL.
research_source.only_for_linkedin: This is only for linkedin.
research_source.only_for_maps: This is only for google_maps and openstreetmap.
research_source.only_for_shopify: This is only for shopify.
research_source.only_spaces: This holds nothing but spaces.
research_source.osm_country: The boundary is looked for in this country, and one of that name just across the border matches too.
research_source.osm_incomplete: Volunteers write OpenStreetMap, so businesses and their contact details are often missing.
research_source.osm_limit: One search reads at most 2,000 places.
research_source.osm_tags: It is matched against OpenStreetMap's English tags, such as dentist or shop=bakery.
research_source.overpass_busy: The Overpass server is too busy.
research_source.overpass_exhausted: The Overpass server ran out of time or memory. Search a smaller area.
research_source.page_too_large: The vendor's page is over the limit of 1,000 records.
research_source.people_held_out: Sparse founder claims and inconsistent employment are held out, and no contact details are looked up.
research_source.place_empty: Give a city or a state.
research_source.places_key_refused: Google refused the API key. Check it, and that its project has billing and the Places API (New) switched on.
research_source.places_quota: The quota of the Places API is used up.
research_source.quality_caveat: Role and employer are the vendor's claim. Check both against a primary source before use.
research_source.rated: Places outside the range are dropped, and so are those without a rating.
research_source.ratings_reversed: The lowest rating cannot be above the highest.
research_source.reply_broke_off: The source's reply broke off.
research_source.reply_too_large: The source's reply is over the limit of 16 MiB.
research_source.required: This field is required.
research_source.result_not_json: The vendor's result holds no JSON.
research_source.result_too_large: The vendor's result is over the limit of 4 MiB.
research_source.state_is_country: Give a region within the country, not the country's code.
research_source.status: The source answered with status {{.Status}}.
research_source.store_charged_once: Each store is charged for once, with or without contact details.
research_source.subject_empty: Give a category or a keyword.
research_source.syntax_error: "Line {{.Line}}, column {{.Column}}: {{.Problem}}"
research_source.uk_is_gb: The code of the United Kingdom is GB.
research_source.unlisted: Places whose listing has one are dropped. A business may have one that is not listed.
research_source.unrated: OpenStreetMap has no ratings, so it is ignored.
research_source.unverified: Leads are unverified, and finding few or none does not prove that there are no more.
research_source.was_broadened: The search was broadened to the whole country, so leads can be outside the city or state.
