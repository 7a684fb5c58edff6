package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"fabric-code": main}) }

func TestTranscripts(t *testing.T) { testscript.Run(t, testscript.Params{Dir: "testdata"}) }
