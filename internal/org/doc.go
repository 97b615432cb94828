// Package org holds an organization and its people: accounts, roles, keys, single sign-on, the audit log and
// notifications.
//
// A package belongs here if it is about who people are and how they are told. It may import client and core.
package org
