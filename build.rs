use std::{env, error::Error, fs, path::Path};

const SCREENS: &str = "src/app/screens/mod.rs";

fn main() -> Result<(), Box<dyn Error>> {
    // These folders are embedded whole, so a new file in them must cause a rebuild.
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=scenarios");
    list_screens()
}

/// So that a new screen needs only its `mod` line. A macro could do the same, but rustfmt does not
/// follow the modules that one declares.
fn list_screens() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={SCREENS}");
    let text = fs::read_to_string(SCREENS)?;
    let screens =
        text.lines().filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'));
    let additions: String = screens.map(|screen| format!("app.add_plugins({screen}::plugin);")).collect();
    fs::write(Path::new(&env::var("OUT_DIR")?).join("screens.rs"), format!("{{ {additions} }}"))?;
    Ok(())
}
