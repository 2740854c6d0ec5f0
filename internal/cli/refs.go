package cli

import "github.com/spf13/cobra"

func (a *app) refsCommand() *cobra.Command { return &cobra.Command{Use: "refs INPUT..."} }
