package cli

import "github.com/spf13/cobra"

func (a *app) policy() *cobra.Command {
	return noun("policy", "Edit, try and change the policy",
		a.policyExport(), a.policyTest(), a.policyEval(), a.policyPreview(), a.policyApply(), a.policyRollback(), a.policyUpgrade(),
	)
}
