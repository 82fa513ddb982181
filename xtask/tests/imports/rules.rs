//! What the imports must obey.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    path::{Path, PathBuf},
};

use crate::import::Import;

/// The plugin's folders. Each may import only those before it.
const LAYERS: [&str; 9] = ["world", "gpu", "maths", "view", "fields", "surface", "shading", "effects", "paths"];
/// These know nothing of the water in a game, though `world` comes before them.
const APART_FROM_WORLD: [&str; 2] = ["gpu", "maths"];

/// For each file or folder, the others in the same folder that it imports, and the imports that do so.
type Graph<'a> = BTreeMap<PathBuf, BTreeMap<PathBuf, Vec<&'a Import>>>;

/// The shortest circle through each folder that lies on one. Files may import each other, and `mod.rs` is a file.
pub fn circles(imports: &[Import]) -> Vec<String> {
    let mut graph = Graph::new();
    for import in imports {
        let shared = import.file.iter().zip(&import.defined_in).take_while(|(a, b)| a == b).count();
        let [from, to] = [&import.file, &import.defined_in].map(|path| path.iter().take(shared + 1).collect());
        graph.entry(from).or_default().entry(to).or_default().push(import);
    }

    let (mut faults, mut shown) = (Vec::new(), BTreeSet::new());
    for folder in graph.keys().filter(|path| path.extension().is_none()) {
        let Some(circle) = shortest_circle(&graph, folder) else { continue };
        if !shown.insert(BTreeSet::from_iter(circle.clone())) {
            continue;
        }
        let names: Vec<_> = circle.iter().map(|path| path.display().to_string()).collect();
        let edges = circle.windows(2).map(|pair| describe(&graph[pair[0]][pair[1]]));
        faults.push(format!("these import in a circle: {}{}", names.join(" -> "), edges.collect::<String>()));
    }
    faults
}

/// It starts and ends with `start`.
fn shortest_circle<'a>(graph: &'a Graph, start: &'a Path) -> Option<Vec<&'a Path>> {
    let (mut routes, mut reached) = (VecDeque::from([vec![start]]), BTreeSet::new());
    while let Some(route) = routes.pop_front() {
        for next in graph.get(*route.last()?).into_iter().flat_map(BTreeMap::keys) {
            let longer = [&route[..], &[next.as_path()]].concat();
            if next == start {
                return Some(longer);
            }
            if reached.insert(next) {
                routes.push_back(longer);
            }
        }
    }
    None
}

/// Each pair of the plugin's folders that imports the wrong way, and each folder that is no layer.
pub fn against_layers(imports: &[Import]) -> Vec<String> {
    let rank = |folder: &str| LAYERS.iter().position(|layer| *layer == folder);
    let mut faults = BTreeMap::<String, Vec<&Import>>::new();
    for import in imports {
        let [from, to] = [&import.file, &import.defined_in].map(|path| path.parent()?.iter().next()?.to_str());
        let fault = match (from, to, [from, to].into_iter().flatten().find(|folder| rank(folder).is_none())) {
            (.., Some(stray)) => format!("{stray} is not one of the layers {LAYERS:?}"),
            (Some(from), Some(to), _) if rank(from) < rank(to) => format!("{from} imports {to}, a later layer"),
            (Some(from), Some("world"), _) if APART_FROM_WORLD.contains(&from) => format!("{from} imports world"),
            _ => continue,
        };
        faults.entry(fault).or_default().push(import);
    }
    faults.into_iter().map(|(fault, imports)| fault + &describe(&imports)).collect()
}

/// A line with the first of `imports`, and the other files that do likewise.
fn describe(imports: &[&Import]) -> String {
    let mut others: BTreeSet<_> = imports.iter().map(|import| &import.file).collect();
    others.remove(&imports[0].file);
    let first = format!("\n    {}", imports[0]);
    if others.is_empty() { first } else { format!("{first} (see also {others:?})") }
}
