mod command_line;
#[cfg(target_os = "linux")]
mod desktop;
#[cfg(target_os = "linux")]
mod surviving;
#[cfg(target_os = "linux")]
mod window;

use std::path::PathBuf;
use std::process::Command;

use gridcast::Frame;
use tempfile::TempDir;

/// A door at 3,2 ahead of the start, and room behind the block at 2,3.
const MAP: &str = "\
#######
#..#..#
#>.D..#
#.2#..#
#..#..#
#..#..#
#######
";

/// A folder with a map in it, which also stands in for the user's home.
struct Workshop(TempDir);

impl Workshop {
    fn new() -> Self {
        let workshop = Self(tempfile::tempdir().unwrap());
        std::fs::write(workshop.path("room.map"), MAP).unwrap();
        workshop
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The program, run in the folder. Blanks part the arguments.
    fn command(&self, args: &str) -> Command {
        let mut command = crate::support::command();
        command
            .args(args.split_whitespace())
            .current_dir(&self.0)
            .env("GRIDCAST_HOME", self.path("home"));
        command
    }

    /// The exit status, standard output and standard error.
    fn run(&self, args: &str) -> (i32, String, String) {
        let output = self.command(args).output().unwrap();
        let [out, error] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        (output.status.code().unwrap(), out, error)
    }

    #[track_caller]
    fn render(&self, args: &str) -> Frame {
        let (status, _, message) =
            self.run(&format!("render {args} --renderer cpu -o rendered.png"));
        assert_eq!(status, 0, "{message}");
        Frame::open(self.path("rendered.png")).unwrap()
    }
}
