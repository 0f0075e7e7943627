//! Holds the library's imports to the map in `ARCHITECTURE.md`. Unit tests may import anything.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use syn::visit::{self, Visit};

/// A path from the crate's root, such as `["engine", "ida"]`.
type ItemPath = Vec<String>;

/// What one module says: the paths that it names, with the name that a `use` gives each.
#[derive(Default)]
struct Source {
    children: Vec<String>,
    paths: Vec<(Vec<String>, Option<String>)>,
}

impl Source {
    /// The path that a `use` binds to `name`. One that starts with that name is another crate's.
    fn import_of(&self, name: &str) -> Option<&[String]> {
        let imports = self.paths.iter().filter(|(_, own)| own.as_deref() == Some(name));
        imports.map(|(path, _)| &path[..]).find(|path| path[0] != name)
    }

    fn add_use(&mut self, mut prefix: Vec<String>, tree: &syn::UseTree) {
        let (last, name) = match tree {
            syn::UseTree::Path(it) => {
                prefix.push(it.ident.to_string());
                return self.add_use(prefix, &it.tree);
            }
            syn::UseTree::Group(it) => {
                return it.items.iter().for_each(|tree| self.add_use(prefix.clone(), tree));
            }
            syn::UseTree::Glob(_) => return self.paths.push((prefix, None)),
            syn::UseTree::Name(it) => (&it.ident, None),
            syn::UseTree::Rename(it) => (&it.ident, Some(it.rename.to_string())),
        };
        prefix.extend((last != "self").then(|| last.to_string()));
        let name = name.or_else(|| prefix.last().cloned());
        self.paths.push((prefix, name));
    }
}

fn is_for_tests(attributes: &[syn::Attribute]) -> bool {
    let lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    lists.filter(|list| list.path.is_ident("cfg")).any(|list| {
        let condition = list.tokens.to_string();
        condition == "test" || condition.starts_with("all (test")
    })
}

impl Visit<'_> for Source {
    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        match module.content {
            _ if is_for_tests(&module.attrs) => {}
            None => self.children.push(module.ident.to_string()),
            // An inline module counts as a part of its file.
            Some(_) => {
                let mut inner = Self::default();
                visit::visit_item_mod(&mut inner, module);
                for (path, _) in inner.paths {
                    let own = path.strip_prefix(&["super".to_owned()]).unwrap_or(&path);
                    self.paths.push((own.to_vec(), None));
                }
            }
        }
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        if !is_for_tests(&item.attrs) {
            self.add_use(Vec::new(), &item.tree);
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.push((path.segments.iter().map(|it| it.ident.to_string()).collect(), None));
        visit::visit_path(self, path);
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

struct Library(BTreeMap<ItemPath, Source>);

impl Library {
    fn read() -> Self {
        let (mut modules, mut unread) = (BTreeMap::new(), vec![ItemPath::new()]);
        while let Some(module) = unread.pop() {
            let stem = Path::new("src").join(PathBuf::from_iter(&module));
            let files = [stem.join("lib.rs"), stem.join("mod.rs"), stem.with_extension("rs")];
            let text = files.iter().find_map(|file| std::fs::read_to_string(file).ok()).unwrap();
            let mut source = Source::default();
            source.visit_file(&syn::parse_file(&text).unwrap());
            unread.extend(
                source.children.iter().map(|it| [&module[..], std::slice::from_ref(it)].concat()),
            );
            modules.insert(module, source);
        }
        Self(modules)
    }

    /// The module that defines what `path` names inside `module`, behind any re-exports.
    fn home(&self, mut module: ItemPath, path: &[String]) -> ItemPath {
        for (index, segment) in path.iter().enumerate() {
            let source = &self.0[&module];
            match segment.as_str() {
                "crate" => module.clear(),
                "super" => _ = module.pop(),
                "self" => {}
                _ if source.children.contains(segment) => module.push(segment.clone()),
                _ => {
                    let Some(imported) = source.import_of(segment) else { break };
                    return self.home(module, &[imported, &path[index + 1..]].concat());
                }
            }
        }
        module
    }

    /// The pairs of sibling modules of which the first, or any part of it, uses the second.
    fn dependencies(&self) -> BTreeSet<(ItemPath, ItemPath)> {
        let mut dependencies = BTreeSet::new();
        for (module, source) in &self.0 {
            for (path, _) in &source.paths {
                let home = self.home(module.clone(), path);
                let shared = module.iter().zip(&home).take_while(|(a, b)| a == b).count();
                if shared < module.len().min(home.len()) {
                    dependencies.insert((module[..=shared].to_vec(), home[..=shared].to_vec()));
                }
            }
        }
        dependencies
    }
}

/// The dependencies that lie on a cycle, or between two cycles.
fn cyclic(mut dependencies: BTreeSet<(ItemPath, ItemPath)>) -> BTreeSet<(ItemPath, ItemPath)> {
    loop {
        let (users, used): (BTreeSet<_>, BTreeSet<_>) = dependencies.iter().cloned().unzip();
        let before = dependencies.len();
        dependencies.retain(|(user, target)| used.contains(user) && users.contains(target));
        if dependencies.len() == before {
            return dependencies;
        }
    }
}

fn path(text: &str) -> ItemPath {
    text.split("::").map(String::from).collect()
}

#[test]
fn the_layers_import_what_the_map_says() {
    let page = std::fs::read_to_string("../../ARCHITECTURE.md").unwrap();
    let (_, table) = page.split_once("| Layer | Imports | Job |").unwrap();
    let mut drawn = BTreeSet::new();
    for row in table.lines().skip(2).take_while(|line| line.starts_with('|')) {
        let cells = Vec::from_iter(row.split('|').map(|cell| cell.split('`').skip(1).step_by(2)));
        let layer = path(cells[1].clone().next().unwrap());
        drawn.extend(cells[2].clone().map(|used| (layer.clone(), path(used))));
    }
    let mut found = Library::read().dependencies();
    found.retain(|(user, _)| user.len() == 1);
    assert_eq!(Vec::from_iter(found.symmetric_difference(&drawn)), [] as [&(_, _); 0]);
}

#[test]
fn no_modules_import_each_other_in_a_cycle() {
    let mut dependencies = Library::read().dependencies();
    assert_eq!(cyclic(dependencies.clone()), BTreeSet::new());

    // The check would see one: A* uses its queue, so the queue may not use A*.
    let astar = (path("engine::textbook::astar"), path("engine::textbook::queue"));
    dependencies.insert((astar.1.clone(), astar.0.clone()));
    assert!(cyclic(dependencies).contains(&astar));
}
