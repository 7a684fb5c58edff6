# The indicator on Windows, for Windows PowerShell 5.1. See script.go for what it prints.
$ErrorActionPreference = 'Stop'
$ProgressPreference = 'SilentlyContinue'
Add-Type -AssemblyName System.Windows.Forms, System.Drawing
Add-Type -ReferencedAssemblies System.Windows.Forms, System.Drawing -TypeDefinition @'
using System;
using System.Drawing;
using System.Runtime.InteropServices;
using System.Windows.Forms;

public class FabricBanner : Form {
    [DllImport("user32.dll")] static extern bool SetWindowPos(IntPtr window, IntPtr after, int x, int y, int width, int height, uint flags);
    [DllImport("user32.dll")] static extern IntPtr WindowFromPoint(Point point);
    [DllImport("kernel32.dll")] static extern bool SetConsoleCtrlHandler(IntPtr handler, bool add);

    protected override bool ShowWithoutActivation { get { return true; } }

    protected override CreateParams CreateParams {
        get {
            CreateParams p = base.CreateParams;
            p.ExStyle |= 0x08000088; // WS_EX_NOACTIVATE, WS_EX_TOOLWINDOW and WS_EX_TOPMOST
            return p;
        }
    }

    int right = 4, covered;

    Label Add(string text, Color ink, Color ground, int room) {
        Label label = new Label { Text = text, UseMnemonic = false, AutoEllipsis = true, Font = Font, ForeColor = ink, BackColor = ground, TextAlign = ContentAlignment.MiddleCenter };
        label.SetBounds(right, 4, Math.Min(label.PreferredWidth + 24, room), 24);
        Controls.Add(label);
        right = label.Right + 4;
        return label;
    }

    void Look() {
        Control top = FromChildHandle(WindowFromPoint(new Point(Left + Width / 2, Top + Height / 2)));
        if (Visible && top != null && SystemInformation.VirtualScreen.Contains(Bounds)) {
            covered = 0;
            Console.WriteLine("shown");
        } else if (++covered > 8) {
            Close();
        } else {
            SetWindowPos(Handle, new IntPtr(-1), 0, 0, 0, 0, 0x13); // HWND_TOPMOST, without moving, sizing or activating
        }
    }

    public static void Present(string text, string[] buttons) {
        SetConsoleCtrlHandler(IntPtr.Zero, true); // Ctrl-C is for the agent, which takes the banner down when it has finished.
        Rectangle screen = Screen.PrimaryScreen.WorkingArea;
        Color red = Color.FromArgb(179, 20, 20);
        FabricBanner banner = new FabricBanner { Text = "Fabric indicator", BackColor = red, Font = new Font("Segoe UI", 11, FontStyle.Bold), FormBorderStyle = FormBorderStyle.None, StartPosition = FormStartPosition.Manual };
        banner.Add(text, Color.White, red, screen.Width * 7 / 10);
        for (int i = 0; i < buttons.Length; i++) {
            string line = "pressed " + i;
            banner.Add(buttons[i], red, Color.White, screen.Width).Click += delegate { Console.WriteLine(line); };
        }
        banner.SetBounds(screen.Left + (screen.Width - banner.right) / 2, screen.Top, banner.right, 32);
        Timer looks = new Timer { Interval = 250, Enabled = true };
        looks.Tick += delegate { banner.Look(); };
        Application.Run(banner);
    }
}
'@
$banner = $env:FABRIC_INPUT | ConvertFrom-Json
[FabricBanner]::Present($banner.text, [string[]]@($banner.buttons))
