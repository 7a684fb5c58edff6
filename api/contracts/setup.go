package contracts

import (
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
)

// A SetUp is how a workstation comes to have one kind of provider.
type SetUp struct {
	// Family is the provider's name, up to any dot.
	Family, Title string
	// Commands are alternatives, each run on the workstation. Words in capitals are to be filled in.
	Commands []string
	Note     string
}

// SetUps has each kind that needs it. Any other provider is on every workstation.
var SetUps = []SetUp{
	{
		api.ProgramFamily, "An installed program", []string{"fabric-agent allow FILE"},
		"FILE is a contract with the program's command. The workstation then runs that contract, to the letter, and no other.",
	},
	{
		api.FamilyMCP, "An MCP server",
		[]string{"fabric-agent provider add mcp NAME -- COMMAND", "fabric-agent provider add mcp NAME --url URL --token stdin < TOKEN_FILE"},
		"Its tools are discovered, and nothing can call one until it has a contract that is approved.",
	},
	{
		"blender", "Blender", []string{"fabric-agent provider add blender"},
		"It finds blender on PATH. Each operation starts one, with no window, which runs no script from a file.",
	},
	{
		"desktop", "The desktop", []string{"fabric-agent provider add desktop --app NAME"},
		"It brings forward the windows, tabs and list items of only these applications, on Linux, and only under live control.",
	},
	{
		GIMP, "GIMP", []string{"fabric-agent provider add gimp"},
		"It finds gimp-console 2.10 on PATH. Each operation starts one, with no window, on copies of its files.",
	},
	{
		"git", "Git", []string{"fabric-agent provider add git --author 'NAME <EMAIL>' --remote origin=URL --branch PATTERN"},
		"It pushes only to the remotes and branches that are named here.",
	},
	{
		"jira", "Jira", []string{"fabric-agent provider add jira SITE --user EMAIL --project KEY < TOKEN_FILE"},
		"It reads and changes only the issues of these projects.",
	},
	{
		"perforce", "Perforce", []string{"p4 login -p | fabric-agent provider add perforce --port PORT --user USER --client WORKSPACE"},
		"It works in that one workspace. Give it a new ticket in the same way when this one expires.",
	},
	{
		Photoshop, "Photoshop", []string{"fabric-agent provider add photoshop"},
		"It prints a one-time token, to paste in the panel of Fabric's plug-in. The running agent then listens for that on loopback.",
	},
	{
		"sheets", "Google Sheets", []string{"fabric-agent provider add sheets NAME=ADDRESS --credential KEY_FILE"},
		"It reads and changes only these spreadsheets. CSV and XLSX files, of the provider table, need no set-up.",
	},
	{
		UnityEditor, "The Unity editor", []string{"fabric-agent provider add unity-editor --type 'NAMESPACE.*' --build NAME=TARGET --smoke-project DIR"},
		"The project needs MCP for Unity, with its HTTP server started. Only these types are set, and only these builds made.",
	},
	{
		"quarantine", "A skill server, in quarantine", []string{"fabric-agent provider add quarantine NAME --url URL --package DIR --skill SKILL"},
		"It is only ever asked to plan, and its capabilities stay hidden candidates.",
	},
}

// SetUpOf returns how to set a provider up, if it needs that. A connector's commands have its name.
func SetUpOf(provider string) (SetUp, bool) {
	family, name, _ := strings.Cut(provider, ".")
	i := slices.IndexFunc(SetUps, func(s SetUp) bool { return s.Family == family })
	if i < 0 {
		return SetUp{}, false
	}
	s := SetUps[i]
	if s.Commands = slices.Clone(s.Commands); family == api.FamilyMCP && name != "" {
		for i, command := range s.Commands {
			s.Commands[i] = strings.Replace(command, "NAME", name, 1)
		}
	}
	return s, true
}

// SetUpCommand returns the usual one of a provider's, or nothing.
func SetUpCommand(provider string) string {
	if s, ok := SetUpOf(provider); ok {
		return s.Commands[0]
	}
	return ""
}
