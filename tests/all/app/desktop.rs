//! An X server of the test's own, and the program's window on it.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use gridcast::Frame;

use super::Workshop;

/// Generous, since a busy machine is no fault.
const PATIENCE: Duration = Duration::from_secs(120);

/// Ends with the test, however that ends.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    program: Option<Process>,
    _server: Process,
    pub display: String,
    pub workshop: Workshop,
    window: String,
}

impl Desktop {
    pub fn new() -> Self {
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "800x600x24",
            "-nolisten",
            "tcp",
            "-noreset",
        ]);
        let mut server = Process(
            server
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .expect("Xvfb"),
        );
        let number = BufReader::new(server.0.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        let display = format!(":{number}");
        Self {
            program: None,
            _server: server,
            display,
            workshop: Workshop::new(),
            window: String::new(),
        }
    }

    /// Starts the program, and gives its window the focus.
    pub fn start(&mut self, args: &str) {
        self.start_in("", args);
    }

    /// The same, with one of the workshop's folders as the working folder.
    pub fn start_in(&mut self, folder: &str, args: &str) {
        let mut command = self.workshop.command(&format!("{args} --mute"));
        command
            .current_dir(self.workshop.path(folder))
            .env("DISPLAY", &self.display)
            .stderr(File::create(self.workshop.path("messages")).unwrap());
        self.program = Some(Process(command.spawn().unwrap()));
        self.window = self.wait_for("a window", || {
            Some(self.xdotool("search --onlyvisible --name gridcast.*p99"))
                .filter(|found| !found.is_empty())
        });
        self.xdotool("windowfocus --sync WINDOW");
    }

    /// Runs xdotool, with `WINDOW` for the program's window.
    pub fn xdotool(&self, args: &str) -> String {
        let mut command = Command::new("xdotool");
        command
            .args(args.replace("WINDOW", &self.window).split(' '))
            .env("DISPLAY", &self.display);
        String::from_utf8(command.output().expect("xdotool").stdout)
            .unwrap()
            .trim()
            .into()
    }

    pub fn messages(&self) -> String {
        std::fs::read_to_string(self.workshop.path("messages")).unwrap()
    }

    #[track_caller]
    pub fn wait_for<T>(&self, what: &str, mut look: impl FnMut() -> Option<T>) -> T {
        let deadline = Instant::now() + PATIENCE;
        loop {
            if let Some(found) = look() {
                return found;
            }
            assert!(
                Instant::now() < deadline,
                "gave up waiting for {what}; the program said:\n{}",
                self.messages()
            );
            std::thread::sleep(Duration::from_millis(100));
        }
    }

    /// What the X server shows in the window.
    pub fn screenshot(&self) -> Frame {
        let path = self.workshop.path("window.png");
        let mut command = Command::new("import");
        command
            .args(["-silent", "-window", &self.window])
            .arg(format!("png24:{}", path.display()));
        assert!(
            command
                .env("DISPLAY", &self.display)
                .status()
                .expect("ImageMagick's import")
                .success()
        );
        Frame::open(path).unwrap()
    }

    #[track_caller]
    pub fn wait_to_show(&self, expected: &Frame) {
        self.wait_for("the expected frame", || {
            (self.screenshot() == *expected).then_some(())
        });
    }

    #[track_caller]
    pub fn wait_to_hear(&self, words: &str) {
        self.wait_for(words, || self.messages().contains(words).then_some(()));
    }

    /// The player's eye as `X,Y,DEG`, which the screenshot key reports.
    pub fn eye(&self) -> String {
        let before = self.messages().matches("--at ").count();
        self.xdotool("key F12");
        self.wait_for("a screenshot", || {
            Some(
                self.messages()
                    .split("--at ")
                    .nth(before + 1)?
                    .split_once(')')?
                    .0
                    .into(),
            )
        })
    }

    /// How far east the player's eye is.
    pub fn eye_x(&self) -> f64 {
        self.eye().split(',').next().unwrap().parse().unwrap()
    }

    /// Quits by the last line of the menu.
    pub fn quit(&mut self) {
        self.xdotool("key Escape Up Return");
        self.wait_for_exit();
    }

    pub fn wait_for_exit(&mut self) {
        let mut program = self.program.take().unwrap();
        assert!(
            self.wait_for("the exit", || program.0.try_wait().unwrap())
                .success(),
            "{}",
            self.messages()
        );
    }
}
