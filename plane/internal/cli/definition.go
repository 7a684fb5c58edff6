package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

func (*app) definition() *cobra.Command { return noun("definition", "") }

func (*app) getDefinition(context.Context, *user.User, string) error { return errors.ErrUnsupported }
