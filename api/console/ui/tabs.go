package ui

// TabList collects the links for Tabs, and marks the current one.
type TabList struct {
	// Base begins the address of every tab. Current is the rest of the open tab's address.
	Base, Current string
	Links         []Link
}

// Add appends the tab at Base + path.
func (t *TabList) Add(path, label string) {
	t.Links = append(t.Links, Link{Label: label, URL: t.Base + path, Current: path == t.Current})
}
