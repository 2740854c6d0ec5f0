package cli

import "github.com/spf13/cobra"

func (a *app) viewCommand() *cobra.Command { return &cobra.Command{Use: "view INPUT..."} }
