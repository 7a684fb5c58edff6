package cli

import "github.com/spf13/cobra"

func (*app) pack() *cobra.Command { return noun("pack", "") }
