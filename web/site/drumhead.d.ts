/** The bindings, which are written when the site is built. This runs the program's `main`. */
export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
