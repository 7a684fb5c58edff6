// Package models tests the gateway, the knowledge base and their commands with real programs: the built fabric,
// Ollama with two small models, and OpenAI's own Python client. The tests run on Linux.
package models
