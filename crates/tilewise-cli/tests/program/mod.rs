//! Runs the built program as a user would, in a scratch folder with its own table cache.

// Each test file compiles this module, and uses a part of it.
#![allow(dead_code)]

pub mod transcript;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_tilewise");

pub struct Sandbox(tempfile::TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        Self {
            code: output.status.code().expect("the program was killed by a signal"),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Ran {
    pub fn lines(&self) -> Vec<&str> {
        self.out.lines().collect()
    }

    pub fn json(&self) -> Vec<serde_json::Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A path in the scratch folder, which is the program's working folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn cache(&self) -> PathBuf {
        self.path("cache")
    }

    pub fn command(&self, args: &[&str]) -> Command {
        self.prepare(Command::new(PROGRAM), args)
    }

    /// The program under a shell's `ulimit`, such as `-v 1000000`.
    pub fn limited(&self, ulimit: &str, args: &[&str]) -> Command {
        let mut shell = Command::new("sh");
        shell.args([
            "-c",
            &format!("trap '' XFSZ; ulimit {ulimit} && exec \"$0\" \"$@\""),
            PROGRAM,
        ]);
        self.prepare(shell, args)
    }

    pub fn prepare(&self, mut command: Command, args: &[&str]) -> Command {
        command.args(args).current_dir(self.0.path()).env("TILEWISE_CACHE", self.cache());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, args: &[&str], input: impl AsRef<[u8]>) -> Ran {
        feed(self.command(args), input)
    }
}

pub fn feed(mut command: Command, input: impl AsRef<[u8]>) -> Ran {
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    std::thread::scope(|scope| {
        // The program may rightly end before it has read everything.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap().into()
    })
}

/// One run in a sandbox of its own.
pub fn run(args: &[&str], input: impl AsRef<[u8]>) -> Ran {
    Sandbox::new().run(args, input)
}

/// A path in the folder of public test data that `TILEWISE_SHARED` names.
///
/// Tests that call this are marked `#[ignore = "needs TILEWISE_SHARED"]`.
pub fn shared(path: &str) -> String {
    let folder = std::env::var("TILEWISE_SHARED").expect("TILEWISE_SHARED names the data folder");
    Path::new(&folder).join(path).canonicalize().unwrap().to_str().unwrap().to_owned()
}
