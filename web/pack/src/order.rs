//! Puts a program's functions in order of name. Copies of a generic function then lie together, within gzip's
//! short sight, which takes a twentieth off the download.

use std::{collections::BTreeMap, convert::Infallible};

use anyhow::Result;
use wasm_encoder::{
    CodeSection, FunctionSection, Module,
    reencode::{Error, Reencode},
};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser, Payload, TypeRef,
};

struct Order {
    /// Imported functions are numbered first, and stay where they are.
    imports: usize,
    /// The old number of each function, by its new one.
    old: Vec<usize>,
    new: Vec<u32>,
}

/// The names themselves are left out.
pub fn by_name(wasm: &[u8]) -> Result<Vec<u8>> {
    let mut imports = 0;
    let mut defined = 0;
    let mut names = BTreeMap::new();
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(section) => {
                imports = section.into_imports().flatten().filter(|it| matches!(it.ty, TypeRef::Func(_))).count();
            }
            Payload::FunctionSection(section) => defined = section.count() as usize,
            Payload::CustomSection(section) if let KnownCustom::Name(parts) = section.as_known() => {
                for part in parts {
                    if let Name::Function(named) = part? {
                        names.extend(named.into_iter().flatten().map(|it| (it.index as usize, it.name)));
                    }
                }
            }
            _ => {}
        }
    }
    let mut old: Vec<usize> = (0..imports + defined).collect();
    old[imports..].sort_by_key(|function| names.get(function));
    let mut new: Vec<u32> = (0..old.len() as u32).collect();
    new.sort_by_key(|&place| old[place as usize]);

    let mut module = Module::new();
    Order { imports, old, new }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

impl Order {
    fn arrange<T: Clone>(&self, section: impl IntoIterator<Item = wasmparser::Result<T>>) -> Result<Vec<T>, Error> {
        let items = section.into_iter().collect::<wasmparser::Result<Vec<T>>>()?;
        Ok(self.old[self.imports..].iter().map(|function| items[function - self.imports].clone()).collect())
    }
}

impl Reencode for Order {
    type Error = Infallible;

    fn function_index(&mut self, function: u32) -> Result<u32, Error> {
        Ok(self.new[function as usize])
    }

    fn parse_function_section(&mut self, to: &mut FunctionSection, from: FunctionSectionReader) -> Result<(), Error> {
        for signature in self.arrange(from)? {
            to.function(signature);
        }
        Ok(())
    }

    fn parse_code_section(&mut self, to: &mut CodeSection, from: CodeSectionReader) -> Result<(), Error> {
        self.arrange(from)?.into_iter().try_for_each(|body| self.parse_function_body(to, body))
    }

    fn parse_custom_section(&mut self, _: &mut Module, _: CustomSectionReader) -> Result<(), Error> {
        Ok(())
    }
}
