package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

func (*app) skill() *cobra.Command { return noun("skill", "") }

func (*app) getSkill(context.Context, *user.User, string) error { return errors.ErrUnsupported }
