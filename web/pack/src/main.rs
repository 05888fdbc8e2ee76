//! `drumhead-pack WASM SITE`: makes a site of the compiled game and the files in `web/site/`.

mod order;

use std::{env, fs, io::Write, path::Path};

use anyhow::{Context, Result, bail};
use flate2::{Compression, write::GzEncoder};
use wasm_bindgen_cli_support::Bindgen;

const PAGE: &str = "index.html";

fn main() -> Result<()> {
    let [_, wasm, site] = &env::args_os().collect::<Vec<_>>()[..] else { bail!("usage: drumhead-pack WASM SITE") };
    let site = Path::new(site);
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");

    let mut files = bound(Path::new(wasm))?;
    for entry in fs::read_dir(project.join("web/site"))? {
        let entry = entry?;
        files.push((entry.file_name().display().to_string(), fs::read(entry.path())?));
    }
    files.push(("icon.svg".into(), fs::read(project.join("packaging/drumhead.svg"))?));
    files.retain(|(name, _)| !name.ends_with(".d.ts"));
    files.sort();

    // Each build has a folder of its own, so that no browser mixes its files with those that it has cached.
    let mut checksum = crc32fast::Hasher::new();
    files.iter().for_each(|(_, contents)| checksum.update(contents));
    let build = format!("game-{:08x}", checksum.finalize());
    if site.exists() {
        fs::remove_dir_all(site)?;
    }
    fs::create_dir_all(site.join(&build))?;
    for (name, contents) in files {
        match &*name {
            PAGE => fs::write(site.join(name), String::from_utf8(contents)?.replace("BUILD/", &format!("{build}/")))?,
            _ => fs::write(site.join(&build).join(name), contents)?,
        }
    }
    Ok(())
}

/// The program and its bindings, by the names of their files.
fn bound(wasm: &Path) -> Result<Vec<(String, Vec<u8>)>> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).web(true)?;
    let mut output = bindgen.generate_output().with_context(|| format!("cannot bind {}", wasm.display()))?;
    // A plain host compresses nothing. The ending is not `gz`, which some hosts take as a cue to unpack.
    let mut program = GzEncoder::new(Vec::new(), Compression::best());
    program.write_all(&order::by_name(&output.wasm_mut().emit_wasm())?)?;
    Ok(vec![("drumhead.bin".into(), program.finish()?), ("drumhead.js".into(), output.js().into())])
}
