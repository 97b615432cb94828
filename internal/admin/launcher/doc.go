// Package launcher starts and stops sluice-engine, the program that runs Postgres and Temporal for one data folder.
package launcher
