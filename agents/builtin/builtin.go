// Package builtin lists the providers that ship with the agent.
package builtin

import (
	"github.com/fabric-intelligence/fabric/agents/control/lock"
	"github.com/fabric-intelligence/fabric/agents/provider"
	"github.com/fabric-intelligence/fabric/agents/provider/blender"
	"github.com/fabric-intelligence/fabric/agents/provider/desktop"
	"github.com/fabric-intelligence/fabric/agents/provider/file"
	"github.com/fabric-intelligence/fabric/agents/provider/gimp"
	"github.com/fabric-intelligence/fabric/agents/provider/git"
	"github.com/fabric-intelligence/fabric/agents/provider/image"
	"github.com/fabric-intelligence/fabric/agents/provider/jira"
	"github.com/fabric-intelligence/fabric/agents/provider/mcp"
	"github.com/fabric-intelligence/fabric/agents/provider/perforce"
	"github.com/fabric-intelligence/fabric/agents/provider/photoshop"
	"github.com/fabric-intelligence/fabric/agents/provider/program"
	"github.com/fabric-intelligence/fabric/agents/provider/quarantine"
	"github.com/fabric-intelligence/fabric/agents/provider/sheets"
	"github.com/fabric-intelligence/fabric/agents/provider/table"
	"github.com/fabric-intelligence/fabric/agents/provider/unity"
	"github.com/fabric-intelligence/fabric/agents/provider/unityeditor"
)

// Providers returns those that need no settings.
func Providers() []provider.Provider {
	return []provider.Provider{
		file.New(),
		image.New(),
		table.New(),
		unity.New(),
	}
}

// Families returns those that a workstation sets up.
func Families() []provider.Family {
	return []provider.Family{
		blender.Family,
		desktop.Family(lock.Held),
		gimp.Family,
		git.Family,
		jira.Family,
		sheets.Family,
		perforce.Family,
		photoshop.Family,
		mcp.Family(),
		program.Family,
		quarantine.Family,
		unityeditor.Family,
	}
}
