//! Notes the commit that is being built, for the reports.

use std::process::Command;

fn git(arguments: &[&str]) -> Option<String> {
    let output = Command::new("git").args(arguments).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

fn main() {
    println!("cargo::rerun-if-changed=src");
    // A package may have been unpacked inside some other repository.
    if git(&["ls-files", "--error-unmatch", "build.rs", "../engine/Cargo.toml"]).is_none() {
        return;
    }
    let log = git(&["rev-parse", "--git-path", "logs/HEAD"]);
    for path in log.iter().map(String::as_str).chain(["../engine/src", "../shaders/generated"]) {
        println!("cargo::rerun-if-changed={path}");
    }
    if let Some(commit) = git(&["describe", "--always", "--dirty", "--exclude=*"]) {
        println!("cargo::rustc-env=ORBSTORM_COMMIT={commit}");
    }
}
