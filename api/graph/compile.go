package graph

import (
	"errors"

	"github.com/fabric-intelligence/fabric/api"
)

// Compile checks a graph's file. What is wrong with it is returned as [Faults].
func Compile(file string, source []byte, resolve Resolver) (api.Graph, error) {
	return api.Graph{}, errors.ErrUnsupported
}

// Pin rewrites each "uses" to name the contract in force.
func Pin(file string, source []byte, resolve Resolver) ([]byte, error) {
	return nil, errors.ErrUnsupported
}
